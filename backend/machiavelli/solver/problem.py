"""A position as the search sees it: four suits by thirteen columns of counts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from machiavelli.engine.cards import JOKER, RANKS, SUITS
from machiavelli.engine.rules import Rules

COLUMNS = len(RANKS)

# The search minimises one number. A meld kept whole earns MELD, which divides among the one to
# four natural cards of a set; a card left in the hand costs CARD, more than all melds can earn.
MELD = 12
CARD = MELD * 256
IMPOSSIBLE = CARD * 1024

# The counts of one suit are packed in an integer, a column to each four bits. The top bit of
# the four is a guard: it survives a subtraction exactly when the count did not go below zero.
COLUMN_BITS = 4
COLUMN_MASK = 7
GUARDS = sum(8 << COLUMN_BITS * column for column in range(COLUMNS))

SUIT_AND_RANK = {
    rank + suit: (row, place) for row, suit in enumerate(SUITS) for place, rank in enumerate(RANKS)
}


def cards_held(cost: int) -> int:
    return (cost + CARD // 2) // CARD


def one_at(column: int) -> int:
    return 1 << COLUMN_BITS * column


def count_at(packed: int, column: int) -> int:
    return packed >> COLUMN_BITS * column & COLUMN_MASK


def holds(packed: int, part: int) -> bool:
    return (packed | GUARDS) - part & GUARDS == GUARDS


class WorkLimitError(Exception):
    """The search has used all the work that it was allowed."""


@dataclass(slots=True)
class Meter:
    """Counts work, not time, so that a position always gets the same answer."""

    left: float = float("inf")

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise WorkLimitError


@dataclass(frozen=True, slots=True)
class Problem:
    rules: Rules
    # The rank in column 0, counting the ace as 0.
    first_rank: int
    # By suit, packed: all the natural cards, and those of them that may stay in the hand.
    cards: tuple[int, ...]
    optional: tuple[int, ...]
    jokers: int
    optional_jokers: int
    # How many optional cards the best plays leave out, once that is known.
    held: int | None = None

    @classmethod
    def of(cls, required: Iterable[str], optional: Iterable[str], rules: Rules) -> "Problem":
        """The problem of melding all `required` faces and the most `optional` ones."""
        optional = list(optional)
        faces = [*required, *optional]
        first = _first_rank(faces, rules)
        return cls(
            rules,
            first,
            pack(faces, first),
            pack(optional, first),
            faces.count(JOKER),
            optional.count(JOKER),
        )

    def holding(self, held: int) -> "Problem":
        return replace(self, held=held, optional=self.optional if held else (0,) * len(SUITS))

    def face_at(self, suit: int, column: int) -> str:
        return RANKS[(column + self.first_rank) % COLUMNS] + SUITS[suit]


def pack(faces: Iterable[str], first_rank: int) -> tuple[int, ...]:
    suits = [0] * len(SUITS)
    for face in faces:
        if face != JOKER:
            suit, rank = SUIT_AND_RANK[face]
            suits[suit] += 1 << (rank - first_rank) % COLUMNS * COLUMN_BITS
    return tuple(suits)


def _first_rank(faces: list[str], rules: Rules) -> int:
    if rules.ace != "wrap":
        return 0 if rules.ace == "low" else 1
    # The ranks form a ring, and the search guesses the runs that cross the place where it is
    # cut. There are fewest to guess where the cards are scarce.
    counts = [0] * COLUMNS
    for face in faces:
        if face != JOKER:
            counts[SUIT_AND_RANK[face][1]] += 1
    return min(
        range(COLUMNS), key=lambda rank: 3 * counts[rank - 1] + 2 * counts[rank] + counts[rank - 2]
    )
