"""The frames that the server sends. They are plain dicts, as they are built on every move."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypeAlias

import orjson
from typing_extensions import TypedDict

from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.engine.state import DealOutcome
from machiavelli.vocabulary import Ending, Level, NewsKind, Phase

Cards: TypeAlias = Sequence[str]
Melds: TypeAlias = Sequence[Sequence[str]]
# For each power: true, or the id of each target with the time from which it may be named.
Powers: TypeAlias = Mapping[str, Literal[True] | Mapping[str, float]]
FarewellReason: TypeAlias = Literal[
    "left", "removed", "put_out", "new_link", "signed_out", "refused"
]


class PlayerInfo(TypedDict):
    seat: int
    id: int
    """Stays the same when seats renumber."""
    name: str
    colour: int
    """From 0 to 9, and shared with nobody but those who were put out."""
    cards: int
    penalties: int
    points: int
    """The total of this match."""
    opened: bool
    """False only while a rule for the first play still binds this player."""
    excluded: bool
    sitting_out: bool
    """Was not dealt into this match."""
    put_out: bool
    """By the host, or left during a match. The seat is cleared when the lobby opens."""
    ready: bool
    wins: int
    """Matches won in this room."""
    connected: bool
    away_since: float | None
    bot: Level | None
    minded: bool
    """A bot plays this seat until its player returns."""
    met: Sequence[int]
    """Those who sat down earlier and have played with this player, who so knows them."""
    assisted: bool
    """Has hints, free reset and no clock, whatever the rules."""


class News(TypedDict):
    """A line of the public history. `n` rises by one with each."""

    n: int
    at: float
    kind: NewsKind
    seat: NotRequired[int]
    cards: NotRequired[Cards]
    """The cards that a play laid."""
    count: NotRequired[int]
    """How many cards a draw or an error took."""
    timed_out: NotRequired[bool]
    automatic: NotRequired[bool]
    """The server drew, for a mover who had no play."""
    by: NotRequired[int]
    """The seat that resigned, put out or admitted this one."""
    put_out: NotRequired[bool]
    name: NotRequired[str]
    """Of somebody who left or was removed, and has no seat."""
    number: NotRequired[int]
    """Of a match that was struck, or a season."""


class ClaimInfo(TypedDict):
    id: int
    player: int
    code: str
    """Two digits, which the claimant sees too."""
    admitters: Sequence[int]
    """The players who may answer it."""
    held_until: float | None
    """Until then only the claimed player may, who is looking."""


class RecoveryInfo(TypedDict):
    id: int
    by: int
    """The player who admitted it."""
    at: float


class DealResult(TypedDict):
    match: int
    deal: int
    outcome: DealOutcome
    winners: Sequence[int]
    points: Sequence[int]
    """What each seat scored; empty when the deal is not scored."""
    at: float
    players: Sequence[int]
    """Who had each seat then."""
    winning_players: Sequence[int]
    out: Sequence[int]
    """The players who were out of the match by then."""


class Waits(TypedDict):
    """The seconds that a player must be away before others may mind or resign the seat."""

    mind: float
    resign: float


class SharedState(TypedDict):
    type: Literal["state"]
    build: str
    """Names the page's files: a page of another build should reload."""
    now: float
    """The server's clock, in seconds since 1970, like every other time."""
    title: str | None
    phase: Phase
    practice: bool
    capacity: int
    locked: bool
    start_when: int
    """The number of players at which the match starts by itself, or 0."""
    rules: Rules
    owner: int
    """A player's `id`."""
    host: int
    stand_in: bool
    """The host has the role only while another is away."""
    claims: Sequence[ClaimInfo]
    match: int
    deal: int
    move: int
    turn: int | None
    dealer: int | None
    table: Melds
    draft: Melds | None
    draft_at: float | None
    stock: int
    deadline: float | None
    paused: bool
    paused_by: int | None
    nudge_at: float | None
    """From when the mover may be nudged."""
    stalled_at: float | None
    """Over days, from when a mover with no clock may be minded or resigned."""
    players: Sequence[PlayerInfo]
    watchers: int
    end_votes: Sequence[int]
    waiting_for: Sequence[int]
    """The players whose `ready` is missing."""
    result: DealResult | None
    """The last finished deal. Its seats are those of its own match."""
    winners: Sequence[int]
    ending: Ending | None
    history: Sequence[News]
    waits: Waits


class OwnState(TypedDict):
    you: int | None
    hand: Cards
    drawn: Cards
    """What this seat's last turn took from the stock."""
    claim: int | None
    """The claim that this socket's token waits on."""
    unconfirmed: bool
    recoveries: Sequence[RecoveryInfo]
    """Later recoveries of this seat that nobody has answered."""
    powers: Powers


class StateFrame(SharedState, OwnState):
    pass


class DraftFrame(TypedDict):
    type: Literal["draft"]
    move: int
    table: Melds
    at: float


class ChatLine(TypedDict):
    n: int
    player: int
    """The `id` of the player who wrote it."""
    name: str
    text: str
    at: float


class ChatFrame(TypedDict):
    """New lines; after the first state, the recent ones if there are any."""

    type: Literal["chat"]
    lines: Sequence[ChatLine]


class FarewellFrame(TypedDict):
    """Why this socket's token has ended. The close follows."""

    type: Literal["farewell"]
    reason: FarewellReason


class Step(TypedDict):
    cards: Cards
    table: Melds


class Answer(TypedDict, total=False):
    """What an `ok` adds: a hint's play, or the token of a new link."""

    laid: Cards
    table: Melds
    steps: Sequence[Step]
    token: str


class OkFrame(Answer):
    type: Literal["ok"]
    id: str


class ErrorFrame(TypedDict):
    type: Literal["error"]
    id: str | None
    code: str
    message: str
    data: dict[str, Any]


ServerFrame: TypeAlias = StateFrame | DraftFrame | ChatFrame | FarewellFrame | OkFrame | ErrorFrame


def encode(frame: ServerFrame | SharedState | OwnState | News) -> bytes:
    return orjson.dumps(frame)


def reply_frame(frame_id: str, reply: Answer | Refusal) -> bytes:
    if isinstance(reply, Refusal):
        return error_frame(frame_id, reply)
    return encode({"type": "ok", "id": frame_id, **reply})


def error_frame(frame_id: str | None, refusal: Refusal) -> bytes:
    return encode(
        ErrorFrame(
            type="error",
            id=frame_id,
            code=refusal.code,
            message=refusal.message,
            data=dict(refusal.data),
        )
    )
