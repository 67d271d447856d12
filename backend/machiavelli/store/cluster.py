"""This server among the others on one PostgreSQL: its heartbeat, and listening for theirs."""

import asyncio
import contextlib
import time
from typing import Any, Protocol

import asyncpg
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.store.database import DRIVER_ERRORS, PATIENCE_SECONDS, Database, cause
from machiavelli.store.errors import UnavailableError
from machiavelli.store.health import Health
from machiavelli.store.tables import presence, servers
from machiavelli.store.uptime import Uptime
from machiavelli.store.wakeups import CHANNEL, Topic, announce, changes_by_others

HEARTBEAT_SECONDS = 2.0
EXPIRY_SECONDS = 8.0
_BREAK_SECONDS = 1.5 * HEARTBEAT_SECONDS
_RECONNECT_SECONDS = 0.5


class Listener(Protocol):
    def changed(self, topic: Topic, room: str) -> None:
        """Another server wrote this."""

    def interrupted(self) -> None:
        """This server was cut off: anything may have changed unannounced."""


class Cluster:
    def __init__(
        self, database: Database, server: str, health: Health, uptime: Uptime, listener: Listener
    ) -> None:
        self._database = database
        self._server = server
        self._health = health
        self._uptime = uptime
        self._listener = listener
        self.joined = asyncio.Event()

    async def take_part(self) -> None:
        while True:
            try:
                await self._listen()
            except UnavailableError as error:
                self._health.failed(error)
            except DRIVER_ERRORS as error:
                self._health.failed(UnavailableError(f"lost {self._database}: {cause(error)}"))
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def leave(self) -> None:
        """Expire now, so that the others need not wait to learn of it."""

        async def expire(connection: AsyncConnection) -> None:
            await self._renew(connection, 0)
            await self._bury(connection)

        with contextlib.suppress(UnavailableError):
            await self._database.run(expire, commit=True, patience=1)

    async def _listen(self) -> None:
        connection = await self._database.connect_directly()
        lost = asyncio.Event()
        try:
            connection.add_termination_listener(lambda _: lost.set())
            async with asyncio.timeout(PATIENCE_SECONDS):
                await connection.add_listener(CHANNEL, self._hear)
            await self._join_uptime()
            await self._beat()
            # Notices sent while nobody listened are gone for good.
            self._listener.interrupted()
            self.joined.set()
            while True:
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(lost.wait(), HEARTBEAT_SECONDS)
                await connection.execute("SELECT 1", timeout=PATIENCE_SECONDS)
                await self._beat()
        finally:
            connection.terminate()

    def _hear(
        self,
        _connection: "asyncpg.Connection[Any] | asyncpg.pool.PoolConnectionProxy[Any]",
        _process: int,
        _channel: str,
        payload: object,
        /,
    ) -> None:
        for topic, room in changes_by_others(str(payload), self._server):
            self._listener.changed(topic, room)

    async def _join_uptime(self) -> None:
        """The service has had no break if some server's heart was beating just now."""
        just_now = time.time() + EXPIRY_SECONDS - _BREAK_SECONDS
        query = select(func.min(servers.c.up_since)).where(servers.c.expires_at > just_now)
        self._uptime.begin(await self._database.run(lambda connection: connection.scalar(query)))

    async def _beat(self) -> None:
        # Two transactions: servers that hold their own row while burying each other's deadlock.
        lapsed = await self._database.run(
            lambda connection: self._renew(connection, time.time() + EXPIRY_SECONDS), commit=True
        )
        for room in await self._database.run(self._bury, commit=True):
            self._listener.changed(Topic.SERVER_LOST, room)
        if lapsed:
            self._listener.interrupted()

    async def _renew(self, connection: AsyncConnection, expires_at: float) -> bool:
        """Returns whether the others had given this server up."""
        beat = {"expires_at": expires_at, "up_since": self._uptime.since}
        mine = servers.update().where(servers.c.id == self._server).values(beat)
        lapsed = (await connection.execute(mine)).rowcount == 0
        if lapsed:
            await connection.execute(servers.insert(), {"id": self._server, **beat})
        return lapsed

    async def _bury(self, connection: AsyncConnection) -> set[str]:
        """Remove expired servers and their presence. Returns the rooms where they had sockets."""
        expired = servers.delete().where(servers.c.expires_at < time.time()).returning(servers.c.id)
        dead = (await connection.scalars(expired)).all()
        if not dead:
            return set()
        theirs = presence.delete().where(presence.c.server.in_(dead)).returning(presence.c.room)
        bereft = set(await connection.scalars(theirs))
        await announce(connection, self._server, [(Topic.SERVER_LOST, room) for room in bereft])
        return bereft
