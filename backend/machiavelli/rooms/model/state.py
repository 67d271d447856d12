"""All that is saved about a room, at one instant.

Snapshots store this. After any change to it, or to what events make of it, raise the codec's
SNAPSHOT_VERSION.
"""

from dataclasses import dataclass, field
from typing import Any

from machiavelli.engine.cards import Card
from machiavelli.engine.evolve import evolve
from machiavelli.engine.position import Position
from machiavelli.engine.rules import MOST_PLAYERS, Rules
from machiavelli.engine.state import DealOutcome, Game, Player
from machiavelli.rooms.model.members import Claim, Member
from machiavelli.rooms.model.sheet import Sheet
from machiavelli.rooms.model.tally import Tally
from machiavelli.vocabulary import NewsKind, Phase


@dataclass(frozen=True, slots=True)
class News:
    """A line of the public history. A field that is None does not apply to this kind."""

    n: int
    at: float
    kind: NewsKind
    seat: int | None = None
    cards: tuple[Card, ...] | None = None
    count: int | None = None
    timed_out: bool | None = None
    automatic: bool | None = None
    by: int | None = None
    put_out: bool | None = None
    name: str | None = None
    number: int | None = None


@dataclass(frozen=True, slots=True)
class Remark:
    n: int
    player: int
    name: str
    text: str
    at: float


@dataclass(frozen=True, slots=True)
class Result:
    """A finished deal, by the seats of its own match. `players` says whose those were."""

    match: int
    deal: int
    outcome: DealOutcome
    winners: tuple[int, ...]
    points: tuple[int, ...]
    at: float
    players: tuple[int, ...]
    winning_players: tuple[int, ...]
    out: tuple[int, ...]


@dataclass(frozen=True)
class RoomState:
    rules: Rules = field(default_factory=Rules)
    position: Position | None = None
    title: str | None = None
    locked: bool = False
    start_when: int = 0
    updated: float = 0.0

    members: tuple[Member, ...] = ()
    next_member: int = 0
    tally: Tally = field(default_factory=Tally)
    owner_id: int = 0
    # The owner, or whoever was given the role.
    rightful_host_id: int = 0
    stand_in_id: int | None = None
    claims: tuple[Claim, ...] = ()
    claim_count: int = 0
    claim_times: tuple[float, ...] = ()
    admissions: int = 0
    # Who sent each of the latest commands that changed nothing, since the last that did.
    idle_seats: tuple[int, ...] = ()

    match: int = 0
    game: Game | None = None
    # The seat of each of the game's players. The other seats sit the match out.
    lineup: tuple[int, ...] = ()
    # Seats that were dealt in while away, by somebody who did not know them, and have not moved.
    unseen: tuple[int, ...] = ()
    sheet: Sheet | None = None
    result: Result | None = None
    ready: tuple[int, ...] = ()
    end_votes: tuple[int, ...] = ()
    paused_at: float | None = None
    paused_by: int | None = None

    move: int = 0
    turn_began: float = 0.0
    # How often a turn has passed between a player and the bot that minds their seat.
    handovers: int = 0
    hinted_move: int = -1
    called_move: int = -1
    reminded_move: int = -1
    nudged_move: int = -1
    nudged_at: float = 0.0

    news_count: int = 0
    history: tuple[News, ...] = ()
    chat: tuple[Remark, ...] = ()

    @property
    def phase(self) -> Phase:
        return self.game.phase if self.game else "lobby"

    @property
    def in_match(self) -> bool:
        return self.game is not None and self.game.phase != "over"

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    @property
    def capacity(self) -> int:
        return len(self.position.hands) if self.position else MOST_PLAYERS

    @property
    def seated(self) -> list[Member]:
        """Those who take up room: a seat that was put out only waits to be cleared."""
        return [member for member in self.members if not member.put_out]

    @property
    def host_id(self) -> int:
        return self.rightful_host_id if self.stand_in_id is None else self.stand_in_id

    @property
    def turn(self) -> int | None:
        game = self.game
        return self.lineup[game.turn] if game and game.phase == "playing" else None

    @property
    def mover(self) -> Member | None:
        turn = self.turn
        return None if turn is None else self.members[turn]

    @property
    def may_draw_itself(self) -> bool:
        """Whether `auto_draw` has yet to find out if the mover has a play."""
        return self.rules.auto_draw and self.called_move != self.move and len(self.lineup) > 1

    @property
    def awaited(self) -> Member | None:
        """The person whom the game is waiting for."""
        mover = self.mover
        return (
            None if not mover or mover.played_by or self.paused or self.may_draw_itself else mover
        )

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

    def place_of(self, seat: int | None) -> int | None:
        """A seat's number in the game; None for one that was not dealt in."""
        return self.lineup.index(seat) if seat in self.lineup else None

    def player_at(self, seat: int) -> Player | None:
        place = self.place_of(seat)
        return self.game.players[place] if self.game and place is not None else None

    def remaining(self) -> list[int]:
        """The seats still in the match."""
        return [self.lineup[place] for place in self.game.remaining] if self.game else []

    def people_in_play(self) -> list[int]:
        """The seats still in the match that no bot plays."""
        return [seat for seat in self.remaining() if not self.members[seat].played_by]

    def has_say(self, seat: int) -> bool:
        """A newcomer who sits out has none in a match of people whom they do not know."""
        if not self.in_match or seat in self.lineup:
            return True
        people = (self.members[other] for other in self.remaining())
        return all(self.members[seat].knows(member) for member in people if member.is_person)

    def seat_of(self, member_id: int | None) -> int | None:
        for seat, member in enumerate(self.members):
            if member.id == member_id:
                return seat
        return None

    def seat_with(self, token_hash: str | None) -> int | None:
        for seat, member in enumerate(self.members):
            if token_hash in member.tokens:
                return seat
        return None

    def claim_with(self, token_hash: str | None) -> Claim | None:
        for claim in self.claims:
            if claim.token_hash == token_hash:
                return claim
        return None

    def seating(self, seat: int, member: Member) -> "RoomState":
        return evolve(self, members=(*self.members[:seat], member, *self.members[seat + 1 :]))

    def with_member(self, seat: int, **changes: Any) -> "RoomState":
        return self.seating(seat, evolve(self.members[seat], **changes))
