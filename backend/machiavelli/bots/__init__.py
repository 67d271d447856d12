"""Computer players: a seat's view in, a play or a draw out."""

from machiavelli.bots.choice import choose
from machiavelli.bots.selfplay import Strategy, Turn, self_play
from machiavelli.vocabulary import LEVELS, Level

__all__ = ["LEVELS", "Level", "Strategy", "Turn", "choose", "self_play"]
