"""Work that does not end with whoever began it."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Coroutine
from contextlib import asynccontextmanager
from typing import TypeVar

logger = logging.getLogger(__name__)

T = TypeVar("T")


class ForeseenError(Exception):
    """A failure that is no bug, and is reported where it arises."""


async def to_its_end(work: Awaitable[T]) -> T:
    """Like asyncio.shield. A bug that nobody waits for any more is logged, once."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.wait([task])
    except asyncio.CancelledError:
        task.remove_done_callback(_report_bug)
        task.add_done_callback(_report_bug)
        raise
    return task.result()


@asynccontextmanager
async def running(work: Coroutine[object, object, None]) -> AsyncIterator[None]:
    """Runs until the block ends, and has stopped by the time that it does."""
    task = asyncio.create_task(work)
    task.add_done_callback(_report)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])


def _report_bug(task: asyncio.Future[T]) -> None:
    if not task.cancelled() and not isinstance(error := task.exception(), ForeseenError | None):
        logger.error("Work that nobody waited for has failed", exc_info=error)


def _report(task: asyncio.Task[None]) -> None:
    if not task.cancelled() and task.exception():
        logger.error("%s has stopped", task.get_coro(), exc_info=task.exception())
