"""The shape of every request and frame. No I/O."""
