"""The frames that a client sends."""

import json
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from machiavelli.engine.rules import MOST_PLAYERS, Rules
from machiavelli.protocol.fields import (
    LONGEST_ID,
    CardTable,
    ChatText,
    Endpoint,
    Message,
    Name,
    SeatCount,
    Secret,
    Title,
    explain,
)
from machiavelli.vocabulary import Level


class Identified(Message):
    id: Annotated[str, Field(max_length=LONGEST_ID)]


class OfMove(Identified):
    move: int


class OfMatch(Identified):
    """With a `match` or a `deal`, it is stale in any other."""

    match: int | None = None
    deal: int | None = None


class MayNameSeat(OfMatch):
    """A `player` is an id, which never renumbers. It counts before a `seat`."""

    seat: int | None = None
    player: int | None = None


class OfSeat(MayNameSeat):
    @model_validator(mode="after")
    def _names_somebody(self) -> Self:
        if self.seat is None and self.player is None:
            raise ValueError("name a player or a seat")
        return self


class Draft(OfMove):
    """`at` is when it was made, by the server's clock. It replaces no later draft."""

    type: Literal["draft"]
    table: CardTable
    at: Annotated[float, Field(allow_inf_nan=False)] | None = None


class Play(OfMove):
    type: Literal["play"]
    table: CardTable


class Draw(OfMove):
    type: Literal["draw"]
    table: CardTable | None = None


class GiveUp(OfMove):
    type: Literal["give_up"]


class Hint(OfMove):
    """With a `table`, the hint finishes that draft."""

    type: Literal["hint"]
    table: CardTable | None = None


class Ping(Identified):
    type: Literal["ping"]


class Start(OfMatch):
    type: Literal["start"]
    without: list[int] = Field(default_factory=list, max_length=10 * MOST_PLAYERS)


class StartWhen(OfMatch):
    type: Literal["start_when"]
    players: SeatCount


class Ready(OfMatch):
    type: Literal["ready"]
    on: bool = True


class NextDeal(OfMatch):
    type: Literal["next_deal"]


class Rematch(OfMatch):
    type: Literal["rematch"]


class Leave(OfMatch):
    type: Literal["leave"]


class Pause(OfMatch):
    type: Literal["pause"]


class Resume(OfMatch):
    type: Literal["resume"]


class VoteEnd(OfMatch):
    type: Literal["vote_end"]
    agree: bool = True


class Resign(MayNameSeat):
    """Naming nobody, it resigns the sender."""

    type: Literal["resign"]


class AddBot(OfMatch):
    type: Literal["add_bot"]
    level: Level


class SetRules(OfMatch):
    type: Literal["set_rules"]
    rules: Rules


class Rename(OfMatch):
    type: Literal["rename"]
    name: Name


class Chat(OfMatch):
    type: Literal["chat"]
    text: ChatText


class Remove(OfSeat):
    type: Literal["remove"]


class PassHost(OfSeat):
    type: Literal["pass_host"]


class Assist(OfSeat):
    type: Literal["assist"]
    on: bool = True


class NewLink(OfSeat):
    type: Literal["new_link"]


class Mind(OfSeat):
    type: Literal["mind"]


class PutOut(OfSeat):
    type: Literal["put_out"]


class HandOver(OfSeat):
    type: Literal["hand_over"]


class Lock(OfMatch):
    type: Literal["lock"]
    on: bool = True


class SetTitle(OfMatch):
    type: Literal["set_title"]
    title: Title | None


class Admit(OfMatch):
    type: Literal["admit"]
    claim: int
    agree: bool = True


class Confirm(OfMatch):
    type: Literal["confirm"]
    recovery: int
    agree: bool = True


class Strike(OfMatch):
    type: Literal["strike"]
    number: int
    on: bool = True


class CloseSeason(OfMatch):
    type: Literal["close_season"]
    title: Title | None = None


class Revoke(OfMatch):
    type: Literal["revoke"]


class Nudge(OfMatch):
    type: Literal["nudge"]


class PushKeys(Message):
    p256dh: Secret
    auth: Secret


class PushAddress(Message):
    endpoint: Endpoint
    keys: PushKeys


class PushWanted(Message):
    subscription: PushAddress
    language: Annotated[str, Field(max_length=35)] = "en"


class Subscribe(OfMatch, PushWanted):
    type: Literal["subscribe"]


class Unsubscribe(OfMatch):
    type: Literal["unsubscribe"]
    endpoint: Endpoint


class Looking(Identified):
    type: Literal["looking"]
    on: bool = True


MoveCommand: TypeAlias = Draft | Play | Draw | GiveUp | Hint
LobbyCommand: TypeAlias = Start | StartWhen | SetRules | Rematch
SeatingCommand: TypeAlias = AddBot | Remove | PutOut | Leave | Rename
TableCommand: TypeAlias = (
    Assist | Lock | PassHost | HandOver | SetTitle | Strike | CloseSeason | Chat
)
MatchCommand: TypeAlias = NextDeal | Ready | Pause | Resume | VoteEnd | Resign | Mind | Nudge
KeyCommand: TypeAlias = NewLink | Admit | Confirm | Revoke | Unsubscribe
SeatCommand: TypeAlias = LobbyCommand | SeatingCommand | TableCommand | MatchCommand | KeyCommand
Command: TypeAlias = MoveCommand | SeatCommand | Subscribe | Looking | Ping

_COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


class MalformedFrameError(ValueError):
    def __init__(self, message: str, frame_id: str | None) -> None:
        super().__init__(message)
        self.frame_id = frame_id


def parse_command(text: str) -> Command:
    try:
        return _COMMAND.validate_json(text)
    except ValidationError as error:
        raise MalformedFrameError(explain(error), readable_id(text)) from None


def readable_id(text: str) -> str | None:
    """The `id` of a frame that is refused unread, so that its answer can still be matched."""
    try:
        frame_id = json.loads(text)["id"]
        frame_id.encode()
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        return None
    return frame_id if len(frame_id) <= LONGEST_ID else None
