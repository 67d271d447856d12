"""Subscribing a browser that has no profile at all of its tables, without opening any."""

import contextlib
from functools import partial

from fastapi import APIRouter, Depends, Request

from machiavelli.protocol.commands import PushWanted
from machiavelli.protocol.requests import HeldSeats
from machiavelli.push.message import Subscription
from machiavelli.rooms.decide.devices import device_of, unsubscribe
from machiavelli.rooms.live.dispatch import subscribe
from machiavelli.rooms.live.mail import subscription_of
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.web.refusals import RefusedError
from machiavelli.web.room_limits import LOBBY, within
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
    subscription = allowed_subscription(request, wanted)

    async def change(room: Room, token: str) -> None:
        if wanted.on:
            await subscribe(room, token, subscription.site, wanted)
        else:
            held, endpoint = hash_token(token), subscription.endpoint
            await room.transact(
                lambda state, around: unsubscribe(state, held, endpoint, around.now)
            )

    for seat in wanted.seats:
        with contextlib.suppress(RoomError):
            if room := await services.rooms.find(seat.room):
                await within(services.limits, room, LOBBY, partial(change, room, seat.token))


def allowed_subscription(request: Request, wanted: PushWanted) -> Subscription:
    site = request.headers.get("origin", "")[:_LONGEST_ORIGIN]
    subscription = subscription_of(device_of("", site, wanted))
    if refusal := services_of(request).rooms.context.courier.check(subscription):
        raise RefusedError(refusal)
    return subscription
