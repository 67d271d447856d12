"""The listening socket under each event loop, and who is believed through it."""

import asyncio
import socket
from asyncio.proactor_events import BaseProactorEventLoop

import pytest

from machiavelli.settings import Settings
from machiavelli.web.loop import new_loop, outlasting_resets
from machiavelli.web.proxies import behind_proxies
from machiavelli.web.server import listen


@pytest.mark.parametrize("make_loop", [new_loop, asyncio.SelectorEventLoop])
def test_small_frames_are_sent_at_once(make_loop):
    async def accepted_option():
        option = asyncio.get_running_loop().create_future()

        def note(_reader, writer):
            accepted = writer.get_extra_info("socket")
            option.set_result(accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
            writer.close()

        listener = listen("127.0.0.1", 0)
        async with await asyncio.start_server(note, sock=listener):
            with socket.create_connection(listener.getsockname()):
                return await option

    with asyncio.Runner(loop_factory=make_loop) as runner:
        assert runner.run(accepted_option())


class ScriptedProactor:
    """Stands for Windows under Python's own proactor loop: each accept has the next outcome."""

    def __init__(self, *outcomes):
        self.outcomes = list(outcomes)

    def set_loop(self, loop):
        self.loop = loop

    def accept(self, _listener):
        result = self.loop.create_future()
        if self.outcomes:
            outcome = self.outcomes.pop(0)
            (result.set_exception if isinstance(outcome, OSError) else result.set_result)(outcome)
        return result

    def select(self, _timeout):
        return []

    def close(self):
        pass


def windows_error(number):
    error = OSError(22, "from Windows")
    error.winerror = number
    return error


@pytest.mark.parametrize(
    ("mend", "error", "serves_on"),
    [
        (outlasting_resets, windows_error(64), True),
        (outlasting_resets, ConnectionResetError(), True),
        (outlasting_resets, windows_error(10038), False),
        (lambda accept: accept, windows_error(64), False),
    ],
    ids=["name deleted", "reset", "the listener itself", "Python's own, unmended"],
)
def test_on_windows_a_client_that_resets_during_accept_leaves_the_listener_open(
    mend, error, serves_on
):
    with socket.socket() as client, listen("127.0.0.1", 0) as listener:
        proactor, served = ScriptedProactor(error, (client, "its address")), []
        proactor.accept = mend(proactor.accept)
        loop = BaseProactorEventLoop(proactor)
        loop._make_socket_transport = lambda accepted, *_, **__: served.append(accepted)
        loop._start_serving(asyncio.Protocol, listener)

        async def settle():
            for _ in range(10):
                await asyncio.sleep(0)

        loop.run_until_complete(settle())
        assert (listener.fileno() != -1, served == [client]) == (serves_on, serves_on)
        assert client.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) == serves_on
        loop._stop_accept_futures()
        loop.run_until_complete(settle())
        loop.close()


@pytest.mark.parametrize(
    ("proxies", "peer", "believed"),
    [
        ("127.0.0.1,::1", "::ffff:127.0.0.1", True),
        ("127.0.0.1,::1", "::1", True),
        ("127.0.0.1,::1", "::ffff:127.0.0.2", False),
        ("127.0.8.0/24, ::1", "::ffff:127.0.8.77", True),
        ("127.0.8.0/24, ::1", "::ffff:127.0.9.77", False),
        ("*", "::ffff:127.0.0.2", True),
    ],
)
async def test_a_proxy_is_known_by_a_listener_of_either_family(proxies, peer, believed):
    headers = {"x-forwarded-for": "192.0.2.7"}
    client = await client_of(peer, headers, trusted_proxies=proxies)
    assert client == ("192.0.2.7" if believed else peer)


@pytest.mark.parametrize(
    ("vouched", "client"),
    [({"x-real-ip": "192.0.2.7"}, "192.0.2.7"), ({"x-real-ip": "a, ::7"}, "::7"), ({}, "10.0.0.1")],
)
async def test_a_platforms_own_header_is_believed_and_the_clients_is_not(vouched, client):
    headers = {"x-forwarded-for": "192.0.2.66", **vouched}
    assert await client_of("10.0.0.1", headers, address_header="X-Real-IP") == client


async def client_of(peer, headers, **settings):
    async def app(*_):
        pass

    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "client": (peer, 1), "headers": encoded}
    await behind_proxies(app, Settings(**settings))(scope, None, None)
    return scope["client"][0]


def test_metrics_can_be_kept_for_a_token_or_turned_off(start_server):
    def status(server, authorization=b""):
        return server.http.get("/metrics", headers={"authorization": authorization}).status_code

    server = start_server(metrics_token="sésame")
    assert status(server, "Bearer sésame".encode()) == 200
    for wrong in (b"", b"Bearer", b"Bearer sesame", "Basic sésame".encode(), b"Bearer \xff"):
        assert status(server, wrong) == 404
    server.settings["metrics"] = "off"
    assert status(server.restart(), "Bearer sésame".encode()) == 404
