"""The routes of records, replays, reviews and the solver."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response
from pydantic import Field

from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.learn import answers
from machiavelli.learn.record_file import LARGEST_RECORD
from machiavelli.learn.review import REVIEW_VERSION
from machiavelli.protocol.fields import Cards, CardTable, Message
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.log.archive import stored_match
from machiavelli.rooms.log.past_match import StoredMatch
from machiavelli.web.past import room_record, room_study
from machiavelli.web.refusals import RefusedError
from machiavelli.web.services import find_room, read_bytes, read_json, services_of
from machiavelli.web.work import count_request, json_answer, worked_out

# A page's JavaScript can count this far exactly.
LARGEST_NUMBER = 2**53 - 1
Number = Annotated[int, Path(ge=0, le=LARGEST_NUMBER)]

router = APIRouter(prefix="/api", dependencies=[Depends(count_request)])


class PositionToSolve(Message):
    table: CardTable = Field(default_factory=list)
    hand: Cards
    rules: Rules | None = None
    opened: bool = True


@router.get("/rooms/{room_id}/record")
async def download_record(
    request: Request,
    room_id: str,
    match: Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)] = None,
) -> Response:
    stored = await _finished(await find_room(request, room_id), match)
    response = json_answer(await worked_out(request, room_record, stored))
    day = datetime.fromtimestamp(stored.sheet.started, UTC)
    name = f"machiavelli-{day:%Y-%m-%d}-{stored.sheet.match}.json"
    response.headers["content-disposition"] = f'attachment; filename="{name}"'
    return response


@router.get("/rooms/{room_id}/replay/{match}/{deal}")
async def replay_deal(request: Request, room_id: str, match: Number, deal: Number) -> Response:
    room = await find_room(request, room_id)
    return json_answer(await _study(request, "replay", room, match, deal))


@router.get("/rooms/{room_id}/review/{match}/{deal}")
async def review_deal(request: Request, room_id: str, match: Number, deal: Number) -> Response:
    store = services_of(request).store
    room = await find_room(request, room_id)
    key = f"{REVIEW_VERSION}/{match}/{deal}"
    if kept := await store.review(room.id, key):
        return json_answer(kept)
    review = await _study(request, "review", room, match, deal)
    if isinstance(review, str):
        await store.keep_review(room.id, key, review)
    return json_answer(review)


@router.post("/records")
async def check_record(request: Request) -> Response:
    file = await read_bytes(request, LARGEST_RECORD)
    return json_answer(await worked_out(request, answers.file_record, file))


@router.post("/records/{study}/{deal}")
async def study_record(request: Request, study: answers.Study, deal: Number) -> Response:
    file = await read_bytes(request, LARGEST_RECORD)
    return json_answer(await worked_out(request, answers.file_study, study, file, deal))


@router.post("/solve")
async def solve_position(request: Request) -> Response:
    body = await read_json(request, PositionToSolve)
    position = (body.table, body.hand, body.rules or Rules(), body.opened)
    return json_answer(await worked_out(request, answers.solution, *position))


async def _study(
    request: Request, study: answers.Study, room: Room, match: int, deal: int
) -> str | Refusal:
    stored = await _finished(room, match)
    question = (study, room.id, match, deal, len(stored.sheet.results))
    return await worked_out(request, room_study, study, stored, deal, key=question)


async def _finished(room: Room, match: int | None) -> StoredMatch:
    stored = await stored_match(room.context.store, room.id, await room.current_state(), match)
    if stored is None:
        raise RefusedError(answers.NO_DEAL)
    return stored
