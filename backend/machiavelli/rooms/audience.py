"""The sockets that this server has open to one room."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from machiavelli.protocol.closing import Close
from machiavelli.rooms.presence import Company
from machiavelli.rooms.state import RoomState

MOST_WATCHERS = 50
MOST_SOCKETS_PER_SEAT = 16


class Line(Protocol):
    """The sending side of a socket. Neither method waits or fails."""

    def send(self, frame: str) -> None: ...

    def close(self, code: Close) -> None: ...


@dataclass(frozen=True, slots=True, eq=False)
class Guest:
    """One socket: a watcher's, or that of the member who had this token."""

    line: Line
    token: str = ""
    token_hash: str | None = None
    member_id: int | None = None

    def seat(self, state: RoomState) -> int | None:
        return None if self.token_hash is None else state.seat_with(self.token_hash)


class Audience:
    def __init__(self) -> None:
        self._guests: list[Guest] = []

    def add(self, guest: Guest) -> bool:
        """Watchers and each seat have their own limit, so no crowd locks a player out."""
        alike = sum(other.member_id == guest.member_id for other in self._guests)
        if alike >= (MOST_WATCHERS if guest.member_id is None else MOST_SOCKETS_PER_SEAT):
            return False
        self._guests.append(guest)
        return True

    def remove(self, guest: Guest) -> None:
        if guest in self._guests:
            self._guests.remove(guest)

    def dismiss_unseated(self, state: RoomState) -> None:
        for guest in [*self._guests]:
            if guest.token_hash and guest.seat(state) is None:
                self._guests.remove(guest)
                guest.line.close(Close.UNKNOWN_TOKEN)

    def company(self) -> Company:
        members = [guest.member_id for guest in self._guests if guest.member_id is not None]
        return Company(frozenset(members), len(self._guests) - len(members))

    def tell_all(self, frame: str) -> None:
        for guest in self._guests:
            guest.line.send(frame)

    def tell_each(self, state: RoomState, frame_for: Callable[[int | None], str]) -> None:
        for guest in self._guests:
            guest.line.send(frame_for(guest.seat(state)))
