"""Serving rooms: sockets, other servers, and what happens unasked."""
