"""The HTTP routes that make, describe and delete rooms."""

import asyncio
import hmac
from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, Query, Request, Response

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.requests import NewRoom, QrText
from machiavelli.rooms.live import reports
from machiavelli.rooms.log.archive import deal_story
from machiavelli.rooms.log.scorebook import finished_sheets
from machiavelli.rooms.model.tokens import new_token
from machiavelli.web import limits
from machiavelli.web.cookies import Kept, keep_seats
from machiavelli.web.qr import qr_path
from machiavelli.web.refusals import RefusedError
from machiavelli.web.services import bearer_hash, charge, find_room, read_json, services_of
from machiavelli.web.work import count_request

router = APIRouter(prefix="/api", dependencies=[Depends(count_request)])


@router.get("/info")
async def describe_server(request: Request) -> dict[str, object]:
    services = services_of(request)
    return {
        "password_required": services.settings.room_password is not None,
        "share_url": services.share_url,
        "push_key": await services.rooms.context.courier.public_key(),
    }


@router.post("/rooms", status_code=201)
async def make_room(request: Request, response: Response) -> dict[str, object]:
    services = services_of(request)
    body = await read_json(request, NewRoom)
    # Before the password is judged, so that guessing it is slow.
    charge(request, limits.NEW_ROOMS)
    password = services.settings.room_password
    if password and not hmac.compare_digest((body.password or "").encode(), password.encode()):
        raise RefusedError(Refusal("password", "Making a room here needs the host's password."))
    token = new_token()
    made = await services.rooms.create(body, token)
    if isinstance(made, Refusal):
        raise RefusedError(made)
    keep_seats(request, response, {made: Kept.at(services.store.clock.now(), token)})
    return {"room": made, "token": token, "seat": 0}


@router.get("/rooms/{room_id}")
async def describe_room(request: Request, room_id: str) -> Response:
    room = await find_room(request, room_id)
    await room.current_state()
    return _json(reports.summary(room))


@router.delete("/rooms/{room_id}", status_code=204)
async def delete_room(request: Request, room_id: str) -> None:
    room = await find_room(request, room_id)
    state = await room.current_state()
    if state.seat_with(bearer_hash(request)) != state.seat_of(state.owner_id):
        raise RefusedError(Refusal("forbidden", "Only the table's owner can delete it."))
    await services_of(request).rooms.delete(room.id)


@router.get("/rooms/{room_id}/deal")
async def tell_deal(request: Request, room_id: str) -> Response:
    room = await find_room(request, room_id)
    state = await room.current_state()
    if state.game is None:
        raise RefusedError(Refusal("not_found", "No match has started."))
    told = await deal_story(room.context.store, room.id, state, room.journal.seq)
    return _json(reports.story(state, told))


@router.get("/rooms/{room_id}/scorebook")
async def read_scorebook(
    request: Request,
    room_id: str,
    before: int | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> Response:
    room = await find_room(request, room_id)
    state = await room.current_state()
    sheets = await finished_sheets(room.context.store, room.id, state)
    return _json(await asyncio.to_thread(reports.scorebook, state, sheets, before, limit))


@router.post("/qr")
async def draw_qr_code(request: Request) -> dict[str, object]:
    """A POST, because the text may be a seat's link, and a URL may be logged."""
    charge(request, limits.HEAVY_REQUESTS)
    size, path = await asyncio.to_thread(qr_path, (await read_json(request, QrText)).text)
    return {"size": size, "path": path}


def _json(answer: object) -> Response:
    """Without FastAPI's encoder, which would take longer than all the rest."""
    return Response(orjson.dumps(answer), media_type="application/json")
