"""The routes of records, reviews, puzzles and the solver."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Path, Query, Request, Response
from pydantic import Field

from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.learn import answers
from machiavelli.learn.puzzles import GRADES, Puzzle, daily_puzzle, numbered_puzzle
from machiavelli.learn.record_file import LARGEST_RECORD
from machiavelli.protocol.fields import Cards, CardTable, Message
from machiavelli.rooms.archive import PastMatch, past_match
from machiavelli.rooms.room import Room
from machiavelli.web.limits import HEAVY_REQUESTS, REQUESTS
from machiavelli.web.refusals import NOT_FOUND, RefusedError
from machiavelli.web.services import charge, find_room, read_bytes, read_json, services_of

T = TypeVar("T")

# A page's JavaScript can count this far exactly.
LARGEST_NUMBER = 2**53 - 1
Number = Annotated[int, Path(ge=0, le=LARGEST_NUMBER)]

_PUZZLES_KEPT = 512
# Part of a stored review's key: raise it when reviews change, and they are made afresh.
_REVIEW_VERSION = 1

router = APIRouter(prefix="/api")

_puzzles: OrderedDict[Hashable, Puzzle] = OrderedDict()
_under_way: dict[Hashable, asyncio.Task[Any]] = {}


class PositionToSolve(Message):
    table: CardTable = Field(default_factory=list)
    hand: Cards
    rules: Rules | None = None


@router.get("/rooms/{room_id}/record")
async def download_record(
    request: Request,
    room_id: str,
    match: Annotated[int | None, Query(ge=0, le=LARGEST_NUMBER)] = None,
) -> Response:
    charge(request, HEAVY_REQUESTS)
    past = await _finished(await find_room(request, room_id), match)
    response = _answer(await asyncio.to_thread(answers.match_record, past.names, past.events))
    name = f"machiavelli-{datetime.fromtimestamp(past.started_at, UTC):%Y-%m-%d}-{past.number}.json"
    response.headers["content-disposition"] = f'attachment; filename="{name}"'
    return response


@router.get("/rooms/{room_id}/replay/{match}/{deal}")
async def replay_deal(request: Request, room_id: str, match: Number, deal: Number) -> Response:
    charge(request, HEAVY_REQUESTS)
    past = await _finished(await find_room(request, room_id), match)
    return _answer(
        await asyncio.to_thread(answers.match_study, "replay", past.names, past.events, deal)
    )


@router.get("/rooms/{room_id}/review/{match}/{deal}")
async def review_deal(request: Request, room_id: str, match: Number, deal: Number) -> Response:
    charge(request, REQUESTS)
    services = services_of(request)
    room = await find_room(request, room_id)
    key = f"{_REVIEW_VERSION}/{match}/{deal}"

    async def stored_or_new() -> str | Refusal:
        if stored := await services.store.review(room.id, key):
            return stored
        charge(request, HEAVY_REQUESTS)
        past = await _finished(room, match)
        review = await services.study_workers.run(
            answers.match_study, "review", past.names, past.events, deal
        )
        if isinstance(review, str):
            await services.store.keep_review(room.id, key, review)
        return review

    return _answer(await _together((room.id, key), stored_or_new))


@router.post("/records")
async def check_record(request: Request) -> Response:
    charge(request, HEAVY_REQUESTS)
    file = await read_bytes(request, LARGEST_RECORD)
    return _answer(await services_of(request).study_workers.run(answers.file_record, file))


@router.post("/records/{study}/{deal}")
async def study_record(request: Request, study: answers.Study, deal: Number) -> Response:
    charge(request, HEAVY_REQUESTS)
    file = await read_bytes(request, LARGEST_RECORD)
    workers = services_of(request).study_workers
    return _answer(await workers.run(answers.file_study, study, file, deal))


@router.get("/puzzles/daily")
async def give_daily_puzzle(request: Request) -> dict[str, object]:
    today = datetime.now(UTC).date()
    return {**asdict(await _puzzle(request, daily_puzzle, today)), "date": today}


@router.get("/puzzles/{level}/{n}")
async def give_puzzle(request: Request, level: str, n: Number) -> dict[str, object]:
    if level not in GRADES:
        raise RefusedError(Refusal(NOT_FOUND.code, "The levels are easy, medium and hard."))
    return asdict(await _puzzle(request, numbered_puzzle, level, n))


@router.post("/solve")
async def solve_position(request: Request) -> Response:
    charge(request, HEAVY_REQUESTS)
    body = await read_json(request, PositionToSolve)
    workers = services_of(request).study_workers
    return _answer(
        await workers.run(answers.solution, body.table, body.hand, body.rules or Rules())
    )


async def _finished(room: Room, match: int | None) -> PastMatch:
    past = await past_match(room, match)
    if past is None:
        raise RefusedError(answers.NO_DEAL)
    return past


async def _puzzle(request: Request, make: Callable[..., Puzzle], *name: Hashable) -> Puzzle:
    charge(request, REQUESTS)
    if name not in _puzzles:
        charge(request, HEAVY_REQUESTS)
        workers = services_of(request).study_workers
        _puzzles[name] = await _together(name, lambda: workers.run(make, *name))
    _puzzles.move_to_end(name)
    if len(_puzzles) > _PUZZLES_KEPT:
        _puzzles.popitem(last=False)
    return _puzzles[name]


async def _together(key: Hashable, work: Callable[[], Coroutine[object, object, T]]) -> T:
    """Do the work once for all who ask for it while it lasts, whoever of them leaves."""
    if key not in _under_way:
        _under_way[key] = asyncio.create_task(work())
        _under_way[key].add_done_callback(lambda _: _under_way.pop(key))
    result: T = await asyncio.shield(_under_way[key])
    return result


def _answer(outcome: str | Refusal) -> Response:
    if isinstance(outcome, Refusal):
        raise RefusedError(outcome)
    return Response(outcome, media_type="application/json")
