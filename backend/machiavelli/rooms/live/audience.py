"""The sockets that this server has open to one room."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from machiavelli.protocol.closing import Close
from machiavelli.rooms.decide.presence import Company
from machiavelli.rooms.model.state import RoomState

MOST_WATCHERS = 50
MOST_SOCKETS_PER_SEAT = 16


class Line(Protocol):
    """The sending side of a socket. Neither method waits or fails."""

    def send(self, frame: bytes) -> None: ...

    def close(self, code: Close) -> None: ...


@dataclass(slots=True, eq=False)
class Guest:
    """One socket. With no token, or with that of a claim that waits, it watches."""

    line: Line
    token: str = ""
    token_hash: str | None = None
    site: str = ""
    looking: bool = True

    def seat(self, state: RoomState) -> int | None:
        return state.seat_with(self.token_hash)

    def is_welcome(self, state: RoomState) -> bool:
        if self.token_hash is None or self.seat(state) is not None:
            return True
        return state.claim_with(self.token_hash) is not None


class Audience:
    def __init__(self) -> None:
        self._guests: list[Guest] = []

    def __iter__(self) -> Iterator[Guest]:
        return iter(self._guests)

    def add(self, guest: Guest, state: RoomState) -> bool:
        """Watchers and each seat have their own limit, so no crowd locks a player out."""
        alike = [other for other in self._guests if _kind(other, state) == _kind(guest, state)]
        if guest.token_hash is None and len(alike) >= MOST_WATCHERS:
            return False
        # A seat's oldest socket is the likeliest to have died unnoticed.
        if guest.token_hash and len(alike) >= MOST_SOCKETS_PER_SEAT:
            self._dismiss(alike[0], Close.TOO_MANY)
        self._guests.append(guest)
        return True

    def remove(self, guest: Guest) -> None:
        if guest in self._guests:
            self._guests.remove(guest)

    def dismiss_unwelcome(self, state: RoomState) -> None:
        for guest in [guest for guest in self._guests if not guest.is_welcome(state)]:
            self._dismiss(guest, Close.UNKNOWN_TOKEN)

    def dismiss_all(self, code: Close) -> None:
        for guest in [*self._guests]:
            self._dismiss(guest, code)

    def company(self, state: RoomState) -> Company:
        looking: dict[int, bool] = {}
        watchers = 0
        for guest in self._guests:
            if (seat := guest.seat(state)) is None:
                watchers += 1
            else:
                member = state.members[seat].id
                looking[member] = guest.looking or looking.get(member, False)
        members = tuple(sorted(looking))
        return Company(members, watchers, tuple(id_ for id_ in members if not looking[id_]))

    def tell_all(self, frame: bytes) -> None:
        for guest in self._guests:
            guest.line.send(frame)

    def _dismiss(self, guest: Guest, code: Close) -> None:
        self._guests.remove(guest)
        guest.line.close(code)


def _kind(guest: Guest, state: RoomState) -> int | str | None:
    seat = guest.seat(state)
    return guest.token_hash if seat is None else seat
