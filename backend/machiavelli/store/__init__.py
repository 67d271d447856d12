"""Durable storage on SQLite or PostgreSQL. It keeps text, and knows nothing of the game."""
