"""The frames that the server sends. They are plain dicts, as they are built on every move."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired, TypeAlias

import orjson
from typing_extensions import TypedDict

from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.engine.state import DealOutcome
from machiavelli.protocol.fields import BotLevel

Phase: TypeAlias = Literal["lobby", "playing", "between_deals", "over"]
Cards: TypeAlias = Sequence[str]
Melds: TypeAlias = Sequence[Sequence[str]]
NewsKind: TypeAlias = Literal[
    "dealt",
    "played",
    "drew",
    "passed",
    "error",
    "excluded",
    "resigned",
    "deal_won",
    "blocked",
    "ended_early",
    "hint",
    "paused",
    "resumed",
    "host",
    "new_link",
    "assisted",
    "unassisted",
    "minded",
    "returned",
]


class PlayerInfo(TypedDict):
    seat: int
    id: int
    """Stays the same when seats renumber."""
    name: str
    cards: int
    penalties: int
    excluded: bool
    wins: int
    """Matches won in this room."""
    connected: bool
    away_since: float | None
    bot: BotLevel | None
    minded: bool
    """A bot plays this seat until its player returns."""
    assisted: bool
    """Has hints, free reset and no clock, whatever the rules."""


class News(TypedDict):
    """A line of the public history. `n` rises by one with each."""

    n: int
    kind: NewsKind
    seat: NotRequired[int]
    cards: NotRequired[Cards]
    """The cards that a play laid."""
    count: NotRequired[int]
    """How many cards a draw or an error took."""
    timed_out: NotRequired[bool]


class DealResult(TypedDict):
    match: int
    deal: int
    outcome: DealOutcome
    winners: Sequence[int]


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
    phase: Phase
    practice: bool
    capacity: int
    rules: Rules
    host: int
    match: int
    deal: int
    move: int
    turn: int | None
    dealer: int | None
    table: Melds
    draft: Melds | None
    stock: int
    deadline: float | None
    paused: bool
    players: Sequence[PlayerInfo]
    watchers: int
    end_votes: Sequence[int]
    result: DealResult | None
    """The last finished deal. Its seats are those of its own match."""
    winners: Sequence[int]
    history: Sequence[News]
    waits: Waits


class OwnState(TypedDict):
    you: int | None
    hand: Cards
    drawn: Cards
    """What this seat's last turn took from the stock."""


class StateFrame(SharedState, OwnState):
    pass


class DraftFrame(TypedDict):
    type: Literal["draft"]
    move: int
    table: Melds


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


ServerFrame: TypeAlias = StateFrame | DraftFrame | ChatFrame | OkFrame | ErrorFrame


def encode(frame: ServerFrame | SharedState | OwnState) -> str:
    return orjson.dumps(frame).decode()


def reply_frame(frame_id: str, reply: Answer | Refusal) -> str:
    if isinstance(reply, Refusal):
        return error_frame(frame_id, reply)
    return encode({"type": "ok", "id": frame_id, **reply})


def error_frame(frame_id: str | None, refusal: Refusal) -> str:
    return encode(
        ErrorFrame(
            type="error",
            id=frame_id,
            code=refusal.code,
            message=refusal.message,
            data=dict(refusal.data),
        )
    )
