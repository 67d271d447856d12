"""A browser's seats, kept in cookies because Safari clears web storage after a week.

They only give the page its tokens back. Nothing is ever done on their authority.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from fastapi import Request, Response

from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import room_id_in
from machiavelli.web.origins import comes_from_our_page
from machiavelli.web.services import services_of

# With more, the request's header would pass what common proxies take.
MOST_SEATS = 40

_PREFIX = "seat_"
_VALUE = re.compile(r"([\w-]{1,64})\.([01])\.(\d{1,9})", re.ASCII)
# The longest that browsers allow. Each visit renews it.
_LIFE_SECONDS = 400 * 24 * 60 * 60


class Kept(NamedTuple):
    """In this order, so that tables with no other person are dropped first, and then the oldest."""

    has_company: bool
    hour_of_last_use: int
    token: str

    @classmethod
    def of(cls, state: RoomState, token: str) -> "Kept":
        people = sum(member.is_person for member in state.members)
        return cls.at(state.updated, token, has_company=people > 1)

    @classmethod
    def at(cls, time: float, token: str, *, has_company: bool = False) -> "Kept":
        return cls(has_company, int(time // 3600), token)


def kept_seats(request: Request) -> dict[str, Kept]:
    """By room. Another site's page gets none."""
    if not _is_ours(request):
        return {}
    found = (
        (room_id_in(name.removeprefix(_PREFIX)), _VALUE.fullmatch(value))
        for name, value in request.cookies.items()
        if name.startswith(_PREFIX)
    )
    return {room: Kept(m[2] == "1", int(m[3]), m[1]) for room, m in found if room and m}


def keep_seats(request: Request, response: Response, seats: Mapping[str, Kept]) -> None:
    """Another site's form must not put a seat of its choosing in place of the player's own."""
    if not _is_ours(request):
        return
    every = kept_seats(request) | dict(seats)
    # A seat that is kept by itself is the one in use.
    ranked = sorted(every, key=lambda room: (len(seats) == 1 and room in seats, every[room]))
    dropped = ranked[:-MOST_SEATS]
    for room in dropped:
        forget_seat(request, response, room)
    for room, kept in seats.items():
        if room not in dropped:
            value = f"{kept.token}.{kept.has_company:d}.{kept.hour_of_last_use}"
            _set(request, response, room, value, _LIFE_SECONDS)


def forget_seat(request: Request, response: Response, room: str) -> None:
    if _is_ours(request):
        _set(request, response, room, "", 0)


def _is_ours(request: Request) -> bool:
    return comes_from_our_page(request, services_of(request).settings.public_url)


def _set(request: Request, response: Response, room: str, value: str, seconds: int) -> None:
    response.set_cookie(
        _PREFIX + room,
        value,
        max_age=seconds,
        path=services_of(request).settings.root_path or "/",
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )
