"""Rooms: their seats and saved state, and the live object that runs each one."""
