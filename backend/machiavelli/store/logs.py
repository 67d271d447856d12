"""Reading rooms' logs and what is derived from them. Text comes as bytes, which may be damaged."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Double,
    Executable,
    Integer,
    LargeBinary,
    Row,
    bindparam,
    cast,
    func,
    select,
)

from machiavelli.store.database import Database
from machiavelli.store.rows import Head, Rows, Tail
from machiavelli.store.tables import log, rooms, scores


def as_bytes(column: ColumnElement[Any], database: Database) -> ColumnElement[bytes]:
    """SQLite lets in text that is not UTF-8, and its driver then fails the whole query."""
    if database.shared:
        return func.convert_to(column, "UTF8", type_=LargeBinary)
    return cast(column, LargeBinary)


class Logs:
    """Any method may raise UnavailableError."""

    def __init__(self, database: Database) -> None:
        self._database = database
        room, body = bindparam("room", type_=rooms.c.id.type), as_bytes(log.c.body, database)
        self._head = select(
            cast(rooms.c.snapshot_seq, Integer),
            as_bytes(rooms.c.snapshot, database),
            cast(rooms.c.used_at, Double),
            cast(rooms.c.due_at, Double),
        ).where(rooms.c.id == room)
        after = (log.c.room == rooms.c.id) & (log.c.seq > bindparam("after"))
        self._tail = (
            select(cast(rooms.c.last_seq, Integer), log.c.seq, body)
            .select_from(rooms.outerjoin(log, after))
            .where(rooms.c.id == room)
            .order_by(log.c.seq)
        )
        self._entries = select(log.c.seq, body).where(log.c.room == room)
        self._scores = select(scores.c.match, as_bytes(scores.c.body, database)).where(
            scores.c.room == room
        )

    async def head(self, room: str) -> Head | None:
        found = await self._read(self._head, room=room)
        return Head(*found[0]) if found else None

    async def tail(self, room: str, after: int) -> Tail | None:
        """None if there is no such room."""
        found = await self._read(self._tail, room=room, after=after)
        rows = [(seq, body) for _, seq, body in found if seq is not None]
        return Tail(rows, found[0][0]) if found else None

    async def of_match(self, room: str, match: int) -> Rows:
        """From a match's first entry to one past its last, so that a gap at the end shows too."""
        within = select(log.c.seq).where(log.c.room == room, log.c.match == match).subquery()
        [(first, last)] = await self._read(select(func.min(within.c.seq), func.max(within.c.seq)))
        if first is None:
            return []
        span = self._entries.where(log.c.seq.between(first, last + 1)).order_by(log.c.seq)
        return [(seq, body) for seq, body in await self._read(span, room=room)]

    async def latest_of_game(self, room: str, up_to: int, count: int) -> Rows:
        """The last entries that hold game events, oldest first."""
        latest = self._entries.where(log.c.seq <= up_to, log.c.match.is_not(None))
        found = await self._read(latest.order_by(log.c.seq.desc()).limit(count), room=room)
        return [(seq, body) for seq, body in reversed(found)]

    async def scores(self, room: str, only: int | None = None) -> dict[int, bytes]:
        query = self._scores if only is None else self._scores.where(scores.c.match == only)
        return {row[0]: row[1] for row in await self._read(query, room=room)}

    async def keep_scores(self, room: str, sheets: Mapping[int, str]) -> None:
        add = self._database.insert(scores)
        put = add.on_conflict_do_update(
            index_elements=["room", "match"], set_={"body": add.excluded.body}
        )
        rows = [{"room": room, "match": match, "body": body} for match, body in sheets.items()]
        await self._database.run(lambda connection: connection.execute(put, rows), commit=True)

    async def mend_head(self, room: str, seq: int, **columns: object) -> None:
        """Correct what is derived from the log as of `seq`, unless the log has grown."""
        mend = rooms.update().where(rooms.c.id == room, rooms.c.last_seq <= seq).values(columns)
        await self._database.run(lambda connection: connection.execute(mend), commit=True)

    async def _read(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        return (await self._database.run(lambda c: c.execute(query, values))).all()
