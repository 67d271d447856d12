"""Lay every card: positions from self-play, proved and graded by the solver."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

from machiavelli.bots import self_play
from machiavelli.engine.cards import FACES, Table, face_of
from machiavelli.engine.rules import Rules
from machiavelli.engine.view import View
from machiavelli.solver import Play, best_play

Level = Literal["easy", "medium", "hard"]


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
_PLAYERS = 4
# About one deal in four gives a hard puzzle, so this is never reached by chance.
_MOST_DEALS = 100


@dataclass(frozen=True, slots=True)
class Puzzle:
    level: Level
    table: list[list[str]]
    hand: list[str]
    # No way of laying the whole hand breaks fewer melds.
    broken: int


def numbered_puzzle(level: Level, number: int) -> Puzzle:
    name = f"{level} {number}"
    grade = GRADES[level]
    # Text seeds Random through SHA-512, not hash(), so every process draws the same numbers.
    seeds = Random(name)
    for _ in range(_MOST_DEALS):
        for table, hand in _rearrangements(seeds.getrandbits(64), grade):
            proof = best_play(table, hand, _RULES)
            if proof.exact and len(proof.laid) == len(hand) and proof.broken in grade.broken:
                faces = [[face_of(card) for card in meld] for meld in table]
                return Puzzle(
                    level, faces, sorted(map(face_of, hand), key=FACES.index), proof.broken
                )
    raise RuntimeError(f"{_MOST_DEALS} deals gave no puzzle for {name}")


def _rearrangements(seed: int, grade: Grade) -> Iterator[tuple[Table, list[str]]]:
    """The tables of one deal that suit a grade, each with the cards that were worked into it."""
    for turn in self_play([_patient] * _PLAYERS, _RULES, seed):
        table, play = turn.view.table, turn.play
        if len(table) >= grade.melds.stop:
            return
        if play and len(table) in grade.melds and play.broken >= grade.broken.start:
            # A meld that came whole from the hand is no part of the problem.
            mixed = (meld for meld in play.table if not set(meld) <= set(play.laid))
            hand = [card for meld in mixed for card in meld if card in play.laid]
            if len(hand) in grade.hand:
                yield table, hand


def _patient(view: View, seed: int) -> Play | None:
    """Draws on two turns in three, so that its plays are bigger. Tuning the bots leaves it be."""
    if seed % 3:
        return None
    play = best_play(view.table, view.hand, view.rules)
    return play if play.laid else None
