"""A browser's key, kept in a cookie because Safari clears web storage after a week.

A seat has a cookie too, until a profile takes it in. They only give the page its key and tokens
back. Nothing is ever done on their authority.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from urllib.parse import urlsplit

from fastapi import Request, Response

from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import room_id_in
from machiavelli.web.origins import comes_from_our_page
from machiavelli.web.services import services_of

# With more, the request's header would pass what common proxies take.
MOST_SEATS = 40

# Of an answer's headers, of which a stock nginx takes 4 KB. The rest wait for a later answer.
_MOST_BYTES = 2500

_KEY = "machiavelli_key"
_PREFIX = "seat_"
_VALUE = re.compile(r"([\w-]{1,64})\.([01])\.(\d{1,9})", re.ASCII)
_PATH = re.compile(r"/[\w.~%/-]{0,200}", re.ASCII)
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
    kept = kept_seats(request)
    every = kept | dict(seats)
    # A seat that is kept by itself is the one in use.
    ranked = sorted(every, key=lambda room: (len(seats) == 1 and room in seats, every[room]))
    forget_seats(request, response, ranked[:-MOST_SEATS])
    # What is missing or has changed comes first, so that repeated answers keep them all.
    wanted = [room for room in reversed(ranked[-MOST_SEATS:]) if room in seats]
    for room in sorted(wanted, key=lambda room: kept.get(room) == seats[room]):
        seat = seats[room]
        value = f"{seat.token}.{seat.has_company:d}.{seat.hour_of_last_use}"
        _set(request, response, _PREFIX + room, value)


def forget_seat(request: Request, response: Response, room: str) -> None:
    _set(request, response, _PREFIX + room, "")


def forget_seats(request: Request, response: Response, rooms: Iterable[str]) -> None:
    for room in kept_seats(request).keys() & rooms:
        forget_seat(request, response, room)


def kept_key(request: Request) -> str | None:
    return request.cookies.get(_KEY) if _is_ours(request) else None


def keep_key(request: Request, response: Response, key: str) -> None:
    """An empty key clears the cookie."""
    _set(request, response, _KEY, key)


def _is_ours(request: Request) -> bool:
    return comes_from_our_page(request, services_of(request).settings.public_url)


def _set(request: Request, response: Response, name: str, value: str) -> None:
    """Another site's form must not put a key or a seat of its choosing in place of the player's."""
    if not _is_ours(request) or sum(len(text) for _, text in response.raw_headers) > _MOST_BYTES:
        return
    path = _path(request)
    # The second release knew no sub-path that a proxy strips, and its cookies are at the root.
    for each in {path} if value else {path, services_of(request).settings.root_path or "/"}:
        response.set_cookie(
            name,
            value,
            max_age=_LIFE_SECONDS if value else 0,
            path=each,
            secure=request.url.scheme == "https",
            httponly=True,
            samesite="strict",
        )


def _path(request: Request) -> str:
    """The site's path as the browser sees it, so that no neighbour on that host is sent them.

    Where a proxy strips it, only the page, the proxy or the public address can tell.
    """
    settings, headers = services_of(request).settings, request.headers
    told = (
        settings.root_path,
        headers.get("x-machiavelli-root", ""),
        headers.get("x-forwarded-prefix", ""),
        urlsplit(settings.public_url or "").path,
    )
    return next(filter(_PATH.fullmatch, told), "").rstrip("/") or "/"
