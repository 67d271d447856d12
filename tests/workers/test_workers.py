import asyncio
import os
import sys
import types

import psutil
import pytest

from machiavelli.runtime.workers import GRACE_SECONDS, MOST_WAITING, Workers, WorkersBusyError
from tests.harness.clock import ManualClock
from tests.harness.server import wait_until
from tests.workers import jobs

PATIENCE = 6


class Queue:
    """One worker, with jobs that last until `release`."""

    def __init__(self, folder):
        self.folder = folder
        self.clock = ManualClock()
        self.workers = Workers(1, PATIENCE, self.clock)
        (folder / "begun").touch()

    async def ask(self, name, **options):
        task = asyncio.create_task(self.workers.run(jobs.held, self.folder, name, **options))
        await asyncio.sleep(0)
        return task

    def begun(self):
        return [line.split() for line in (self.folder / "begun").read_text().splitlines()]

    async def process_of(self, name):
        return int(await asyncio.to_thread(wait_until, lambda: dict(self.begun()).get(name)))

    def release(self):
        (self.folder / "go").touch()


@pytest.fixture
async def queue(tmp_path):
    made = Queue(tmp_path)
    yield made
    made.workers.close()


async def cancel(task):
    task.cancel()
    await asyncio.wait([task])


async def is_refused(task):
    await asyncio.wait([task])
    return isinstance(task.exception(), WorkersBusyError)


async def test_a_thousand_urgent_jobs_finish_while_slow_ones_fill_the_workers(queue):
    slow = [await queue.ask(name) for name in "ab"]
    urgent = (queue.workers.run(abs, -number, urgent=True) for number in range(1000))
    assert await asyncio.gather(*urgent) == list(range(1000))
    assert not any(task.done() for task in slow)
    queue.release()
    assert await asyncio.gather(*slow) == ["a", "b"]


async def test_an_urgent_job_waits_as_long_as_it_must(queue):
    asked = [await queue.ask(name, urgent=True) for name in "ab"]
    queue.clock.advance(10 * PATIENCE)
    queue.release()
    assert await asyncio.gather(*asked) == ["a", "b"]


async def test_equal_keys_share_a_job_whoever_leaves(queue):
    first, *others = [await queue.ask(name, key=key) for name, key in ("a1", "b1", "c2", "d2")]
    await cancel(first)
    queue.clock.advance(GRACE_SECONDS)
    queue.release()
    assert await asyncio.gather(*others) == ["a", "c", "c"]
    assert [name for name, _ in queue.begun()] == ["a", "c"]


async def test_a_job_that_nobody_wants_is_dropped_waiting_or_running(queue):
    bills = []
    running, waiting = [await queue.ask(name, bill=bills.append) for name in "ab"]
    process = await queue.process_of("a")
    await cancel(waiting)
    await cancel(running)
    queue.clock.advance(GRACE_SECONDS)
    assert await queue.workers.run(os.getpid) != process
    wait_until(lambda: not psutil.pid_exists(process))
    assert ([name for name, _ in queue.begun()], bills) == (["a"], [0, GRACE_SECONDS])


async def test_an_asker_who_comes_straight_back_finds_the_job_still_running(queue):
    await cancel(await queue.ask("first", key=1))
    again = await queue.ask("again", key=1)
    queue.clock.advance(GRACE_SECONDS)
    queue.release()
    assert await again == "first"


async def test_no_job_waits_past_its_patience_or_in_a_full_queue(queue):
    running, *waiting, last = [await queue.ask(str(n)) for n in range(MOST_WAITING + 2)]
    assert await is_refused(last)
    assert not any(task.done() for task in waiting)
    queue.clock.advance(PATIENCE)
    assert all([await is_refused(task) for task in waiting])
    queue.release()
    assert await running == "0"


async def test_a_wait_that_would_be_long_is_refused_without_waiting():
    # The clock never moves, so only foresight can refuse a job.
    workers = Workers(1, 0.12, ManualClock())
    asked = (workers.run(jobs.busy, 0.05) for _ in range(30))
    outcomes = await asyncio.gather(*asked, return_exceptions=True)
    quick = await asyncio.gather(*(workers.run(abs, -1) for _ in range(30)))
    workers.close()
    served = outcomes.count(None)
    assert 3 <= served <= 6
    assert all(isinstance(outcome, WorkersBusyError) for outcome in outcomes[served:])
    assert quick == [1] * 30


async def test_a_job_is_billed_once_for_its_cpu(queue):
    bills = []
    asked = (queue.workers.run(jobs.busy, 0.05, key=1, bill=bills.append) for _ in range(3))
    await asyncio.gather(*asked)
    assert bills == [pytest.approx(0.05, abs=0.04)]


async def test_a_worker_that_dies_or_cannot_import_is_logged_and_replaced(
    queue, caplog, monkeypatch
):
    gone = types.ModuleType("removed_by_an_upgrade")
    exec("def job(): pass", vars(gone))
    monkeypatch.setitem(sys.modules, gone.__name__, gone)
    for call, words in (
        ((os._exit, 3), "exit code 3"),
        ((jobs.importing,), "a_module_that_is_not_there"),
        ((gone.job,), gone.__name__),
    ):
        with pytest.raises(WorkersBusyError):
            await queue.workers.run(*call)
        assert words in caplog.messages[-1]
    assert await queue.workers.run(abs, -1) == 1


async def test_a_worker_that_died_while_idle_costs_the_next_job_nothing(queue, caplog):
    for _ in range(2):
        psutil.Process(await queue.workers.run(os.getpid)).kill()
    assert await queue.workers.run(abs, -1) == 1
    assert caplog.messages == []


async def test_a_jobs_own_error_reaches_its_asker_with_the_traceback(queue):
    with pytest.raises(TypeError) as raised:
        await queue.workers.run(jobs.busy, "long")
    assert "in busy" in raised.value.__notes__[0]


async def test_closing_refuses_every_job_and_waits_for_none(queue):
    asked = [await queue.ask(name) for name in "ab"]
    process = await queue.process_of("a")
    queue.workers.close()
    assert all([await is_refused(task) for task in (*asked, await queue.ask("late"))])
    wait_until(lambda: not psutil.pid_exists(process))


async def test_a_worker_leaves_one_core_to_the_server(queue):
    worker = psutil.Process(await queue.workers.run(os.getpid))
    assert worker.nice() > psutil.Process().nice()
    assert len(worker.cpu_affinity()) == max(1, len(os.sched_getaffinity(0)) - 1)
