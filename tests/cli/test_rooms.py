"""`machiavelli rooms`, beside a running server and without one."""

import json
import time

import pytest

from machiavelli.cli.database import printable
from machiavelli.store.database import Database
from machiavelli.store.sqlite_file import sole_server
from tests.harness.command import refusal, run, sql, succeed
from tests.harness.releases import ROOM_IDS, SEEN, first_database

SITE = "https://cards.example.org/play"


def test_a_seat_is_given_back_and_a_room_deleted_while_it_is_played(
    database_url, start_server, connect
):
    server = start_server(database_url=database_url)
    other = server.http.post("/api/rooms", json={"name": "Carla", "title": "Sunday"}).json()["room"]
    room, tokens = server.make_room("Ada", "Bruno", hands=["2C 5D", "KS"])
    ada, bruno = (connect(server, room, token) for token in tokens)
    ada.do("start")

    listed = json.loads(succeed(database_url, "rooms", "list", "--json"))
    assert [(each["room"], each["title"], each["phase"]) for each in listed] == [
        (room, None, "playing"),
        (other, "Sunday", "lobby"),
    ]
    assert [(p["id"], p["name"]) for p in listed[0]["players"]] == [(0, "Ada"), (1, "Bruno")]
    assert listed[0]["last_used"] == pytest.approx(time.time(), abs=200)

    for player in (1, "bruno"):
        printed = run(database_url, "rooms", "link", room, player, public_url=SITE).stdout
        page, token = printed.strip().split("#seat=")
        assert page == f"{SITE}/r/{room}"
        assert connect(server, room, token).state["hand"] == bruno.sync()["hand"] != []
    ada.do("draw")

    assert run(database_url, "rooms", "delete", room, stdin="n\n").exit_code == 1
    bruno.do("draw", move=1)
    succeed(database_url, "rooms", "delete", server.page_url(room, token), "--yes")
    assert (ada.close_code(), bruno.close_code()) == (4404, 4404)
    assert server.http.get(f"/api/rooms/{room}").status_code == 404
    [line] = succeed(database_url, "rooms", "list").splitlines()
    assert (line.split()[0], line.split("  ")[-1]) == (other, "Sunday: Carla (0)")
    assert "there is no room" in refusal(database_url, "rooms", "delete", room, "--yes")


def test_listing_leaves_an_old_database_as_it_is(tmp_path):
    url = first_database(tmp_path)
    before = (tmp_path / "games.db").read_bytes()
    listed = {room["room"]: room for room in json.loads(succeed(url, "rooms", "list", "--json"))}
    for seen in SEEN.values():
        room, summary = listed[seen["room"]], seen["summary"]
        assert room["phase"] == summary["phase"]
        assert [p["name"] for p in room["players"]] == [p["name"] for p in summary["players"]]
    assert "Ada (0), Niccolò 🃏 (2), Dino (3), Il Principe (bot)" in succeed(url, "rooms", "list")
    assert (tmp_path / "games.db").read_bytes() == before


def test_the_schema_is_not_changed_under_an_older_server(tmp_path):
    url, room = first_database(tmp_path), ROOM_IDS["lobby"]
    with sole_server(Database(url)):
        assert "another server is using" in refusal(url, "rooms", "delete", room, "--yes")
    assert sql(url, "SELECT * FROM alembic_version") == [("0001",)]
    succeed(url, "rooms", "delete", room, "--yes")


def test_a_wrong_room_player_or_database_gets_one_line(tmp_path):
    url, room = first_database(tmp_path), ROOM_IDS["lobby"]
    assert "there is no room" in refusal(url, "rooms", "link", "nowhere", "Ada")
    for removed_or_bot in ("Bruno", 1, "Il Principe", 4):
        assert "They are: Ada (0)" in refusal(url, "rooms", "link", room, removed_or_bot)
    sql(url, "DELETE FROM log WHERE room = ? AND seq = 2", room)
    assert "entry 2 is missing" in refusal(url, "rooms", "link", room, "Ada")
    for command in (["list"], ["link", room, "Ada"], ["delete", room, "--yes"]):
        assert "does not exist" in refusal(f"sqlite:///{tmp_path}/typo.db", "rooms", *command)
    assert not (tmp_path / "typo.db").exists()


def test_a_name_cannot_command_the_terminal():
    assert printable("Niccolò\x1b[2J\n\u202e👩‍👧") == "Niccolò?[2J??👩‍👧"
