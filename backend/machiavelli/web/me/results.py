"""A profile's results and progress, and what a browser kept before it had one."""

import contextlib
from datetime import UTC, date, datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field, RootModel
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.engine.refusal import Refusal
from machiavelli.learn.daily import FIRST_DAY, latest_day
from machiavelli.profiles import daily
from machiavelli.profiles.progress import LARGEST_PROGRESS, Progress, merge_progress
from machiavelli.profiles.record import Tally, keep_tallies, record_of
from machiavelli.protocol.fields import Message
from machiavelli.vocabulary import Level
from machiavelli.web.cookies import forget_seats
from machiavelli.web.limits import HEAVY_REQUESTS
from machiavelli.web.me.common import Me, private
from machiavelli.web.me.tables import OldSeat, take_in
from machiavelli.web.refusals import RefusedError
from machiavelli.web.seats import require
from machiavelli.web.services import charge, find_room, read_json, services_of

LARGEST_IMPORT = 256 * 1024

router = APIRouter()


class Import(Message):
    source: Annotated[str, Field(max_length=64)] = ""
    seats: list[OldSeat] = Field([], max_length=50)
    days: dict[date, daily.Result] = Field({}, alias="daily")
    progress: Progress = Field({})
    levels: dict[Level, Tally] = Field({})


@router.put("/me/daily/{written}", status_code=204)
async def note_daily_result(request: Request, me: Me, written: str) -> None:
    result, day = await read_json(request, daily.Result), _day(written, me.now)
    await me.change(lambda connection: daily.note_results(connection, me, {day: result}))


@router.get("/rooms/{room_id}/daily")
async def read_daily_results(
    request: Request, room_id: str, written: Annotated[str | None, Query(alias="date")] = None
) -> Response:
    room, store = await find_room(request, room_id), services_of(request).store
    await require(request, room, "read_daily")
    now = store.clock.now()
    day = _day(written, now) if written else datetime.fromtimestamp(now, UTC).date()
    return private(request, await daily.results_at_table(store, room.id, room.state, day))


@router.patch("/me/progress")
async def note_progress(request: Request, me: Me) -> Response:
    offered = (await read_json(request, RootModel[Progress], LARGEST_PROGRESS)).root
    whole = await me.change(lambda connection: merge_progress(connection, me.profile, offered))
    return Response(whole, media_type="application/json")


@router.post("/me/import")
async def import_old(request: Request, me: Me) -> Response:
    charge(request, HEAVY_REQUESTS)
    body = await read_json(request, Import, LARGEST_IMPORT)

    async def keep(connection: AsyncConnection) -> None:
        await daily.note_results(connection, me, body.days)
        if body.progress:
            await merge_progress(connection, me.profile, body.progress)
        if body.levels:
            await keep_tallies(connection, me.profile, {body.source: body.levels})

    await me.change(keep)
    seats = [{"room": old.room, "status": await take_in(request, me, old)} for old in body.seats]
    response = private(request, {"seats": seats})
    done_with = [seat["room"] for seat in seats if seat["status"] in ("kept", "unseated")]
    forget_seats(request, response, done_with)
    return response


@router.get("/me/record")
async def read_record(request: Request, me: Me) -> Response:
    return private(request, await record_of(me))


def _day(written: str, now: float) -> date:
    with contextlib.suppress(ValueError):
        day = date.fromisoformat(written)
        if day.isoformat() == written and daily.is_a_day(day, now):
            return day
    span = f"from {FIRST_DAY} to {latest_day(now)}"
    raise RefusedError(Refusal("bad_message", f"date: must be a day {span}, as YYYY-MM-DD"))
