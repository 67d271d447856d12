"""A match at one instant."""

from dataclasses import dataclass
from typing import Literal

from machiavelli.engine.cards import Card, Table
from machiavelli.engine.rules import Rules

Phase = Literal["playing", "between_deals", "over"]
DealOutcome = Literal["out", "blocked", "last_left", "abandoned"]


@dataclass(frozen=True)
class Player:
    hand: tuple[Card, ...] = ()
    penalties: int = 0
    excluded: bool = False
    # What this player's last turn took from the stock.
    drawn: tuple[Card, ...] = ()
    # The total of this match.
    points: int = 0
    # False only while a rule of the first play still binds this player.
    opened: bool = True


@dataclass(frozen=True)
class Game:
    rules: Rules
    players: tuple[Player, ...]
    phase: Phase = "between_deals"
    deal: int = 0
    dealer: int = 0
    turn: int = 0
    turns_ended: int = 0
    table: Table = ()
    # Has no order that matters: each draw picks from it at random.
    stock: tuple[Card, ...] = ()
    passes: int = 0
    outcome: DealOutcome | None = None
    deal_winners: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    # What the hands that left the match during this deal give to its winners.
    forfeited: int = 0

    @property
    def remaining(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player.excluded]

    @property
    def mover(self) -> Player:
        return self.players[self.turn]

    def left_of(self, seat: int) -> int:
        """The next remaining seat clockwise, or `seat` itself when there is no other."""
        count = len(self.players)
        for step in range(1, count):
            if not self.players[(seat + step) % count].excluded:
                return (seat + step) % count
        return seat
