"""What can be asked of a game."""

from dataclasses import dataclass
from typing import TypeAlias

from machiavelli.engine.cards import Table


@dataclass(frozen=True, slots=True)
class Play:
    seat: int
    table: Table


@dataclass(frozen=True, slots=True)
class Draw:
    seat: int
    draft: Table | None = None
    # Made by the server, for a mover who has no play.
    automatic: bool = False


@dataclass(frozen=True, slots=True)
class GiveUp:
    seat: int


@dataclass(frozen=True, slots=True)
class TimeOut:
    """The mover's clock ran out with this draft on the table."""

    seat: int
    draft: Table | None = None


@dataclass(frozen=True, slots=True)
class Resign:
    seat: int
    # Another player's doing. Nobody wins a match that ends so.
    put_out: bool = False


@dataclass(frozen=True, slots=True)
class NextDeal:
    pass


@dataclass(frozen=True, slots=True)
class EndEarly:
    """The players agreed to stop."""


TurnCommand: TypeAlias = Play | Draw | GiveUp | TimeOut
Command: TypeAlias = TurnCommand | Resign | NextDeal | EndEarly
