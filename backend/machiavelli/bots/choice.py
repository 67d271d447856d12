"""A level's choice on its turn."""

from random import Random

from machiavelli.bots.casual import easy, medium
from machiavelli.bots.cunning import hard, prince
from machiavelli.engine.view import View
from machiavelli.solver import Play
from machiavelli.vocabulary import LEVELS, Level

_BOTS = dict(zip(LEVELS, (easy, medium, hard, prince), strict=True))


def choose(level: Level, view: View, seed: int) -> Play | None:
    """What a bot does on its turn: a play, or None to draw. The same seed gives the same choice."""
    return _BOTS[level](view, Random(seed))
