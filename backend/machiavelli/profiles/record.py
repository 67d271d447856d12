"""My record. Rooms write each result into it, so it outlives them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, Self, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError, model_validator
from sqlalchemy import Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.profiles.caller import Caller
from machiavelli.profiles.daily import Count, best_streak, results_of
from machiavelli.profiles.listed import listed_seats
from machiavelli.protocol.fields import Message
from machiavelli.store.profile_tables import profiles, results
from machiavelli.vocabulary import LEVELS, Level

_LATELY = 3
_RECENT = 30
_KEPT_BROWSERS = 32

_Match: TypeAlias = Row[*tuple[Any, ...]]
_FINISHED = (
    select(results)
    .where(results.c.profile == bindparam("profile"))
    .where(results.c.ended.is_not(None), ~results.c.struck)
    .order_by(results.c.ended)
)
_AMONG_BOTS = _FINISHED.with_only_columns(*results.c["level", "earlier", "won"]).where(
    results.c.level.is_not(None)
)


class Tally(Message):
    """What a browser counted against one level before it had a profile."""

    played: Count
    won: Count
    lately: Annotated[list[bool], Field(max_length=_LATELY, default_factory=list)]

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        if self.won > self.played:
            raise ValueError("more matches are won than played")
        return self


# By a name that each browser chose for itself, so that a repeated import counts once.
Tallies: TypeAlias = dict[str, dict[Level, Tally]]
_TALLIES = TypeAdapter[Tallies](Tallies)


def read_tallies(text: str | None) -> Tallies:
    try:
        return _TALLIES.validate_json(text or "")
    except ValidationError:
        return {}


async def keep_tallies(connection: AsyncConnection, profile: str, offered: Tallies) -> None:
    this = profiles.c.id == profile
    kept = read_tallies(await connection.scalar(select(profiles.c.tallies).where(this)))
    latest = dict([*(kept | offered).items()][-_KEPT_BROWSERS:])
    text = _TALLIES.dump_json(latest).decode()
    await connection.execute(profiles.update().where(this).values(tallies=text))


async def levels_of(
    connection: AsyncConnection, profile: str, tallies: str | None
) -> dict[str, dict[str, Any]]:
    wins = defaultdict[tuple[str, bool], list[bool]](list)
    for level, earlier, won in (await connection.execute(_AMONG_BOTS, {"profile": profile})).all():
        wins[level, earlier].append(won)
    browsers = read_tallies(tallies).values()
    return {
        level: _against(
            [browser[level] for browser in browsers if level in browser],
            earlier=wins[level, True],
            since=wins[level, False],
        )
        for level in LEVELS
    }


def _against(tallies: Sequence[Tally], earlier: list[bool], since: list[bool]) -> dict[str, Any]:
    """Matches from before a seat was added are in a browser's tally too: the fuller one counts."""
    played, won = len(earlier), sum(earlier)
    if (counted := sum(tally.played for tally in tallies)) >= played:
        played, won = counted, sum(tally.won for tally in tallies)
        earlier = [each for tally in tallies for each in tally.lately]
    lately = (earlier + since)[-_LATELY:]
    return {"played": played + len(since), "won": won + sum(since), "lately": lately}


async def record_of(caller: Caller) -> dict[str, object]:
    profile = caller.profile
    held = {seat.row.room for seat in await listed_seats(caller) if seat.is_held}

    async def read(connection: AsyncConnection) -> dict[str, object]:
        matches = (await connection.execute(_FINISHED, {"profile": profile})).all()
        tallies = await connection.scalar(select(profiles.c.tallies).filter_by(id=profile))
        levels = await levels_of(connection, profile, tallies)
        by_room, by_month = (
            defaultdict[str, list[_Match]](list),
            defaultdict[str, list[_Match]](list),
        )
        for match in matches:
            by_month[f"{datetime.fromtimestamp(match.ended, UTC):%Y-%m}"].append(match)
            if match.level is None:
                by_room[match.room].append(match)
        tables = [_table(played, is_open=room in held) for room, played in by_room.items()]
        return {
            "played": sum(part["played"] for part in (*tables, *levels.values())),
            "won": sum(part["won"] for part in (*tables, *levels.values())),
            "tables": sorted(tables, key=lambda table: -table["last"]),
            "levels": levels,
            "trend": [{"month": month, **_counts(played)} for month, played in by_month.items()],
            "recent": [match.won for match in matches[-_RECENT:]],
            "best_streak": best_streak(await results_of(connection, profile)),
            "finest": await _finest(connection, profile),
        }

    return await caller.read(read)


def _counts(matches: Sequence[_Match]) -> dict[str, int]:
    return {"played": len(matches), "won": sum(match.won for match in matches)}


def _table(matches: Sequence[_Match], *, is_open: bool) -> dict[str, Any]:
    last = matches[-1]
    about = {"room": last.room, "title": last.title, "names": json.loads(last.names)}
    return about | _counts(matches) | {"last": last.ended, "open": is_open}


async def _finest(connection: AsyncConnection, profile: str) -> dict[str, object] | None:
    """The most cards laid in one turn, the first time that they were."""
    query = (
        select(results)
        .where(results.c.profile == profile, results.c.finest_count.is_not(None))
        .where(results.c.struck.is_not(True))
        .order_by(results.c.finest_count.desc(), results.c.finest_at)
    )
    best = (await connection.execute(query.limit(1))).first()
    if best is None:
        return None
    cards = best.finest_cards.split()
    return {"cards": cards, "room": best.room, "match": best.match, "at": best.finest_at}
