"""Machiavelli, the Italian rummy: its rules, an exact solver and a game server."""

from machiavelli.engine.melds import is_meld
from machiavelli.engine.rules import Rules
from machiavelli.solver import best_play

__all__ = ["Rules", "best_play", "is_meld"]
