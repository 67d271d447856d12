"""Subscribing a browser at all of its tables, without sitting down at any."""

import contextlib
from functools import partial

from fastapi import APIRouter, Depends, Request

from machiavelli.protocol.commands import PushWanted
from machiavelli.protocol.requests import HeldSeats
from machiavelli.rooms.decide.keys import device_of
from machiavelli.rooms.live.dispatch import subscribe
from machiavelli.rooms.live.mail import subscription_of
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.model.events import Decision, Unsubscribed
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.web.refusals import RefusedError
from machiavelli.web.room_limits import LOBBY
from machiavelli.web.services import read_json, services_of
from machiavelli.web.work import count_request

_LONGEST_ORIGIN = 200

router = APIRouter(prefix="/api", dependencies=[Depends(count_request)])


class Subscriptions(PushWanted, HeldSeats):
    on: bool = True


@router.post("/subscriptions", status_code=204)
async def subscribe_everywhere(request: Request) -> None:
    """A seat that is gone, or whose room cannot take it now, does not keep it from the others."""
    wanted, services = await read_json(request, Subscriptions), services_of(request)
    site = request.headers.get("origin", "")[:_LONGEST_ORIGIN]
    if refusal := services.rooms.context.courier.check(
        subscription_of(device_of("", site, wanted))
    ):
        raise RefusedError(refusal)
    for held in wanted.seats:
        with contextlib.suppress(RoomError):
            room = await services.rooms.find(held.room)
            if room and services.room_limits.allows(room, LOBBY):
                before = room.journal.seq
                if wanted.on:
                    await subscribe(room, held.token, site, wanted)
                else:
                    await room.transact(partial(_unsubscribe, held.token, wanted))
                if room.journal.seq != before:
                    services.room_limits.count(room, LOBBY)


def _unsubscribe(token: str, unwanted: PushWanted, state: RoomState, _: object) -> Decision:
    seat, endpoint = state.seat_with(hash_token(token)), unwanted.subscription.endpoint
    if seat is None or all(device.endpoint != endpoint for device in state.members[seat].devices):
        return []
    return [Unsubscribed(seat, endpoint)]
