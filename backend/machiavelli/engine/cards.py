"""Cards as text. A face is `10C` or the joker `X`; a card adds its copy number: `10C.2`."""

from collections.abc import Iterable
from functools import cache
from itertools import chain
from typing import NewType, TypeAlias, cast

# A face may stand wherever a card can, but a card is no face until `faces_of` has read it.
Face = NewType("Face", str)
Faces: TypeAlias = tuple[Face, ...]
Card: TypeAlias = str
Meld: TypeAlias = tuple[Card, ...]
Table: TypeAlias = tuple[Meld, ...]

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
JOKER = Face("X")
MOST_DECKS = 3
MOST_JOKERS = 4

FACES = tuple(Face(rank + suit) for suit in SUITS for rank in RANKS)


class CardError(ValueError):
    """Text that names no card, or cards that the decks cannot supply."""


@cache
def full_deck(decks: int, jokers: int) -> tuple[Card, ...]:
    naturals = (f"{face}.{copy}" for face in FACES for copy in range(1, decks + 1))
    return (*naturals, *(f"{JOKER}.{copy}" for copy in range(1, jokers + 1)))


_FACE_OF = {
    name: Face(name.partition(".")[0])
    for name in (*FACES, JOKER, *full_deck(MOST_DECKS, MOST_JOKERS))
}
_RANK_AND_SUIT = {
    name: None if face == JOKER else (RANKS.index(face[:-1]) + 1, face[-1])
    for name, face in _FACE_OF.items()
}


def face_of(card: str) -> str:
    """The face of a card; a face is its own."""
    try:
        return _FACE_OF[card]
    except KeyError:
        raise CardError(f"{card!r} is not a card") from None


def faces_of(cards: Iterable[str]) -> Faces:
    return cast(Faces, tuple(map(face_of, cards)))


def rank_and_suit(card: str) -> tuple[int, str] | None:
    """The rank, from 1 (ace) to 13 (king), and the suit of a card or face; None for a joker."""
    try:
        return _RANK_AND_SUIT[card]
    except KeyError:
        raise CardError(f"{card!r} is not a card") from None


def cards_of(table: Iterable[Iterable[Card]]) -> list[Card]:
    return [*chain.from_iterable(table)]


def as_table(melds: Iterable[Iterable[Card]]) -> Table:
    """An immutable table, without the melds that hold no card."""
    return tuple(filter(None, map(tuple, melds)))


def melds_not_in(table: Table, other: Table) -> list[Meld]:
    """The melds of `table` that `other` lacks, in whatever order their cards lie."""
    unmatched = [sorted(meld) for meld in other]
    lacking = []
    for meld in table:
        if (cards := sorted(meld)) in unmatched:
            unmatched.remove(cards)
        else:
            lacking.append(meld)
    return lacking
