"""All that a decision may depend on, beside the room's state."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from machiavelli.engine.cards import Table
from machiavelli.rooms.decide.presence import Presence


@dataclass(frozen=True, slots=True)
class Timing:
    """Seconds: of absence before a seat may be minded or resigned, and of a bot's beat."""

    mind: float
    resign: float
    pace: float


@dataclass(slots=True)
class Circumstances:
    now: float
    rng: Random
    timing: Timing
    presence: Presence
    draft: Table | None = None
    # Some server has been able to take this room's moves ever since then.
    up_since: float = 0.0


class Actor(NamedTuple):
    """The seat that a command or a request came from, and the token that it came with."""

    seat: int
    token_hash: str
    confirmed: bool
