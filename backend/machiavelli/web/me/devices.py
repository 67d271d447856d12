"""A profile's devices, their notifications, and the codes that let another one in."""

import contextlib
from collections.abc import Iterator

from fastapi import APIRouter, Request, Response

from machiavelli.profiles import codes, notifications, sign_out
from machiavelli.profiles.caller import ProfileError, identify
from machiavelli.profiles.merging import merge
from machiavelli.protocol.commands import PushWanted
from machiavelli.protocol.fields import Message, Secret
from machiavelli.web.limits import HEAVY_REQUESTS, Rate
from machiavelli.web.me.common import Id, Labelled, Me, new_key, private
from machiavelli.web.refusals import RATE_LIMITED, RefusedError
from machiavelli.web.services import charge, read_json, services_of
from machiavelli.web.subscriptions import allowed_subscription

# Wrong guesses at a code that is short enough to type, from one address and from all together.
GUESSES = Rate(10, 1 / 60)
GUESSES_OF_ALL = Rate(60, 1 / 5)

router = APIRouter(prefix="/me")


class Code(Labelled):
    code: Secret


class OldKey(Message):
    key: Secret


@router.post("/pairings")
async def begin_pairing(request: Request, me: Me) -> Response:
    return private(request, (await codes.new_pairing(me))._asdict(), 201)


@router.post("/recovery")
async def make_recovery_link(request: Request, me: Me) -> Response:
    return private(request, {"code": await codes.new_recovery(me)}, 201)


@router.delete("/recovery", status_code=204)
async def end_recovery_link(me: Me) -> None:
    await codes.end_recovery(me)


@router.post("/peek")
async def peek(request: Request) -> Response:
    body = await read_json(request, Code)
    with _guessing(request, body.code):
        return private(request, await codes.peek(services_of(request).store, body.code))


@router.post("/devices")
async def join(request: Request) -> Response:
    body, store = await read_json(request, Code), services_of(request).store
    charge(request, HEAVY_REQUESTS)
    with _guessing(request, body.code):
        return new_key(request, await codes.redeem(store, body.code, body.label_for(request)))


@router.post("/merge", status_code=204)
async def bring_along(request: Request, me: Me) -> None:
    body, services = await read_json(request, OldKey), services_of(request)
    charge(request, HEAVY_REQUESTS)
    try:
        old = await identify(services.store, body.key)
    except ProfileError:
        # It has been brought already. A 401 would make the page drop its new key.
        return
    await merge(me, services.rooms, old)


@router.delete("/devices", status_code=204)
async def sign_others_out(request: Request, me: Me) -> None:
    await sign_out.sign_out_others(me, services_of(request).rooms)


@router.delete("/devices/{device}", status_code=204)
async def sign_one_out(request: Request, me: Me, device: Id) -> None:
    await sign_out.sign_out_one(me, services_of(request).rooms, device)


@router.put("/push", status_code=204)
async def turn_pushes_on(request: Request, me: Me) -> None:
    wanted = await read_json(request, PushWanted)
    await notifications.turn_on(me, allowed_subscription(request, wanted))


@router.delete("/push", status_code=204)
async def turn_pushes_off(me: Me) -> None:
    await notifications.turn_off(me)


@contextlib.contextmanager
def _guessing(request: Request, code: str) -> Iterator[None]:
    """Paid for in advance, so that guesses sent together all count; a right one is given back.

    A link's code is too long to guess, so no flood of guesses can keep it from working.
    """
    limits = services_of(request).limits
    allowances = [limits.allowance(GUESSES, request), limits.allowance(GUESSES_OF_ALL, "server")]
    paying = allowances if codes.is_guessable(code) else []
    if not all(allowance.take() for allowance in paying):
        raise RefusedError(RATE_LIMITED)
    yield
    for allowance in paying:
        allowance.spend(-1)
