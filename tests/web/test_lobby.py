"""Making rooms, taking seats, and the host's powers."""

import pytest

from tests.harness.server import faces


def names(state):
    return [player["name"] for player in state["players"]]


def take_seat(server, room, **body):
    return server.http.post(f"/api/rooms/{room}/seats", json=body)


def test_opening_the_link_takes_no_seat(server):
    room, _ = server.make_room("Ada")
    assert server.http.get(f"/r/{room}").status_code == 200
    assert names(server.http.get(f"/api/rooms/{room}").json()) == ["Ada"]


def test_a_seated_players_name_gives_a_new_seat_and_never_theirs(server, connect):
    room, [token] = server.make_room("Ada")
    joined = take_seat(server, room, name=" ada ").json()
    assert (joined["seat"], joined["token"] != token) == (1, True)
    assert names(connect(server, room, joined["token"]).state) == ["Ada", "ada 2"]


def test_a_retry_with_the_same_key_gets_the_same_seat_even_after_the_start(server, connect):
    room, [token] = server.make_room("Ada")
    first = take_seat(server, room, name="Bruno", key="k1").json()
    connect(server, room, token).do("start")
    again = take_seat(server, room, name="Bruno", key="k1")
    assert (again.status_code, again.json()) == (201, first)
    assert take_seat(server, room, name="Bruno", key="k2").status_code == 409


def test_a_full_or_unknown_room_says_so(server, connect):
    room, [token, *_] = server.make_room(*(f"P{n}" for n in range(10)))
    full = take_seat(server, room, name="Late")
    assert (full.status_code, full.json()["code"]) == (409, "full")
    assert connect(server, room, token).refusal("add_bot", level="easy") == "full"
    for unknown in ("nowhere", "a" * 20, "%00"):
        assert take_seat(server, unknown, name="Late").status_code == 404


@pytest.mark.parametrize(
    "body",
    [
        {"rules": {"decks": 4}},
        {"rules": {"joker": 2}},
        {"rules": {"hints": "yes"}},
        {"rules": {"deal_penalty": False, "free_reset": True}},
        {"position": {"table": faces("7H 8H"), "hands": [["2C"]]}},
        {"position": {"table": [[]], "hands": [["2C"]]}},
        {"position": {"table": [], "hands": []}},
        {"position": {"table": [], "hands": [["2C"], []]}},
        {"position": {"table": [], "hands": [["2C"], ["2C", "2C"]]}},
        {"position": {"table": [], "hands": [["1C"]]}},
        {"position": {"table": [], "hands": faces("AC,2C,3C,4C,5C,6C,7C,8C,9C,10C,JC")}},
    ],
)
def test_impossible_rules_and_positions_are_refused(server, body):
    answer = server.http.post("/api/rooms", json={"name": "Ada", **body})
    assert answer.status_code == 422
    assert answer.json()["message"]


def test_a_practice_room_is_marked_and_starts_only_when_full(server, connect):
    room, [token] = server.make_room("Ada", hands=["2C X", "3C"], rules={"jokers": 2})
    ada = connect(server, room, token)
    assert ada.state["practice"]
    assert ada.refusal("start") == "wrong_phase"
    assert ada.refusal("set_rules", rules={"jokers": 0}) == "bad_position"
    server.join(room, "Bruno")
    ada.do("start")
    assert (ada.state["turn"], ada.state["stock"]) == (0, 103)


def test_only_the_host_sets_rules_and_removes_players(server, connect):
    room, tokens = server.make_room("Ada", "Bruno", "Carla")
    ada, bruno, carla = [connect(server, room, token) for token in tokens]
    for kind, fields in (("start", {}), ("remove", {"seat": 2}), ("set_rules", {"rules": {}})):
        assert bruno.refusal(kind, **fields) == "forbidden"
    ada.do("set_rules", rules={"jokers": 4})
    for _ in range(2):
        ada.do("remove", seat=1, id="resent")
    assert bruno.close_code() == 4401
    state = carla.sync()
    assert (names(state), state["you"], state["rules"]["jokers"]) == (["Ada", "Carla"], 1, 4)


def test_a_host_who_leaves_hands_the_role_on(server, connect):
    room, tokens = server.make_room("Ada", "Bruno", "Carla")
    ada, carla = connect(server, room, tokens[0]), connect(server, room, tokens[2])
    ada.do("leave")
    assert ada.close_code() == 4401
    assert (names(carla.sync()), carla.state["host"]) == (["Bruno", "Carla"], 1)


def test_a_numbered_name_stays_within_the_limit(server):
    room, _ = server.make_room("x" * 32, "x" * 32)
    assert names(server.http.get(f"/api/rooms/{room}").json()) == ["x" * 32, "x" * 29 + " 2"]


def test_a_resend_is_still_known_after_much_chat(server, connect):
    room, [token] = server.make_room("Ada")
    ada = connect(server, room, token)
    ada.do("add_bot", level="easy", id="bot")
    for _ in range(70):
        ada.do("chat", text="ciao")
    ada.do("add_bot", level="easy", id="bot")
    assert len(ada.state["players"]) == 2


def test_making_a_room_can_need_a_password_and_joining_never_does(start_server):
    server = start_server(room_password="sèsamo")
    assert server.http.get("/api/info").json()["password_required"]
    for wrong in ({}, {"password": "apriti"}):
        assert server.http.post("/api/rooms", json={"name": "Ada", **wrong}).status_code == 403
    made = server.http.post("/api/rooms", json={"name": "Ada", "password": "sèsamo"}).json()
    assert server.join(made["room"], "Bruno")
