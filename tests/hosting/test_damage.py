"""Damage to one row costs at most its own room, and is never passed off as a game."""

import asyncio
import json
import os
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.log.operator import look_at
from machiavelli.store.database import Database
from machiavelli.store.store import Store
from tests.harness.client import Client
from tests.harness.command import run, sql, succeed
from tests.harness.releases import FIRST_RELEASE, ROOM_IDS, first_database
from tests.harness.server import Server

OLD_ROOMS = [ROOM_IDS[name] for name in ("lobby", "mid_deal")]
# Each table with rows that last, and the column that says whose they are.
TABLES = {"log": "room", "rooms": "id", "scores": "room", "push_key": "NULL"}


def states_in(url, rooms):
    """Each room as a server loads it; None for one that it refuses."""

    async def load():
        store, states = Store(Database(url)), {}
        for room in rooms:
            try:
                states[room] = await look_at(store, room)
            except RoomError:
                states[room] = None
        await store.database.close()
        return states

    return asyncio.run(load())


def logs_in(url, room):
    return sql(url, "SELECT seq, match, body FROM log WHERE room = ? ORDER BY seq", room)


def left_out(result):
    named = re.findall(r"^Left out room (.*?): ", result.stderr, re.MULTILINE)
    assert result.exit_code == (1 if named else 0), result.stderr
    return set(named)


class Sound:
    """Two rooms of the first release and three of this one, and a database with none."""

    def __init__(self, folder):
        only = [word for room in OLD_ROOMS for word in ("--room", room)]
        self.url, self.empty = f"sqlite:///{folder}/games.db", f"sqlite:///{folder}/empty.db"
        succeed(self.url, "restore", *only, FIRST_RELEASE / "backup.jsonl")
        server = Server(folder).start()
        server.http.get("/api/info")
        rooms = [*OLD_ROOMS, server.make_room("Carla")[0]]
        for draws, resigns in ((36, False), (3, True)):
            room, tokens = server.make_room("Niccolò", "Bruno")
            clients = [Client(server, room, token) for token in tokens]
            clients[0].do("start")
            for _ in range(draws):
                clients[clients[0].sync()["turn"]].do("draw", move=clients[0].state["move"])
            if resigns:
                clients[1].do("resign")
            rooms.append(room)
        assert server.stop() == 0
        self.states = states_in(self.url, rooms)
        assert all(self.states.values())
        self.copy(self.url, folder / "empty.db")
        for table in TABLES:
            sql(self.empty, f"DELETE FROM {table}")

    @staticmethod
    def copy(url, path):
        return f"sqlite:///{shutil.copy(url.removeprefix('sqlite:///'), path)}"


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    return Sound(tmp_path_factory.mktemp("sound"))


def harm(url, random):
    """Cuts, drops or garbles one row, and says whose it was."""
    table = random.choice(["log", "log", "rooms", *TABLES])
    rowid, room = random.choice(sql(url, f"SELECT rowid, {TABLES[table]} FROM {table}"))
    how, row = random.choice(["cut", "drop", "garble", "garble"]), f"WHERE rowid = {rowid}"
    if how == "drop":
        sql(url, f"DELETE FROM {table} {row}")
        return room
    columns = [column[1] for column in sql(url, f"PRAGMA table_info({table})")]
    # A row of push_key has no number to speak of, and a body is most of any other.
    column = random.choice([c for c in columns if (table, c) != ("push_key", "id")] + columns[-1:])
    [(value,)] = sql(url, f"SELECT CAST(coalesce({column}, 7) AS BLOB) FROM {table} {row}")
    at = random.randrange(len(value))
    # The first release's entries have no checksum: another letter in a name is another name.
    bytes_ = b"\0\xff\xc3" if room in OLD_ROOMS and column == "body" else b'\0\xff09aZ"{'
    value = (
        value[:at]
        if how == "cut"
        else value[:at] + bytes([random.choice(bytes_)]) + value[at + 1 :]
    )
    sql(url, f"UPDATE OR REPLACE {table} SET {column} = CAST(? AS TEXT) {row}", value)
    return room


@settings(max_examples=int(os.environ.get("DAMAGE_EXAMPLES", "50")), phases=[Phase.generate])
@given(st.randoms(use_true_random=True))
def test_whatever_befalls_one_row_the_other_rooms_open_back_up_and_restore(sound, random):
    with TemporaryDirectory() as name:
        folder = Path(name)
        url, target = (
            sound.copy(sound.url, folder / "a.db"),
            sound.copy(sound.empty, folder / "b.db"),
        )
        victim = harm(url, random)

        named = left_out(run(url, "backup", folder / "backup.jsonl"))
        assert left_out(run(target, "restore", folder / "backup.jsonl")) == named
        opened, restored = states_in(url, sound.states), states_in(target, sound.states)
        for room, state in sound.states.items():
            assert opened[room] == state or (room == victim and opened[room] is None)
            if room in named:
                assert (room, restored[room]) == (victim, None)
            else:
                assert restored[room] == state
                assert logs_in(target, room) == logs_in(sound.url, room)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        ("UPDATE log SET body = substr(body, 1, 40) WHERE room = ? AND seq = 6", "6 is damaged"),
        ("UPDATE log SET body = body || X'ff' WHERE room = ? AND seq = 6", "6 is damaged"),
        ("DELETE FROM log WHERE room = ? AND seq = 6", "6 is missing"),
        ("DELETE FROM log WHERE room = ? AND seq > 20", "21 is missing"),
        ("DELETE FROM log WHERE room = ?", "1 is missing"),
    ],
)
def test_a_damaged_room_of_a_database_not_yet_upgraded_is_named_by_both_commands(
    damage, why, tmp_path
):
    url, file = first_database(tmp_path), tmp_path / "backup.jsonl"
    sql(url, damage, ROOM_IDS["mid_deal"])
    for result in (run(url, "backup", file), run(f"sqlite:///{tmp_path}/new.db", "restore", file)):
        assert left_out(result) == {ROOM_IDS["mid_deal"]}
        assert f"entry {why}" in result.stderr
        assert " 4 rooms " in result.stderr


def test_the_sound_rooms_of_the_first_releases_damaged_backup_restore(database_url, tmp_path):
    result = run(database_url, "restore", FIRST_RELEASE / "backup-of-damaged.jsonl")
    damaged = {ROOM_IDS["mid_deal"], ROOM_IDS["between_deals"]}
    assert left_out(result) == damaged
    whole = f"sqlite:///{tmp_path}/whole.db"
    succeed(whole, "restore", FIRST_RELEASE / "backup.jsonl")
    expected = states_in(whole, ROOM_IDS.values()) | dict.fromkeys(damaged)
    assert states_in(database_url, ROOM_IDS.values()) == expected


def test_in_postgresql_too_a_damaged_room_is_named_and_mended_from_an_earlier_backup(
    sound, postgres, tmp_path
):
    url, file, room = postgres.new_database(), tmp_path / "games.jsonl", [*sound.states][3]
    succeed(sound.url, "backup", file)
    succeed(url, "restore", file)
    postgres.sql(url, f"DELETE FROM log WHERE room = '{room}' AND seq = 39")
    for _ in range(2):
        assert left_out(run(url, "backup", file)) == {room}
    listed = json.loads(succeed(url, "rooms", "list", "--json"))
    assert [each["room"] for each in listed if each["phase"] == "damaged"] == [room]

    succeed(url, "rooms", "delete", room, "--yes")
    succeed(url, "restore", "--room", room, tmp_path / "games-last-complete.jsonl")
    assert states_in(url, sound.states) == sound.states
