import asyncio
import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import httpx
import pytest

from machiavelli.runtime.worker_process import WorkerProcess
from machiavelli.settings import Settings
from machiavelli.web.app import running_app
from machiavelli.web.past import room_study
from tests.harness.server import faces, wait_until

RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
SETS = "8H 8S 8D, 9H 9S 9D, 10H 10S 10D 10C"


@pytest.fixture
def win_a_deal(begin):
    def win(server, **rules):
        ada, bruno = begin(server, "2C KD", "10C", table=RUNS, **rules)
        ada.do("draw")
        bruno.sync()
        bruno.do("play", table=bruno.cards(SETS))
        ada.sync()
        return ada, bruno

    return win


def all_that_is_told(server, room):
    """The answer of every route that reads a room's deals, for every number near the real ones."""
    numbers = range(-1, 4)
    paths = ["record", *(f"record?match={match}" for match in numbers)]
    paths += [f"{s}/{m}/{d}" for s in ("replay", "review") for m in numbers for d in numbers]
    told = {path: server.http.get(f"/api/rooms/{room}/{path}") for path in paths}
    assert {answer.status_code for answer in told.values()} <= {200, 404, 422}
    refusals = "".join(answer.text for answer in told.values() if answer.is_error)
    assert not re.search(r"[CDHSX]\.\d", refusals)
    return {path: answer.text for path, answer in told.items() if answer.is_success}


def test_no_route_tells_anything_of_a_first_deal_in_progress(server, begin):
    ada, _, carla = begin(server, "2C KD", "10C", "5S", table=RUNS)
    ada.do("draw")
    carla.do("resign")
    assert all_that_is_told(server, ada.room) == {}


def test_no_route_tells_anything_of_a_later_deal_until_it_ends(server, win_a_deal):
    ada, bruno = win_a_deal(server)
    before = all_that_is_told(server, ada.room)
    assert set(before) == {"record", "record?match=1", "replay/1/1", "review/1/1"}

    ada.do("next_deal")
    bruno.sync()
    bruno.do("draw")
    assert all_that_is_told(server, ada.room) == before

    hand = ada.sync()["hand"]
    bruno.do("resign")
    after = all_that_is_told(server, ada.room)
    assert set(after) == {*before, "replay/1/2", "review/1/2"}
    assert set(json.loads(after["replay/1/2"])["opening"]["hands"][0]) == set(hand)


def test_no_route_tells_anything_of_a_rematch_in_progress(server, connect):
    room, tokens = server.make_room("Ada", "Bruno")
    ada, bruno = (connect(server, room, token) for token in tokens)
    ada.do("start")
    bruno.do("resign")
    before = all_that_is_told(server, room)
    assert "replay/1/1" in before
    ada.do("rematch")
    assert all_that_is_told(server, room) == before
    if ada.sync()["phase"] == "lobby":
        ada.do("start")
    assert ada.sync()["phase"] == "playing"
    assert all_that_is_told(server, room) == before

    bruno.do("resign")
    after = all_that_is_told(server, room)
    assert after["record?match=1"] == before["record"] != after["record"] == after["record?match=2"]


def test_a_record_is_a_download_with_no_secret_and_no_chat(server, win_a_deal):
    ada, bruno = win_a_deal(server)
    ada.do("chat", text="between us")
    answer = server.http.get(f"/api/rooms/{ada.room}/record")
    assert re.fullmatch(
        r'attachment; filename="machiavelli-[\d-]{10}-1\.json"',
        answer.headers["content-disposition"],
    )
    assert list(answer.json()) == ["format", "version", "players", "rules", "deals"]
    assert not any(text in answer.text for text in (ada.token, bruno.token, ada.room, "between"))


def test_a_downloaded_record_has_the_replay_and_review_of_its_room(server, win_a_deal):
    ada, _ = win_a_deal(server)
    room = ada.room
    record = server.http.get(f"/api/rooms/{room}/record").text
    resaved = record.replace("\n", "\r\n\r\n").encode("utf-8-sig")
    assert server.http.post("/api/records", content=resaved).text == record
    for study in ("replay", "review"):
        opened = server.http.post(f"/api/records/{study}/1", content=resaved).json()
        in_room = server.http.get(f"/api/rooms/{room}/{study}/1/1").json()
        assert in_room == opened | {"player_ids": [each["id"] for each in ada.sync()["players"]]}
        assert server.http.post(f"/api/records/{study}/2", content=resaved).status_code == 404
    assert opened["cleverest"]["name"] == "Bruno"


