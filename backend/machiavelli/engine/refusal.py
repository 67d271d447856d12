"""Why a command was not carried out."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Refusal:
    """A code and data for programs, which word it themselves, and a sentence in English."""

    code: str
    message: str
    data: Mapping[str, object] = field(default_factory=dict)
