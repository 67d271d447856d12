"""The HTTP routes that make, describe and delete rooms."""

import asyncio
import hmac
from datetime import UTC, datetime
from io import BytesIO
from typing import Annotated
from zipfile import ZIP_DEFLATED, ZipFile

import orjson
from fastapi import APIRouter, Depends, Query, Request, Response

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.requests import NewRoom, QrText, ScorebookQuery
from machiavelli.rooms.live import reports
from machiavelli.rooms.live.standings import scorebook
from machiavelli.rooms.log.archive import deal_story, stored_match
from machiavelli.rooms.log.scorebook import finished_sheets
from machiavelli.rooms.model.tokens import new_token
from machiavelli.web import limits
from machiavelli.web.cookies import Kept, keep_seats
from machiavelli.web.past import room_record
from machiavelli.web.qr import qr_path
from machiavelli.web.refusals import RefusedError
from machiavelli.web.seats import require
from machiavelli.web.services import charge, find_room, read_json, services_of
from machiavelli.web.work import count_request, worked_out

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
    await require(request, room, "delete")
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
    request: Request, room_id: str, query: Annotated[ScorebookQuery, Query()]
) -> Response:
    room = await find_room(request, room_id)
    state = await room.current_state()
    sheets = await finished_sheets(room.context.store, room.id, state)
    return _json(await asyncio.to_thread(scorebook, state, sheets, query))


@router.get("/rooms/{room_id}/records")
async def download_records(request: Request, room_id: str) -> Response:
    """The record of each match that has a finished deal, in one zip."""
    charge(request, limits.HEAVY_REQUESTS)
    room = await find_room(request, room_id)
    state, file = await room.current_state(), BytesIO()
    if state.result is None:
        raise RefusedError(Refusal("not_found", "No deal has been finished here."))
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for number in range(1, state.result.match + 1):
            if stored := await stored_match(room.context.store, room.id, state, number):
                day = datetime.fromtimestamp(stored.sheet.started, UTC)
                record = await worked_out(request, room_record, stored)
                archive.writestr(f"machiavelli-{day:%Y-%m-%d}-{number}.json", record)
    headers = {"content-disposition": 'attachment; filename="machiavelli-games.zip"'}
    return Response(file.getvalue(), media_type="application/zip", headers=headers)


@router.post("/qr")
async def draw_qr_code(request: Request) -> dict[str, object]:
    """A POST, because the text may be a seat's link, and a URL may be logged."""
    charge(request, limits.HEAVY_REQUESTS)
    size, path = await asyncio.to_thread(qr_path, (await read_json(request, QrText)).text)
    return {"size": size, "path": path}


def _json(answer: object) -> Response:
    """Without FastAPI's encoder, which would take longer than all the rest."""
    return Response(orjson.dumps(answer), media_type="application/json")
