import asyncio

import pytest

from machiavelli.rooms.log.faults import DeletedError
from machiavelli.runtime.background import to_its_end
from machiavelli.store.errors import UnavailableError


@pytest.mark.parametrize(
    ("error", "logged"), [(KeyError(), 1), (UnavailableError(), 0), (DeletedError(), 0)]
)
async def test_a_bug_in_work_that_its_waiters_left_is_logged_once(error, logged, caplog):
    work = asyncio.get_running_loop().create_future()
    waiters = [asyncio.create_task(to_its_end(work)) for _ in range(3)]
    await asyncio.sleep(0)
    for waiter in waiters:
        waiter.cancel()
    await asyncio.wait(waiters)
    work.set_exception(error)
    await asyncio.sleep(0)
    assert [record.exc_info[1] for record in caplog.records] == [error] * logged


async def test_a_waiter_who_stays_gets_the_error_itself(caplog):
    async def broken():
        raise KeyError

    with pytest.raises(KeyError):
        await to_its_end(broken())
    assert caplog.records == []
