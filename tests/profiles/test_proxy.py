"""Behind a real nginx that strips a sub-path and asks for Basic authentication."""

import ssl

import httpx
import pytest

from tests.harness.nginx import find_nginx, nginx

pytestmark = pytest.mark.skipif(not find_nginx(), reason="nginx is not installed")


def test_forty_tables_become_one_profile(server, tmp_path):
    (tmp_path / "users").write_text("family:{PLAIN}secret\n")
    asking = f"auth_basic cards; auth_basic_user_file {tmp_path}/users;"
    made = [server.make_room("Ada") for _ in range(40)]
    seats = [{"room": room, "token": tokens[0]} for room, tokens in made]
    with (
        nginx(tmp_path, f"{server.url}/", location="/cards/", directives=asking) as address,
        httpx.Client(
            base_url=f"{address}/cards/api/",
            verify=ssl.create_default_context(cafile=tmp_path / "fullchain.pem"),
            headers={"X-Machiavelli-Root": "/cards/"},
            trust_env=False,
            timeout=60,
        ) as browser,
    ):
        assert browser.get("me/key").status_code == 401
        browser.auth = ("family", "secret")
        browser.post("seats", json={"seats": seats}).raise_for_status()
        key = browser.post("me", json={"name": "Ada"}).json()["key"]
        browser.headers["X-Machiavelli-Key"] = key
        browser.post("me/import", json={"seats": seats}).raise_for_status()
        assert len(browser.get("me").json()["tables"]) == 40
        assert {cookie.path for cookie in browser.cookies.jar} == {"/cards"}
        assert browser.get("me/key").json() == {"key": key}
