"""Field types, with their limits, that requests and commands share."""

import re
import unicodedata
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from machiavelli.engine.cards import MOST_DECKS, MOST_JOKERS
from machiavelli.engine.rules import MOST_PLAYERS

LONGEST_NAME = 32
LONGEST_TITLE = 40
LONGEST_CHAT = 300
LONGEST_ID = 128
MOST_CARDS = 52 * MOST_DECKS + MOST_JOKERS

_FACE = r"(?:(?:[AJQK2-9]|10)[CDHS]|X)"
# Controls, and the marks that would turn round the text that follows a name.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _readable(text: str) -> str:
    text = " ".join(text.split())
    if _UNPRINTABLE.search(text):
        raise ValueError("must not hold control characters")
    if all(unicodedata.category(character)[0] in "CMZ" for character in text) and not any(
        unicodedata.category(character) == "Cn"
        for character in text  # an emoji newer than Python
    ):
        raise ValueError("must not be blank")
    return text


Name = Annotated[str, Field(max_length=LONGEST_NAME), AfterValidator(_readable)]
Title = Annotated[str, Field(max_length=LONGEST_TITLE), AfterValidator(_readable)]
SeatCount = Annotated[int, Field(ge=0, le=MOST_PLAYERS)]
ChatText = Annotated[str, Field(max_length=LONGEST_CHAT), AfterValidator(_readable)]
Endpoint = Annotated[str, Field(max_length=2048)]
Secret = Annotated[str, Field(max_length=256)]
Face = Annotated[str, StringConstraints(pattern=f"^{_FACE}$")]
CardName = Annotated[str, StringConstraints(pattern=rf"^{_FACE}(?:\.[0-9]{{1,2}})?$")]
Faces = Annotated[list[Face], Field(max_length=MOST_CARDS, fail_fast=True)]
FaceTable = Annotated[list[Faces], Field(max_length=MOST_CARDS, fail_fast=True)]
Cards = Annotated[list[CardName], Field(max_length=MOST_CARDS, fail_fast=True)]
CardTable = Annotated[list[Cards], Field(max_length=MOST_CARDS, fail_fast=True)]


class Message(BaseModel):
    """Input from outside: types are not coerced, and unknown fields are ignored."""

    model_config = ConfigDict(strict=True, frozen=True)


def explain(error: ValidationError) -> str:
    """The first problem and its place, in a line that does not echo the input's values."""
    problem = error.errors(include_url=False, include_input=False)[0]
    if problem["type"] == "union_tag_invalid":
        return "type: no such command"
    place = ".".join(str(part)[:40] for part in problem["loc"])
    reason = problem["msg"].removeprefix("Value error, ")
    return f"{place}: {reason}" if place else reason
