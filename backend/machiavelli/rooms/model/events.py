"""What happened in a room, beside the game's own events.

These are stored: a field may be added with a default, but never renamed or dropped. A `seat` here
is a seat of the room. In the game's events it is a place in the match's line-up.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from machiavelli.engine.events import GameEvent
from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.engine.state import Game
from machiavelli.rooms.model.members import Device
from machiavelli.vocabulary import Level

FORMAT = 2


@dataclass(frozen=True, slots=True)
class Joined:
    name: str
    token_hash: str | None = None
    bot: Level | None = None
    kind: Literal["joined"] = "joined"


@dataclass(frozen=True, slots=True)
class Left:
    """`why` is for the history, which is not told of a seat that is only being cleared."""

    seat: int
    why: Literal["left", "removed"] | None = None
    kind: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class PutOut:
    """The seat loses its tokens now, and is cleared when the lobby opens."""

    seat: int
    willingly: bool = False
    kind: Literal["put_out"] = "put_out"


@dataclass(frozen=True, slots=True)
class Renamed:
    seat: int
    name: str
    kind: Literal["renamed"] = "renamed"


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
class StoodIn:
    """This seat acts as host for now. Naming the rightful host ends the standing in."""

    seat: int
    kind: Literal["stood_in"] = "stood_in"


@dataclass(frozen=True, slots=True)
class HandedOver:
    seat: int
    kind: Literal["handed_over"] = "handed_over"


@dataclass(frozen=True, slots=True)
class Relinked:
    """A new token in place of all that the seat had."""

    seat: int
    token_hash: str
    kind: Literal["relinked"] = "relinked"


@dataclass(frozen=True, slots=True)
class TokenAdded:
    """With no `parent` it is the operator's, and as old as any."""

    seat: int
    token_hash: str
    parent: str | None = None
    hold: bool = False
    kind: Literal["token_added"] = "token_added"


@dataclass(frozen=True, slots=True)
class TokensEnded:
    seat: int
    token_hashes: tuple[str, ...]
    kind: Literal["tokens_ended"] = "tokens_ended"


@dataclass(frozen=True, slots=True)
class TokensRevoked:
    seat: int
    kept: str
    kind: Literal["tokens_revoked"] = "tokens_revoked"


@dataclass(frozen=True, slots=True)
class Claimed:
    seat: int
    token_hash: str
    kind: Literal["claimed"] = "claimed"


@dataclass(frozen=True, slots=True)
class ClaimDropped:
    claim: int
    kind: Literal["claim_dropped"] = "claim_dropped"


@dataclass(frozen=True, slots=True)
class Admitted:
    """With a player in `by`, it is a recovery: the token is unconfirmed."""

    claim: int
    seat: int
    by: int | None = None
    kind: Literal["admitted"] = "admitted"


@dataclass(frozen=True, slots=True)
class RecoveryAnswered:
    seat: int
    recovery: int
    agree: bool
    kind: Literal["recovery_answered"] = "recovery_answered"


@dataclass(frozen=True, slots=True)
class Subscribed:
    seat: int
    device: Device
    kind: Literal["subscribed"] = "subscribed"


@dataclass(frozen=True, slots=True)
class Unsubscribed:
    seat: int
    endpoint: str
    kind: Literal["unsubscribed"] = "unsubscribed"


@dataclass(frozen=True, slots=True)
class Receipt:
    """A command that was carried out, so that a resend is known. The last one caused the entry."""

    seat: int
    command: str
    mark: str
    kind: Literal["receipt"] = "receipt"


@dataclass(frozen=True, slots=True)
class Opened:
    rules: Rules
    position: Position | None = None
    kind: Literal["opened"] = "opened"


@dataclass(frozen=True, slots=True)
class RulesSet:
    rules: Rules
    kind: Literal["rules_set"] = "rules_set"


