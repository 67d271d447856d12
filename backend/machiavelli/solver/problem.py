"""A position as the search sees it: four suits by thirteen columns of counts."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from machiavelli.engine.cards import (
    FACES,
    JOKER,
    MOST_DECKS,
    MOST_JOKERS,
    RANKS,
    SUITS,
    face_of,
    full_deck,
)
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

# All the suits side by side, then the jokers: a position is the sum of its cards.
_SUIT_BITS = COLUMNS * COLUMN_BITS
_SUIT_MASK = (1 << _SUIT_BITS) - 1
_JOKERS_AT = len(SUITS) * _SUIT_BITS
_PACKED = {
    name: 1 << (*FACES, JOKER).index(face_of(name)) * COLUMN_BITS
    for name in (*FACES, JOKER, *full_deck(MOST_DECKS, MOST_JOKERS))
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
        """The problem of melding all `required` cards and the most `optional` ones."""
        spare = sum(map(_PACKED.__getitem__, optional))
        cards = spare + sum(map(_PACKED.__getitem__, required))
        first = _first_rank(_suits(cards, 0), rules)
        jokers, spare_jokers = cards >> _JOKERS_AT, spare >> _JOKERS_AT
        return cls(rules, first, _suits(cards, first), _suits(spare, first), jokers, spare_jokers)

    def holding(self, held: int) -> "Problem":
        return replace(self, held=held, optional=self.optional if held else (0,) * len(SUITS))

    def without(self, required: list[str]) -> "Problem":
        gone = zip(self.cards, pack(required, self.first_rank), strict=True)
        cards = tuple([suit - part for suit, part in gone])
        return replace(self, cards=cards, jokers=self.jokers - required.count(JOKER))

    def face_at(self, suit: int, column: int) -> str:
        return RANKS[(column + self.first_rank) % COLUMNS] + SUITS[suit]


def pack(cards: Iterable[str], first_rank: int) -> tuple[int, ...]:
    """The natural cards, by suit."""
    return _suits(sum(map(_PACKED.__getitem__, cards)), first_rank)


def _suits(packed: int, first_rank: int) -> tuple[int, ...]:
    suits = [packed >> at & _SUIT_MASK for at in range(0, _JOKERS_AT, _SUIT_BITS)]
    turn = first_rank * COLUMN_BITS
    return tuple([(suit << _SUIT_BITS | suit) >> turn & _SUIT_MASK for suit in suits])


def _first_rank(suits: tuple[int, ...], rules: Rules) -> int:
    if rules.ace != "wrap":
        return 0 if rules.ace == "low" else 1
    # The ranks form a ring, and the search guesses the runs that cross the place where it is
    # cut. There are fewest to guess where the cards are scarce.
    counts = [sum(count_at(suit, rank) for suit in suits) for rank in range(COLUMNS)]
    return min(
        range(COLUMNS), key=lambda rank: 3 * counts[rank - 1] + 2 * counts[rank] + counts[rank - 2]
    )