def test_a_damaged_or_oversized_record_is_refused(server):
    damaged = server.http.post("/api/records", content=b'{\n"format": }')
    assert (damaged.status_code, damaged.json()["data"]["line"]) == (422, 2)
    oversized = server.http.post("/api/records", content=b" " * 1_000_001)
    assert (oversized.status_code, oversized.json()["data"]) == (413, {"limit": 1_000_000})


async def test_a_review_is_computed_once_for_all_who_ask_and_outlives_the_server(
    start_server, win_a_deal, monkeypatch
):
    server = start_server()
    path = f"/api/rooms/{win_a_deal(server)[0].room}/review/1/1"
    server.stop()
    jobs = []
    call = WorkerProcess.call

    async def counted(worker, job):
        jobs.append(job[0])
        return await call(worker, job)

    monkeypatch.setattr(WorkerProcess, "call", counted)
    reviews = set()
    for _ in range(2):
        async with running_app(Settings(database_url=server.settings["database_url"])) as app:
            transport = httpx.ASGITransport(app)
            async with httpx.AsyncClient(transport=transport, base_url="http://test") as http:
                asked = await asyncio.gather(*(http.get(path) for _ in range(5)))
                reviews |= {answer.raise_for_status().text for answer in asked}
    assert (jobs, len(reviews)) == ([room_study], 1)


def test_a_minded_turn_is_marked_and_an_earlier_releases_review_is_made_again(start_server, begin):
    server = start_server(mind_seconds=0)
    ada, bruno = begin(server, "JH", "2C", table=RUNS)
    ada.close()
    wait_until(lambda: bruno.ask("mind", seat=0)["type"] == "ok")
    bruno.until(lambda state: state["phase"] != "playing")
    with closing(sqlite3.connect(server.folder / "games.db")) as database, database:
        stale = (ada.room, "2/1/1", '{"turns": []}')
        database.execute("INSERT INTO reviews (room, key, body) VALUES (?, ?, ?)", stale)
    (turn,) = server.http.get(f"/api/rooms/{ada.room}/review/1/1").json()["turns"]
    assert turn["taken_by"] == "bot"


def test_the_daily_puzzle_is_todays_and_the_solver_lays_its_hand(server):
    days = {datetime.now(UTC).date().isoformat()}
    puzzle = server.http.get("/api/puzzles/daily").json()
    assert puzzle["date"] in days | {datetime.now(UTC).date().isoformat()}
    play = server.http.post("/api/solve", json=puzzle).json()
    assert sorted(play["laid"]) == sorted(puzzle["hand"])
    assert play["steps"][-1]["table"] == play["table"]


@pytest.mark.parametrize("number", ["-1", "x", "1.5", "1e9", "%00", "%ff", "٣", 2**63, "9" * 5000])
def test_an_odd_number_is_refused(server, number):
    room, _ = server.make_room("Ada")
    for path in (
        f"puzzles/easy/{number}",
        f"puzzles/{number}/1",
        f"rooms/{room}/record?match={number}",
        f"rooms/{room}/replay/{number}/1",
        f"rooms/{room}/review/1/{number}",
        f"rooms/{number}/record",
    ):
        answer = server.http.get(f"/api/{path}")
        assert answer.status_code in (404, 422)
        assert len(answer.json()["message"]) < 200


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"hand": ["7H", "7H", "7H"]}, "too many of 7H"),
        ({"hand": ["X"]}, "too many of X"),
        ({"hand": ["7H.9"]}, "7H.9"),
        ({"hand": ["1Z"]}, "hand.0"),
        ({"hand": ["7H"], "table": faces("KD AD 2D")}, "KD AD 2D"),
        ({"hand": ["7H"], "rules": {"decks": 5}}, "decks"),
    ],
)
def test_the_solver_names_what_is_impossible(server, body, words):
    answer = server.http.post("/api/solve", json=body)
    assert answer.status_code == 422
    assert words in answer.json()["message"]
