"""Every main screen in every language on the smallest phone, at the normal size and under Large."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.browser import card, drag, free_felt, settle
from tests.harness.legibility import illegible
from tests.harness.visitor import STILL, action, my_token, wait_until_uncovered

LOCALES = Path(__file__).parents[2] / "frontend" / "locales"
QUICK = {"free_reset": True, "hints": True, "lay_limit": 8}
TILES = {"scoring": "tiles", "jokers": 2, "ace": "low", "opening_points": 30}


class Tour:
    def __init__(self, page, language):
        self.page, self.faults, self.strings = page, {}, {}
        for path in (LOCALES / language).glob("*.json"):
            self.strings |= json.loads(path.read_text(encoding="utf-8"))

    def look(self, screen, shown):
        self.page.locator(shown).first.wait_for()
        expect(self.page.locator("[aria-busy=true], .learn-waiting")).to_have_count(0)
        settle(self.page)
        if faults := illegible(self.page):
            self.faults[screen] = faults

    def press(self, key):
        ground = self.page.locator("dialog[open], #app").last
        ground.get_by_role("button", name=self.strings[key]).first.click()

    def dialog(self, screen, shown="h2"):
        self.look(screen, f"dialog[open] {shown}")
        self.page.keyboard.press("Escape")
        wait_until_uncovered(self.page)


@pytest.fixture(params=sorted(path.name for path in LOCALES.iterdir()))
def tour(request, new_page):
    return Tour(new_page("small_phone", locale=request.param, **STILL), request.param)


def test_a_table_from_its_door_to_its_scorebook(server, connect, tour):
    page, hands = tour.page, ["2C 9D KD", "6H QC QD QS", "3S 3D"]
    room, (token,) = server.make_room(
        "Elisabetta", rules={"victory": "points", **QUICK}, table="3H 4H 5H", hands=hands
    )
    host = connect(server, room, token)
    page.goto(server.page_url(room))
    tour.look("door", "[name=name]")
    page.fill("[name=name]", "Gianmaria")
    action(page, "join").click()
    host.until(lambda state: len(state["players"]) == 2)
    third = connect(server, room, server.join(room, "Ada"))
    tour.look("a guest's lobby", ".chair")
    host.do("start")
    host.do("draw")
    tour.look("my turn", "[data-action=draw]:enabled")
    drag(page, card(page, "5H"), free_felt(page))
    action(page, "hint").click()
    tour.look("a hint on a broken table", ".hint .row button")
    action(page, "reset").click()
    tour.press("menu.title")
    tour.dialog("menu")
    for key in ("menu.daily", "menu.table", "help.title", "settings.title", "menu.quit"):
        tour.press("menu.title")
        tour.press(key)
        tour.dialog(key, ".stack > :not(.menu)")
    page.locator(".seat.mine").click()
    tour.dialog("my seat")

    me = connect(server, room, my_token(page, room))
    me.do("play", table=me.cards("3H 4H 5H 6H, QC QD QS"))
    third.until(lambda state: state["result"])
    tour.look("result", ".left-over")
    for key, shown in (("menu.scorebook", ".sheets"), ("result.replay", "[data-card]")):
        tour.press(key)
        tour.dialog(key, shown)
    page.goto(f"{server.url}/#/learn/review/{room}/1/1")
    tour.look("review", "main h2")
    page.goto(server.url)
    tour.look("a returning player's home", ".home.returning")
    tour.press("mine.title")
    tour.dialog("my profile")
    tour.press("mine.record")
    tour.dialog("my record")
    assert not tour.faults, json.dumps(tour.faults, indent=1, ensure_ascii=False)


def test_home_learning_and_a_shared_table_of_tiles(server, tour):
    page = tour.page
    page.goto(server.url)
    tour.look("home", ".home-more")
    for way in ("computer", "together"):
        action(page, way).click()
        tour.dialog(way)
    for route, shown in (
        ("rules", ".figures"),
        ("learn", "main a"),
        ("learn/tutorial", "[data-card]"),
        ("learn/daily", "[data-card]"),
        ("learn/solver", "main button"),
    ):
        page.goto(f"{server.url}/#/{route}")
        expect(page.locator(".home")).to_have_count(0)
        tour.look(route, shown)

    room, tokens = server.make_room("Elisabetta", "Gianmaria", rules=TILES | QUICK)
    page.goto(server.page_url(room, "&seat=".join(tokens)))
    tour.look("a host's lobby", "[data-action=start]")
    tour.press("menu.title")
    tour.press("menu.invite")
    tour.dialog("invitation", ".qr")
    action(page, "rules").click()
    page.locator("dialog summary").last.click()
    tour.dialog("house rules")
    action(page, "start").click()
    tour.look("the cover", "[data-action=uncover]")
    action(page, "uncover").click()
    tour.look("tiles", '[data-zone="hand"] [data-card]')
    assert not tour.faults, json.dumps(tour.faults, indent=1, ensure_ascii=False)
