"""The levels of the bots, weakest first. Every layer may name them."""

from typing import Literal, get_args

Level = Literal["easy", "medium", "hard", "prince"]
LEVELS: tuple[Level, ...] = get_args(Level)
