"""The frames that a client sends."""

import json
from typing import Annotated, Literal, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError

from machiavelli.engine.rules import Rules
from machiavelli.protocol.fields import (
    LONGEST_ID,
    BotLevel,
    CardTable,
    ChatText,
    Message,
    Name,
    Secret,
    explain,
)


class Hello(Message):
    type: Literal["hello"]
    token: Secret | None = None


class Identified(Message):
    id: Annotated[str, Field(max_length=LONGEST_ID)]


class OfMove(Identified):
    move: int


class OfSeat(Identified):
    seat: int


class Draft(OfMove):
    type: Literal["draft"]
    table: CardTable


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


class Start(Identified):
    type: Literal["start"]


class NextDeal(Identified):
    type: Literal["next_deal"]


class Rematch(Identified):
    type: Literal["rematch"]


class Leave(Identified):
    type: Literal["leave"]


class Pause(Identified):
    type: Literal["pause"]


class Resume(Identified):
    type: Literal["resume"]


class VoteEnd(Identified):
    type: Literal["vote_end"]
    agree: bool = True


class Resign(Identified):
    """Without a `seat`, the sender's own."""

    type: Literal["resign"]
    seat: int | None = None


class AddBot(Identified):
    type: Literal["add_bot"]
    level: BotLevel


class SetRules(Identified):
    type: Literal["set_rules"]
    rules: Rules


class Rename(Identified):
    type: Literal["rename"]
    name: Name


class Chat(Identified):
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


MoveCommand: TypeAlias = Draft | Play | Draw | GiveUp | Hint
HostCommand: TypeAlias = Start | AddBot | SetRules | Remove | PassHost | Assist | NewLink
SeatCommand: TypeAlias = (
    NextDeal | Rematch | Leave | Pause | Resume | VoteEnd | Resign | Mind | Rename | Chat
)
Command: TypeAlias = MoveCommand | HostCommand | SeatCommand | Ping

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


def parse_hello(text: str) -> Hello:
    try:
        return Hello.model_validate_json(text)
    except ValidationError:
        message = 'Send {"type": "hello", "token": …} first.'
        raise MalformedFrameError(message, readable_id(text)) from None


def readable_id(text: str) -> str | None:
    """The `id` of a frame that is refused unread, so that its answer can still be matched."""
    try:
        frame_id = json.loads(text)["id"]
        frame_id.encode()
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        return None
    return frame_id if len(frame_id) <= LONGEST_ID else None
