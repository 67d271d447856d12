"""The rules of the game: pure and immutable, with no I/O, clock or global randomness."""
