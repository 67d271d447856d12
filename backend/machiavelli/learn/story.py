"""A match told as deals and moves, where the engine has events."""

from collections.abc import Collection, Iterable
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
TakenBy = Literal["bot", "clock"]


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
    # A draw that the server made, for a mover who had no play.
    automatic: bool = False
    # A resignation that was the host's doing.
    put_out: bool = False
    # A bot made it, while minding a person's seat.
    minded: bool = False

    @property
    def taken_by(self) -> TakenBy | None:
        """None for a turn that the seat's own player took."""
        return "bot" if self.minded else "clock" if self.timed_out else None


@dataclass(slots=True)
class Deal:
    opening: Game
    # As the deal ended, with its points counted: a player whom it excludes still has their hand.
    closing: Game
    # The last may be resignations, or a stop, from between this deal and the next.
    moves: list[Move] = field(default_factory=list)

    @property
    def ending(self) -> Game:
        return self.moves[-1].after

    @property
    def points(self) -> tuple[int, ...] | None:
        """What each seat scored in this deal, or None if it was not scored."""
        if self.opening.rules.victory != "points" or self.closing.outcome == "abandoned":
            return None
        totals = zip(self.opening.players, self.closing.players, strict=True)
        return tuple(then.points - first.points for first, then in totals)


def deals_of(events: Iterable[GameEvent], minded: Collection[int] = ()) -> list[Deal]:
    """The deals of a match, whose events end with a finished deal. `minded` indexes events."""
    deals: list[Deal] = []
    game = None
    for at, event in enumerate(events):
        before, game = game, apply(game, event)
        if isinstance(event, Dealt):
            deals.append(Deal(game, game))
        elif before is not None:
            moves = deals[-1].moves
            if move := _move_begun_by(event, before, game):
                move.minded = at in minded
                moves.append(move)
            else:
                moves[-1].after = game
            if isinstance(event, DealEnded):
                deals[-1].closing = game
    return deals


def _move_begun_by(event: GameEvent, before: Game, after: Game) -> Move | None:
    match event:
        case Played(seat, _, laid, timed_out):
            return Move("play", seat, laid, timed_out, before, after)
        case Drew(seat, cards, error, timed_out):
            action: Action = "error" if error else "draw"
            return Move(action, seat, cards, timed_out, before, after, automatic=event.automatic)
        case Excluded(seat, resigned=True):
            return Move("resign", seat, (), False, before, after, put_out=event.put_out)
        case DealEnded(outcome="abandoned") if not _rivals_are_gone(before):
            return Move("stop", None, (), False, before, after)
        case MatchEnded(agreed=True) if before.outcome != "abandoned":
            return Move("stop", None, (), False, before, after)
    return None


def _rivals_are_gone(game: Game) -> bool:
    """Then a deal is abandoned because the last of them was put out, and not by agreement."""
    return len(game.remaining) < min(2, len(game.players))
