"""A finished deal set against the solver: what each turn laid, and what it could have."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from machiavelli.engine.cards import Card
from machiavelli.learn.story import Deal, Move
from machiavelli.solver import best_play, melds_broken, most_cards

# Far more than a real deal needs. It stops a made-up record from keeping a worker for long.
CPU_SECONDS = 8.0
# In choosing the cleverest play, breaking a meld counts for as much as laying so many cards.
_CARDS_PER_MELD = 2


@dataclass(frozen=True, slots=True)
class TurnReview:
    # Its place among the deal's moves, from 1.
    move: int
    seat: int
    held: int
    laid: int
    # None when the time ran out before this turn.
    most: int | None


@dataclass(frozen=True, slots=True)
class CleverPlay:
    move: int
    seat: int
    name: str
    cards: tuple[Card, ...]
    # The fewest melds that must be broken to lay those cards.
    broken: int


@dataclass(frozen=True, slots=True)
class Review:
    turns: list[TurnReview]
    cleverest: CleverPlay | None


def review_of(names: Sequence[str], deal: Deal, cpu_seconds: float = CPU_SECONDS) -> Review:
    deadline = time.process_time() + cpu_seconds

    def in_time() -> bool:
        return time.process_time() < deadline

    turns = {
        number: move
        for number, move in enumerate(deal.moves, 1)
        if move.action in ("play", "draw", "error")
    }
    reviews = []
    for number, move in turns.items():
        game = move.before
        hand = game.mover.hand
        most = most_cards(game.table, hand, game.rules) if in_time() else None
        laid = len(move.cards) if move.action == "play" else 0
        reviews.append(TurnReview(number, game.turn, len(hand), laid, most))
    return Review(reviews, _cleverest(names, turns, in_time))


def _cleverest(
    names: Sequence[str], turns: dict[int, Move], in_time: Callable[[], bool]
) -> CleverPlay | None:
    """Only the melds that had to be broken count, so shuffling the table earns nothing."""
    best, best_score = None, 0
    for number, move in turns.items():
        if move.action != "play" or not in_time():
            continue
        game = move.before
        broken = melds_broken(game.table, move.after.table)
        if broken and _score(move, broken) > best_score:
            broken = min(broken, best_play(game.table, move.cards, game.rules).broken)
        if _score(move, broken) > best_score:
            best = CleverPlay(number, game.turn, names[game.turn], move.cards, broken)
            best_score = _score(move, broken)
    return best


def _score(play: Move, broken: int) -> int:
    return len(play.cards) + _CARDS_PER_MELD * broken
