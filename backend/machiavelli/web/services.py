"""What routes work with, and the checks that they share."""

import asyncio
from dataclasses import dataclass
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from starlette.requests import ClientDisconnect, HTTPConnection, Request

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.fields import explain
from machiavelli.rooms.live.registry import Registry
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.runtime.workers import Workers
from machiavelli.settings import Settings
from machiavelli.store.store import Store
from machiavelli.web.limits import BODY_SECONDS, LARGEST_BODY, Limits, Rate
from machiavelli.web.refusals import NO_ROOM, RATE_LIMITED, RefusedError

Body = TypeVar("Body", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    store: Store
    rooms: Registry
    # Apart from the rooms' own, so that no amount of reviews or puzzles delays a bot.
    study_workers: Workers
    limits: Limits
    share_url: str | None


def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


def charge(request: Request, rate: Rate) -> None:
    """Count a request against its address, and refuse it if that is past the rate."""
    if not services_of(request).limits.take(rate, request):
        raise RefusedError(RATE_LIMITED)


async def find_room(request: Request, room_id: str) -> Room:
    room = await services_of(request).rooms.find(room_id)
    if room is None:
        raise RefusedError(NO_ROOM)
    return room


def bearer(request: Request) -> str:
    """The request's token or key, or "". Our own header leaves Authorization to a proxy."""
    if ours := request.headers.get("x-machiavelli-key", "").strip():
        return ours
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def bearer_hash(request: Request) -> str:
    """With no token, it opens no seat."""
    return hash_token(bearer(request))


async def read_bytes(request: Request, limit: int = LARGEST_BODY) -> bytes:
    """The body, refused as soon as it is known to be past the limit."""
    too_large = Refusal("too_large", f"A body may have {limit} bytes at most.", {"limit": limit})
    if int(request.headers.get("content-length", 0)) > limit:
        raise RefusedError(too_large)
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise RefusedError(too_large)
    except (ClientDisconnect, TimeoutError):
        raise RefusedError(Refusal("bad_message", "The body did not arrive whole.")) from None
    except asyncio.CancelledError:
        raise RefusedError(Refusal("unavailable", "The server is stopping.")) from None
    return bytes(body)


async def read_json(request: Request, model: type[Body], limit: int = LARGEST_BODY) -> Body:
    try:
        return model.model_validate_json(await read_bytes(request, limit))
    except ValidationError as error:
        raise RefusedError(Refusal("bad_message", explain(error))) from None
