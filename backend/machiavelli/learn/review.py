"""A finished deal set against the solver: what each turn laid, and what it could have."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from machiavelli.engine.cards import Card, Meld
from machiavelli.learn.story import Deal, Move
from machiavelli.solver import best_play, melds_broken, most_cards

# Far more than a real deal needs. It stops a made-up record from keeping a worker for long.
CPU_SECONDS = 8.0
# Nobody should wait for the cleverest play: after this long, plays count as they were made.
_ORNAMENT_SECONDS = 0.5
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
    # Of the melds that it touched, how many had to be broken to lay those cards.
    broken: int


@dataclass(frozen=True, slots=True)
class Review:
    turns: list[TurnReview]
    cleverest: CleverPlay | None


def review_of(names: Sequence[str], deal: Deal, cpu_seconds: float = CPU_SECONDS) -> Review:
    began = time.process_time()
    turns = {
        number: move
        for number, move in enumerate(deal.moves, 1)
        if move.action in ("play", "draw", "error")
    }
    reviews = []
    for number, move in turns.items():
        game = move.before
        hand = game.mover.hand
        in_time = time.process_time() < began + cpu_seconds
        most = most_cards(game.table, hand, game.rules) if in_time else None
        laid = len(move.cards) if move.action == "play" else 0
        reviews.append(TurnReview(number, game.turn, len(hand), laid, most))
    return Review(reviews, _cleverest(names, turns, began + _ORNAMENT_SECONDS))


def _cleverest(names: Sequence[str], turns: dict[int, Move], deadline: float) -> CleverPlay | None:
    """Only the melds that had to be broken count, so shuffling the table earns nothing."""
    as_played = [
        CleverPlay(
            number,
            move.before.turn,
            names[move.before.turn],
            move.cards,
            melds_broken(_touched(move), move.after.table),
        )
        for number, move in turns.items()
        if move.action == "play"
    ]
    best = None
    # Checking a play can only lower its score, so most need no check.
    for play in sorted(as_played, key=_score, reverse=True):
        if best and _score(play) <= _score(best):
            break
        if play.broken and time.process_time() < deadline:
            move = turns[play.move]
            gentlest = best_play(_touched(move), play.cards, move.before.rules)
            play = replace(play, broken=min(play.broken, gentlest.broken))
        best = max(best or play, play, key=_score)
    return best


def _touched(play: Move) -> list[Meld]:
    """The melds that a play added to or took from."""
    afterwards = set(map(frozenset, play.after.table))
    return [meld for meld in play.before.table if frozenset(meld) not in afterwards]


def _score(play: CleverPlay) -> int:
    return len(play.cards) + _CARDS_PER_MELD * play.broken
