"""One person on this server: their devices, the seats that they hold, and their results."""
