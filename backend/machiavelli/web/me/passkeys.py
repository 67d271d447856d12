"""Adding a passkey to a profile, and signing in with one."""

import asyncio
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter, Request, Response

from machiavelli.engine.refusal import Refusal
from machiavelli.profiles.caller import ProfileError
from machiavelli.profiles.sign_out import remove_passkey
from machiavelli.web.limits import HEAVY_REQUESTS
from machiavelli.web.me.common import Id, Labelled, Me, new_key, private, site_of
from machiavelli.web.services import charge, read_json, services_of

if TYPE_CHECKING:
    from machiavelli.profiles.passkeys import Passkeys

_NO_PASSKEYS = Refusal("no_passkeys", "Passkeys need https and the server's public host name.")

router = APIRouter(prefix="/me")


class Credential(Labelled):
    credential: dict[str, Any]


@router.post("/passkeys/options")
async def offer_passkey(request: Request, me: Me) -> Response:
    return private(request, await (await _passkeys(request)).creation_options(me))


@router.post("/passkeys")
async def add_passkey(request: Request, me: Me) -> Response:
    body, passkeys = await read_json(request, Credential), await _passkeys(request)
    made = await passkeys.register(me, body.credential, body.label_for(request))
    return private(request, {"id": made}, 201)


@router.delete("/passkeys/{passkey}", status_code=204)
async def drop_passkey(me: Me, passkey: Id) -> None:
    await remove_passkey(me, passkey)


@router.post("/sign-in/options")
async def ask_for_passkey(request: Request) -> Response:
    return private(request, await (await _passkeys(request)).request_options())


@router.post("/sign-in")
async def sign_in(request: Request) -> Response:
    body, passkeys = await read_json(request, Credential), await _passkeys(request)
    return new_key(request, await passkeys.sign_in(body.credential, body.label_for(request)))


async def _passkeys(request: Request) -> "Passkeys":
    """Their library is loaded on first need, and in a thread, since no game should wait for it."""
    charge(request, HEAVY_REQUESTS)
    if (site := site_of(request)) is None:
        raise ProfileError(_NO_PASSKEYS)

    def load() -> "Passkeys":
        from machiavelli.profiles.passkeys import Passkeys

        return Passkeys(services_of(request).store, site)

    return await asyncio.to_thread(load)
