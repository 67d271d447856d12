"""The bodies and queries of HTTP requests."""

import math
from typing import Annotated

from pydantic import BaseModel, Field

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


class SeatsToCheck(HeldSeats):
    keep: bool = True


class ScorebookQuery(BaseModel):
    """`since` and `until` bound the end of a match; `only` names parts, with commas between."""

    before: int | None = None
    limit: Annotated[int, Field(ge=1, le=100)] = 20
    season: Annotated[int, Field(ge=1)] | None = None
    since: Annotated[float, Field(ge=0)] = 0
    until: Annotated[float, Field(ge=0)] = math.inf
    player: int | None = None
    only: Annotated[str, Field(max_length=200)] | None = None


class QrText(Message):
    text: Annotated[str, Field(min_length=1, max_length=2300)]
