"""The sockets that this server has open to one room."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from machiavelli.protocol import frames
from machiavelli.protocol.closing import Close
from machiavelli.rooms.decide.presence import Attendance
from machiavelli.rooms.model.state import RoomState

MOST_WATCHERS = 50
MOST_SOCKETS_PER_SEAT = 16


class Line(Protocol):
    """The sending side of a socket. No method waits or fails."""

    def send(self, frame: bytes) -> None: ...

    def send_state(self, shared: frames.SharedState, own: frames.OwnState) -> None:
        """Every socket is handed the same `shared`, which is never changed afterwards."""

    def send_draft(self, frame: bytes, *, own: bool) -> None:
        """`own` says that this socket's command made it."""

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

    def add(self, guest: Guest, state: RoomState, now: float) -> bool:
        """Watchers, each seat and each recovery have their own limit: none locks another out."""
        kind = _kind(guest, state, now)
        alike = [other for other in self._guests if _kind(other, state, now) == kind]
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

    def dismiss_unwelcome(self, state: RoomState, reason: frames.FarewellReason) -> None:
        for guest in [guest for guest in self._guests if not guest.is_welcome(state)]:
            guest.line.send(frames.encode({"type": "farewell", "reason": reason}))
            self._dismiss(guest, Close.UNKNOWN_TOKEN)

    def dismiss_all(self, code: Close) -> None:
        for guest in [*self._guests]:
            self._dismiss(guest, code)

    def attendance(self, state: RoomState, now: float) -> Attendance:
        members, looking, doubts, watchers = set[int](), set[int](), set[int](), 0
        for guest in self._guests:
            if guest.token_hash is None or (seat := guest.seat(state)) is None:
                watchers += 1
                continue
            members.add((member := state.members[seat]).id)
            if guest.looking and (doubt := member.doubt(guest.token_hash, now)):
                doubts.add(doubt)
            elif guest.looking:
                looking.add(member.id)
        return Attendance(_sorted(members), watchers, _sorted(members - looking), _sorted(doubts))

    def tell_all(self, frame: bytes) -> None:
        for guest in self._guests:
            guest.line.send(frame)

    def _dismiss(self, guest: Guest, code: Close) -> None:
        self._guests.remove(guest)
        guest.line.close(code)


def _kind(guest: Guest, state: RoomState, now: float) -> object:
    if guest.token_hash is None or (seat := guest.seat(state)) is None:
        return guest.token_hash
    return seat, state.members[seat].doubt(guest.token_hash, now)


def _sorted(ids: set[int]) -> tuple[int, ...]:
    return tuple(sorted(ids))
