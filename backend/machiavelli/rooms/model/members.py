"""The people and bots of a room, and the ways in which a person reaches their seat."""

from dataclasses import dataclass, field

from machiavelli.vocabulary import Level

MINDER: Level = "medium"


@dataclass(frozen=True, slots=True)
class Device:
    """A browser that takes pushes, for as long as the token that named it holds."""

    token_hash: str
    endpoint: str = field(repr=False)
    p256dh: str
    auth: str = field(repr=False)
    language: str
    site: str


@dataclass(frozen=True, slots=True)
class Claim:
    """Somebody says that they are this player. The token opens nothing until they are admitted."""

    id: int
    player: int
    token_hash: str
    at: float

    @property
    def code(self) -> str:
        """Shown to both sides, so that the right claim is admitted."""
        return f"{int(self.token_hash[:8], 16) % 100:02}"


@dataclass(frozen=True)
class Member:
    """A person or bot with a seat. Seats renumber in the lobby; an `id` never does."""

    id: int
    name: str
    colour: int
    token_hashes: tuple[str, ...] = ()
    bot: Level | None = None
    assisted: bool = False
    minded_at: float | None = None
    put_out: bool = False
    wins: int = 0
    # Turns in a row that ran out of time, over days.
    missed: int = 0
    # The ids of those who sat down earlier and have played a match with this member.
    met: tuple[int, ...] = ()
    devices: tuple[Device, ...] = ()
    # Marks of the latest commands of each type, so that a resend is known.
    recent: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def minded(self) -> bool:
        return self.minded_at is not None

    @property
    def played_by(self) -> Level | None:
        return self.bot if self.minded_at is None else MINDER

    @property
    def is_person(self) -> bool:
        """Whether somebody can come to this seat."""
        return bool(self.token_hashes)

    def knows(self, other: "Member") -> bool:
        return self.id <= other.id or other.id in self.met
