"""Group commit: all that arrives while one transaction is being saved goes into the next."""

import asyncio
from typing import TypeAlias

from machiavelli.store.database import Database
from machiavelli.store.errors import ConflictError, UnavailableError
from machiavelli.store.health import Health
from machiavelli.store.writes import Statements, Write

_Batch: TypeAlias = list[tuple[Write, asyncio.Future[None]]]

# A transaction costs as much CPU as several moves: when writes are queueing, wait for more.
_GATHER_SECONDS = 0.003
_QUEUE = 4


class Writer:
    def __init__(self, database: Database, statements: Statements, health: Health) -> None:
        self._database = database
        self._statements = statements
        self._health = health
        self._waiting: _Batch = []
        self._task: asyncio.Task[None] | None = None

    def write(self, write: Write) -> asyncio.Future[None]:
        """Done when the write is on disk; fails with ConflictError or UnavailableError."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((write, saved))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return saved

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
                if len(self._waiting) > _QUEUE:
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._task = None

    async def _commit(self, batch: _Batch) -> None:
        writes = [write for write, _ in batch]
        try:
            await self._database.run(
                lambda connection: self._statements.execute(connection, writes), commit=True
            )
        except ConflictError as conflict:
            if len(batch) == 1:
                _settle(batch, conflict)
            else:
                # Halving finds the loser of the race, and saves everyone else.
                await self._commit(batch[: len(batch) // 2])
                await self._commit(batch[len(batch) // 2 :])
        except Exception as error:
            if isinstance(error, UnavailableError):
                self._health.failed(error)
            _settle(batch, error)
        else:
            _settle(batch, None)


def _settle(batch: _Batch, error: Exception | None) -> None:
    for _, saved in batch:
        if saved.cancelled():
            continue
        if error:
            saved.set_exception(error)
        else:
            saved.set_result(None)
