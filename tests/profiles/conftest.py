import pytest

from tests.harness.clock import ManualClock
from tests.harness.site import Site


@pytest.fixture
def clock():
    """Friday 15 January 2027."""
    return ManualClock()


@pytest.fixture
async def open_site(tmp_path, clock):
    opened = []

    async def open_one(url=None, **settings):
        settings = {"rate_limits": False, **settings}
        opened.append(Site(url or f"sqlite:///{tmp_path}/games.db", clock, **settings))
        return await opened[-1].start()

    yield open_one
    for each in opened:
        await each.stop()


@pytest.fixture
async def site(open_site):
    return await open_site()


@pytest.fixture
async def any_site(open_site, database_url):
    return await open_site(database_url)


@pytest.fixture
def recover():
    """Has a tab let a second browser into a player's seat, and gives that browser's token."""

    async def let_in(tab, player=0):
        token = await tab.house.claim(tab.room, player)
        await tab.do("admit", claim=tab.state["claims"][-1]["id"], agree=True)
        return token

    return let_in
