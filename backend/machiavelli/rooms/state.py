"""All that is saved about a room, at one instant.

Snapshots store this: a field may be added with a default, but never renamed or dropped.
"""

from dataclasses import dataclass, field

from machiavelli.engine.position import Position
from machiavelli.engine.rules import MOST_PLAYERS, Rules
from machiavelli.engine.state import Game
from machiavelli.protocol.fields import BotLevel
from machiavelli.protocol.frames import ChatLine, DealResult, News, Phase

MINDER: BotLevel = "medium"


@dataclass(frozen=True)
class Member:
    """A person or bot with a seat. Seats renumber in the lobby; an `id` never does."""

    id: int
    name: str
    token_hash: str | None = None
    bot: BotLevel | None = None
    assisted: bool = False
    minded: bool = False
    wins: int = 0
    # Marks of the latest commands of each type, so that a resend is known.
    recent: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def played_by(self) -> BotLevel | None:
        return MINDER if self.minded else self.bot


@dataclass(frozen=True)
class RoomState:
    rules: Rules = field(default_factory=Rules)
    position: Position | None = None
    members: tuple[Member, ...] = ()
    # The names and wins of those who left, for when they sit down again another evening.
    former_wins: tuple[tuple[str, int], ...] = ()
    next_member: int = 0
    host_id: int = 0
    match: int = 0
    move: int = 0
    game: Game | None = None
    turn_began: float = 0.0
    paused_at: float | None = None
    # How often a turn has passed between a player and the bot that minds their seat.
    handovers: int = 0
    hinted_move: int = -1
    end_votes: tuple[int, ...] = ()
    result: DealResult | None = None
    news_count: int = 0
    history: tuple[News, ...] = ()
    chat: tuple[ChatLine, ...] = ()

    @property
    def phase(self) -> Phase:
        return self.game.phase if self.game else "lobby"

    @property
    def in_match(self) -> bool:
        return self.phase in ("playing", "between_deals")

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def capacity(self) -> int:
        return len(self.position.hands) if self.position else MOST_PLAYERS

    @property
    def turn(self) -> int | None:
        return self.game.turn if self.game and self.game.phase == "playing" else None

    @property
    def mover(self) -> Member | None:
        turn = self.turn
        return None if turn is None else self.members[turn]

    @property
    def draft_number(self) -> int:
        """Rises when the table changes hands, so that nobody answers for another's draft."""
        return self.move + self.handovers

    @property
    def deadline(self) -> float | None:
        if not self.rules.turn_seconds or self.paused:
            return None
        mover = self.mover
        if mover is None or mover.assisted or mover.played_by:
            return None
        return self.turn_began + self.rules.turn_seconds

    def people_in_play(self) -> list[int]:
        """The seats still in the match that no bot plays."""
        remaining = self.game.remaining if self.game else ()
        return [seat for seat in remaining if not self.members[seat].played_by]

    def seat_of(self, member_id: int | None) -> int | None:
        for seat, member in enumerate(self.members):
            if member.id == member_id:
                return seat
        return None

    def seat_with(self, token_hash: str) -> int | None:
        for seat, member in enumerate(self.members):
            if member.token_hash == token_hash:
                return seat
        return None
