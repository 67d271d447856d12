"""Behind a real nginx with https, in real Chromium."""

import os
import socket
import ssl

import httpx
import pytest
from playwright.sync_api import expect

from machiavelli.web.limits import NEW_ROOMS
from tests.harness.nginx import find_nginx, nginx
from tests.harness.server import Server
from tests.harness.visitor import action

pytestmark = pytest.mark.skipif(not find_nginx(), reason="nginx is not installed")

# Just over the 20 seconds between pings, to be quick. nginx's own default is 60.
IDLE_SECONDS = int(os.environ.get("PROXY_IDLE_SECONDS", "26"))
PROXY_ADDRESS = "127.0.0.9"


@pytest.fixture(scope="module")
def under_cards(tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("cards"),
        root_path="/cards",
        rate_limits="on",
        trusted_proxies=PROXY_ADDRESS,
    ).start()
    yield server
    server.kill()
    assert "Traceback" not in server.log()


@pytest.fixture
def visitor(new_page):
    """Opens pages that accept the test's certificate, and note where they reach."""

    def open_page(device):
        page = new_page(device, ignore_https_errors=True, service_workers="block")
        page.sockets, page.addresses = [], []
        page.on("websocket", lambda socket: page.sockets.append(socket))
        page.on("request", lambda request: page.addresses.append(request.url))
        return page

    return open_page


def client_at(address, folder):
    """An HTTP client with a loopback address of its own, that trusts the proxy's certificate."""
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    transport = httpx.HTTPTransport(verify=trust, local_address=address)
    return httpx.Client(transport=transport, trust_env=False, timeout=IDLE_SECONDS + 30)


def hand(page):
    return page.locator("[data-zone=hand] [data-card]")


@pytest.mark.parametrize(
    ("app", "upstream_path"),
    [("server", "/"), ("under_cards", "/"), ("under_cards", "")],
    ids=["prefix stripped", "prefix stripped, with a root path", "prefix kept"],
)
def test_friends_play_over_wss_under_a_sub_path(request, app, upstream_path, visitor, tmp_path):
    upstream = request.getfixturevalue(app).url + upstream_path
    with nginx(tmp_path, upstream, location="/cards/") as origin:
        ada, bruno = visitor("laptop"), visitor("phone")
        ada.goto(f"{origin}/cards")
        action(ada, "create").click()
        ada.get_by_label("Your name").fill("Ada")
        action(ada, "confirm").click()
        link = ada.locator(".shared-link input").input_value()
        room = link.removeprefix(f"{origin}/cards/r/")
        assert room.isalnum(), link
        assert ada.url == link

        bruno.goto(link)
        bruno.get_by_label("Your name").fill("Bruno")
        action(bruno, "join").tap()
        expect(ada.locator(".chair", has_text="Bruno")).to_be_visible()
        action(ada, "start").click()
        for page in (ada, bruno):
            expect(hand(page)).to_have_count(15)
        with client_at("127.0.0.1", tmp_path) as client:
            mover = (ada, bruno)[client.get(f"{origin}/cards/api/rooms/{room}").json()["turn"]]
            assert client.get(f"{origin}/cards/metrics").status_code == 404
        action(mover, "draw").click()
        expect(hand(mover)).to_have_count(16)
        mover.reload()
        expect(hand(mover)).to_have_count(16)

        for page in (ada, bruno):
            assert {socket.url for socket in page.sockets} == {
                f"{origin.replace('https', 'wss')}/cards/ws/{room}"
            }
            assert [url for url in page.addresses if not url.startswith(f"{origin}/cards")] == []
            page.close()


def test_a_quiet_game_outlasts_the_proxys_idle_timeout(server, connect, visitor, tmp_path):
    room, tokens = server.make_room("Ada", "Bruno", hands=["2C 5D", "KS"])
    with socket.create_server(("127.0.0.1", 0)) as mute:
        directives = (
            f"proxy_read_timeout {IDLE_SECONDS}s;"
            f"location /mute {{ proxy_pass http://127.0.0.1:{mute.getsockname()[1]}; }}"
        )
        with nginx(tmp_path, server.url, directives=directives) as origin:
            page = visitor("phone")
            page.goto(f"{origin}/r/{room}#seat={tokens[0]}")
            connect(server, room, tokens[0]).do("start")
            expect(hand(page)).to_have_count(2)
            # A connection that is really silent is cut in this time.
            with client_at("127.0.0.1", tmp_path) as client:
                assert client.get(f"{origin}/mute").status_code == 504
            action(page, "draw").tap()
            expect(hand(page)).to_have_count(3)
            assert [socket.is_closed() for socket in page.sockets] == [False]
            page.close()


def rooms_made_before_refusal(client, url):
    """Each request claims to be forwarded for another address."""
    for count in range(2 * int(NEW_ROOMS.burst)):
        claim = {"x-forwarded-for": f"192.0.2.{count}"}
        if client.post(url, json={"name": "Ada"}, headers=claim).status_code != 201:
            return count
    return None


def test_a_forwarded_address_counts_only_when_a_trusted_proxy_gives_it(under_cards, tmp_path):
    bound = f"proxy_bind {PROXY_ADDRESS};"
    with nginx(tmp_path, under_cards.url, location="/cards/", directives=bound) as origin:
        # Two homes behind the proxy each have an allowance; so has one that goes round it.
        for address, root in (
            ("127.0.0.2", origin),
            ("127.0.0.3", origin),
            ("127.0.0.4", under_cards.url),
        ):
            with client_at(address, tmp_path) as client:
                made = rooms_made_before_refusal(client, f"{root}/cards/api/rooms")
            assert made == pytest.approx(NEW_ROOMS.burst, abs=5)


def test_the_supplied_site_lets_no_client_choose_its_address_though_all_proxies_are_trusted(
    start_server, tmp_path
):
    server = start_server(rate_limits="on", trusted_proxies="*")
    with nginx(tmp_path, server.url) as origin:
        for address in ("127.0.0.2", "127.0.0.3"):
            with client_at(address, tmp_path) as client:
                made = rooms_made_before_refusal(client, f"{origin}/api/rooms")
            assert made == pytest.approx(NEW_ROOMS.burst, abs=5)
