"""The people and bots of a room, and the ways in which a person reaches their seat."""

from dataclasses import dataclass, field

from machiavelli.vocabulary import Level

MINDER: Level = "medium"
UNCONFIRMED_SECONDS = 60 * 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Token:
    """`age` numbers the admission that let it, or its `parent`, in: 0 is the oldest."""

    age: int = 0
    parent: str | None = None
    # A profile's hold on the seat. Nobody has its secret; its devices' tokens are made from it.
    hold: bool = False


@dataclass(frozen=True, slots=True)
class Recovery:
    """An admission that the seat's holder has not answered. Its `id` is the age of its tokens."""

    id: int
    by: int
    at: float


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
    # By their hashes, oldest first.
    tokens: dict[str, Token] = field(default_factory=dict)
    recoveries: tuple[Recovery, ...] = ()
    bot: Level | None = None
    assisted: bool = False
    minded_at: float | None = None
    put_out: bool = False
    in_scorebook: bool = False
    # Turns in a row that ran out of time.
    missed: int = 0
    # The ids of those who sat down earlier and have played a match with this member.
    met: tuple[int, ...] = ()
    devices: tuple[Device, ...] = ()
    # Marks of the latest commands of each type, so that a resend is known.
    recent: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def token_hashes(self) -> tuple[str, ...]:
        return tuple(self.tokens)

    @property
    def minded(self) -> bool:
        return self.minded_at is not None

    @property
    def played_by(self) -> Level | None:
        return self.bot if self.minded_at is None else MINDER

    @property
    def is_person(self) -> bool:
        """Whether somebody can come to this seat."""
        return not self.bot and not self.put_out

    @property
    def takes_pushes(self) -> bool:
        """Whether it may: by a subscription of the seat's own, or of a profile that holds it."""
        return bool(self.devices) or any(token.hold for token in self.tokens.values())

    def knows(self, other: "Member") -> bool:
        return self.id <= other.id or other.id in self.met

    def doubts(self, now: float) -> list[int]:
        """The recoveries whose tokens are unconfirmed."""
        return [each.id for each in self.recoveries if now < each.at + UNCONFIRMED_SECONDS]

    def doubt(self, token_hash: str, now: float) -> int | None:
        """The recovery that keeps this token unconfirmed; None for a confirmed one."""
        age = self.tokens[token_hash].age
        return age if age and age in self.doubts(now) else None

    def to_answer(self, token_hash: str, now: float) -> list[Recovery]:
        """The recoveries that this token is asked about: the later ones, if it is confirmed."""
        if not self.recoveries or self.doubt(token_hash, now):
            return []
        return [each for each in self.recoveries if each.id > self.tokens[token_hash].age]
