"""The four levels, by name."""

from typing import Literal, get_args

from machiavelli.engine.view import View
from machiavelli.solver import Play, best_play

Level = Literal["easy", "medium", "hard", "prince"]
LEVELS: tuple[Level, ...] = get_args(Level)


def choose(level: Level, view: View, seed: int) -> Play | None:
    """What a bot does on its turn: a play, or None to draw. The same seed gives the same choice."""
    play = best_play(view.table, view.hand, view.rules)
    return play if play.laid else None
