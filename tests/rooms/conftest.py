import pytest

from tests.harness.clock import ManualClock
from tests.harness.house import House


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
async def open_house(tmp_path, clock):
    opened = []

    async def open_one(url=None, **settings):
        opened.append(House(url or f"sqlite:///{tmp_path}/games.db", clock, **settings))
        return await opened[-1].start()

    yield open_one
    for each in opened:
        await each.stop()


@pytest.fixture
async def house(open_house):
    return await open_house()


@pytest.fixture
async def pair(open_house, postgres):
    """Two servers on one PostgreSQL."""
    url = postgres.new_database()
    return [await open_house(url), await open_house(url)]
