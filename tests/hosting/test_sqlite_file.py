"""A SQLite file on a host's own disk: copied by a NAS, owned by another user, changed by hand."""

import asyncio
import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from machiavelli.rooms.live import housekeeping
from machiavelli.runtime.background import running
from machiavelli.store.database import Database
from machiavelli.store.errors import StoreError
from machiavelli.store.sqlite_file import entries_outside, sole_server
from tests.harness.clock import ManualClock
from tests.harness.command import run, succeed
from tests.harness.house import House
from tests.harness.releases import first_database

NOBODY = 65534


@pytest.fixture
async def house(tmp_path):
    started = await House(f"sqlite:///{tmp_path}/games.db", ManualClock()).start()
    yield started
    await started.stop()


async def pass_time(house, seconds):
    """A second at a time, each once the chores have gone back to sleep."""
    for _ in range(seconds):
        await asyncio.sleep(0.01)
        while house.store.database.engine.pool.checkedout():
            await asyncio.sleep(0.01)
        house.clock.advance(1)


async def command(*arguments):
    return await asyncio.to_thread(succeed, *arguments)


async def test_a_copy_of_the_file_alone_is_whole_within_a_minute_of_the_last_move(house, tmp_path):
    database = house.store.database
    async with running(housekeeping.keep_house(house.rooms)):
        await pass_time(house, 2)
        ada, _ = await house.begin("2C 5D", "KS")
        await ada.do("draw")
        assert await entries_outside(database, database.path) == await house.entries(ada.room)
        assert "a copy of the file alone would lack" in await command(house.url, "doctor")
        await pass_time(house, 60)
        assert "a copy of the file" not in await command(house.url, "doctor")
        shutil.copy(database.path, tmp_path / "copy.db")
    copy = await House(f"sqlite:///{tmp_path}/copy.db", house.clock).start()
    try:
        assert (await copy.connect(ada.room, ada.token)).state["hand"] == ada.state["hand"]
    finally:
        await copy.stop()


async def test_a_commit_reaches_the_disk_on_macos_too(house):
    for pragma, value in (("fullfsync", 1), ("synchronous", 2)):
        ask = f"PRAGMA {pragma}"
        answer = await house.store.database.run(lambda c, ask=ask: c.exec_driver_sql(ask))
        assert answer.scalar_one() == value


async def test_open_rooms_are_asked_after_only_when_the_operator_has_deleted_one(
    house, monkeypatch
):
    asked, missing = [], house.store.missing

    async def noted(room_ids):
        asked.append(room_ids)
        return await missing(room_ids)

    monkeypatch.setattr(house.store, "missing", noted)
    async with running(housekeeping.keep_house(house.rooms)):
        await pass_time(house, 2)
        [doomed], [spared] = await house.gather(1), await house.gather(1)
        asked.clear()
        await pass_time(house, 10)
        assert asked == []
        await command(house.url, "rooms", "delete", doomed.room, "--yes")
        await pass_time(house, 10)
    assert (doomed.closed, spared.closed, len(asked)) == (4404, None, 1)


async def test_a_chore_that_always_fails_is_logged_once_and_tried_ever_more_seldom(
    house, monkeypatch, caplog
):
    tries = []

    async def broken(*_):
        tries.append(house.clock.now())
        raise KeyError

    monkeypatch.setattr(house.store, "claim_due", broken)
    async with running(housekeeping.keep_house(house.rooms)):
        await pass_time(house, 40)
    assert caplog.messages == ["Housekeeping failed"]
    assert 3 <= len(tries) <= 5


@contextmanager
def as_an_ordinary_user():
    """Root may write anything."""
    own = os.geteuid()
    os.seteuid(own or NOBODY)
    try:
        yield os.geteuid()
    finally:
        os.seteuid(own)


@pytest.mark.parametrize("locked", ["", "games.db", "games.db-wal", "games.db.lock"])
def test_a_file_or_folder_that_cannot_be_written_is_named_with_the_user(locked):
    # Not under `tmp_path`, which no other user may enter.
    with tempfile.TemporaryDirectory() as name:
        url, folder = first_database(name), Path(name).resolve()
        assert run(url, "doctor").exit_code == 0
        (folder / locked).touch()
        for path in (folder, *folder.iterdir()):
            path.chmod(0o555 if path == folder / locked else 0o777)
        with as_an_ordinary_user() as user:
            with pytest.raises(StoreError) as refused, sole_server(Database(url)):
                pass
            examined = run(url, "doctor")
        assert f"user id {user} cannot write {folder / locked}" in str(refused.value)
        assert (examined.exit_code, str(refused.value) in examined.output) == (1, True)