@dataclass(frozen=True, slots=True)
class Titled:
    title: str | None
    kind: Literal["titled"] = "titled"


@dataclass(frozen=True, slots=True)
class Locked:
    seat: int
    on: bool
    kind: Literal["locked"] = "locked"


@dataclass(frozen=True, slots=True)
class StartPlanned:
    """The match starts by itself when so many are seated; 0 for never."""

    players: int
    kind: Literal["start_planned"] = "start_planned"


@dataclass(frozen=True, slots=True)
class Struck:
    number: int
    on: bool
    kind: Literal["struck"] = "struck"


@dataclass(frozen=True, slots=True)
class SeasonClosed:
    number: int
    title: str | None
    kind: Literal["season_closed"] = "season_closed"


@dataclass(frozen=True, slots=True)
class LinedUp:
    """Who plays the match that starts. Nobody comes to know the `unseen` until they move."""

    names: tuple[str, ...]
    sitting_out: tuple[int, ...] = ()
    unseen: tuple[int, ...] = ()
    kind: Literal["lined_up"] = "lined_up"


@dataclass(frozen=True, slots=True)
class Reopened:
    kind: Literal["reopened"] = "reopened"


@dataclass(frozen=True, slots=True)
class Readied:
    seat: int
    on: bool
    kind: Literal["readied"] = "readied"


@dataclass(frozen=True, slots=True)
class Paused:
    seat: int
    on: bool
    kind: Literal["paused"] = "paused"


@dataclass(frozen=True, slots=True)
class EndVoted:
    seat: int
    agree: bool = True
    kind: Literal["end_voted"] = "end_voted"


@dataclass(frozen=True, slots=True)
class ProposalDropped:
    """This seat declined to end the match, or played on."""

    seat: int
    kind: Literal["proposal_dropped"] = "proposal_dropped"


@dataclass(frozen=True, slots=True)
class Hinted:
    seat: int
    kind: Literal["hinted"] = "hinted"


@dataclass(frozen=True, slots=True)
class Called:
    """Under `auto_draw`: the mover has a play, so the turn is theirs to take."""

    kind: Literal["called"] = "called"


@dataclass(frozen=True, slots=True)
class Nudged:
    seat: int
    kind: Literal["nudged"] = "nudged"


@dataclass(frozen=True, slots=True)
class Reminded:
    kind: Literal["reminded"] = "reminded"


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


SeatEvent: TypeAlias = (
    Joined | Left | PutOut | Renamed | Assisted | Minded | HostPassed | StoodIn | HandedOver
)
TokenEvent: TypeAlias = Relinked | TokenAdded | TokensEnded | TokensRevoked
KeyEvent: TypeAlias = TokenEvent | Claimed | ClaimDropped | Admitted | RecoveryAnswered
DeviceEvent: TypeAlias = Subscribed | Unsubscribed | Receipt
TableEvent: TypeAlias = (
    Opened | RulesSet | Titled | Locked | StartPlanned | Reopened | Said | Struck | SeasonClosed
)
MatchEvent: TypeAlias = LinedUp | Readied | Paused | EndVoted | ProposalDropped
TurnEvent: TypeAlias = Hinted | Called | Nudged | Reminded | ClockSet
RoomEvent: TypeAlias = SeatEvent | KeyEvent | DeviceEvent | TableEvent | MatchEvent | TurnEvent
Event: TypeAlias = GameEvent | RoomEvent
# What a command comes to. No events means that there was nothing to change.
Decision: TypeAlias = list[Event] | Refusal


class Judged(list[Event]):
    """The referee's events, with the game after each, so that they need not be applied again."""

    games: list[Game]


@dataclass(frozen=True, slots=True)
class Entry:
    """One row of the log: all the events of one command."""

    at: float
    events: tuple[Annotated[Event, Field(discriminator="kind")], ...]
    format: int = FORMAT

    # A field that this version does not know must stop it, not be dropped.
    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012
