"""What the second release stored opens whole, by every way that a host may bring it along."""

import json
import socket
import time
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

import http_ece
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from tests.harness.command import sql, succeed
from tests.harness.jumping_server import SharedTime
from tests.harness.push_service import decode
from tests.harness.releases import SECOND_RELEASE, SECOND_SEEN, postgresql_copy, sqlite_copy, within
from tests.harness.server import wait_until

ROOMS = SECOND_SEEN["rooms"]
YEAR = 365 * 24 * 60 * 60


@pytest.fixture
def upgraded(tmp_path, start_server):
    """Starts a server whose clock stands so many seconds after the old one stopped."""

    def start(url=None, after=60, **settings):
        clock = SharedTime(tmp_path / "time")
        clock.advance(SECOND_SEEN["made_at"] + after - time.time())
        url = url or sqlite_copy(SECOND_RELEASE, tmp_path)
        return start_server(database_url=url, command=clock.command, **settings)

    return start


def sqlite_file(folder, _postgres):
    return sqlite_copy(SECOND_RELEASE, folder)


def its_logs_alone(folder, _postgres):
    url = sqlite_copy(SECOND_RELEASE, folder)
    sql(url, "UPDATE rooms SET snapshot = NULL")
    sql(url, "DELETE FROM scores")
    return url


def postgresql_at_its_schema(_folder, postgres):
    return postgresql_copy(SECOND_RELEASE, postgres)


def its_backup_restored_to_postgresql(_folder, postgres):
    url = postgres.new_database()
    assert "Restored 6 rooms" in succeed(url, "restore", SECOND_RELEASE / "backup.jsonl")
    return url


def backed_up_before_the_upgrade_and_restored_to_sqlite(folder, postgres):
    succeed(postgresql_at_its_schema(folder, postgres), "backup", folder / "old.jsonl")
    succeed(f"sqlite:///{folder}/new.db", "restore", folder / "old.jsonl")
    return f"sqlite:///{folder}/new.db"


def assert_same_scorebook(seen, book):
    for part in ("matches", "current"):
        assert within(seen[part], book[part]) == seen[part]
    rows = {row["player"]: row for row in book["standings"]}
    for row in seen["standings"]:
        assert within(row, rows[row["player"]]) == row


@pytest.mark.parametrize(
    "bring",
    [
        sqlite_file,
        its_logs_alone,
        postgresql_at_its_schema,
        its_backup_restored_to_postgresql,
        backed_up_before_the_upgrade_and_restored_to_sqlite,
    ],
)
def test_every_token_sees_what_it_saw_and_play_goes_on(
    bring, postgres, tmp_path, upgraded, connect
):
    server = upgraded(bring(tmp_path, postgres))
    assert server.http.get("/api/info").json()["push_key"] == ROOMS["over_days"]["push_key"]
    seats = {}
    for name, seen in ROOMS.items():
        room, path = seen["room"], f"/api/rooms/{seen['room']}"
        for part, route in (("summary", path), ("deal", f"{path}/deal")):
            assert within(seen[part], server.http.get(route).json()) == seen[part], name
        # There it gave one person two rows.
        if name != "owner_removed":
            assert_same_scorebook(seen["scorebook"], server.http.get(f"{path}/scorebook").json())
        for match, record in seen["records"].items():
            now = server.http.get(f"{path}/record", params={"match": match}).json()
            assert within(record, now) == record
        for token in seen["dead_tokens"]:
            assert connect(server, room, token).close_code() == 4401
        seats[name] = []
        for seat in seen["seats"]:
            seats[name].append(client := connect(server, room, seat["token"]))
            state = seat["state"]
            # A live turn with a clock begins again when its server does.
            if name == "begun_earlier":
                state = state | {"nudge_at": client.sync()["nudge_at"]}
            # A backup holds no drafts.
            if "restored" in bring.__name__:
                state = state | {"draft": None, "draft_at": None}
            assert within(state, client.sync()) == state, name
            chat = [line for frame in client.frames for line in frame.get("lines", [])]
            assert within(seat["chat"], chat) == seat["chat"]

    joined = ROOMS["owner_removed"]["joined_with"]
    again = server.http.post(f"/api/rooms/{ROOMS['owner_removed']['room']}/seats", json=joined)
    assert again.json()["token"] == joined["token"]
    seats["owner_removed"][0].do("start")
    seats["family"][1].do("rematch")
    seats["points"][0].do("next_deal")
    seats["paused_practice"][0].do("resume")
    seats["paused_practice"][1].do("draw")
    seats["begun_earlier"][0].do("draw")
    claimed, claimant = seats["over_days"][2:4]
    claimed.do("admit", claim=claimant.state["claim"])
    assert claimant.until(lambda state: state["you"] == 2)["hand"] == claimed.state["hand"]
    claimant.do("draw", table=claimant.state["table"])


def test_a_year_later_its_cookies_record_and_review_open(upgraded, connect):
    server = upgraded(after=YEAR)
    cookies = "; ".join(f"{name}={value}" for name, value in SECOND_SEEN["cookies"].items())
    seats = server.http.get("/api/seats", headers={"cookie": cookies}).json()["seats"]
    assert {seat["room"]: seat["token"] for seat in seats} == {
        seen["room"]: seen["seats"][0]["token"] for seen in ROOMS.values()
    }
    for seat in seats:
        assert connect(server, seat["room"], seat["token"]).state["you"] == 0
    record, seen = (SECOND_RELEASE / "record.json").read_bytes(), ROOMS["points"]["records"]["1"]
    assert within(seen, server.http.post("/api/records", content=record).json()) == seen
    assert server.http.post("/api/records/replay/2", content=record).status_code == 200
    assert server.http.get(f"/api/rooms/{ROOMS['family']['room']}/review/1/1").status_code == 200


def listener_at(address):
    """The subscriptions name a port, which another run of this test may hold for a moment."""
    try:
        return socket.create_server((address.hostname, address.port))
    except OSError:
        return None


def next_push(listener, devices):
    """The number of the device that it is for, and what it says."""
    received = []

    class Service(BaseHTTPRequestHandler):
        def do_POST(self):
            received.extend((self.path, self.rfile.read(int(self.headers["content-length"]))))
            self.send_response_only(201)
            self.end_headers()

    connection, address = listener.accept()
    with connection:
        Service(connection, address, None)
    path, body = received
    [(number, device)] = (each for each in enumerate(devices) if each[1]["endpoint"].endswith(path))
    key = ec.derive_private_key(int(device["private"], 16), ec.SECP256R1())
    plain = http_ece.decrypt(body, private_key=key, auth_secret=decode(device["auth"]))
    return number, json.loads(plain)


def test_the_push_that_waited_is_sent_and_the_subscriptions_go_on(upgraded, connect):
    seen = ROOMS["over_days"]
    address = urlsplit(seen["devices"][0]["endpoint"])
    with wait_until(lambda: listener_at(address)) as listener:
        listener.settimeout(60)
        server = upgraded(push_origins=f"http://{address.netloc}")
        device, push = next_push(listener, seen["devices"])
        assert (device, push["room"]) == (2, seen["room"])
        connect(server, seen["room"], seen["seats"][2]["token"]).do("resign")
        device, push = next_push(listener, seen["devices"])
        assert (device in (0, 1), push["room"]) == (True, seen["room"])
        server.kill()
