"""Memory and disk agree, also when a commit's outcome is lost."""

import pytest
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli import Rules
from machiavelli.rooms import events as ev
from machiavelli.rooms.journal import SNAPSHOT_EVERY, Journal
from machiavelli.store.errors import UnavailableError, UncertainError
from machiavelli.store.store import open_store
from machiavelli.store.tables import rooms


@pytest.fixture
async def store(database_url):
    async with open_store(database_url) as opened:
        yield opened


@pytest.fixture
async def journal(store):
    opened = Journal(store, "room")
    await opened.append([ev.Opened(Rules()), ev.Joined("Ada")])
    return opened


async def loaded(store):
    journal, read = Journal(store, "room"), []
    journal.on_entry = read.append
    assert await journal.load()
    return journal.state, len(read)


def break_commits(monkeypatch, *, after_saving):
    commit = AsyncConnection.commit

    async def failing(connection):
        if after_saving:
            await commit(connection)
        raise ConnectionResetError

    monkeypatch.setattr(AsyncConnection, "commit", failing)


async def test_loading_reads_only_the_entries_since_the_snapshot(store, journal):
    for n in range(2 * SNAPSHOT_EVERY + 2):
        await journal.append([ev.Said(0, f"line {n}")])
    assert await loaded(store) == (journal.state, 3)
    await store.database.run(lambda c: c.execute(rooms.update().values(snapshot="{")), commit=True)
    assert await loaded(store) == (journal.state, 2 * SNAPSHOT_EVERY + 3)


async def test_a_commit_whose_answer_was_lost_is_found_in_the_log(store, journal, monkeypatch):
    break_commits(monkeypatch, after_saving=True)
    await journal.append([ev.Joined("Bruno")])
    assert [member.name for member in journal.state.members] == ["Ada", "Bruno"]
    assert (await loaded(store))[0] == journal.state


async def test_a_failed_commit_is_refused_only_where_that_is_certain(store, journal, monkeypatch):
    break_commits(monkeypatch, after_saving=False)
    with pytest.raises(UnavailableError) as failure:
        await journal.append([ev.Joined("Bruno")])
    assert isinstance(failure.value, UncertainError) == journal.in_doubt == store.shared
    assert len(journal.state.members) == 1
    assert (await loaded(store))[0] == journal.state
