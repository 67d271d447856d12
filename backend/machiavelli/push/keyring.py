"""The one VAPID key of all the servers on a database, made on first need."""

import asyncio

from machiavelli.runtime.clock import Clock
from machiavelli.store import outbox
from machiavelli.store.database import Database
from machiavelli.store.outbox import Key

# A restore may bring another key while the server runs.
FRESH_SECONDS = 10.0


class Keyring:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._key: Key | None = None
        self._read_at = 0.0

    async def key(self) -> Key:
        now = self._clock.now()
        if self._key is None or not self._read_at <= now < self._read_at + FRESH_SECONDS:
            self._key = await self._database.run(outbox.read_key) or await self._first()
            self._read_at = now
        return self._key

    async def _first(self) -> Key:
        key = await asyncio.to_thread(_make_key)
        return await self._database.run(lambda c: outbox.offer_key(c, key), commit=True)


def _make_key() -> Key:
    from machiavelli.push.keys import make_key

    return make_key()
