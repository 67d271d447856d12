"""Pure decisions: a state, a request and the circumstances give events or a refusal."""
