"""What a host's proxy may do to the page: ask for a password, strip a path, keep connections."""

import base64
import re
import shutil
import ssl
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
import pytest
from playwright.sync_api import expect

from machiavelli.web.server import KEEP_ALIVE_SECONDS
from tests.harness.nginx import caddy, find_nginx, nginx
from tests.harness.server import wait_until
from tests.harness.visitor import action

pytestmark = pytest.mark.skipif(
    not (find_nginx() and shutil.which("caddy")), reason="nginx or Caddy is not installed"
)

LOGIN = {"username": "family", "password": "sesame"}
# Of that password. Caddy's own bcrypt takes a second for each request.
CHEAP_HASH = b"$2b$04$coAOhOpDyAUqulneMyFdZuAVi/xOiOGxGQwCxktmaVh5eHLgWZtBC"
# uvicorn's own patience with an idle connection.
USUAL_KEEP_ALIVE_SECONDS = 5


@contextmanager
def guarded_nginx(folder, server):
    (folder / "users").write_text("family:{PLAIN}sesame\n")
    guard = f"auth_basic family; auth_basic_user_file {folder}/users;"
    with nginx(folder, f"{server.url}/", location="/cards/", directives=guard) as origin:
        yield f"{origin}/cards/"


@contextmanager
def guarded_caddy(folder, server):
    guard = f"basicauth {{\nfamily {base64.b64encode(CHEAP_HASH).decode()}\n}}"
    with caddy(folder, server.url, prefix="/cards", directives=guard) as origin:
        yield f"{origin}/cards/"


def hand(page):
    return page.locator("[data-zone=hand] [data-card]")


@pytest.mark.parametrize("proxy", [guarded_nginx, guarded_caddy])
def test_forty_tables_behind_a_password_and_a_stripped_path(
    proxy, start_server, connect, new_page, tmp_path
):
    server = start_server()
    tables = [server.make_room("Ada", "Bruno", hands=["2C 5D", "KS"]) for _ in range(40)]
    room, tokens = tables[0]
    connect(server, room, tokens[0]).do("start")
    with proxy(tmp_path, server) as site:
        page = new_page(
            "phone", ignore_https_errors=True, service_workers="block", http_credentials=LOGIN
        )
        failures, hour = [], int(time.time() // 3600)
        page.on("response", lambda r: r.status > 401 and failures.append((r.status, r.url)))
        # As the second release left them.
        page.context.add_cookies(
            [
                {
                    "name": f"seat_{each}",
                    "value": f"{token}.1.{hour}",
                    "url": site[: -len("cards/")],
                }
                | {"httpOnly": True, "sameSite": "Strict"}
                for each, (token, _) in tables
            ]
        )

        def profile_cookies():
            return [c for c in page.context.cookies() if not c["name"].startswith("seat_")]

        page.goto(site)
        mine = {"X-Machiavelli-Key": wait_until(profile_cookies, 60)[0]["value"]}
        wait_until(lambda: len(server.http.get("/api/me", headers=mine).json()["tables"]) == 40, 60)
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert "Machiavelli" in manifest.get("data", ""), manifest
        expect(page.locator("link[rel=manifest]")).to_have_attribute(
            "crossorigin", "use-credentials"
        )

        page.goto("about:blank")
        server.restart()
        page.goto(site)
        expect(page.locator(f"a[href$='r/{room}']").first).to_be_attached()
        assert "machiavelli_rooms_live 0.0" in server.http.get("/metrics").text
        page.goto(f"{site}r/{room}")
        action(page, "draw").tap()
        expect(hand(page)).to_have_count(3)
        assert failures == []
        assert [cookie["path"] for cookie in profile_cookies()] == ["/cards"]
        page.close()


def test_the_server_outlasts_caddys_idle_connections(server, tmp_path):
    shipped = (Path(__file__).parents[2] / "deploy" / "Caddyfile").read_text()
    assert int(re.search(r"keepalive (\d+)s", shipped)[1]) < KEEP_ALIVE_SECONDS

    def peers():
        connections = psutil.Process(server.process.pid).net_connections()
        return {each.raddr for each in connections if each.status == psutil.CONN_ESTABLISHED}

    with caddy(tmp_path, server.url) as site:
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        with httpx.Client(base_url=site, verify=trust, trust_env=False, timeout=30) as http:
            others = peers()
            assert http.get("/metrics").status_code == 404
            assert http.post("/api/rooms", json={"name": "Ada"}).status_code == 201
            [caddys] = peers() - others
            time.sleep(USUAL_KEEP_ALIVE_SECONDS + 1)
            assert http.post("/api/rooms", json={"name": "Ada"}).status_code == 201
            assert peers() - others == {caddys}
