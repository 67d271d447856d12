"""The solver's work for HTTP requests: who pays for it, where it runs, and when it is dropped."""

import asyncio
from contextlib import asynccontextmanager

import httpx
import psutil
import pytest
from fastapi import Request

from machiavelli.rooms.log.past_match import StoredMatch
from machiavelli.settings import Settings
from machiavelli.web import work
from machiavelli.web.app import running_app
from machiavelli.web.limits import Allowance, Rate
from tests.harness.server import wait_until
from tests.workers import jobs

CLASS = 30

# Each test has a loop of its own, where a server has one.
pytestmark = pytest.mark.filterwarnings("ignore::async_lru.AlruCacheLoopResetWarning")


@asynccontextmanager
async def app_with_jobs(folder):
    """The app, with routes to the test's own jobs."""

    async def held(request: Request):
        return await work.worked_out(request, jobs.held, folder, "held")

    async def held_and_kept(request: Request):
        return await work.remembered(request, jobs.held, folder, "held")

    async def busy(request: Request):
        return await work.worked_out(request, jobs.busy, 0.1)

    (folder / "begun").touch()
    async with running_app(Settings(database_url=f"sqlite:///{folder}/games.db")) as app:
        for route in (held, held_and_kept, busy):
            app.add_api_route(f"/api/jobs/{route.__name__}", route)
        yield app


def client(app, address="192.0.2.1"):
    transport = httpx.ASGITransport(app, client=(address, 1))
    return httpx.AsyncClient(transport=transport, base_url="http://test/api/")


@pytest.mark.parametrize("route", ["held", "held_and_kept"])
@pytest.mark.parametrize("ending", ["the asker goes", "the server stops"])
async def test_work_is_dropped_with_its_request(tmp_path, route, ending):
    inbox, sent = asyncio.Queue(), asyncio.Queue()
    inbox.put_nowait({"type": "http.request"})
    path = f"/api/jobs/{route}"
    scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
    async with app_with_jobs(tmp_path) as app:
        request = asyncio.create_task(app(scope, inbox.get, sent.put))
        _, process = (await asyncio.to_thread(wait_until, (tmp_path / "begun").read_text)).split()
        if ending == "the asker goes":
            inbox.put_nowait({"type": "http.disconnect"})
        else:
            request.cancel()
        await request
        assert (await sent.get())["status"] == 503
        await asyncio.to_thread(wait_until, lambda: not psutil.pid_exists(int(process)))


async def test_an_address_pays_for_the_cpu_that_it_uses_and_not_for_a_known_answer(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(work, "WORK_SECONDS", Rate(0.75, 0))
    (tmp_path / "go").touch()
    async with app_with_jobs(tmp_path) as app, client(app) as greedy:
        await greedy.get("jobs/held_and_kept")
        assert {(await greedy.get("jobs/held")).status_code for _ in range(20)} == {200}
        assert [(await greedy.get("jobs/busy")).status_code for _ in range(4)][::3] == [200, 429]
        assert (await greedy.get("jobs/held_and_kept")).status_code == 200
        async with client(app, "192.0.2.2") as neighbour:
            assert (await neighbour.get("jobs/busy")).status_code == 200


def test_a_debt_is_paid_off_by_time():
    now = 0
    allowance = Allowance(Rate(2, 0.5), lambda: now)
    allowance.spend(5)
    now = 7
    assert not allowance.take()
    now = 8
    assert allowance.take()


async def test_a_class_on_one_address_is_served_and_none_of_it_in_the_servers_process(
    start_server, begin, monkeypatch
):
    server = start_server()
    rooms = []
    for _ in range(CLASS):
        [pupil] = begin(server, "7H", table="4H 5H 6H")
        pupil.do("play", table=pupil.cards("4H 5H 6H 7H"))
        pupil.close()
        rooms.append(pupil.room)
    server.stop()
    # The workers import their own copy. Here a long deal would stall every room.
    monkeypatch.delattr(StoredMatch, "finished_part")
    monkeypatch.setattr("machiavelli.web.app._STUDY_PATIENCE", 120)
    position = {"table": [["4H", "5H", "6H"]], "hand": ["7H"]}
    settings = Settings(database_url=server.settings["database_url"])
    async with running_app(settings) as app, client(app) as http:
        answers = await asyncio.gather(
            *(http.post("solve", json=position) for _ in range(2 * CLASS)),
            *(http.get(f"rooms/{room}/{s}/1/1") for room in rooms for s in ("review", "replay")),
            *(http.get(f"rooms/{room}/record") for room in rooms),
        )
    assert {answer.status_code for answer in answers} == {200}


@pytest.mark.parametrize(
    ("rules", "opened", "laid"),
    [
        ({"lay_limit": 1}, True, 1),
        ({"own_meld_first": True}, True, 2),
        ({"own_meld_first": True}, False, 0),
        ({}, False, 2),
    ],
)
def test_the_solver_obeys_the_house_rules(server, rules, opened, laid):
    body = {"table": [["4H", "5H", "6H"]], "hand": ["3H", "7H"], "rules": rules, "opened": opened}
    assert len(server.http.post("/api/solve", json=body).json()["laid"]) == laid
