"""The routes of puzzles."""

from dataclasses import asdict
from datetime import UTC, datetime

from fastapi import APIRouter, Depends, Request

from machiavelli.engine.refusal import Refusal
from machiavelli.learn.puzzles import GRADES, daily_puzzle, numbered_puzzle
from machiavelli.web.learn import Number
from machiavelli.web.refusals import NOT_FOUND, RefusedError
from machiavelli.web.work import count_request, remembered

router = APIRouter(prefix="/api", dependencies=[Depends(count_request)])


@router.get("/puzzles/daily")
async def give_daily_puzzle(request: Request) -> dict[str, object]:
    today = datetime.now(UTC).date()
    return {**asdict(await remembered(request, daily_puzzle, today)), "date": today}


@router.get("/puzzles/{level}/{n}")
async def give_puzzle(request: Request, level: str, n: Number) -> dict[str, object]:
    if level not in GRADES:
        raise RefusedError(Refusal(NOT_FOUND.code, "The levels are easy, medium and hard."))
    return asdict(await remembered(request, numbered_puzzle, level, n))
