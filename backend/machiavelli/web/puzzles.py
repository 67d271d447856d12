"""The routes of puzzles."""

import time
from contextlib import suppress
from dataclasses import asdict
from datetime import UTC, date, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from machiavelli.engine.refusal import Refusal
from machiavelli.learn.daily import daily_puzzle, latest_day
from machiavelli.learn.puzzles import GRADES, numbered_puzzle
from machiavelli.web.learn import Number
from machiavelli.web.refusals import NOT_FOUND, RefusedError
from machiavelli.web.work import count_request, remembered

router = APIRouter(prefix="/api", dependencies=[Depends(count_request)])


@router.get("/puzzles/daily")
async def give_daily_puzzle(
    written: Annotated[str | None, Query(alias="date")] = None,
) -> dict[str, object]:
    day = datetime.now(UTC).date() if written is None else _read_date(written)
    latest = latest_day(time.time())
    if day > latest:
        reason = "That day has not begun anywhere yet."
        raise RefusedError(Refusal(NOT_FOUND.code, reason, {"latest": latest.isoformat()}))
    return asdict(daily_puzzle(day))


@router.get("/puzzles/{level}/{n}")
async def give_puzzle(request: Request, level: str, n: Number) -> dict[str, object]:
    if level not in GRADES:
        raise RefusedError(Refusal(NOT_FOUND.code, "The levels are easy, medium and hard."))
    return asdict(await remembered(request, numbered_puzzle, level, n))


def _read_date(written: str) -> date:
    with suppress(ValueError):
        day = date.fromisoformat(written)
        # Python reads other ISO forms too, such as weeks.
        if day.isoformat() == written:
            return day
    raise RefusedError(Refusal("bad_message", "date: Write a date as YYYY-MM-DD."))
