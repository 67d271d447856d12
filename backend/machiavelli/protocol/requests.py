"""The bodies of HTTP requests."""

from typing import Annotated

from pydantic import Field

from machiavelli.engine.rules import Rules
from machiavelli.protocol.fields import FaceTable, Message, Name, Secret


class PositionBody(Message):
    table: FaceTable = Field(default_factory=list)
    hands: FaceTable


class NewRoom(Message):
    name: Name
    rules: Rules | None = None
    position: PositionBody | None = None
    password: Secret | None = None


class NewSeat(Message):
    name: Name
    key: Secret | None = None


class QrText(Message):
    text: Annotated[str, Field(min_length=1, max_length=400)]
