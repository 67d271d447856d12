"""Cookies and headers, as browsers and proxies send them."""

import pytest

from tests.harness.site import ORIGIN

ANOTHER_SITE = {"Origin": "https://elsewhere.example.org"}
BASIC = {"Authorization": "Basic ZmFtaWx5OnNlY3JldA=="}


async def test_the_cookie_gives_the_key_back_and_authenticates_nothing(site):
    ada = await site.person()
    key, ada.key = ada.key, None
    for method, path in (("GET", "me"), ("DELETE", "me"), ("POST", "me/pairings")):
        assert await ada.status(method, path) == 401
    assert await ada.do("GET", "me/key", headers=ANOTHER_SITE) == {"key": None}
    planted = await ada.ask("POST", "me", name="Planted", headers=ANOTHER_SITE)
    assert "set-cookie" not in planted.headers
    ada.key = (await ada.do("GET", "me/key", headers={"Origin": ORIGIN}))["key"]
    assert ada.key == key
    await (await ada.pair()).do("DELETE", "me/devices")
    assert await ada.do("GET", "me/key") == {"key": None}


async def test_a_proxy_s_basic_authentication_does_no_harm(site):
    room, tokens = await site.make()
    ada, program = await site.person(), site.browser()
    assert await ada.status("GET", "me", headers=BASIC) == 200
    assert await program.status("GET", "me", headers=BASIC) == 401
    assert await program.status("GET", "me", headers={"Authorization": f"Bearer {ada.key}"}) == 200
    program.key = tokens[0]
    assert await program.status("POST", f"rooms/{room}/tokens", headers=BASIC) == 201
    assert await program.status("DELETE", f"rooms/{room}", headers=BASIC) == 204


async def test_forty_old_cookies_come_and_go_in_answers_that_fit_a_stock_proxy(site):
    async def small(*request, **body):
        answer = await browser.ask(*request, **body)
        assert sum(len(name) + len(text) + 4 for name, text in answer.headers.raw) < 3500
        return answer.json()

    made, browser = [await site.make(1) for _ in range(40)], site.browser()
    seats = [{"room": room, "token": tokens[0]} for room, tokens in made]
    for _ in range(3):
        await small("POST", "seats", seats=seats)
    old = (await small("GET", "seats"))["seats"]
    assert len(old) == 40
    browser.key = (await small("POST", "me", name="Ada"))["key"]
    await small("POST", "me/import", seats=old)
    for _ in range(3):
        assert len((await small("GET", "me"))["tables"]) == 40
    assert [*browser.http.cookies] == ["machiavelli_key"]


@pytest.mark.parametrize(
    ("settings", "headers", "path"),
    [
        ({}, {}, "/"),
        ({"root_path": "/cards"}, {}, "/cards"),
        ({"public_url": f"{ORIGIN}/cards"}, {}, "/cards"),
        ({"public_url": f"{ORIGIN}/cards"}, {"X-Machiavelli-Root": "/"}, "/"),
        ({}, {"X-Machiavelli-Root": "/games/cards/"}, "/games/cards"),
        ({}, {"X-Forwarded-Prefix": "/cards"}, "/cards"),
        ({}, {"X-Forwarded-Prefix": "/; Domain=example.org"}, "/"),
    ],
)
async def test_cookies_are_for_the_site_s_own_path(open_site, settings, headers, path):
    browser = (await open_site(**settings)).browser()
    for made in ("me", "rooms"):
        cookie = (await browser.ask("POST", made, name="Ada", headers=headers)).headers[
            "set-cookie"
        ]
        assert {f"Path={path}", "HttpOnly", "SameSite=strict", "Secure"} <= {*cookie.split("; ")}
