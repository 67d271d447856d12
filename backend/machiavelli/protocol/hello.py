"""A socket's first frame, and what it may ask of the transport."""

from typing import Any, Literal

from pydantic import ValidationError
from typing_extensions import TypedDict

from machiavelli.protocol.commands import MalformedFrameError, readable_id
from machiavelli.protocol.fields import Message, Secret


class Hello(Message):
    """With `patches`, later states come as patches. Without `echo`, own drafts do not come back."""

    type: Literal["hello"]
    token: Secret | None = None
    patches: bool = False
    echo: bool = True


class PatchFrame(TypedDict):
    """What turns this socket's last state into the next. `n` counts its patches, from 1."""

    type: Literal["patch"]
    n: int
    changes: dict[str, Any]


def parse_hello(text: str) -> Hello:
    try:
        return Hello.model_validate_json(text)
    except ValidationError:
        message = 'Send {"type": "hello", "token": …} first.'
        raise MalformedFrameError(message, readable_id(text)) from None
