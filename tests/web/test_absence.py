"""Tabs, presence, and going on without someone."""

import json
import socket
import time
from unittest.mock import ANY

import pytest

from tests.harness.client import open_socket
from tests.harness.server import Server, wait_until


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hasty")
    server = Server(folder, mind_seconds=0.3, resign_seconds=0, idle_seconds=0).start()
    yield server
    assert server.stop() == 0
    assert "Traceback" not in server.log()


def metric(server, name):
    lines = server.http.get("/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"machiavelli_{name} "))


def test_two_tabs_both_work_and_closing_one_leaves_the_seat_present(server, begin, connect):
    ada, bruno = begin(server, "2D", "KS")
    other_tab, watcher = connect(server, ada.room, ada.token), connect(server, ada.room)
    other_tab.do("draw")
    assert ada.sync()["hand"] == other_tab.state["hand"]
    ada.close()
    watcher.close()
    state = bruno.until(lambda state: state["move"] == 1 and state["watchers"] == 0)
    assert state["players"][0]["connected"]
    other_tab.close()
    assert bruno.until(lambda state: not state["players"][0]["connected"])


def test_a_seat_just_left_cannot_be_resigned_minded_or_relinked(server, begin):
    ada, bruno = begin(server, "2D", "KS")
    bruno.close()
    ada.until(lambda state: state["players"][1]["away_since"])
    assert {ada.refusal(kind, seat=1) for kind in ("resign", "mind", "new_link")} == {"not_away"}
    assert ada.refusal("resign", seat=-1) == "forbidden"
    assert ada.state["waits"] == {"mind": 60, "resign": 120}


def test_the_role_of_an_absent_host_passes_on(hasty, connect):
    room, tokens = hasty.make_room("Ada", "Bruno", "Carla")
    carla = connect(hasty, room, tokens[2])
    carla.until(lambda state: state["host"] == 2)
    carla.do("start")


def test_the_others_go_on_when_the_mover_leaves_for_good(hasty, begin):
    ada, bruno, carla = begin(hasty, "2D", "KS", "5H")
    assert bruno.refusal("resign", seat=2) == "not_away"
    ada.close()
    bruno.until(lambda state: state["players"][0]["away_since"])
    bruno.do("resign", seat=0)
    bruno.do("draw")
    assert (carla.sync()["turn"], carla.state["players"][0]["excluded"]) == (2, True)


def test_the_absent_have_no_say_in_ending_the_match(hasty, begin):
    ada, bruno = begin(hasty, "2D", "KS")
    ada.do("vote_end")
    bruno.close()
    assert ada.until(lambda state: state["phase"] == "over")


def test_a_bot_minds_a_seat_until_its_player_returns(hasty, begin, connect):
    ada, bruno = begin(hasty, "AC 2C 3C 9D KH", "KS")
    ada.close()
    wait_until(lambda: bruno.ask("mind", seat=0)["type"] == "ok")
    assert bruno.until(lambda state: state["move"] == 1)["players"][0]["cards"] == 2
    back = connect(hasty, ada.room, ada.token)
    back.until(lambda state: not state["players"][0]["minded"])
    bruno.do("draw")
    assert back.sync()["turn"] == 0
    back.do("draw")


def test_a_new_link_replaces_a_lost_one_in_sight_of_all(hasty, begin, connect):
    ada, bruno, carla = begin(hasty, "2D", "KS", "5H")
    assert ada.refusal("new_link", seat=1) == "not_away"
    bruno.close()
    wait_until(lambda: ada.ask("new_link", seat=1, id="link")["type"] == "ok")
    token = ada.do("new_link", seat=1, id="link")["token"]
    assert carla.sync()["history"][-1] == {"n": 2, "at": ANY, "kind": "new_link", "seat": 1}
    assert connect(hasty, ada.room, token).state["hand"] == bruno.state["hand"]
    assert connect(hasty, ada.room, bruno.token).close_code() == 4401


def test_a_returning_player_does_not_inherit_the_bots_draft(start_server, begin, connect):
    server = start_server(mind_seconds=0, bot_pace=1)
    ada, bruno = begin(server, "AC 2C 3C 7D 7H 7S 9C 10C JC KH", "KS")
    ada.close()
    wait_until(lambda: bruno.ask("mind", seat=0)["type"] == "ok")
    bruno.until(lambda state: state["draft"])
    bruno.do("pause")
    state = connect(server, ada.room, ada.token).until(lambda s: not s["players"][0]["minded"])
    assert (state["move"], state["draft"]) == (0, None)


def test_an_empty_room_gives_back_only_the_time_that_it_stood_still(server, begin, connect):
    [ada] = begin(server, "2D", turn_seconds=600)
    deadline = ada.state["deadline"]
    time.sleep(0.3)
    left_at = time.time()
    ada.close()
    time.sleep(0.3)
    state = connect(server, ada.room, ada.token).until(lambda s: s["deadline"] != deadline)
    assert 0 < state["deadline"] - deadline <= time.time() - left_at


def test_an_idle_room_leaves_memory_and_comes_back_on_demand(hasty, begin, connect):
    [ada] = begin(hasty, "2D")
    ada.do("draw")
    ada.close()
    wait_until(lambda: metric(hasty, "rooms_live") == 0)
    assert connect(hasty, ada.room, ada.token).state["hand"] == ada.state["hand"]


def test_an_abandoned_room_is_deleted_and_one_in_use_is_not(start_server, connect):
    server = start_server(keep_days=3 / 86_400, idle_seconds=0)
    used, [token] = server.make_room("Ada")
    connect(server, used, token)
    abandoned, _ = server.make_room("Bruno")
    wait_until(lambda: "Deleted 1 " in server.log())
    server.settings["keep_days"] = 730
    server.restart()
    assert connect(server, abandoned).close_code() == 4404
    assert connect(server, used, token).state["you"] == 0


def test_a_socket_that_stops_reading_is_dropped_while_the_others_get_every_frame(hasty, begin):
    ada, bruno = begin(hasty, "2D", "KS", table="AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", hasty.port))
    deaf = open_socket(hasty.socket_url(ada.room), sock=narrow, max_queue=1)
    deaf.send(json.dumps({"type": "hello", "token": None}))
    bruno.until(lambda state: state["watchers"] == 1)
    sent = 0
    while bruno.state["watchers"]:
        sent += 1
        assert sent < 3000
        ada.do("rename", name=f"Ada {sent}")
        bruno.until(lambda state, name=f"Ada {sent}": state["players"][0]["name"] == name)
    assert metric(hasty, "sockets_dropped_total") == 1
    narrow.close()
