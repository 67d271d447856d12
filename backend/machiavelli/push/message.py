"""What a room has to tell a player, and the letter that carries it."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal, TypeAlias

from machiavelli.push.endpoints import service_of
from machiavelli.store.outbox import Address, Channel, Letter, Recipients, device_of

Kind: TypeAlias = Literal[
    "turn",
    "nudge",
    "reminder",
    "start",
    "result",
    "minded",
    "chat",
    "proposal",
    "claim",
    "recovery",
    "new_link",
]

_CHANNELS: dict[Kind, Channel] = {
    "chat": "chat",
    "proposal": "ask",
    "claim": "ask",
    "recovery": "seat",
    "new_link": "seat",
}
# News with no deadline is still worth having after a week without a signal.
_LIFE_SECONDS = 7 * 86_400
# News of one's own seat is kept for as long as any push service keeps anything.
_LONGEST_LIFE_SECONDS = 28 * 86_400
_SHORTEST_LIFE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Subscription:
    """A browser's address at its push service. `site` is the origin of the page that gave it."""

    endpoint: str = field(repr=False)
    p256dh: str
    auth: str = field(repr=False)
    language: str = "en"
    site: str = ""

    @property
    def address(self) -> Address:
        whole = json.dumps(asdict(self))
        return Address(device_of(self.endpoint), service_of(self.endpoint), whole)


@dataclass(frozen=True, slots=True)
class Push:
    """`names` are those whom it is about, such as who has just played, or the winners.

    `my_turn` and `deadline` say how the table stands for its reader, whatever it is about.
    """

    kind: Kind
    room: str
    at: float
    table: str | None = None
    names: tuple[str, ...] = ()
    text: str = ""
    my_turn: bool = False
    deadline: float | None = None
    won: bool = False
    over_days: bool = False

    @property
    def channel(self) -> Channel:
        return _CHANNELS.get(self.kind, "game")

    @property
    def calls_to_move(self) -> bool:
        return self.my_turn and self.channel == "game"


def letter(to: Recipients, push: Push, held: int | None = None) -> Letter:
    """It is worded only as it is sent, so that the time left is true however long it waited."""
    life: float = _LONGEST_LIFE_SECONDS if push.channel == "seat" else _LIFE_SECONDS
    if push.calls_to_move and push.deadline is not None:
        life = max(push.deadline - push.at, _SHORTEST_LIFE_SECONDS)
    message = {name: getattr(push, name) for name in Push.__slots__}
    return Letter(to, push.channel, message, push.at, push.at + life, held)
