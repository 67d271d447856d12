"""The server dies, the database goes away or fills up: nothing is lost and play resumes."""

import resource
import socket
import time

import psutil
import pytest

from tests.harness.server import wait_until

KEPT = ("phase", "move", "turn", "hand", "table", "stock", "history", "rules")


def kept(state):
    return {key: state[key] for key in KEPT}


def test_a_killed_server_comes_back_with_the_same_game(start_server, database_url, begin, connect):
    server = start_server(database_url=database_url)
    ada, bruno = begin(server, "AC 2C 3C 9D", "KS", turn_seconds=600)
    ada.do("play", table=ada.cards("AC 2C 3C"))
    ada.do("chat", text="eccomi", id="said")
    bruno.sync()
    bruno.do("draw")
    before = ada.sync()
    server.restart()
    restarted_at = time.time()
    back = connect(server, ada.room, ada.token)
    assert kept(back.state) == kept(before)
    back.until(lambda state: state["deadline"] >= restarted_at + 600)
    back.do("chat", text="eccomi", id="said")
    assert [len(frame["lines"]) for frame in back.frames if frame["type"] == "chat"] == [1]
    assert server.stop() == 0
    assert back.close_code() == 1012


def test_a_request_half_sent_does_not_spoil_a_clean_stop(start_server):
    server = start_server()
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 50\r\n\r\n{")
        assert server.health() == 200
        assert server.stop() == 0
        assert slow.recv(100).startswith(b"HTTP/1.1 503")


def test_a_bot_carries_on_after_a_restart_but_not_in_an_empty_room(start_server, connect):
    server = start_server(bot_pace=60)
    room, [token] = server.make_room("Ada", hands=["2D", "AC 2C 3C KD 9S"])
    ada = connect(server, room, token)
    ada.do("add_bot", level="easy")
    ada.do("start")
    ada.do("draw")
    server.settings["bot_pace"] = 0
    server.restart()
    assert server.http.get(f"/api/rooms/{room}").json()["turn"] == 1
    back = connect(server, room, token)
    assert back.state["move"] == 1
    assert len(back.until(lambda state: state["move"] == 2)["table"]) == 1
    workers = psutil.Process(server.process.pid).children()
    server.kill()
    assert workers
    wait_until(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_moves_wait_out_a_postgresql_outage(start_server, postgres, begin, connect):
    server = start_server(database_url=postgres.new_database())
    ada, bruno = begin(server, "2D", "KS", turn_seconds=600)
    postgres.stop("immediate")
    try:
        assert ada.refusal("draw") == "unavailable"
        assert server.health() == 503
        assert server.http.post("/api/rooms", json={"name": "Carla"}).status_code == 503
        assert connect(server, ada.room).close_code() == 1013
        assert bruno.sync()["move"] == 0
    finally:
        back_at = time.time()
        postgres.start()
    wait_until(lambda: server.health() == 200)
    ada.until(lambda state: state["deadline"] >= back_at + 600)
    ada.do("draw")
    assert len(connect(server, ada.room, ada.token).state["hand"]) == 2


def test_moves_wait_out_a_postgresql_that_hangs(start_server, postgres, begin, connect):
    server = start_server(database_url=postgres.new_database())
    ada, _ = begin(server, "2D", "KS")
    with postgres.frozen():
        assert ada.refusal("draw") == "unavailable"
        assert server.health() == 503
    wait_until(lambda: server.health() == 200)
    ada.do("draw")
    assert len(connect(server, ada.room, ada.token).state["hand"]) == 2


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_moves_wait_out_a_full_disk(start_server, begin, connect):
    server = start_server()
    ada, bruno = begin(server, "2D", "KS")
    # Less than one page: after a checkpoint, SQLite writes its `-wal` from the start again.
    size = 4096
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    assert ada.refusal("draw") == "unavailable"
    assert server.health() == 503
    assert connect(server, ada.room, bruno.token).state["move"] == 0
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    wait_until(lambda: server.health() == 200)
    ada.do("draw")
    server.restart()
    assert kept(connect(server, ada.room, ada.token).state) == kept(ada.state)
