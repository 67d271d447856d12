"""What an entry of a room's log changes for the profiles that hold its seats."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Executable, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.store.database import Database
from machiavelli.store.profile_tables import listings, results, seats


@dataclass(frozen=True, slots=True)
class Finished:
    """`level` is set for a match among bots alone. `names` are the other players, in JSON."""

    hold: str
    room: str
    match: int
    ended: float
    won: bool
    level: str | None
    title: str | None
    names: str
    struck: bool
    earlier: bool


@dataclass(frozen=True, slots=True)
class Laid:
    """A play that is kept if it is the player's largest of its match."""

    hold: str
    room: str
    match: int
    finest_count: int
    finest_cards: str
    finest_at: float


@dataclass(frozen=True, slots=True)
class Struck:
    in_room: str
    number: int
    struck: bool


Outcome: TypeAlias = Finished | Laid | Struck


@dataclass(frozen=True, slots=True)
class Listing:
    """The room's row as of entry `seq`, and what that entry adds to players' records."""

    room: str
    seq: int
    body: str
    outcomes: Sequence[Outcome] = ()


class ListingStatements:
    def __init__(self, database: Database) -> None:
        listing = database.insert(listings)
        self._put = listing.on_conflict_do_update(
            index_elements=["room"],
            set_={"seq": listing.excluded.seq, "body": listing.excluded.body},
        )
        self._of_kind: dict[type[Outcome], Executable] = {
            Laid: _put_result(
                database,
                Laid.__slots__,
                lambda new: func.coalesce(results.c.finest_count, 0) < new.finest_count,
            ),
            Finished: _put_result(
                database, Finished.__slots__, lambda _: results.c.ended.is_(None)
            ),
            Struck: results.update().where(
                results.c.room == bindparam("in_room"), results.c.match == bindparam("number")
            ),
        }

    async def put(self, connection: AsyncConnection, changed: Sequence[Listing]) -> None:
        if rows := {each.room: each for each in changed}.values():
            await connection.execute(
                self._put, [{"room": r.room, "seq": r.seq, "body": r.body} for r in rows]
            )
            await self.note(connection, [outcome for each in changed for outcome in each.outcomes])

    async def note(self, connection: AsyncConnection, outcomes: Sequence[Outcome]) -> None:
        for kind, statement in self._of_kind.items() if outcomes else ():
            if rows := [asdict(each) for each in outcomes if isinstance(each, kind)]:
                await connection.execute(statement, rows)


def _put_result(
    database: Database, fields: Sequence[str], replaces: Callable[[Any], ColumnElement[bool]]
) -> Executable:
    """For the profile that has this hold, if there is one and the seat is not its guest's."""
    given = {name: bindparam(name, type_=results.c[name].type) for name in fields if name != "hold"}
    own = select(seats.c.profile, seats.c.player, *given.values()).where(
        seats.c.room == given["room"], seats.c.hold == bindparam("hold"), ~seats.c.guest
    )
    add = database.insert(results).from_select(["profile", "player", *given], own)
    return add.on_conflict_do_update(
        index_elements=results.primary_key,
        set_={name: add.excluded[name] for name in given if name not in results.primary_key},
        where=replaces(add.excluded),
    )
