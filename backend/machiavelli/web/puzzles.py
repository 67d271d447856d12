"""The routes of puzzles."""

import time
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request

from machiavelli.engine.refusal import Refusal
from machiavelli.learn.daily import FIRST_DAY, daily_puzzle, latest_day
from machiavelli.learn.practice import LADDER, practice_puzzle
from machiavelli.learn.puzzles import GRADES, numbered_puzzle
from machiavelli.web.learn import Number
from machiavelli.web.refusals import NOT_FOUND, RefusedError
from machiavelli.web.work import count_request, remembered

router = APIRouter(prefix="/api", dependencies=[Depends(count_request)])

Written = Annotated[str | None, Query(alias="date")]
_WEEK = 7


@router.get("/puzzles/daily")
async def give_daily_puzzle(written: Written = None) -> dict[str, object]:
    day = _read_date(written)
    latest = latest_day(time.time())
    if day > latest:
        reason = "That day has not begun anywhere yet."
        raise RefusedError(Refusal(NOT_FOUND.code, reason, {"latest": latest.isoformat()}))
    return asdict(daily_puzzle(day))


@router.get("/puzzles/week")
async def give_week(written: Written = None) -> dict[str, object]:
    """The seven days up to that one, and the next if it has begun anywhere: for a page to keep."""
    latest = latest_day(time.time())
    day = min(max(_read_date(written), FIRST_DAY), latest)
    days = (day + timedelta(ahead) for ahead in range(1 - _WEEK, 2))
    return {"days": [asdict(daily_puzzle(each)) for each in days if FIRST_DAY <= each <= latest]}


@router.get("/puzzles/practice/{level}/{n}")
async def give_practice_puzzle(
    request: Request, level: Annotated[int, Path(ge=1, le=len(LADDER))], n: Number
) -> dict[str, object]:
    return asdict(await remembered(request, practice_puzzle, level, n))


@router.get("/puzzles/{level}/{n}")
async def give_puzzle(request: Request, level: str, n: Number) -> dict[str, object]:
    if level not in GRADES:
        raise RefusedError(Refusal(NOT_FOUND.code, "The levels are easy, medium and hard."))
    return asdict(await remembered(request, numbered_puzzle, level, n))


def _read_date(written: str | None) -> date:
    if written is None:
        return datetime.now(UTC).date()
    with suppress(ValueError):
        day = date.fromisoformat(written)
        # Python reads other ISO forms too, such as weeks.
        if day.isoformat() == written:
            return day
    raise RefusedError(Refusal("bad_message", "date: Write a date as YYYY-MM-DD."))
