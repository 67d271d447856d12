import os

import pytest
from hypothesis import HealthCheck, settings

from tests.harness.client import Client
from tests.harness.postgres import Postgres, find_programs
from tests.harness.server import Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")

PLAYERS = ("Ada", "Bruno", "Carla", "Dino")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI a skip is a failure: it means that a browser or a database is missing."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report


def _finish(server):
    if server.process.poll() is None:
        server.kill()
    server.http.close()
    assert "Traceback" not in server.log(), server.log()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for the many tests that neither kill it nor need settings of their own."""
    shared = Server(tmp_path_factory.mktemp("server")).start()
    yield shared
    _finish(shared)


@pytest.fixture
def start_server(tmp_path):
    """Starts a server with these settings. The test fails if it logs a traceback."""
    started = []

    def start(**server_settings):
        started.append(Server(tmp_path, **server_settings))
        return started[-1].start()

    yield start
    for each in started:
        each.kill()
    for each in started:
        _finish(each)


@pytest.fixture(scope="session")
def postgres():
    """A test that stops it must start it again."""
    if find_programs() is None:
        pytest.skip("PostgreSQL is not installed")
    cluster = Postgres().start()
    yield cluster
    cluster.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/games.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def connect():
    """`connect(server, room, token)` gives a Client, which is closed after the test."""
    clients = []

    def open_client(*arguments, **wishes):
        clients.append(Client(*arguments, **wishes))
        return clients[-1]

    yield open_client
    for client in clients:
        client.close()


@pytest.fixture
def begin(connect):
    """Starts a practice game with a player for each hand, and gives their clients."""

    def begin_game(server, *hands, table="", **rules):
        room, tokens = server.make_room(
            *PLAYERS[: len(hands)], rules=rules, table=table, hands=hands
        )
        clients = [connect(server, room, token) for token in tokens]
        clients[0].do("start")
        for client in clients:
            client.until(lambda state: state["phase"] == "playing")
        return clients

    return begin_game
