"""The stored facts of a room. No wire types, no I/O."""
