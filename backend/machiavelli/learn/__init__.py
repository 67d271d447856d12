"""Records, replays, reviews and puzzles: pure functions, fit to run in a worker process."""
