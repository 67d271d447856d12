"""One process that runs one function at a time, and can be killed in the middle of it."""

import asyncio
import contextlib
import multiprocessing
import os
import pickle
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, Protocol

Call = tuple[Callable[..., Any], tuple[object, ...]]


class WorkerDiedError(Exception):
    """The process could not start, or ended before it answered."""


@dataclass(frozen=True, slots=True)
class Outcome:
    value: Any
    error: Exception | None
    seconds: float
    cpu_seconds: float


class _Pipe(Protocol):
    def send(self, obj: object) -> None: ...
    def recv_bytes(self) -> bytes: ...
    def close(self) -> None: ...


class WorkerProcess:
    """It starts with its first call. A thread does the waiting, which works under every loop."""

    def __init__(self) -> None:
        spawning = multiprocessing.get_context("spawn")
        self._pipe, self._far_end = spawning.Pipe()
        self._process = spawning.Process(target=_serve, args=(self._far_end,), daemon=True)
        self._thread = ThreadPoolExecutor(1, "worker")
        self._starting = threading.Lock()
        self.killed = False
        self.calls = 0

    async def call(self, call: Call) -> Outcome:
        self.calls += 1
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._exchange, call)

    def kill(self) -> None:
        with self._starting:
            if self.killed:
                return
            self.killed = True
            if self._process.pid:
                self._process.kill()
        self._thread.submit(self._bury)
        self._thread.shutdown(wait=False)

    def _exchange(self, call: Call) -> Outcome:
        try:
            with self._starting:
                if not self._process.pid and not self.killed:
                    self._process.start()
                self._far_end.close()
            self._pipe.send(call)
            outcome: Outcome = self._pipe.recv()
        except (EOFError, OSError) as error:
            if not self._process.pid:
                raise WorkerDiedError(f"could not start: {error}") from None
            self._process.join(1)
            raise WorkerDiedError(f"died with exit code {self._process.exitcode}") from None
        return outcome

    def _bury(self) -> None:
        self._pipe.close()
        if self._process.pid:
            self._process.join()


def _serve(pipe: _Pipe) -> None:
    # Ctrl-C reaches the whole group; the server stops its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _give_way()
    threading.Thread(target=_exit_with_server, daemon=True).start()
    try:
        while True:
            pipe.send(_outcome_of(pipe.recv_bytes()))
    except (EOFError, OSError):
        return


def _give_way() -> None:
    """A low priority alone still makes a move wait for a worker's time slice, so spare one core."""
    with contextlib.suppress(AttributeError, OSError):
        os.nice(10)
        _, *others = sorted(os.sched_getaffinity(0))
        if others:
            os.sched_setaffinity(0, others)


def _outcome_of(pickled_call: bytes) -> Outcome:
    try:
        # This imports the function's module, which is no part of what the call costs.
        function, arguments = pickle.loads(pickled_call)
    except Exception as error:
        return Outcome(None, _traced(ImportError(f"the job cannot be loaded: {error!r}")), 0, 0)
    began, cpu_began = time.perf_counter(), time.process_time()
    value = failure = None
    try:
        value = function(*arguments)
    except Exception as error:
        failure = _traced(error)
    return Outcome(value, failure, time.perf_counter() - began, time.process_time() - cpu_began)


def _traced(error: Exception) -> Exception:
    """A traceback does not survive the pipe, but a note does."""
    error.add_note(f"In the worker: {traceback.format_exc()}")
    return error


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
