"""Backups that nobody has to remember."""

import asyncio
import os
import shutil
import time

import pytest
from filelock import FileLock

from machiavelli.backup.folder import DRAFT_PREFIX, backups_in, dated_path, rotate
from machiavelli.backup.schedule import HOUR, keep_backups
from machiavelli.runtime.background import running
from tests.harness.clock import ManualClock
from tests.harness.command import refusal, run, sql, succeed
from tests.harness.releases import FIRST_RELEASE, ROOM_IDS, first_database
from tests.harness.server import wait_until

DAY = 24 * HOUR
NOW = 1_800_000_000


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


@pytest.mark.parametrize(
    ("history", "kept"),
    [("CCCCC", "  CCC"), ("CCCCiiii", " CCC iii"), ("CiiiiC", "C  iiC"), ("iiCCC", "  CCC")],
)
def test_the_last_few_are_kept_and_no_incomplete_one_displaces_a_complete(folder, history, kept):
    paths = [
        dated_path(folder, NOW + day * DAY, complete=kind == "C")
        for day, kind in enumerate(history)
    ]
    for day, path in enumerate(paths):
        path.touch()
        rotate(folder, 3, NOW + day * DAY)
    assert "".join(k if p.exists() else " " for k, p in zip(history, paths, strict=True)) == kept


def test_only_its_own_files_are_ever_deleted(folder):
    others = ["games.jsonl", "machiavelli-2020-13-45T000000Z.jsonl", f"{DRAFT_PREFIX}in-progress"]
    wanted = {*(folder / name for name in others), dated_path(folder, NOW + DAY, complete=True)}
    wanted.add(dated_path(folder, NOW, complete=True))
    for path in (*wanted, folder / f"{DRAFT_PREFIX}killed"):
        path.touch()
        os.utime(path, (0, NOW if path in wanted else NOW - 2 * DAY))
    rotate(folder, 1, NOW)
    assert set(folder.iterdir()) == wanted


async def hours_of_attempts(folder, *, hours, succeeds=True):
    clock, attempts = ManualClock(NOW), []

    async def back_up():
        attempts.append(int(clock.now() - NOW) // HOUR)
        if succeeds:
            dated_path(folder, clock.now(), complete=True).touch()

    async with running(keep_backups(folder, DAY, back_up, clock)):
        for _ in range(hours * 3):
            await asyncio.sleep(0)
            clock.advance(HOUR / 3)
    return attempts


async def test_one_is_made_soon_after_the_start_and_then_once_a_period(folder):
    assert await hours_of_attempts(folder / "new", hours=50) == [0, 24, 48]


async def test_a_restart_neither_adds_one_nor_puts_one_off(folder):
    dated_path(folder, NOW - 20 * HOUR, complete=True).touch()
    assert await hours_of_attempts(folder, hours=30) == [4, 28]


async def test_a_failure_is_tried_again_each_hour(folder):
    assert await hours_of_attempts(folder, hours=3, succeeds=False) == [0, 1, 2]


async def test_of_servers_that_share_the_folder_one_backs_up(folder):
    with FileLock(folder / ".machiavelli.lock"):
        assert await hours_of_attempts(folder, hours=2) == []


async def test_a_folder_that_cannot_be_made_is_logged(folder, caplog):
    (folder / "file").touch()
    assert await hours_of_attempts(folder / "file" / "inside", hours=1) == []
    assert caplog.text.count("No backup can be made") == 1


def test_damage_or_a_lost_database_never_costs_the_last_good_backup(folder, tmp_path):
    url, good = first_database(tmp_path), dated_path(folder, time.time() - DAY, complete=True)
    good.touch()
    sql(url, "DELETE FROM log WHERE room = ? AND seq = 2", ROOM_IDS["lobby"])
    assert run(url, "backup", folder, backup_keep=1).exit_code == 1
    made = backups_in(folder, time.time())
    assert [backup.complete for backup in made] == [False, True]

    for table in ("log", "rooms"):
        sql(url, f"DELETE FROM {table}")
    assert "Saved 0 rooms" in succeed(url, "backup", folder, backup_keep=1)
    assert backups_in(folder, time.time()) == made


def test_a_name_that_ends_in_a_slash_is_a_folder_to_make(tmp_path):
    url = first_database(tmp_path)
    succeed(url, "backup", f"{tmp_path}/nightly/games/")
    assert len(backups_in(tmp_path / "nightly" / "games", time.time())) == 1
    (tmp_path / "weekly").touch()
    assert "cannot write" in refusal(url, "backup", f"{tmp_path}/weekly/")


def test_profiles_alone_are_backed_up_but_displace_no_backup_of_rooms(start_server, folder):
    server = start_server()
    server.http.post("/api/me", json={"name": "Ada"}).raise_for_status()
    url = server.settings["database_url"]
    assert "Saved 0 rooms and 1 profile" in succeed(url, "backup", folder)
    with_rooms = dated_path(folder, time.time() - DAY, complete=True)
    shutil.copy(FIRST_RELEASE / "backup.jsonl", with_rooms)
    assert "Saved 0 rooms from" in succeed(url, "backup", folder, backup_keep=1)
    assert with_rooms.exists()


def test_one_setting_makes_a_server_keep_backups_that_restore(start_server, tmp_path):
    folder = tmp_path / "kept"
    server = start_server(backup_dir="kept", backup_hours=0.0003)
    room, _ = server.make_room("Ada")
    wait_until(lambda: "INFO Backup: Saved 1 room" in server.log(), 90)
    assert server.stop() == 0
    target = f"sqlite:///{tmp_path}/restored.db"
    succeed(target, "restore", backups_in(folder, time.time())[0].path)
    assert room in succeed(target, "rooms", "list")
