import json
import os
import pty
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from machiavelli.backup.file import BackupWriter, SavedRoom
from tests.harness.client import Client
from tests.harness.command import refusal, run, succeed
from tests.harness.releases import FIRST_RELEASE
from tests.harness.server import Server
from tests.harness.soak_players import sight_of


def rooms_in(url, folder):
    """All that a backup of the database holds, but for the time at which it was made."""
    succeed(url, "backup", folder / "look.jsonl")
    return (folder / "look.jsonl").read_text().splitlines()[1:]


def draw(clients, times):
    for _ in range(times):
        clients[clients[0].sync()["turn"]].do("draw", move=clients[0].state["move"])


class Family:
    """Two rooms on a live server, with backups from before and after their last moves."""

    def __init__(self, server):
        self.server, self.url = server, server.settings["database_url"]
        self.early, self.late = server.folder / "early.jsonl", server.folder / "late.jsonl"
        server.make_room("Carla")
        self.room, self.tokens = server.make_room("Niccolò 🃏", "Bruno")
        clients = [Client(server, self.room, token) for token in self.tokens]
        clients[0].do("start")
        # Past the first snapshot.
        draw(clients, 35)
        succeed(self.url, "backup", self.early)
        draw(clients, 2)
        succeed(self.url, "backup", self.late)
        self.state = clients[0].sync()
        for client in clients:
            client.close()


@pytest.fixture(scope="module")
def family(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("family")).start()
    yield Family(server)
    server.kill()


@pytest.fixture
def empty(tmp_path):
    return f"sqlite:///{tmp_path}/empty.db"


def test_a_game_restored_under_a_live_server_goes_on_and_is_never_overwritten(
    family, database_url, start_server, connect, tmp_path
):
    server = start_server(database_url=database_url)
    assert server.http.get(f"/api/rooms/{family.room}").status_code == 404
    assert "Restored 2 rooms" in succeed(database_url, "restore", family.late)
    clients = [connect(server, family.room, token) for token in family.tokens]
    assert sight_of(clients[0].state) == sight_of(family.state)
    assert clients[0].state["players"][0]["name"] == "Niccolò 🃏"
    draw(clients, 1)
    played_on = rooms_in(database_url, tmp_path)

    assert "Left alone 2 rooms" in succeed(database_url, "restore", family.early)
    assert "another server is using" in refusal(database_url, "restore", "--replace", family.early)
    assert rooms_in(database_url, tmp_path) == played_on

    assert server.stop() == 0
    assert "Restored 2 rooms" in succeed(database_url, "restore", "--replace", family.early)
    assert rooms_in(database_url, tmp_path) == family.early.read_text().splitlines()[1:]


def test_a_pipe_moves_every_room_from_postgresql_to_sqlite(family, postgres, empty, tmp_path):
    source = postgres.new_database()
    succeed(source, "restore", family.late)

    def piped(url, command, text):
        environment = family.server.environment | {"MACHIAVELLI_DATABASE_URL": url}
        arguments = [sys.executable, "-m", "machiavelli", command, "-"]
        return subprocess.check_output(arguments, input=text, env=environment)

    piped(empty, "restore", piped(source, "backup", b""))
    assert rooms_in(empty, tmp_path) == family.late.read_text().splitlines()[1:]


def test_a_backup_made_during_play_restores(family, connect, tmp_path):
    room, tokens = family.server.make_room("Ada")
    talker, done = connect(family.server, room, tokens[0]), threading.Event()

    def talk():
        while not done.is_set():
            talker.do("chat", text="ciao")

    thread = threading.Thread(target=talk)
    thread.start()
    try:
        for n in range(3):
            succeed(family.url, "backup", tmp_path / f"{n}.jsonl")
            succeed(f"sqlite:///{tmp_path}/{n}.db", "restore", tmp_path / f"{n}.jsonl")
    finally:
        done.set()
        thread.join()
    assert "Restored 0 rooms" in succeed(family.url, "restore", tmp_path / "2.jsonl")


def test_a_room_that_lacks_the_backups_moves_stops_the_whole_restore(
    family, database_url, tmp_path
):
    succeed(database_url, "restore", family.early)
    before = rooms_in(database_url, tmp_path)
    opening = json.loads((FIRST_RELEASE / "backup.jsonl").read_text().splitlines()[2])["body"]
    with (tmp_path / "mixed.jsonl").open("wb") as output:
        writer = BackupWriter(output)
        writer.add(SavedRoom("new", 0, None, [(None, opening)]))
        writer.add(SavedRoom(family.room, 0, None, [(None, opening)]))
        writer.finish()
    for file in (family.late, tmp_path / "mixed.jsonl"):
        message = refusal(database_url, "restore", file)
        assert family.room in message
        assert "--replace" in message
    assert rooms_in(database_url, tmp_path) == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: [], "line 1: this is not a file made by"),
        (lambda lines: [b"SQLite format 3\0\xff\xfe"], "line 1: this is not a file made by"),
        (lambda lines: [b"[" * 5_000_000], "line 1: this is not a file made by"),
        (lambda lines: [b'{"machiavelli_backup":9}\n', *lines[1:]], "line 1: the backup is from a"),
        (lambda lines: lines[:20], "after line 20: the backup is cut short"),
        (lambda lines: [*lines[:20], lines[20][:50]], "line 21: the backup is cut short"),
        (lambda lines: [*lines[:20], b"\0\0\n", *lines[21:]], "line 21: the backup is damaged"),
        (lambda lines: lines[:20] + lines[21:], "line 21: it was changed, or one before it is"),
        (lambda lines: lines[:20] + lines[19:], "line 21: it was changed"),
        (lambda lines: [*lines[:20], lines[20].replace(b":1", b":2")], "line 21: it was changed"),
        (lambda lines: lines + lines, "there is text after the backup's end"),
    ],
)
def test_a_bad_file_is_refused_by_its_place_and_touches_no_database(
    family, empty, tmp_path, damage, message
):
    file = tmp_path / "bad.jsonl"
    file.write_bytes(b"".join(damage(family.late.read_bytes().splitlines(keepends=True))))
    assert message in refusal(empty, "restore", file)
    assert list(tmp_path.iterdir()) == [file]


