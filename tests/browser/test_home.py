"""The home page: the ways to begin, my tables, and seats that outlive the browser's storage."""

import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from machiavelli import Rules
from tests.harness.browser import assert_accessible, hand_cards
from tests.harness.visitor import STILL, action, button, confirm, forgive, open_seat

FIXTURES = Path(__file__).parents[1] / "fixtures/browser"
MARKUP = "<img src=x onerror=alert(1)>"
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


@pytest.fixture
def page(new_page):
    return new_page("phone", **STILL)


def hand(page):
    return page.locator("[data-zone=hand] [data-card]")


def tables(page):
    return page.locator(".my-tables li")


def go_home(page, server):
    page.goto(server.url)
    page.wait_for_selector(".home[aria-busy=false]")


def room_at(page, server):
    return server.http.get(f"/api/rooms/{page.url.rpartition('/')[2]}").json()


def paste(page, text):
    page.get_by_role("textbox", name="Link").fill(text)
    confirm(page)


def test_a_new_player_sees_the_idea_move_and_every_way_in_on_a_small_phone(server, new_page):
    page = new_page("small_phone", locale="it-IT")
    page.clock.install()
    go_home(page, server)
    for name in ("create", "computer", "daily"):
        expect(action(page, name)).to_be_in_viewport(ratio=1)
    expect(page.locator("input")).to_have_count(0)

    def last_row():
        return page.locator(".idea .card").evaluate_all(
            """(cards) => cards
              .filter((card) => getComputedStyle(card).getPropertyValue("--y") == 2)
              .map((card) => card.ariaLabel.split(" ")[0])"""
        )

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    seen = set()
    for _ in range(10):
        page.clock.run_for(1000)
        seen.add(" ".join(last_row()))
    assert seen == {"otto nove dieci", "dieci dieci dieci", "dieci dieci dieci dieci"}
    button(page, "Ferma l’esempio").click()
    stopped = page.locator(".idea p").inner_text()
    page.clock.run_for(4000)
    expect(page.locator(".idea p")).to_have_text(stopped)


def test_one_press_plays_the_computer_with_the_chosen_preset_and_its_hints(server, page):
    go_home(page, server)
    assert_accessible(page)
    action(page, "computer").press("Enter")
    expect(hand(page)).to_have_count(15)
    first = room_at(page, server)
    quick = Rules(victory="first_out", free_reset=True, hints=True, lay_limit=8)
    assert (Rules(**first["rules"]), first["players"][1]["bot"]) == (quick, "easy")

    go_home(page, server)
    button(page, "Choose the level and the game").press("Enter")
    page.get_by_role("radio", name="Easy").press("ArrowDown")
    page.get_by_role("radio", name="Classic").press("Space")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(action(page, "computer")).to_contain_text("Medium · Classic")
    action(page, "computer").press("Enter")
    expect(hand(page)).to_have_count(15)
    second = room_at(page, server)
    assert (Rules(**second["rules"]), second["players"][1]["bot"]) == (Rules(), "medium")
    go_home(page, server)
    expect(tables(page)).to_have_count(2)


def test_a_name_and_a_password_are_asked_for_only_when_needed(start_server, page):
    server = start_server(room_password="giglio", public_url="https://cards.example/play")
    go_home(page, server)
    action(page, "create").click()
    page.keyboard.type("Ada\n")
    page.get_by_label("Password").fill("rosa")
    confirm(page)
    expect(page.get_by_role("alert")).to_contain_text("That password is wrong")
    assert_accessible(page)
    page.get_by_label("Password").fill("giglio")
    confirm(page)
    expect(page.get_by_label("Link", exact=True)).to_have_value(
        re.compile(r"^https://cards\.example/play/r/\w+$")
    )
    assert 'content="https://cards.example/play/static/' in page.content()

    go_home(page, server)
    action(page, "create").click()
    expect(page.locator("dialog input")).to_have_attribute("name", "password")
    forgive(page, "403")


def test_my_tables_lead_with_those_that_wait_and_outlive_cleared_storage(server, begin, page):
    waiting, _ = begin(server, "7C 2S", "2D 3D", correspondence=True, turn_seconds=3 * 86400)
    _, idle = begin(server, "7C 2S", "2D 3D")
    room, (_, token) = server.make_room(MARKUP, "Dino")
    open_seat(page, server, waiting)
    open_seat(page, server, idle)
    page.goto(server.page_url(room.upper() + ").", token))
    expect(page.get_by_text("Dino").first).to_be_visible()
    expect(page).to_have_url(server.page_url(room))

    expected = [re.compile("Bruno.*Your turn.*3 days left", re.S), MARKUP, "Ada’s turn"]
    go_home(page, server)
    expect(tables(page)).to_contain_text(expected)
    assert_accessible(page)
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    go_home(page, server)
    expect(tables(page)).to_contain_text(expected)

    button(page, "Options for Ada").click()
    button(page, "Forget this table").click()
    confirm(page)
    expect(tables(page)).to_have_count(2)
    go_home(page, server)
    expect(tables(page)).to_have_count(2)

    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.goto(server.page_url(waiting.room))
    expect(hand(page)).to_have_count(2)


