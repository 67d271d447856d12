"""What the first release stored opens whole, by every way that a host may bring it along."""

import pytest

from tests.harness.command import succeed
from tests.harness.releases import (
    FIRST_RELEASE,
    ROOM_IDS,
    SEEN,
    first_database,
    postgresql_copy,
    within,
)


def sqlite_file(folder, _postgres):
    return first_database(folder)


def postgresql_at_the_first_schema(_folder, postgres):
    return postgresql_copy(FIRST_RELEASE, postgres)


def its_backup_restored_to_postgresql(_folder, postgres):
    url = postgres.new_database()
    assert "Restored 5 rooms" in succeed(url, "restore", FIRST_RELEASE / "backup.jsonl")
    return url


def backed_up_before_the_upgrade_and_restored_to_sqlite(folder, postgres):
    succeed(postgresql_at_the_first_schema(folder, postgres), "backup", folder / "old.jsonl")
    succeed(f"sqlite:///{folder}/new.db", "restore", folder / "old.jsonl")
    return f"sqlite:///{folder}/new.db"


@pytest.mark.parametrize(
    "bring",
    [
        sqlite_file,
        postgresql_at_the_first_schema,
        its_backup_restored_to_postgresql,
        backed_up_before_the_upgrade_and_restored_to_sqlite,
    ],
)
def test_every_seat_sees_what_it_saw_and_play_goes_on(
    bring, postgres, tmp_path, start_server, connect
):
    server = start_server(database_url=bring(tmp_path, postgres), keep_days=100_000)
    seats = {}
    for name, seen in SEEN.items():
        room = seen["room"]
        summary = server.http.get(f"/api/rooms/{room}").json()
        assert within(seen["summary"], summary) == seen["summary"]
        for match, record in seen["records"].items():
            now = server.http.get(f"/api/rooms/{room}/record", params={"match": match}).json()
            assert within(record, now) == record
        for token in seen["dead_tokens"]:
            assert connect(server, room, token).close_code() == 4401
        seats[name] = [connect(server, room, seat["token"]) for seat in seen["seats"]]
        for client, seat in zip(seats[name], seen["seats"], strict=True):
            assert within(seat["state"], client.sync()) == seat["state"]
            chat = [line for frame in client.frames for line in frame.get("lines", [])]
            assert within(seat["chat"], chat) == seat["chat"]

    joined = SEEN["lobby"]["joined_with"]
    retry = {"name": joined["name"], "key": joined["key"]}
    again = server.http.post(f"/api/rooms/{ROOM_IDS['lobby']}/seats", json=retry)
    assert again.json()["token"] == joined["token"]
    seats["lobby"][2].do("start")
    mover = seats["mid_deal"][seats["mid_deal"][0].state["turn"]]
    assert mover.state["deadline"] > mover.state["now"]
    mover.do("draw")
    seats["between_deals"][0].do("next_deal")
    seats["five_matches"][0].do("rematch")
    seats["paused_practice"][0].do("resume")
    seats["paused_practice"][0].do("draw")


def test_its_record_and_its_kept_review_open(tmp_path, start_server):
    server = start_server(database_url=first_database(tmp_path), keep_days=100_000)
    record = (FIRST_RELEASE / "record.json").read_bytes()
    seen = SEEN["between_deals"]["records"]["1"]
    assert within(seen, server.http.post("/api/records", content=record).json()) == seen
    assert server.http.post("/api/records/replay/2", content=record).status_code == 200
    assert server.http.get(f"/api/rooms/{ROOM_IDS['five_matches']}/review/1/1").status_code == 200
