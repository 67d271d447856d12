"""What `machiavelli doctor` has to say of one thing."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """A `note` is worth knowing, and a `fault` needs mending."""

    verdict: Literal["ok", "note", "fault"]
    topic: str
    text: str
    remedy: str = ""
