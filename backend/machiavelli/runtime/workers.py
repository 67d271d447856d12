"""The queue for the solver's processes. In a thread the solver would hold up every room."""

import asyncio
import logging
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from statistics import median_low
from typing import Any, TypeVar, TypeVarTuple

from machiavelli.runtime.background import ForeseenError
from machiavelli.runtime.clock import Alarm, Clock
from machiavelli.runtime.worker_process import Call, Outcome, WorkerDiedError, WorkerProcess

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

logger = logging.getLogger(__name__)

MOST_WAITING = 256
# Most abandoned jobs end within this, which is cheaper than starting another process.
GRACE_SECONDS = 0.5
_TIMINGS_KEPT = 5


class WorkersBusyError(ForeseenError):
    """The wait would be long, or a worker failed. Asking again later may succeed."""


@dataclass(eq=False, slots=True)
class _Job:
    call: Call
    key: Hashable
    urgent: bool
    bill: Callable[[float], None] | None
    asked_at: float
    askers: set[asyncio.Future[Any]] = field(default_factory=set)
    # While it waits, the end of its patience; while it runs abandoned, the end of its grace.
    alarm: Alarm | None = None
    worker: WorkerProcess | None = None
    began_at: float = 0

    def set_alarm(self, alarm: Alarm | None) -> None:
        if self.alarm:
            self.alarm.cancel()
        self.alarm = alarm


class Workers:
    """Runs `count` jobs at a time, and one more so that slow jobs never shut out urgent ones.

    A job that is not urgent is refused as soon as it seems unable to start within `patience`
    seconds. Processes start when they are first needed.
    """

    def __init__(self, count: int, patience: float = 6, clock: Clock | None = None) -> None:
        self._count = count
        self._patience = patience
        self._clock = clock or Clock()
        self._jobs: dict[Hashable, _Job] = {}
        self._waiting: dict[bool, deque[_Job]] = {True: deque(), False: deque()}
        self._running: dict[_Job, asyncio.Task[None]] = {}
        self._idle: list[WorkerProcess] = []
        self._timings: dict[object, deque[float]] = defaultdict(lambda: deque([0], _TIMINGS_KEPT))
        self._closed = False

    async def run(
        self,
        function: Callable[[*Arguments], T],
        *arguments: *Arguments,
        urgent: bool = False,
        key: Hashable = None,
        bill: Callable[[float], None] | None = None,
    ) -> T:
        """The function's result, from another process.

        Calls of one function with an equal `key` share a job, which is dropped when all of them
        have been cancelled. The `bill` of the call that began it is told the seconds that it cost.
        """
        if self._closed:
            raise WorkersBusyError
        key = object() if key is None else (function, key)
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = self._jobs.get(key) or _Job(
            (function, arguments), key, urgent, bill, self._clock.now()
        )
        job.askers.add(answer)
        if key not in self._jobs:
            self._enqueue(job)
        try:
            return await answer
        finally:
            job.askers.discard(answer)
            if not job.askers and self._jobs.get(key) is job:
                self._abandon(job)

    def close(self) -> None:
        """Refuse every job, waiting or running, and end the processes."""
        self._closed = True
        for job in list(self._jobs.values()):
            self._drop(job)
        while self._idle:
            self._idle.pop().kill()

    def _enqueue(self, job: _Job) -> None:
        self._jobs[job.key] = job
        self._waiting[job.urgent].append(job)
        if not job.urgent:
            job.set_alarm(
                self._clock.call_at(job.asked_at + self._patience, lambda: self._drop(job))
            )
        self._start_what_can_start()
        if not job.urgent:
            self._refuse_long_waits()

    def _start_what_can_start(self) -> None:
        for urgent, queue in self._waiting.items():
            while queue and self._has_room(urgent):
                job = queue.popleft()
                job.set_alarm(None)
                job.worker = self._idle.pop() if self._idle else WorkerProcess()
                job.began_at = self._clock.now()
                self._running[job] = asyncio.create_task(self._carry_out(job, job.worker))

    def _has_room(self, urgent: bool) -> bool:
        running = Counter(job.urgent for job in self._running)
        return running.total() <= self._count and running[urgent] < self._count

    def _refuse_long_waits(self) -> None:
        start = self._clock.now()
        for place, job in enumerate(list(self._waiting[False])):
            if place >= MOST_WAITING or start > job.asked_at + self._patience:
                self._drop(job)
            else:
                start += median_low(self._timings[job.call[0]]) / self._count

    def _abandon(self, job: _Job) -> None:
        def drop_unless_asked_again() -> None:
            if not job.askers:
                self._drop(job)

        if job.worker:
            grace_ends = self._clock.now() + GRACE_SECONDS
            job.set_alarm(self._clock.call_at(grace_ends, drop_unless_asked_again))
        else:
            self._drop(job)

    def _drop(self, job: _Job) -> None:
        if job.worker:
            job.worker.kill()
            self._running[job].cancel()
        else:
            self._waiting[job.urgent].remove(job)
        self._end(job, self._failure(job))

    async def _carry_out(self, job: _Job, worker: WorkerProcess) -> None:
        try:
            outcome = await worker.call(job.call)
            if isinstance(outcome.error, ImportError):
                raise WorkerDiedError(f"failed to import: {outcome.error}")
        except Exception as error:
            worker.kill()
            if worker.calls > 1 and isinstance(error, WorkerDiedError):
                # It may have died while it was idle, which is no fault of this job's.
                job.worker = WorkerProcess()
                await self._carry_out(job, job.worker)
                return
            logger.error("The worker for %s %s", getattr(job.call[0], "__name__", "a job"), error)
            outcome = self._failure(job)
        else:
            self._idle.append(worker)
            if not job.urgent:
                self._timings[job.call[0]].append(outcome.seconds)
        self._end(job, outcome)
        if not job.urgent:
            self._refuse_long_waits()

    def _failure(self, job: _Job) -> Outcome:
        seconds = self._clock.now() - job.began_at if job.worker else 0
        return Outcome(None, WorkersBusyError(), seconds, seconds)

    def _end(self, job: _Job, outcome: Outcome) -> None:
        del self._jobs[job.key]
        job.set_alarm(None)
        if job.bill:
            job.bill(outcome.cpu_seconds)
        for answer in job.askers:
            if answer.cancelled():
                continue
            if outcome.error:
                answer.set_exception(outcome.error)
            else:
                answer.set_result(outcome.value)
        if self._running.pop(job, None) and not self._closed:
            self._start_what_can_start()
