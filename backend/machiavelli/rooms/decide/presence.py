"""Who is connected to a room, through this server or another, and for how long the rest are not."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState


@dataclass(frozen=True, slots=True)
class Attendance:
    """Who has sockets open through one server. Members are named by their ids."""

    members: tuple[int, ...] = ()
    watchers: int = 0
    # The members who are not looking by any confirmed token, and the recoveries that are looking.
    not_looking: tuple[int, ...] = ()
    doubts_looking: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.members or self.watchers)


NOBODY = Attendance()


class Presence:
    """Absence counts only while some player with a say is connected to wait."""

    def __init__(self, server: str) -> None:
        self._server = server
        self.here = NOBODY
        self.elsewhere: Mapping[str, Attendance] = {}
        self.connected: tuple[int, ...] = ()
        self.watchers = 0
        self.recounts = 0
        # None while somebody waits. A room just loaded has been empty for all we know.
        self.empty_since: float | None = -math.inf
        # When each member last came to this server.
        self.arrivals: dict[int, float] = {}
        self._away_since: dict[int, float] = {}
        self._counted_at = 0.0
        # A turn's start, and what it should be once lost time is given back.
        self._credit = (0.0, 0.0)

    def recount(self, state: RoomState, now: float) -> bool:
        """Take in a change to `here`, `elsewhere` or the seats. Returns whether it shows."""
        shown = (self.connected, self.watchers, self.attended)
        servers = (self.here, *self.elsewhere.values())
        self.connected = tuple(sorted({id_ for present in servers for id_ in present.members}))
        self.watchers = sum(present.watchers for present in servers)
        self._away_since = {
            member.id: self.away_since(member, now) or now
            for member in state.members
            if not member.bot and member.id not in self.connected
        }
        waiting = (seat for seat, m in enumerate(state.members) if m.id in self.connected)
        self.empty_since = None if any(map(state.has_say, waiting)) else self.empty_since or now
        self._counted_at = now
        self.recounts += 1
        return shown != (self.connected, self.watchers, self.attended)

    @property
    def attended(self) -> bool:
        return self.empty_since is None

    def away_since(self, member: Member, now: float) -> float | None:
        """None for a bot, and for a person who is connected."""
        since = self._away_since.get(member.id)
        if since is None or self.empty_since is None:
            return since
        return since + (now - self._counted_at)

    def away_for(self, member: Member, seconds: float) -> float:
        """When a member will have been away that long: never, if they are here or nobody is."""
        if not self.attended:
            return math.inf
        return self._away_since.get(member.id, math.inf) + seconds

    def is_elsewhere(self, member: Member) -> bool:
        return any(member.id in present.members for present in self.elsewhere.values())

    def is_looking(self, member: Member, doubt: int | None = None) -> bool:
        """By a confirmed token, or by one of the recovery `doubt`."""
        return any(
            doubt in present.doubts_looking
            or (member.id in present.members and member.id not in present.not_looking)
            for present in (self.here, *self.elsewhere.values())
        )

    @property
    def leads(self) -> bool:
        """Whether this server acts for the room. The newest does, as it is the surest alive."""
        if not self.here:
            return not self.elsewhere
        return all(server < self._server for server in self.elsewhere)

    def keeps_clock_of(self, mover: Member) -> bool:
        """The mover's own server does: if it is down, so is the mover."""
        if mover.id in self.connected:
            return mover.id in self.here.members
        rivals = (server for server, present in self.elsewhere.items() if present.members)
        return bool(self.here.members) and all(server < self._server for server in rivals)

    def credit(self, state: RoomState, seconds: float, now: float) -> None:
        """Owe the mover time in which they could not move, up to a whole turn."""
        self._credit = (state.turn_began, min(now, self.fair_start(state) + seconds))

    def fair_start(self, state: RoomState) -> float:
        """When this turn would have begun, with what is owed given back."""
        began, fair = self._credit
        return max(fair, began) if began == state.turn_began else state.turn_began
