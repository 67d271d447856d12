"""What happened in a room, beside the game's own events.

These are stored: a field may be added with a default, but never renamed or dropped.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from machiavelli.engine.events import GameEvent
from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.protocol.fields import BotLevel

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Opened:
    rules: Rules
    position: Position | None = None
    kind: Literal["opened"] = "opened"


@dataclass(frozen=True, slots=True)
class Joined:
    name: str
    token_hash: str | None = None
    bot: BotLevel | None = None
    kind: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class Left:
    seat: int
    kind: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class Renamed:
    seat: int
    name: str
    kind: Literal["renamed"] = "renamed"


@dataclass(frozen=True, slots=True)
class Relinked:
    seat: int
    token_hash: str
    kind: Literal["relinked"] = "relinked"


@dataclass(frozen=True, slots=True)
class Assisted:
    seat: int
    on: bool
    kind: Literal["assisted"] = "assisted"


@dataclass(frozen=True, slots=True)
class Minded:
    seat: int
    on: bool
    kind: Literal["minded"] = "minded"


@dataclass(frozen=True, slots=True)
class HostPassed:
    seat: int
    kind: Literal["host_passed"] = "host_passed"


@dataclass(frozen=True, slots=True)
class RulesSet:
    rules: Rules
    kind: Literal["rules_set"] = "rules_set"


@dataclass(frozen=True, slots=True)
class LinedUp:
    """The names at the start of a match, for its record."""

    names: tuple[str, ...]
    kind: Literal["lined_up"] = "lined_up"


@dataclass(frozen=True, slots=True)
class Reopened:
    kind: Literal["reopened"] = "reopened"


@dataclass(frozen=True, slots=True)
class Paused:
    seat: int
    on: bool
    kind: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class EndVoted:
    seat: int
    agree: bool
    kind: Literal["end_voted"] = "end_voted"


@dataclass(frozen=True, slots=True)
class Hinted:
    seat: int
    kind: Literal["hinted"] = "hinted"


@dataclass(frozen=True, slots=True)
class ClockSet:
    """The mover is given back lost time: the turn counts as having begun then."""

    turn_began: float
    kind: Literal["clock_set"] = "clock_set"


@dataclass(frozen=True, slots=True)
class Said:
    seat: int
    text: str
    kind: Literal["said"] = "said"


@dataclass(frozen=True, slots=True)
class Receipt:
    """The command that caused this entry, so that a resend of it is known."""

    seat: int
    command: str
    mark: str
    kind: Literal["receipt"] = "receipt"


SeatEvent: TypeAlias = Joined | Left | Renamed | Relinked | Assisted | Minded | HostPassed
TableEvent: TypeAlias = (
    Opened | RulesSet | LinedUp | Reopened | Paused | EndVoted | Hinted | ClockSet | Said | Receipt
)
Event: TypeAlias = GameEvent | SeatEvent | TableEvent
# What a command comes to. No events means that there was nothing to change.
Decision: TypeAlias = list[Event] | Refusal


@dataclass(frozen=True, slots=True)
class Entry:
    """One row of the log: all the events of one command."""

    at: float
    events: tuple[Annotated[Event, Field(discriminator="kind")], ...]
    format: int = FORMAT