def test_a_seat_that_was_removed_is_not_listed(server, connect, page):
    room, tokens = server.make_room("Ada", "Bruno")
    page.goto(server.page_url(room, tokens[1]))
    expect(page.get_by_text("Bruno").first).to_be_visible()
    go_home(page, server)
    expect(tables(page)).to_have_count(1)
    connect(server, room, tokens[0]).do("remove", seat=1)
    go_home(page, server)
    expect(tables(page)).to_have_count(0)


def test_the_game_plays_where_storage_is_blocked(server, page):
    page.add_init_script(NO_STORAGE)
    go_home(page, server)
    action(page, "computer").click()
    expect(hand(page)).to_have_count(15)
    action(page, "draw").click()
    expect(hand(page)).to_have_count(16)
    go_home(page, server)
    tables(page).get_by_role("link").click()
    expect(hand(page)).to_have_count(16)


def test_what_the_first_release_kept_opens_even_after_an_empty_database(
    start_server, tmp_path, page
):
    """The fixture is that release's own storage and database, after a visit in Chromium."""
    kept = json.loads((FIXTURES / "release-1.json").read_text())
    server = start_server(keep_days=36500)
    go_home(page, server)
    page.evaluate("(storage) => Object.assign(localStorage, storage)", kept["storage"])
    go_home(page, server)
    expect(page.locator(".idea")).to_be_visible()

    server.kill()
    for file in tmp_path.glob("games.db*"):
        file.unlink()
    shutil.copy(FIXTURES / "release-1.db", tmp_path / "games.db")
    server.start()
    page.route("**/api/seats", lambda route: route.fulfill(status=503, json={}), times=1)
    go_home(page, server)
    expect(page.get_by_role("alert")).to_contain_text("Your seats are safe")
    forgive(page, "503")
    button(page, "Try again").click()
    expect(tables(page)).to_have_count(2)
    expect(action(page, "computer")).to_contain_text("Hard · House rules")
    expect(page.locator("html")).to_have_class(re.compile("four-colour.*large-cards"))
    tables(page).get_by_role("link", name="Bruno").click()
    expect(hand(page)).to_have_count(15)
    assert hand_cards(page) == kept["hand"]


def test_one_link_brings_my_tables_and_never_takes_a_seat_unasked(server, begin, page, new_page):
    games = [begin(server, "7C 2S", "2D 3D 4D") for _ in range(2)]
    for ada, _ in games:
        open_seat(page, server, ada)
    go_home(page, server)
    button(page, "Other device").click()
    expect(page.locator(".qr path")).to_have_attribute("d", re.compile("M"))
    assert_accessible(page)
    link = page.get_by_label("Link", exact=True).input_value()

    other = open_seat(new_page("laptop", **STILL), server, games[0][1])
    other.goto(link)
    expect(other.locator("dialog")).to_contain_text("Ada’s seat")
    action(other, "keep").click()
    expect(other).to_have_url(f"{server.url}/")
    expect(tables(other).locator("strong")).to_have_text(["Bruno", "Ada"])

    button(other, "Open a link").click()
    paste(other, "hello")
    expect(other.locator("dialog .toast")).to_contain_text("not the link of a table")
    paste(other, f"Here: {link}")
    action(other, "replace").click()
    expect(tables(other).locator("strong")).to_have_text(["Bruno", "Bruno"])
    button(other, "Open a link").click()
    paste(other, f"(https://elsewhere.example/r/{games[0][0].room})")
    expect(hand(other)).to_have_count(2)


def test_settings_last_and_large_enlarges_the_text(server, new_page):
    page = new_page("small_phone", locale="it-CH", **STILL)
    go_home(page, server)
    expect(page.locator("html")).to_have_attribute("lang", "it")
    size = "(name) => parseFloat(getComputedStyle(name).fontSize)"
    before = page.locator(".way strong").first.evaluate(size)
    button(page, "Impostazioni").click()
    page.get_by_label("Grande").check()
    assert_accessible(page)
    button(page, "English").click()
    expect(action(page, "create")).to_contain_text("Play with friends")
    assert page.locator(".way strong").first.evaluate(size) > 1.15 * before
    page.get_by_role("link", name="Rules").click()
    expect(page.get_by_text("After the last deal the lowest total wins")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert_accessible(page)


def test_the_oldest_browsers_play_and_older_ones_are_told(server, page):
    page.add_init_script(
        """delete AbortSignal.timeout; delete AbortSignal.any; delete window.structuredClone;
        delete Object.groupBy; delete Promise.withResolvers;
        for (const name of ["toSorted", "toReversed", "toSpliced", "with"])
          delete Array.prototype[name];"""
    )
    go_home(page, server)
    action(page, "computer").click()
    action(page, "draw").click()
    expect(hand(page)).to_have_count(16)
    page.add_init_script("delete Array.prototype.findLast")
    page.reload()
    expect(page.get_by_role("main")).to_contain_text("This browser is too old")
