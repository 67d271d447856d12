"""The rooms in memory: loaded on demand, and let go when idle, deleted or unreadable."""

import asyncio
import logging
from collections.abc import Iterator
from functools import lru_cache, partial

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.closing import Close
from machiavelli.protocol.requests import NewRoom
from machiavelli.rooms.decide import devices, lobby
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.live.context import Context
from machiavelli.rooms.live.draft import Draft
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.live.scheduler import Scheduler
from machiavelli.rooms.log.faults import (
    DamagedError,
    DeletedError,
    NewerError,
    RewoundError,
    RoomError,
)
from machiavelli.rooms.log.journal import Journal
from machiavelli.rooms.model.tokens import hash_token, new_room_id, room_id_in
from machiavelli.runtime import metrics
from machiavelli.runtime.background import to_its_end
from machiavelli.store.wakeups import Topic

logger = logging.getLogger(__name__)

CLOSE_FOR: dict[type[RoomError], Close] = {
    DeletedError: Close.UNKNOWN_ROOM,
    RewoundError: Close.TRY_AGAIN,
    DamagedError: Close.DAMAGED,
    NewerError: Close.NEWER_VERSION,
}


class Registry:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._schedulers: dict[str, Scheduler] = {}
        self._loading: dict[str, asyncio.Task[Scheduler]] = {}
        # A page that keeps trying should not fill the log.
        self._log_once = lru_cache(256)(partial(logger.error, "Room %s is refused: %s."))
        context.store.listeners.append(self)

    def __len__(self) -> int:
        return len(self._schedulers)

    def __iter__(self) -> Iterator[Room]:
        return iter([scheduler.room for scheduler in self._schedulers.values()])

    async def create(self, wanted: NewRoom, token: str) -> str | Refusal:
        """Make a room whose owner has this token, and return its id."""
        context = self.context
        nobody = Presence(context.store.server)
        around = Circumstances(context.clock.now(), context.rng, context.timing, nobody)
        opened = lobby.open_room(wanted, hash_token(token), around)
        if isinstance(opened, Refusal):
            return opened
        room_id = new_room_id()
        await Journal(context.store, room_id).append(opened)
        metrics.ROOMS_MADE.inc()
        return room_id

    async def find(self, address: str) -> Room | None:
        """The room that a link names. Raises DamagedError or NewerError."""
        if not (room_id := room_id_in(address)):
            return None
        try:
            room = (await self.scheduler_of(room_id)).room
        except DeletedError:
            return None
        room.used_at = self.context.clock.now()
        return room

    async def scheduler_of(self, room_id: str) -> Scheduler:
        """Raises RoomError."""
        if room_id not in self._loading:
            if scheduler := self._schedulers.get(room_id):
                return scheduler
            self._loading[room_id] = asyncio.create_task(self._load(room_id))
        return await to_its_end(self._loading[room_id])

    async def delete(self, room_id: str) -> None:
        await self.context.store.delete(room_id)
        self.drop(room_id, DeletedError())

    async def forget_device(self, room_id: str, endpoint: str) -> None:
        try:
            room = (await self.scheduler_of(room_id)).room
            await room.transact(lambda state, _: devices.forget_device(state, endpoint))
        except RoomError:
            return

    def release(self, room_id: str, unused_since: float) -> None:
        """Let a room go from memory, unless it is in use or has been since then."""
        scheduler = self._schedulers.get(room_id)
        if scheduler is None or scheduler.at_work or room_id in self._loading:
            return
        if scheduler.room.idle and scheduler.room.used_at < unused_since:
            self._let_go(room_id, Close.TRY_AGAIN)

    def drop(self, room_id: str, fault: RoomError) -> None:
        self.report(room_id, fault)
        self._let_go(room_id, CLOSE_FOR[type(fault)])

    def report(self, room_id: str, fault: RoomError) -> None:
        if not isinstance(fault, DeletedError | RewoundError):
            self._log_once(room_id, str(fault))

    def changed(self, topic: Topic, room: str) -> None:
        if scheduler := self._schedulers.get(room):
            if topic is Topic.SERVER_LOST:
                scheduler.room.give_time_back()
            scheduler.room.wake(Topic.PRESENCE if topic is Topic.SERVER_LOST else topic)

    def interrupted(self) -> None:
        for room in self:
            room.recover()

    def close(self) -> None:
        """Call before the sockets close, so that their players do not seem to have left."""
        for room in self:
            self._let_go(room.id, Close.RESTARTING)

    def _let_go(self, room_id: str, code: Close) -> None:
        if scheduler := self._schedulers.pop(room_id, None):
            scheduler.stop()
            scheduler.room.close(code)

    async def _load(self, room_id: str) -> Scheduler:
        store = self.context.store
        journal = Journal(store, room_id)
        journal.on_fault = partial(self.drop, room_id)
        try:
            await journal.load()
            row = await store.draft(room_id) if pace_of(journal.state).unattended else None
            room = Room(journal, self.context, Draft.from_row(row) if row else None)
            scheduler = self._schedulers[room_id] = Scheduler(room)
            await room.meet_peers()
        except RoomError as fault:
            self.drop(room_id, fault)
            raise
        finally:
            del self._loading[room_id]
        return scheduler
