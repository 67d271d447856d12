"""The rooms in memory: loaded on demand, and let go when idle, deleted or unreadable."""

import asyncio
import logging
from collections.abc import Iterator
from functools import lru_cache, partial

from machiavelli import metrics
from machiavelli.background import to_its_end
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.closing import Close
from machiavelli.protocol.requests import NewRoom
from machiavelli.rooms.decide import keys, lobby
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.live.context import Context
from machiavelli.rooms.live.draft import Draft
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.live.steward import Steward
from machiavelli.rooms.log.faults import (
    DamagedError,
    DeletedError,
    NewerError,
    RewoundError,
    RoomError,
)
from machiavelli.rooms.log.journal import Journal
from machiavelli.rooms.model.tokens import hash_token, new_room_id, room_id_in
from machiavelli.store.notices import Topic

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
        self._stewards: dict[str, Steward] = {}
        self._loading: dict[str, asyncio.Task[Steward]] = {}
        # A page that keeps trying should not fill the log.
        self._log_once = lru_cache(256)(partial(logger.error, "Room %s is refused: %s."))
        context.store.listeners.append(self)

    def __len__(self) -> int:
        return len(self._stewards)

    def __iter__(self) -> Iterator[Room]:
        return iter([steward.room for steward in self._stewards.values()])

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
            room = (await self.steward_of(room_id)).room
        except DeletedError:
            return None
        room.used_at = self.context.clock.now()
        return room

    async def steward_of(self, room_id: str) -> Steward:
        """Raises RoomError."""
        if room_id not in self._loading:
            if steward := self._stewards.get(room_id):
                return steward
            self._loading[room_id] = asyncio.create_task(self._load(room_id))
        return await to_its_end(self._loading[room_id])

    async def delete(self, room_id: str) -> None:
        await self.context.store.delete(room_id)
        self.drop(room_id, DeletedError())

    async def forget_device(self, room_id: str, endpoint: str) -> None:
        try:
            room = (await self.steward_of(room_id)).room
            await room.transact(lambda state, _: keys.forget_device(state, endpoint))
        except RoomError:
            return

    def release(self, room_id: str, unused_since: float) -> None:
        """Let a room go from memory, unless it is in use or has been since then."""
        steward = self._stewards.get(room_id)
        if steward is None or steward.at_work or room_id in self._loading:
            return
        if steward.room.idle and steward.room.used_at < unused_since:
            self._let_go(room_id, Close.TRY_AGAIN)

    def drop(self, room_id: str, fault: RoomError) -> None:
        self.report(room_id, fault)
        self._let_go(room_id, CLOSE_FOR[type(fault)])

    def report(self, room_id: str, fault: RoomError) -> None:
        if not isinstance(fault, DeletedError | RewoundError):
            self._log_once(room_id, str(fault))

    def changed(self, topic: Topic, room: str) -> None:
        if steward := self._stewards.get(room):
            if topic is Topic.SERVER_LOST:
                steward.room.give_time_back()
                steward.room.wake(Topic.PRESENCE)
            steward.room.wake(topic)

    def interrupted(self) -> None:
        for room in self:
            room.recover()

    def close(self) -> None:
        """Call before the sockets close, so that their players do not seem to have left."""
        for room in self:
            self._let_go(room.id, Close.RESTARTING)

    def _let_go(self, room_id: str, code: Close) -> None:
        if steward := self._stewards.pop(room_id, None):
            steward.stop()
            steward.room.close(code)

    async def _load(self, room_id: str) -> Steward:
        store = self.context.store
        journal = Journal(store, room_id)
        journal.on_fault = partial(self.drop, room_id)
        try:
            await journal.load()
            row = await store.draft(room_id) if journal.state.rules.correspondence else None
            room = Room(journal, self.context, Draft.from_row(row) if row else None)
            steward = self._stewards[room_id] = Steward(room)
            await room.meet_peers()
        except RoomError as fault:
            self.drop(room_id, fault)
            raise
        finally:
            del self._loading[room_id]
        return steward
