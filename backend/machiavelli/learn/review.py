"""A finished deal set against the solver: what each turn laid, and what it could have."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from machiavelli.engine.cards import Card, Meld, Table
from machiavelli.learn.moments import Moment, TurnReview, moments_of, most_in_turn
from machiavelli.learn.replay import tables_of
from machiavelli.learn.story import Deal, Move
from machiavelli.solver import best_play, melds_broken

# Part of a stored review's key: raise it when reviews change, and they are made afresh.
REVIEW_VERSION = 3
# Far more than a real deal needs. It stops a made-up record from keeping a worker for long.
CPU_SECONDS = 8.0
# Nobody should wait for the cleverest play: after this long, plays count as they were made.
_ORNAMENT_SECONDS = 0.5
# In choosing the cleverest play, breaking a meld counts for as much as laying so many cards.
_CARDS_PER_MELD = 2


@dataclass(frozen=True, slots=True)
class CleverPlay:
    move: int
    seat: int
    name: str
    cards: tuple[Card, ...]
    # Of the melds that it touched, how many had to be broken to lay those cards.
    broken: int
    # Those melds, and what became of them.
    before: list[Meld]
    after: list[Meld]


@dataclass(frozen=True, slots=True)
class Review:
    turns: list[TurnReview]
    cleverest: CleverPlay | None
    moments: list[Moment]


def review_of(names: Sequence[str], deal: Deal, cpu_seconds: float = CPU_SECONDS) -> Review:
    began = time.process_time()
    turns = {
        number: move
        for number, move in enumerate(deal.moves, 1)
        if move.action in ("play", "draw", "error")
    }

    def in_time() -> bool:
        return time.process_time() < began + cpu_seconds

    reviews = []
    for number, move in turns.items():
        game = move.before
        held = len(game.mover.hand)
        most = most_in_turn(game) if in_time() else None
        laid = len(move.cards) if move.action == "play" else 0
        reviews.append(TurnReview(number, game.turn, held, laid, most, move.taken_by))
    cleverest = _cleverest(names, turns, tables_of(deal), began + _ORNAMENT_SECONDS)
    return Review(reviews, cleverest, moments_of(deal, reviews, in_time))


def _cleverest(
    names: Sequence[str], turns: dict[int, Move], tables: list[Table], deadline: float
) -> CleverPlay | None:
    """Only the melds that had to be broken count, so shuffling the table earns nothing."""
    as_played = [
        _as_played(names, number, move, tables[number - 1])
        for number, move in turns.items()
        if move.action == "play" and not move.minded
    ]
    best = None
    # Checking a play can only lower its score, so most need no check.
    for play in sorted(as_played, key=_score, reverse=True):
        if best and _score(play) <= _score(best):
            break
        if play.broken and time.process_time() < deadline:
            gentlest = best_play(play.before, play.cards, turns[play.move].before.rules)
            play = replace(play, broken=min(play.broken, gentlest.broken))
        best = max(best or play, play, key=_score)
    return best


def _as_played(names: Sequence[str], number: int, move: Move, found: Table) -> CleverPlay:
    seat = move.before.turn
    before = _missing_from(found, move.after.table)
    after = _missing_from(move.after.table, move.before.table)
    broken = melds_broken(before, after)
    return CleverPlay(number, seat, names[seat], move.cards, broken, before, after)


def _missing_from(table: Table, other: Table) -> list[Meld]:
    there = set(map(frozenset, other))
    return [meld for meld in table if frozenset(meld) not in there]


def _score(play: CleverPlay) -> int:
    return len(play.cards) + _CARDS_PER_MELD * play.broken