def test_a_room_with_events_of_a_newer_version_is_left_out(empty, tmp_path):
    with (tmp_path / "new.jsonl").open("wb") as output:
        writer = BackupWriter(output)
        writer.add(SavedRoom("new", 0, None, [(None, '{"at":1,"events":[{"kind":"novel"}]}')]))
        writer.finish()
    result = run(empty, "restore", tmp_path / "new.jsonl")
    assert result.exit_code == 1
    assert re.search("Left out room new: entry 1 .* newer version", result.stderr)


def test_one_room_can_be_restored_alone(family, empty):
    assert "has no room typo" in refusal(empty, "restore", "--room", "typo", family.late)
    assert "Restored 1 room" in succeed(empty, "restore", "--room", family.room, family.late)
    assert [room["room"] for room in json.loads(succeed(empty, "rooms", "list", "--json"))] == [
        family.room
    ]


def test_the_key_of_pushes_moves_with_the_games_but_takes_none_from_others(
    family, database_url, start_server, tmp_path
):
    def key_in(url):
        return json.loads(rooms_in(url, tmp_path)[0])["public"]

    theirs = family.server.http.get("/api/info").json()["push_key"]
    succeed(family.url, "backup", tmp_path / "keyed.jsonl")
    server = start_server(database_url=database_url)
    own = server.http.get("/api/info").json()["push_key"]
    server.make_room("Dino")
    succeed(database_url, "restore", tmp_path / "keyed.jsonl")
    assert key_in(database_url) == own != theirs

    for each in json.loads(succeed(database_url, "rooms", "list", "--json")):
        succeed(database_url, "rooms", "delete", each["room"], "--yes")
    succeed(database_url, "restore", tmp_path / "keyed.jsonl")
    assert key_in(database_url) == theirs


def test_a_terminal_shows_progress_and_a_pipe_none(family, empty, tmp_path):
    def on_a_terminal(url, *arguments):
        screen, terminal = pty.openpty()
        command = [sys.executable, "-m", "machiavelli", *arguments]
        environment = family.server.environment | {"MACHIAVELLI_DATABASE_URL": url}
        subprocess.run(command, env=environment, stderr=terminal, check=True)
        shown = os.read(screen, 65536).decode()
        for end in (screen, terminal):
            os.close(end)
        return set(re.findall(r"([A-Z][a-z]+) +\[#+\] +100%", shown))

    file = tmp_path / "shown.jsonl"
    assert on_a_terminal(family.url, "backup", file) == {"Saving"}
    assert on_a_terminal(empty, "restore", file) == {"Checking", "Restoring"}
    assert succeed(family.url, "backup", file).count("\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_saved_again_on_windows_restores_the_same(family, empty, tmp_path, encoding):
    text = family.late.read_text()
    (tmp_path / "again.jsonl").write_text(text + "\n\n", encoding, newline="\r\n")
    succeed(empty, "restore", tmp_path / "again.jsonl")
    assert rooms_in(empty, tmp_path) == text.splitlines()[1:]


def test_a_failed_backup_makes_no_database_and_keeps_the_last_backup(database_url, tmp_path):
    file = tmp_path / "last.jsonl"
    file.write_text("the last backup")
    for _ in range(2):
        message = refusal(database_url, "backup", file)
        assert "does not exist" in message or "no Machiavelli server has used" in message
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "the last backup"


def test_a_database_of_a_newer_version_is_not_backed_up(family, empty, tmp_path):
    succeed(empty, "restore", family.late)
    with closing(sqlite3.connect(tmp_path / "empty.db")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer version" in refusal(empty, "backup", tmp_path / "out.jsonl")
    assert [path for path in tmp_path.iterdir() if "empty.db" not in path.name] == []


def test_a_wrong_file_name_gets_one_line(family, empty, tmp_path):
    assert "database itself" in refusal(family.url, "backup", family.server.folder / "games.db")
    assert "No such file" in refusal(family.url, "backup", tmp_path / "no" / "folder")
    assert "No such file" in refusal(empty, "restore", tmp_path / "nothing")


def test_only_its_owner_may_read_a_backup(family):
    assert family.late.stat().st_mode & 0o077 == 0
