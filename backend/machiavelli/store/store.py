"""The one door to the database for a running server."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from sqlalchemy import Executable, Row, Select, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.runtime.background import running
from machiavelli.runtime.clock import Clock
from machiavelli.store.cluster import Cluster, Listener
from machiavelli.store.database import PATIENCE_SECONDS, Database
from machiavelli.store.deletion import delete_rooms
from machiavelli.store.errors import StoreError
from machiavelli.store.health import Health
from machiavelli.store.listings import ListingStatements
from machiavelli.store.logs import Logs
from machiavelli.store.schema import migrate
from machiavelli.store.sqlite_file import sole_server
from machiavelli.store.tables import drafts, presence, reviews, rooms, servers
from machiavelli.store.uptime import Uptime
from machiavelli.store.wakeups import Topic, announce
from machiavelli.store.writer import Writer
from machiavelli.store.writes import SetDraft, Statements, Write

_ROOM = bindparam("room", type_=rooms.c.id.type)
_DRAFT = select(drafts.c.number, drafts.c.body, drafts.c.made_at).where(drafts.c.room == _ROOM)
_PRESENCE = (
    select(presence.c.server, presence.c.body)
    .join(servers, servers.c.id == presence.c.server)
    .where(presence.c.room == _ROOM)
)
_NOW = bindparam("now", type_=rooms.c.due_at.type)
_DUE = (
    select(rooms.c.id)
    .where(rooms.c.due_at <= _NOW, func.coalesce(rooms.c.claimed_until, 0) <= _NOW)
    .order_by(rooms.c.due_at)
    .limit(bindparam("most"))
    .with_for_update(skip_locked=True)
)
_ROOMS_PER_STATEMENT = 500
# A few at a time, so that moves never wait long behind a deletion.
_ROOMS_PER_DELETION = 20


class Store:
    """Any method may raise UnavailableError."""

    def __init__(self, database: Database, clock: Clock | None = None) -> None:
        self.database = database
        self.clock = clock or Clock()
        self.shared = database.shared
        # Sorts by the time of starting.
        self.server = f"{time.time_ns():016x}{secrets.token_hex(4)}"
        self.listeners: list[Listener] = []
        self.uptime = Uptime(self.clock)
        self.health = Health(database, self.server, self._recovered)
        self.logs = Logs(database)
        self.listings = ListingStatements(database)
        statements = Statements(database, self.server, self.clock, self.listings)
        self._writer = Writer(database, statements, self.health)

    def changed(self, topic: Topic, room: str) -> None:
        for listener in self.listeners:
            listener.changed(topic, room)

    def interrupted(self) -> None:
        for listener in self.listeners:
            listener.interrupted()

    def write(self, write: Write) -> asyncio.Future[None]:
        """Done when on disk. An append fails with ConflictError if its place or room is gone."""
        return self._writer.write(write)

    async def flush(self) -> None:
        await self._writer.finish()

    async def draft(self, room: str) -> SetDraft | None:
        rows = await self._read(_DRAFT, room=room)
        return SetDraft(room, *rows[0]) if rows else None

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

    async def claim_due(self, most: int, seconds: float) -> Sequence[str]:
        """Rooms whose time has come. No server is given them again for so many seconds."""
        now = self.clock.now()

        async def claim(connection: AsyncConnection) -> Sequence[str]:
            due = (await connection.scalars(_DUE, {"now": now, "most": most})).all()
            if due:
                claimed = rooms.update().where(rooms.c.id.in_(due), rooms.c.due_at <= now)
                await connection.execute(claimed.values(claimed_until=now + seconds))
            return due

        return await self.database.run(claim, commit=True)

    async def put_off(self, room: str, seconds: float) -> None:
        until = self.clock.now() + seconds
        await self._change(rooms.update().where(rooms.c.id == room).values(claimed_until=until))

    async def missing(self, room_ids: Collection[str]) -> set[str]:
        """Those of these rooms that have been deleted."""
        gone = set(room_ids)
        for some in _in_batches(room_ids):
            gone.difference_update(room for (room,) in await self._read(some))
        return gone

    async def mark_used(self, room_ids: Collection[str]) -> None:
        for some in _in_batches(room_ids):
            # Waiting for a row that a move holds could deadlock.
            free = rooms.c.id.in_(some.with_for_update(skip_locked=True))
            await self._change(rooms.update().where(free).values(used_at=self.clock.now()))

    async def delete(self, room: str) -> bool:
        """Returns whether there was such a room."""
        return await self._delete(select(rooms.c.id).where(rooms.c.id == room)) > 0

    async def delete_unused(self, since: float) -> int:
        """Delete the rooms that nobody has opened since then, and say how many."""
        few = select(rooms.c.id).where(rooms.c.used_at < since).limit(_ROOMS_PER_DELETION)
        deleted = 0
        while count := await self._delete(few):
            deleted += count
        return deleted

    async def _delete(self, which: Select[Any]) -> int:
        async def delete(connection: AsyncConnection) -> int:
            doomed = (await connection.scalars(which.with_for_update())).all()
            if self.shared:
                await announce(connection, self.server, [(Topic.LOG, room) for room in doomed])
            return await delete_rooms(connection, doomed) if doomed else 0

        return await self.database.run(delete, commit=True)

    def _recovered(self) -> None:
        # In a cluster the others may have served all along, which their heartbeats tell.
        if not self.shared:
            self.uptime.begin()
        self.interrupted()

    async def _read(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        return (await self.database.run(lambda c: c.execute(query, values))).all()

    async def _change(self, statement: Executable) -> None:
        await self.database.run(lambda connection: connection.execute(statement), commit=True)


def _in_batches(room_ids: Collection[str]) -> Iterator[Select[Any]]:
    ordered = sorted(room_ids)
    for start in range(0, len(ordered), _ROOMS_PER_STATEMENT):
        yield select(rooms.c.id).where(
            rooms.c.id.in_(ordered[start : start + _ROOMS_PER_STATEMENT])
        )


@asynccontextmanager
async def open_store(url: str, clock: Clock | None = None) -> AsyncIterator[Store]:
    """Claim the database, migrate it and join its other servers, or raise StoreError."""
    database = Database(url)
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_server(database))
        stack.push_async_callback(database.close)
        await migrate(database)
        store = Store(database, clock)
        await stack.enter_async_context(running(store.health.watch()))
        if database.shared:
            cluster = Cluster(database, store.server, store.health, store.uptime, store)
            stack.push_async_callback(cluster.leave)
            await stack.enter_async_context(running(cluster.take_part()))
            try:
                await asyncio.wait_for(cluster.joined.wait(), 2 * PATIENCE_SECONDS)
            except TimeoutError:
                raise StoreError(f"cannot listen or write to {database}") from None
        stack.push_async_callback(store.flush)
        yield store
