"""Machiavelli, the Italian rummy: its rules, an exact solver and a game server."""

from machiavelli.engine.melds import is_meld
from machiavelli.engine.rules import Rules

__all__ = ["Rules", "is_meld"]
