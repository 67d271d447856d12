"""Who is connected to a room, through this server or another, and since when the rest are not."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from machiavelli.rooms.state import Member


@dataclass(frozen=True, slots=True)
class Company:
    """The ids of the members, and the number of watchers, on one server's sockets."""

    members: frozenset[int] = frozenset()
    watchers: int = 0

    def __bool__(self) -> bool:
        return bool(self.members or self.watchers)

    def encode(self) -> str:
        return json.dumps({"members": sorted(self.members), "watchers": self.watchers})

    @classmethod
    def decode(cls, body: str) -> "Company":
        fields = json.loads(body)
        return cls(frozenset(fields["members"]), fields["watchers"])


class Presence:
    def __init__(self, server: str) -> None:
        self._server = server
        self.here = Company()
        self.elsewhere: Mapping[str, Company] = {}
        self.watchers = 0
        # None while anyone is connected. A room just loaded has been empty for all we know.
        self.empty_since: float | None = -math.inf
        self._connected: frozenset[int] = frozenset()
        self._away_since: dict[int, float] = {}

    def recount(self, members: Iterable[Member], now: float) -> bool:
        """Take in a change to `here`, `elsewhere` or the members. Returns whether it shows."""
        shown = (self._connected, self.watchers)
        companies = (self.here, *self.elsewhere.values())
        self._connected = frozenset().union(*(company.members for company in companies))
        self.watchers = sum(company.watchers for company in companies)
        self.empty_since = None if any(companies) else self.empty_since or now
        self._away_since = {
            member.id: self._away_since.get(member.id, now)
            for member in members
            if not member.bot and member.id not in self._connected
        }
        return shown != (self._connected, self.watchers)

    def away_since(self, member: Member) -> float | None:
        """None for a bot, and for a person who is connected."""
        return self._away_since.get(member.id)

    def away_for(self, member: Member, seconds: float) -> float:
        """The time at which a member will have been away that long: never, if they are here."""
        return self._away_since.get(member.id, math.inf) + seconds

    def is_elsewhere(self, member: Member) -> bool:
        return any(member.id in company.members for company in self.elsewhere.values())

    @property
    def leads(self) -> bool:
        """Whether this server acts for the room. The newest does, as it is the surest alive."""
        return all(server < self._server for server in self.elsewhere)
