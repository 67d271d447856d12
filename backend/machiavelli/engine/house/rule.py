"""What a house rule is: a check for the referee and, beside it, the same as terms for a search."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, TypeAlias

from machiavelli.engine.cards import Face, Faces, Table
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules

# Groups of faces, of which any one will do.
Choice: TypeAlias = tuple[Counter[Face], ...]


class Turn(NamedTuple):
    """The table as the turn found it, what a draft has laid since, and the rest of the hand."""

    found: Sequence[Faces]
    begun: Faces
    hand: Faces


class Terms(NamedTuple):
    """All that the solver knows of house rules."""

    # How many cards may be laid, beyond those that a draft has begun.
    most: int
    # They include a group of each choice. One card may serve several choices.
    laid: tuple[Choice, ...] = ()
    # All the cards laid and the faces that jokers stand for include a group of each, at once.
    shown: tuple[Choice, ...] = ()
    # The melds found stay as they are, and the new ones are together worth so much.
    apart: bool = False
    worth: int = 0

    @property
    def only_counts(self) -> bool:
        return self == Terms(self.most)


@dataclass(frozen=True)
class HouseRule:
    rules: Rules

    # The field of `Rules` that turns it on.
    option: ClassVar[str]
    first_play_only: ClassVar[bool] = False
    # Whether it matters which faces the jokers stand for.
    reads_jokers: ClassVar[bool] = False

    def check_laid(self, laid: Collection[str]) -> Refusal | None:
        """Refuse cards that may not leave a hand in one play, wherever they go."""
        return None

    def check_table(self, found: Table, proposed: Table, laid: Collection[str]) -> Refusal | None:
        """Refuse a table of valid melds for how it came about."""
        return None

    def narrow(self, terms: Terms, turn: Turn) -> Iterator[Terms]:
        """The plays within `terms` that pass both checks, as alternatives, largest first."""
        raise NotImplementedError
