"""Whether the database can save, and noticing when it can again."""

import asyncio
import logging
import os
import time
from collections.abc import Callable

from machiavelli.store.database import Database
from machiavelli.store.errors import UnavailableError
from machiavelli.store.tables import probe

logger = logging.getLogger(__name__)

_PROBE_SECONDS = 0.5
# A nearly full disk still takes a tiny write, so recovery is proved with a large one.
_BALLAST_BYTES = 64 * 1024


class Health:
    def __init__(self, database: Database, server: str, on_recovery: Callable[[], None]) -> None:
        self._database = database
        self._server = server
        self._on_recovery = on_recovery
        self._down = asyncio.Event()
        self._probing = asyncio.Lock()
        self._probed_at = 0.0

    @property
    def ok(self) -> bool:
        return not self._down.is_set()

    def failed(self, error: UnavailableError) -> None:
        if self.ok:
            logger.error("Moves cannot be saved: %s", error)
            self._down.set()

    async def check(self) -> bool:
        """Try a write, unless one was tried a moment ago or is known to fail."""
        if self.ok:
            async with self._probing:
                if self.ok and time.monotonic() - self._probed_at > _PROBE_SECONDS:
                    await self._probe(1)
        return self.ok

    async def watch(self) -> None:
        while await self._down.wait():
            await asyncio.sleep(_PROBE_SECONDS)
            if await self._probe(_BALLAST_BYTES):
                logger.info("Moves can be saved again.")
                self._down.clear()
                self._on_recovery()

    async def _probe(self, size: int) -> bool:
        try:
            await try_to_write(self._database, self._server, size)
        except UnavailableError as error:
            self.failed(error)
            return False
        self._probed_at = time.monotonic()
        return True


async def try_to_write(database: Database, writer: str, size: int = _BALLAST_BYTES) -> None:
    """Raises UnavailableError. It leaves nothing behind."""
    add = database.insert(probe).values(server=writer, ballast=os.urandom(size))
    put = add.on_conflict_do_update(
        index_elements=["server"], set_={"ballast": add.excluded.ballast}
    )
    remove = probe.delete().where(probe.c.server == writer)
    await database.run(lambda connection: connection.execute(put), commit=True)
    await database.run(lambda connection: connection.execute(remove), commit=True)
