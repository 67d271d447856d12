"""Computer players: a seat's view in, a play or a draw out."""

from machiavelli.bots.levels import LEVELS, Level, choose
from machiavelli.bots.selfplay import Strategy, Turn, self_play

__all__ = ["LEVELS", "Level", "Strategy", "Turn", "choose", "self_play"]
