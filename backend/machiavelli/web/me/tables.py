"""A profile's seats."""

import contextlib
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from machiavelli.profiles import seats
from machiavelli.profiles.caller import UNKNOWN_KEY, Caller, ProfileError
from machiavelli.protocol.fields import Message
from machiavelli.protocol.requests import HeldSeat
from machiavelli.rooms.log.faults import DeletedError, RoomError
from machiavelli.rooms.model.tokens import hash_token, room_id_in
from machiavelli.web.cookies import forget_seats
from machiavelli.web.limits import Rate
from machiavelli.web.me.common import Me, private
from machiavelli.web.refusals import RefusedError
from machiavelli.web.services import charge, find_room, read_json, services_of

# Each may add to a room's log. A browser's old tables all come at once.
NEW_SEATS = Rate(seats.MOST_SEATS, 1 / 2)

router = APIRouter(prefix="/me/tables")


class BroughtSeat(HeldSeat):
    guest: bool | None = None


class OldSeat(BroughtSeat):
    muted: bool | None = None


class Player(Message):
    player: int


class Mutes(Message):
    muted: bool | None = None
    chat_muted: bool | None = None


@router.post("", status_code=204)
async def add_seat(request: Request, response: Response, me: Me) -> None:
    body = await read_json(request, BroughtSeat)
    charge(request, NEW_SEATS)
    room = await find_room(request, body.room)
    await seats.add_seat(me, room, body.token, guest=body.guest)
    forget_seats(request, response, [room.id])


@router.post("/{room_id}/token")
async def give_token(request: Request, me: Me, room_id: str) -> Response:
    held = await seats.seat_of(me, _id_in(room_id), (await read_json(request, Player)).player)
    room = await find_room(request, held.room)
    return private(request, {"token": await seats.token_for(me, room, held)})


@router.patch("/{room_id}", status_code=204)
async def mute_table(request: Request, me: Me, room_id: str) -> None:
    if mutes := (await read_json(request, Mutes)).model_dump(exclude_none=True):
        await seats.mute(me, _id_in(room_id), mutes)


@router.delete("/{room_id}", status_code=204)
async def forget_table(
    request: Request,
    response: Response,
    me: Me,
    room_id: str,
    player: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
) -> None:
    if let_go := await seats.forget_seats(me, _id_in(room_id), player):
        with contextlib.suppress(RoomError):
            if room := await services_of(request).rooms.find(room_id):
                await room.transact(let_go)
    forget_seats(request, response, [_id_in(room_id)])


async def take_in(request: Request, me: Caller, old: OldSeat) -> str:
    """A seat that a browser kept by itself. Says what became of it."""
    try:
        charge(request, NEW_SEATS)
        if (room := await services_of(request).rooms.find(old.room)) is None:
            return "no_room"
        if (await room.current_state()).claim_with(hash_token(old.token)):
            return "claimed"
        await seats.add_seat(me, room, old.token, guest=old.guest, only_one=True)
    except RefusedError:
        return "later"
    except RoomError as fault:
        return "no_room" if isinstance(fault, DeletedError) else "damaged"
    except ProfileError as error:
        if error.refusal is UNKNOWN_KEY:
            raise
        return "unseated" if error.refusal.code == "forbidden" else error.refusal.code
    if old.muted is not None:
        await seats.mute(me, room.id, {"muted": old.muted})
    return "kept"


def _id_in(text: str) -> str:
    return room_id_in(text) or ""
