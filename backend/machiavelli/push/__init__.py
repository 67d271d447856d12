"""Web Push: what a notice says, where it may go, and getting it there."""
