"""Lay every card: positions drawn by lot, proved and graded by the solver.

Only counts are taken from the solver, never its choice among equal plays, and only `random()` from
the generator, which Python keeps the same in every version. So a number is one puzzle everywhere.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal

from machiavelli.engine.cards import FACES, RANKS, SUITS, cards_of
from machiavelli.engine.melds import holds_meld
from machiavelli.engine.rules import Rules
from machiavelli.learn.themes import Theme, themes_of
from machiavelli.solver import best_play, most_cards

Level = Literal["easy", "medium", "hard"]
# Gives a table its first melds, from the ranks that it may use.
Opening = Callable[[Sequence[str], Random], list[list[str]]]


@dataclass(frozen=True, slots=True)
class Grade:
    broken: range
    hand: range
    melds: range


GRADES: dict[Level, Grade] = {
    "easy": Grade(broken=range(1, 2), hand=range(2, 5), melds=range(3, 8)),
    "medium": Grade(broken=range(2, 4), hand=range(3, 6), melds=range(5, 11)),
    "hard": Grade(broken=range(4, 9), hand=range(3, 8), melds=range(7, 14)),
}

_RULES = Rules()
# The ace twice: low and high.
_PLACES = (*RANKS, RANKS[0])
_TRIES_FOR_A_HAND = 150
# A few tables give a puzzle, so this is never reached by chance.
_MOST_TABLES = 200


@dataclass(frozen=True, slots=True)
class Puzzle:
    level: Level
    table: list[list[str]]
    hand: list[str]
    # No way of laying the whole hand breaks fewer melds.
    broken: int
    themes: list[Theme]


def numbered_puzzle(level: Level, number: int) -> Puzzle:
    # Text seeds Random through SHA-512, not hash(), so every process draws the same numbers.
    position = drawn_position(Random(f"{level} {number}"), GRADES[level])
    return Puzzle(level, *position, themes_of(*position))


def drawn_position(
    lots: Random, grade: Grade, opening: Opening = lambda _places, _lots: []
) -> tuple[list[list[str]], list[str], int]:
    """A table, a hand that can all be laid on it, and the fewest melds that this breaks."""
    for _ in range(_MOST_TABLES):
        table = _table(lots, among(lots, grade.melds), opening)
        hand, broken = _hand(lots, table, grade)
        if len(hand) in grade.hand and broken in grade.broken:
            return table, sorted(hand, key=FACES.index), broken
    raise RuntimeError(f"{_MOST_TABLES} tables gave no puzzle of {grade}")


def among(lots: Random, numbers: range) -> int:
    return numbers[int(lots.random() * len(numbers))]


def _table(lots: Random, size: int, opening: Opening) -> list[list[str]]:
    """Melds of neighbouring ranks, since only those can trade cards."""
    width = min(size + 3, len(_PLACES))
    lowest = among(lots, range(len(_PLACES) - width + 1))
    places = _PLACES[lowest : lowest + width]
    table = opening(places, lots)
    while len(table) < size:
        length, suit = (3, 3, 3, 4, 4, 5)[among(lots, range(6))], among(lots, range(len(SUITS)))
        if length > len(SUITS) or lots.random() < 0.5:
            first = among(lots, range(width - length + 1))
            meld = [rank + SUITS[suit] for rank in places[first : first + length]]
        else:
            rank = places[among(lots, range(width))]
            meld = [rank + SUITS[suit - index] for index in range(length)]
        if _decks_hold([*cards_of(table), *meld]):
            table.append(meld)
    return table


def _hand(lots: Random, table: list[list[str]], grade: Grade) -> tuple[list[str], int]:
    """Cards that can all be laid, and how many melds that must break."""
    size = among(lots, grade.hand)
    hand: list[str] = []
    broken = 0
    for _ in range(_TRIES_FOR_A_HAND):
        if len(hand) == size:
            break
        count = min(2, size - len(hand))
        more = hand + [FACES[among(lots, range(len(FACES)))] for _ in range(count)]
        # A meld that is whole in the hand is no part of the problem.
        if not _decks_hold([*cards_of(table), *more]) or holds_meld(more, _RULES):
            continue
        if most_cards(table, more, _RULES) < len(more):
            continue
        # Of a pair, one card must need the other: that is what makes a puzzle more than a list.
        if count == 2 and most_cards(table, more[:-1], _RULES) == len(more) - 1:
            continue
        proof = best_play(table, more, _RULES)
        helps = proof.broken > broken or proof.broken in grade.broken
        if proof.exact and helps and proof.broken < grade.broken.stop:
            hand, broken = more, proof.broken
    return hand, broken


def _decks_hold(faces: list[str]) -> bool:
    return max(Counter(faces).values()) <= _RULES.decks
