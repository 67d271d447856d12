"""A profile's results at the daily puzzles, and those of a table's people. No card is kept."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Integer, bindparam, cast, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.learn.daily import FIRST_DAY, latest_day
from machiavelli.profiles.caller import Caller
from machiavelli.protocol.fields import Message
from machiavelli.rooms.log.listing import holds_of
from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.profile_tables import daily, seats
from machiavelli.store.store import Store

Count = Annotated[int, Field(ge=0, le=1_000_000_000)]

_SCORE = (*(cast(daily.c[name], Integer) for name in ("moves", "seconds", "hints")), daily.c.shown)
_DAYS = (
    select(daily.c.day, daily.c.late, *_SCORE)
    .where(daily.c.profile == bindparam("profile"))
    .order_by(daily.c.day)
)


class Result(Message):
    """`late` is for a puzzle that was not done on its day, and so is on no streak."""

    moves: Count
    seconds: Count
    hints: Count
    shown: bool
    late: bool = False


def is_a_day(day: date, now: float) -> bool:
    return FIRST_DAY <= day <= latest_day(now)


async def note_results(
    connection: AsyncConnection, caller: Caller, days: Mapping[date, Result]
) -> None:
    """The first result for a date stands."""
    rows = [
        {"profile": caller.profile, "day": day.isoformat(), **result.model_dump()}
        for day, result in days.items()
        if is_a_day(day, caller.now)
    ]
    if rows:
        await connection.execute(caller.store.database.insert(daily).on_conflict_do_nothing(), rows)


async def results_of(connection: AsyncConnection, profile: str) -> dict[str, dict[str, Any]]:
    days = {}
    for day, late, *score in (await connection.execute(_DAYS, {"profile": profile})).all():
        days[day] = _score(*score) | {"late": True} if late else _score(*score)
    return days


def best_streak(days: Mapping[str, Mapping[str, Any]]) -> int:
    counted = {day for day, result in days.items() if not (result["shown"] or "late" in result)}
    streaks: dict[date, int] = {}
    for day in sorted(map(date.fromisoformat, counted)):
        streaks[day] = streaks.get(day - timedelta(1), 0) + 1
    return max(streaks.values(), default=0)


async def results_at_table(
    store: Store, room: str, state: RoomState, last: date
) -> dict[str, object]:
    """That day's results, and those of each day from its Monday."""
    week = [(last - timedelta(back)).isoformat() for back in range(last.weekday(), -1, -1)]
    query = (
        select(seats.c.hold, daily.c.day, *_SCORE)
        .join(daily, daily.c.profile == seats.c.profile)
        .where(seats.c.room == room, ~seats.c.guest, daily.c.day.in_(week))
    )
    rows = await store.database.run(lambda connection: connection.execute(query))
    scores = {(hold, day): _score(*score) for hold, day, *score in rows}
    held = {member.id: _speaking_for(member, store.clock.now()) for member in state.members}

    def results_on(day: str) -> list[dict[str, object]]:
        found = ((id_, [scores[h, day] for h in held[id_] if (h, day) in scores]) for id_ in held)
        return [{"player": player, **own[0]} for player, own in found if own]

    days = [{"date": day, "results": results_on(day)} for day in week]
    return {"results": days[-1]["results"], "week": days}


def _speaking_for(member: Member, now: float) -> list[str]:
    """Oldest first. An unconfirmed hold speaks only for a seat that has no other."""
    holds = holds_of(member)
    return [hold for hold in holds if member.doubt(hold, now) is None] or holds


def _score(moves: int, seconds: int, hints: int, shown: bool) -> dict[str, Any]:
    return {"moves": moves, "seconds": seconds, "hints": hints, "shown": shown}
