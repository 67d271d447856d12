"""A table that lasts, over HTTP: its link, its cookie, its keys and its end."""

import io
import json
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import httpx
import pytest

from tests.harness.client import open_socket
from tests.harness.server import wait_until

ELSEWHERE = {"origin": "https://other.test"}


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def recalled(browser, **options):
    return {s["room"]: s["token"] for s in browser.get("/api/seats", **options).json()["seats"]}


def check(browser, *seats, **options):
    body = {"seats": [{"room": room, "token": token} for room, token in seats]}
    return browser.post("/api/seats", json=body, **options).json()["seats"]


@pytest.mark.parametrize("spelling", [str.upper, "{}.".format, "{})".format, "{}).%20".format])
def test_a_link_survives_capitals_and_the_end_of_a_sentence(server, connect, spelling):
    room, [token] = server.make_room("Ada")
    assert server.http.get(f"/api/rooms/{spelling(room)}").json()["room"] == room
    assert server.join(spelling(room), "Bruno")
    assert len(connect(server, spelling(room), token).state["players"]) == 2


@pytest.mark.parametrize(
    ("host", "origin", "accepted"),
    [
        ("cards.test:443", "https://cards.test", True),
        ("cards.test:80", "http://cards.test", True),
        ("Cards.test", "https://cards.test:8443", True),
        ("cards.test:443", "https://cards.test:8443", False),
        ("cards.test:443", "https://cards.test.other.test", False),
        ("cards.test", "null", False),
    ],
)
def test_a_page_is_ours_however_the_usual_port_is_written(browser, host, origin, accepted):
    headers = {"host": host, "origin": origin}
    made = browser.post("/api/rooms", json={"name": "Ada"}, headers=headers)
    assert ("set-cookie" in made.headers) == accepted


def test_the_cookie_gives_the_page_its_tokens_back_and_does_nothing_else(server, browser):
    made = browser.post("/api/rooms", json={"name": "Ada", "title": "Sundays"})
    room, token = made.json()["room"], made.json()["token"]
    assert {"httponly", "samesite=strict"} <= set(made.headers["set-cookie"].lower().split("; "))
    other, [_] = server.make_room("Bruno")
    joined = browser.post(f"/api/rooms/{other}/seats", json={"name": "Ada"}).json()["token"]
    assert recalled(browser) == {room: token, other: joined}
    assert recalled(browser, headers=ELSEWHERE) == {}
    assert browser.delete(f"/api/rooms/{room}").status_code == 403
    cookie = {"cookie": made.headers["set-cookie"].partition(";")[0]}
    with open_socket(server.socket_url(room), additional_headers=cookie) as socket:
        socket.send(json.dumps({"type": "hello", "token": None}))
        state = json.loads(socket.recv(30))
    assert (state["you"], state["title"]) == (None, "Sundays")
    browser.delete(f"/api/seats/{other}")
    assert recalled(browser) == {room: token}


def test_another_site_cannot_put_a_seat_of_its_own_in_the_cookie(server, browser):
    room, [mine, theirs] = server.make_room("Ada", "Eve")
    check(browser, (room, mine))
    check(browser, (room, theirs), headers=ELSEWHERE)
    browser.post(f"/api/rooms/{room}/seats", json={"name": "Eve"}, headers=ELSEWHERE)
    browser.delete(f"/api/seats/{room}", headers=ELSEWHERE)
    assert recalled(browser) == {room: mine}


def test_the_home_page_learns_what_has_become_of_each_seat(server, browser, connect):
    room, [ada, bruno] = server.make_room("Ada", "Bruno")
    claim = server.http.post(f"/api/rooms/{room}/claims", json={"player": 0})
    assert claim.status_code == 202
    [seated] = check(browser, (room, bruno))
    assert (seated["seat"], seated["table"]["owner"]) == (1, 0)
    connect(server, room, ada).do("remove", player=1)
    found = check(browser, (room, bruno), (room, claim.json()["token"]), ("a" * 20, ada))
    assert [seat["status"] for seat in found] == ["unseated", "claimed", "no_room"]
    assert recalled(browser) == {}


def test_games_against_bots_never_push_the_familys_table_out_of_the_cookie(server, browser):
    room, [token, _] = server.make_room("Ada", "Bruno")
    check(browser, (room, token))
    for _ in range(42):
        latest = browser.post("/api/rooms", json={"name": "Ada"}).json()["room"]
    assert (len(kept := recalled(browser)), room in kept, latest in kept) == (40, True, True)


def test_a_player_signs_other_devices_out_with_a_token_of_their_own(server, connect):
    room, [shared] = server.make_room("Ada")
    lost_phone, route = connect(server, room, shared), f"/api/rooms/{room}/tokens"
    assert server.http.post(route, headers=bearer("guess")).status_code == 403
    connect(server, room, server.http.post(route, headers=bearer(shared)).json()["token"]).do(
        "revoke"
    )
    assert lost_phone.close_code() == 4401


def test_only_the_owner_deletes_a_table(server, connect):
    room, [ada, bruno] = server.make_room("Ada", "Bruno")
    connect(server, room, ada).do("pass_host", player=1)
    tabs = [connect(server, room, bruno), connect(server, room)]
    for headers in ({}, bearer(bruno), bearer(""), {"authorization": ada}):
        stripped = {name: value.strip() for name, value in headers.items()}
        assert server.http.delete(f"/api/rooms/{room}", headers=stripped).status_code == 403
    assert server.http.delete(f"/api/rooms/{room}", headers=bearer(ada)).status_code == 204
    assert [tab.close_code() for tab in tabs] == [4404, 4404]
    assert server.http.get(f"/api/rooms/{room}").status_code == 404


