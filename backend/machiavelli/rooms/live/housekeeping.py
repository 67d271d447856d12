"""What a server does for its rooms on a round of its own, with nobody asking."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path

from machiavelli.rooms.live.registry import Registry
from machiavelli.rooms.log.faults import DeletedError, RoomError
from machiavelli.store.errors import UnavailableError
from machiavelli.store.sqlite_file import checkpoint, last_knock

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
LEASE_SECONDS = 10.0
CHECKPOINT_SECONDS = 10.0
# Few enough that the moves of live rooms get their turn between them.
_DUE_AT_ONCE = 8
_PATIENCE_SECONDS = 2.0
_UNREADABLE_SECONDS = 5 * 60
_LONGEST_BACK_OFF_SECONDS = 60
_SWEEP_SECONDS = 60 * 60
_DAY = 24 * 60 * 60
# Covers a request between finding a room and using it.
_GRACE_SECONDS = 1


async def keep_house(rooms: Registry) -> None:
    """Until cancelled."""
    settings, clock = rooms.context.settings, rooms.context.clock

    async def every(seconds: float, chore: Callable[[Registry], Awaitable[None]]) -> None:
        """A fault of ours is logged once, and tried ever more seldom."""
        pause = seconds
        while True:
            try:
                with contextlib.suppress(UnavailableError):
                    await chore(rooms)
                pause = seconds
            except Exception:
                if pause == seconds:
                    logger.exception("Housekeeping failed")
                pause = min(2 * pause, seconds + _LONGEST_BACK_OFF_SECONDS)
            await clock.sleep(pause)

    chores = [
        every(LOOK_SECONDS, attend_due_rooms),
        every(min(max(settings.idle_seconds / 4, 0.25), 30), _release_idle),
        every(min(_SWEEP_SECONDS, settings.keep_days * _DAY / 4), _delete_abandoned),
    ]
    if path := rooms.context.store.database.path:
        chores += [every(CHECKPOINT_SECONDS, _checkpoint), every(LOOK_SECONDS, _Deletions(path))]
    await asyncio.gather(*chores)


async def attend_due_rooms(rooms: Registry) -> None:
    """Wake the games over days whose time has come. The log sees that each thing is done once."""
    store = rooms.context.store
    while store.health.ok and (due := await store.claim_due(_DUE_AT_ONCE, LEASE_SECONDS)):
        await asyncio.gather(*(_attend(rooms, room_id) for room_id in due))


async def _attend(rooms: Registry, room_id: str) -> None:
    try:
        scheduler = await rooms.scheduler_of(room_id)
    except RoomError:
        await rooms.context.store.put_off(room_id, _UNREADABLE_SECONDS)
        return
    scheduler.review()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            while scheduler.at_work and not scheduler.room.presence.here:
                await asyncio.wait(scheduler.at_work)
    rooms.release(room_id, _idle_since(rooms))


async def _release_idle(rooms: Registry) -> None:
    for room in rooms:
        rooms.release(room.id, _idle_since(rooms))


def _idle_since(rooms: Registry) -> float:
    return rooms.context.clock.now() - rooms.context.settings.idle_seconds - _GRACE_SECONDS


async def _checkpoint(rooms: Registry) -> None:
    await checkpoint(rooms.context.store.database)


class _Deletions:
    """On SQLite, only a knock tells a server that the operator has deleted a room."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._answered = 0

    async def __call__(self, rooms: Registry) -> None:
        if (knock := last_knock(self._path)) != self._answered:
            for room_id in await rooms.context.store.missing([room.id for room in rooms]):
                rooms.drop(room_id, DeletedError())
            self._answered = knock


async def _delete_abandoned(rooms: Registry) -> None:
    context = rooms.context
    await context.store.mark_used([room.id for room in rooms])
    since = context.clock.now() - context.settings.keep_days * _DAY
    if count := await context.store.delete_unused(since):
        logger.info("Deleted %d abandoned rooms.", count)
