"""Processes for the solver, which in a thread would hold up every room."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class WorkersBusyError(Exception):
    """Too much work is waiting, or a worker died. Asking again later may succeed."""


class Workers:
    """A pool that starts its processes when first used, and queues at most `backlog` jobs."""

    def __init__(self, count: int, backlog: int) -> None:
        self._count = count
        self._backlog = backlog
        self._jobs = 0
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if self._jobs >= self._backlog:
            raise WorkersBusyError
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._count, multiprocessing.get_context("spawn"), _prepare_worker
        )
        self._jobs += 1
        try:
            return await asyncio.wrap_future(pool.submit(function, *arguments))
        except BrokenProcessPool as error:
            if self._pool is pool:
                self._pool = None
            raise WorkersBusyError from error
        finally:
            self._jobs -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    # Ctrl-C reaches the whole group; the server stops its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
