"""The bodies of HTTP requests."""

from typing import Annotated

from pydantic import Field

from machiavelli.engine.rules import Rules
from machiavelli.protocol.fields import FaceTable, Message, Name, SeatCount, Secret, Title


class PositionBody(Message):
    table: FaceTable = Field(default_factory=list)
    hands: FaceTable


class NewRoom(Message):
    name: Name
    rules: Rules | None = None
    position: PositionBody | None = None
    title: Title | None = None
    start_when: SeatCount = 0
    password: Secret | None = None


class NewSeat(Message):
    name: Name
    key: Secret | None = None
    next: bool = False


class NewClaim(Message):
    player: int


class HeldSeat(Message):
    room: Annotated[str, Field(max_length=64)]
    token: Secret


class HeldSeats(Message):
    seats: Annotated[list[HeldSeat], Field(max_length=50)]


class QrText(Message):
    text: Annotated[str, Field(min_length=1, max_length=2300)]
