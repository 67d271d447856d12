"""The four levels, by name."""

from collections.abc import Callable
from random import Random
from typing import Literal

from machiavelli.bots.casual import easy, medium
from machiavelli.bots.cunning import hard, prince
from machiavelli.engine.view import View
from machiavelli.solver import Play

Level = Literal["easy", "medium", "hard", "prince"]

_BOTS: dict[Level, Callable[[View, Random], Play | None]] = {
    "easy": easy,
    "medium": medium,
    "hard": hard,
    "prince": prince,
}
LEVELS = tuple(_BOTS)


def choose(level: Level, view: View, seed: int) -> Play | None:
    """What a bot does on its turn: a play, or None to draw. The same seed gives the same choice."""
    return _BOTS[level](view, Random(seed))
