"""The rooms in memory: loaded on demand, let go when idle, deleted when abandoned."""

import asyncio
import contextlib
import logging
import time

from machiavelli import metrics
from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.rooms import lobby
from machiavelli.rooms.context import Context
from machiavelli.rooms.journal import Journal
from machiavelli.rooms.room import Room
from machiavelli.rooms.tokens import hash_token, is_room_id, new_room_id
from machiavelli.store.errors import UnavailableError
from machiavelli.store.notices import Topic

logger = logging.getLogger(__name__)

_DAY = 24 * 60 * 60
_SWEEP_SECONDS = 60 * 60


class Registry:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room | None]] = {}
        context.store.listeners.append(self)

    def __len__(self) -> int:
        return len(self._rooms)

    async def create(
        self, name: str, token: str, rules: Rules, position: Position | None
    ) -> str | Refusal:
        """Make a room whose host has this token, and return its id."""
        opened = lobby.open_room(name, hash_token(token), rules, position)
        if isinstance(opened, Refusal):
            return opened
        room_id = new_room_id()
        await Journal(self.context.store, room_id).append(opened)
        metrics.ROOMS_MADE.inc()
        return room_id

    async def find(self, room_id: str) -> Room | None:
        if room := self._rooms.get(room_id):
            room.used_at = time.monotonic()
            return room
        if not is_room_id(room_id):
            return None
        if room_id not in self._loading:
            self._loading[room_id] = asyncio.create_task(self._load(room_id))
        return await asyncio.shield(self._loading[room_id])

    def changed(self, topic: Topic, room: str) -> None:
        if live := self._rooms.get(room):
            live.wake(topic)

    def interrupted(self) -> None:
        for room in self._rooms.values():
            room.recover()

    async def keep_house(self) -> None:
        settings = self.context.settings
        next_sweep = time.monotonic()
        while True:
            self._release_idle(time.monotonic() - settings.idle_seconds)
            if time.monotonic() >= next_sweep:
                with contextlib.suppress(UnavailableError):
                    await self._delete_abandoned()
                    next_sweep += min(_SWEEP_SECONDS, settings.keep_days * _DAY / 4)
            await asyncio.sleep(min(max(settings.idle_seconds / 4, 0.25), 30))

    def close(self) -> None:
        self.context.store.listeners.remove(self)
        for room in self._rooms.values():
            room.close()

    async def _load(self, room_id: str) -> Room | None:
        try:
            journal = Journal(self.context.store, room_id)
            if not await journal.load():
                return None
            room = self._rooms[room_id] = Room(room_id, journal, self.context)
            return room
        finally:
            del self._loading[room_id]

    def _release_idle(self, before: float) -> None:
        for room in [*self._rooms.values()]:
            # The second's grace covers a socket between finding a room and entering it.
            if room.idle and room.used_at < before - 1:
                self._rooms.pop(room.id).close()

    async def _delete_abandoned(self) -> None:
        store = self.context.store
        await store.mark_used([*self._rooms])
        if count := await store.delete_unused(time.time() - self.context.settings.keep_days * _DAY):
            logger.info("Deleted %d abandoned rooms.", count)
