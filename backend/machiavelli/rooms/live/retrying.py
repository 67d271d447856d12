"""Trying a room's own work until it is done."""

import logging
from collections.abc import Awaitable, Callable

from machiavelli.rooms.live.room import Room
from machiavelli.rooms.log.faults import RoomError
from machiavelli.runtime.workers import WorkersBusyError
from machiavelli.store.errors import UnavailableError

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 0.5
_MOST_DOUBLINGS = 9


async def until_done(room: Room, what: str, attempt: Callable[[], Awaitable[object]]) -> None:
    """An outage is waited out. A fault of ours is logged once, and tried ever more seldom."""
    failures = 0
    while True:
        try:
            if room.context.store.health.ok:
                await attempt()
                return
        except (UnavailableError, WorkersBusyError, RoomError):
            pass
        except Exception:
            if not failures:
                logger.exception("%s failed in room %s", what, room.id)
            failures += 1
        seq = room.journal.seq
        for _ in range(2 ** min(failures, _MOST_DOUBLINGS)):
            await room.context.clock.sleep(_RETRY_SECONDS)
            # The players have moved on, and what is due now may work.
            if room.journal.seq != seq:
                break
