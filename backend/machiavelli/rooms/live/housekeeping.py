"""What a server does for its rooms on a round of its own, with nobody asking."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from machiavelli.rooms.live.registry import Registry
from machiavelli.rooms.log.faults import DeletedError, RoomError
from machiavelli.store.errors import UnavailableError

logger = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
LEASE_SECONDS = 10.0
# Few enough that the moves of live rooms get their turn between them.
_DUE_AT_ONCE = 8
_PATIENCE_SECONDS = 2.0
_UNREADABLE_SECONDS = 5 * 60
_DELETIONS_SECONDS = 2.0
_SWEEP_SECONDS = 60 * 60
_DAY = 24 * 60 * 60
# Covers a request between finding a room and using it.
_GRACE_SECONDS = 1


async def keep_house(rooms: Registry) -> None:
    """Until cancelled."""
    settings, clock = rooms.context.settings, rooms.context.clock

    async def every(seconds: float, chore: Callable[[Registry], Awaitable[None]]) -> None:
        while True:
            try:
                await chore(rooms)
            except UnavailableError:
                pass
            except Exception:
                logger.exception("Housekeeping failed")
            await clock.sleep(seconds)

    await asyncio.gather(
        every(LOOK_SECONDS, attend_due_rooms),
        every(_DELETIONS_SECONDS, _close_deleted),
        every(min(max(settings.idle_seconds / 4, 0.25), 30), _release_idle),
        every(min(_SWEEP_SECONDS, settings.keep_days * _DAY / 4), _delete_abandoned),
    )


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


async def _close_deleted(rooms: Registry) -> None:
    """On SQLite nothing tells a server that the operator has deleted a room."""
    for room_id in await rooms.context.store.missing([room.id for room in rooms]):
        rooms.drop(room_id, DeletedError())


async def _delete_abandoned(rooms: Registry) -> None:
    context = rooms.context
    await context.store.mark_used([room.id for room in rooms])
    since = context.clock.now() - context.settings.keep_days * _DAY
    if count := await context.store.delete_unused(since):
        logger.info("Deleted %d abandoned rooms.", count)
