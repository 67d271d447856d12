"""The one door to the database for a running server."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Executable, Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.store.cluster import Cluster, Listener
from machiavelli.store.database import PATIENCE_SECONDS, Database
from machiavelli.store.errors import StoreError
from machiavelli.store.health import Health
from machiavelli.store.lock import sole_server
from machiavelli.store.notices import Topic
from machiavelli.store.schema import migrate
from machiavelli.store.tables import drafts, log, presence, reviews, rooms, servers
from machiavelli.store.writer import Writer
from machiavelli.store.writes import Write

_ROOM = bindparam("room", type_=rooms.c.id.type)
_SNAPSHOT = select(rooms.c.snapshot_seq, rooms.c.snapshot, rooms.c.used_at).where(
    rooms.c.id == _ROOM
)
_ENTRIES = select(log.c.body).where(log.c.room == _ROOM).order_by(log.c.seq)
_ENTRIES_AFTER = _ENTRIES.where(log.c.seq > bindparam("after"))
_DRAFT = select(drafts.c.number, drafts.c.body).where(drafts.c.room == _ROOM)
_PRESENCE = (
    select(presence.c.server, presence.c.body)
    .join(servers, servers.c.id == presence.c.server)
    .where(presence.c.room == _ROOM)
)
_ROOMS_PER_STATEMENT = 500


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A room's state after entry `seq`. A young room has no `body`, and `seq` 0."""

    seq: int
    body: str | None
    used_at: float


class Store:
    """Any method may raise UnavailableError."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.shared = database.shared
        # Sorts by the time of starting.
        self.server = f"{time.time_ns():016x}{secrets.token_hex(4)}"
        self.listeners: list[Listener] = []
        self.health = Health(database, self.server, self.interrupted)
        self._writer = Writer(database, self.server, self.health)

    def changed(self, topic: Topic, room: str) -> None:
        for listener in self.listeners:
            listener.changed(topic, room)

    def interrupted(self) -> None:
        for listener in self.listeners:
            listener.interrupted()

    def write(self, write: Write) -> asyncio.Future[None]:
        """Done when on disk. An append fails with ConflictError if its place is taken."""
        return self._writer.write(write)

    async def flush(self) -> None:
        await self._writer.finish()

    async def snapshot(self, room: str) -> Snapshot | None:
        rows = await self._read(_SNAPSHOT, room=room)
        return Snapshot(*rows[0]) if rows else None

    async def entries(self, room: str, after: int) -> list[str]:
        return [body for (body,) in await self._read(_ENTRIES_AFTER, room=room, after=after)]

    async def match_entries(self, room: str, match: int) -> list[str]:
        rows = await self._read(_ENTRIES.where(log.c.match == match), room=room)
        return [body for (body,) in rows]

    async def draft(self, room: str) -> tuple[int, str] | None:
        rows = await self._read(_DRAFT, room=room)
        return (rows[0].number, rows[0].body) if rows else None

    async def presence_elsewhere(self, room: str) -> dict[str, str]:
        rows = await self._read(_PRESENCE, room=room)
        return {server: body for server, body in rows if server != self.server}

    async def review(self, room: str, key: str) -> str | None:
        query = select(reviews.c.body).where(reviews.c.room == room, reviews.c.key == key)
        rows = await self._read(query)
        return rows[0].body if rows else None

    async def keep_review(self, room: str, key: str, body: str) -> None:
        add = self.database.insert(reviews).values(room=room, key=key, body=body)
        await self._change(add.on_conflict_do_nothing())

    async def mark_used(self, room_ids: Collection[str]) -> None:
        ordered = sorted(room_ids)
        for start in range(0, len(ordered), _ROOMS_PER_STATEMENT):
            some = rooms.c.id.in_(ordered[start : start + _ROOMS_PER_STATEMENT])
            await self._change(rooms.update().where(some).values(used_at=time.time()))

    async def delete_unused(self, since: float) -> int:
        """Delete the rooms that nobody has opened since then, and say how many."""
        unused = rooms.c.used_at < since
        deleted = 0
        # A few at a time, so that moves never wait long behind this.
        few = rooms.delete().where(
            unused, rooms.c.id.in_(select(rooms.c.id).where(unused).limit(20))
        )

        async def delete_few(connection: AsyncConnection) -> int:
            gone = (await connection.scalars(few.returning(rooms.c.id))).all()
            for table in (log, reviews, drafts, presence):
                await connection.execute(table.delete().where(table.c.room.in_(gone)))
            return len(gone)

        while count := await self.database.run(delete_few, commit=True):
            deleted += count
        return deleted

    async def _read(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        return (await self.database.run(lambda c: c.execute(query, values))).all()

    async def _change(self, statement: Executable) -> None:
        await self.database.run(lambda connection: connection.execute(statement), commit=True)


@asynccontextmanager
async def open_store(url: str) -> AsyncIterator[Store]:
    """Claim the database, migrate it and join its other servers, or raise StoreError."""
    database = Database(url)
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_server(database))
        stack.push_async_callback(database.close)
        await migrate(database)
        store = Store(database)
        stack.push_async_callback(_stop, asyncio.create_task(store.health.watch()))
        if database.shared:
            cluster = Cluster(database, store.server, store.health, store)
            stack.push_async_callback(cluster.leave)
            stack.push_async_callback(_stop, asyncio.create_task(cluster.take_part()))
            try:
                await asyncio.wait_for(cluster.joined.wait(), 2 * PATIENCE_SECONDS)
            except TimeoutError:
                raise StoreError(f"cannot listen or write to {database}") from None
        stack.push_async_callback(store.flush)
        yield store


async def _stop(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
