"""A match told as deals and moves, where the engine has events."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from machiavelli.engine.cards import Card
from machiavelli.engine.events import (
    DealEnded,
    Dealt,
    Drew,
    Excluded,
    GameEvent,
    MatchEnded,
    Played,
)
from machiavelli.engine.replay import apply
from machiavelli.engine.state import Game

Action = Literal["play", "draw", "error", "resign", "stop"]


@dataclass(slots=True)
class Move:
    action: Action
    # None for `stop`, which the whole table agrees on.
    seat: int | None
    # What was laid, or taken from the stock.
    cards: tuple[Card, ...]
    timed_out: bool
    before: Game
    # With all that followed from the move: exclusions, penalties, the end of the deal.
    after: Game


@dataclass(slots=True)
class Deal:
    opening: Game
    # The last may be resignations, or a stop, from between this deal and the next.
    moves: list[Move] = field(default_factory=list)

    @property
    def ending(self) -> Game:
        return self.moves[-1].after


def deals_of(events: Iterable[GameEvent]) -> list[Deal]:
    """The deals of a match, whose events end with a finished deal."""
    deals: list[Deal] = []
    game = None
    for event in events:
        before, game = game, apply(game, event)
        if isinstance(event, Dealt):
            deals.append(Deal(game))
        elif before is not None:
            moves = deals[-1].moves
            if move := _move_begun_by(event, before, game):
                moves.append(move)
            else:
                moves[-1].after = game
    return deals


def _move_begun_by(event: GameEvent, before: Game, after: Game) -> Move | None:
    match event:
        case Played(seat, _, laid, timed_out):
            return Move("play", seat, laid, timed_out, before, after)
        case Drew(seat, cards, error, timed_out):
            return Move("error" if error else "draw", seat, cards, timed_out, before, after)
        case Excluded(seat, resigned=True):
            return Move("resign", seat, (), False, before, after)
        case DealEnded(outcome="abandoned"):
            return Move("stop", None, (), False, before, after)
        case MatchEnded(agreed=True) if before.outcome != "abandoned":
            return Move("stop", None, (), False, before, after)
    return None
