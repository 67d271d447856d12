"""What the searches are asked, and what they answer."""

from collections import Counter
from dataclasses import dataclass

from machiavelli.engine.cards import Face, Faces
from machiavelli.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Problem:
    """Make melds of every card of `old` and some of `hand`."""

    rules: Rules
    # The melds on the table. In a draft they may be unfinished.
    old: list[Faces]
    hand: Faces


@dataclass(frozen=True, slots=True)
class Goal:
    """How many cards of the hand to lay."""

    cards: int
    # If there are any: all the cards of one of these must be among them.
    one_of: tuple[Counter[Face], ...] = ()


@dataclass(slots=True)
class NewMeld:
    faces: list[Face]
    # The indices of the old melds that it holds whole.
    keeps: tuple[int, ...] = ()