def test_a_recovered_token_deletes_nothing_until_the_owner_confirms_it(server, connect):
    room, tokens = server.make_room("Ada", "Bruno")
    ada, bruno = (connect(server, room, token) for token in tokens)
    ada.do("start")
    ada.do("looking", on=False)
    route = f"/api/rooms/{room}"
    cancelled, kept = (server.http.post(f"{route}/claims", json={"player": 0}).json() for _ in "ab")
    withdrawn = [
        server.http.delete(f"{route}/claims", headers=bearer(cancelled["token"])) for _ in "ab"
    ]
    assert [answer.status_code for answer in withdrawn] == [204, 404]
    assert bruno.refusal("admit", claim=cancelled["claim"]) == "stale"
    bruno.do("admit", claim=kept["claim"])
    copy = server.http.post(f"{route}/tokens", headers=bearer(kept["token"])).json()["token"]
    ours = {"x-machiavelli-key": copy, "authorization": "Basic cHJveHk6cHJveHk="}
    refused = server.http.delete(route, headers=ours)
    assert (refused.status_code, refused.json()["data"]) == (403, {"reason": "unconfirmed"})
    ada.do("confirm", recovery=ada.until(lambda s: s["recoveries"])["recoveries"][0]["id"])
    assert server.http.delete(route, headers=ours).status_code == 204


def test_every_match_is_in_the_download_and_the_last_winner_costs_little(server, connect):
    room, tokens = server.make_room("Ada", "Bruno")
    route, ada = f"/api/rooms/{room}", connect(server, room, tokens[0])
    assert server.http.get(f"{route}/records").status_code == 404
    for kind in ("start", "resign", "rematch") * 3 + ("start",):
        ada.do(kind)
    archive = zipfile.ZipFile(io.BytesIO(server.http.get(f"{route}/records").content))
    singles = [server.http.get(f"{route}/record", params={"match": n}).content for n in (1, 2, 3)]
    assert [archive.read(name) for name in archive.namelist()] == singles
    last = server.http.get(f"{route}/scorebook?only=matches&limit=1")
    assert (last.json()["matches"][0]["winners"], len(last.content) < 1200) == ([1], True)
    for query in ("season=0", "season=x", "since=nan", "limit=101", "only=" + "a" * 201):
        assert server.http.get(f"{route}/scorebook?{query}").json()["code"] == "bad_message"
    far = server.http.get(f"{route}/scorebook", params={"season": 10**30, "player": 10**30})
    assert far.json()["matches"] == []


def test_a_newcomer_needs_next_once_a_match_has_begun(server, begin):
    ada, bruno = begin(server, "7H 7S 7D", "KS", victory="first_out")
    assert server.http.get(f"/api/rooms/{ada.room}/deal").json()["hands"] is None
    ada.do("play", table=ada.cards("7H 7S 7D"))
    assert server.http.get(f"/api/rooms/{ada.room}/deal").json()["hands"][1] == bruno.state["hand"]
    [match] = server.http.get(f"/api/rooms/{ada.room}/scorebook").json()["matches"]
    assert (match["match"], match["winners"], match["deals"]) == (1, [0], 1)
    route = f"/api/rooms/{ada.room}/seats"
    answers = [server.http.post(route, json={"name": "Carla", "next": on}) for on in (False, True)]
    assert [answer.json()["code"] for answer in answers] == ["started", "full"]


def test_a_damaged_or_deleted_room_is_refused_with_a_code_of_its_own(
    start_server, connect, tmp_path
):
    server = start_server()
    damaged, deleted, sound = [server.make_room("Ada", "Bruno")[0] for _ in range(3)]
    server.restart()
    watcher = connect(server, deleted)
    with closing(sqlite3.connect(tmp_path / "games.db")) as database, database:
        database.execute("DELETE FROM log WHERE room = ? AND seq = 1", [damaged])
    command = [sys.executable, "-m", "machiavelli", "rooms", "delete", deleted, "--yes"]
    subprocess.run(command, env=server.environment, check=True)
    answer = server.http.get(f"/api/rooms/{damaged}")
    assert (answer.status_code, answer.json()["code"]) == (409, "damaged")
    assert (connect(server, damaged).close_code(), watcher.close_code()) == (4409, 4404)
    assert connect(server, sound).state["phase"] == "lobby"
    wait_until(lambda: f"Room {damaged} is refused: entry 1 is missing" in server.log())


def test_chat_and_lobby_commands_have_a_limit_for_the_room_and_a_match_still_ends(
    start_server, connect
):
    server = start_server(rate_limits="on")
    room, tokens = server.make_room("Ada", "Bruno", hands=["7H 7S 7D", "KS"])
    tabs = [connect(server, room, tokens[0]) for _ in range(12)]
    chat = [tab.ask("chat", text="ciao").get("code") for tab in tabs for _ in range(12)]
    titles = [tabs[n % 12].ask("set_title", title=str(n)).get("code") for n in range(230)]
    assert (chat[:100], titles[:200]) == ([None] * 100, [None] * 200)
    assert "rate_limited" in chat and "rate_limited" in titles
    ada = tabs[0]
    ada.do("start")
    ada.do("play", table=ada.cards("7H 7S 7D"))
    ada.do("next_deal")
    ada.do("resign")
