"""The home page: the ways to begin, my tables, and seats that outlive the browser's storage."""

import json
import re
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from machiavelli import Rules
from tests.harness.browser import assert_accessible, hand_cards
from tests.harness.visitor import (
    NO_STORAGE,
    STILL,
    action,
    button,
    confirm,
    forgive,
    go_home,
    my_hand,
    my_tables,
    open_seat,
    wait_until_kept,
)

FIXTURES = Path(__file__).parents[1] / "fixtures/browser"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(new_page):
    return new_page("phone", service_workers="block", **STILL)


def room_at(page, server):
    return server.http.get(f"/api/rooms/{page.url.rpartition('/')[2]}").json()


def my_profile(page, server):
    key = page.request.get(f"{server.url}/api/me/key").json()["key"]
    return server.http.get("/api/me", headers={"x-machiavelli-key": key}).json()


def seats_in_profile(page, server):
    tables = my_profile(page, server)["tables"]
    return {(table["room"], table["player"], table["guest"]) for table in tables}


def test_a_new_player_sees_the_idea_move_and_every_way_in_on_a_small_phone(server, new_page):
    page = new_page("small_phone", locale="it-IT")
    page.clock.install()
    go_home(page, server.url)
    for name in ("create", "computer", "together", "daily"):
        expect(action(page, name)).to_be_in_viewport(ratio=1)
    expect(page.locator("input")).to_have_count(0)

    def last_row():
        return page.locator(".idea .card").evaluate_all(
            """(cards) => cards
              .filter((card) => getComputedStyle(card).getPropertyValue("--y") == 2)
              .map((card) => card.ariaLabel.split(" ")[0])"""
        )

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    seen = set()
    for _ in range(10):
        page.clock.run_for(1000)
        seen.add(" ".join(last_row()))
    assert seen == {"otto nove dieci", "dieci dieci dieci", "dieci dieci dieci dieci"}
    button(page, "Ferma l’esempio").click()
    stopped = page.locator(".idea p").inner_text()
    page.clock.run_for(4000)
    expect(page.locator(".idea p")).to_have_text(stopped)


def test_the_computer_asks_which_game_and_then_deals_it_again_in_one_press(server, page):
    go_home(page, server.url)
    assert_accessible(page)
    action(page, "computer").press("Enter")
    confirm(page)
    expect(my_hand(page)).to_have_count(15)
    first = room_at(page, server)
    quick = Rules(victory="first_out", free_reset=True, hints=True, lay_limit=8)
    assert (Rules(**first["rules"]), first["players"][1]["bot"]) == (quick, "easy")

    go_home(page, server.url)
    action(page, "computer").press("Enter")
    page.get_by_role("radio", name="Easy").press("ArrowDown")
    page.get_by_role("radio", name="Tile rummy").press("Space")
    page.get_by_role("radio", name="Classic").press("Space")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(action(page, "computer")).to_contain_text("Medium · Tile rummy · Classic")
    button(page, "Deal at once, as last time").click()
    expect(my_hand(page)).to_have_count(14)
    second = room_at(page, server)
    tiles = Rules(jokers=2, hand_size=14, ace="low", opening_points=30, scoring="tiles")
    assert (Rules(**second["rules"]), second["players"][1]["bot"]) == (tiles, "medium")
    go_home(page, server.url)
    expect(my_tables(page)).to_have_count(2)


def test_a_name_and_a_password_are_asked_for_only_when_needed(start_server, page):
    server = start_server(room_password="giglio", public_url="https://cards.example/play")
    go_home(page, server.url)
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

    go_home(page, server.url)
    action(page, "create").click()
    expect(page.locator("dialog input")).to_have_attribute("name", "password")
    forgive(page, "403")


def test_my_tables_lead_with_those_that_wait_and_outlive_cleared_storage(server, begin, page):
    waiting, _ = begin(server, "7C 2S", "2D 3D", correspondence=True, turn_seconds=3 * 86400)
    _, idle = begin(server, "7C 2S", "2D 3D")
    room, (_, token) = server.make_room(MARKUP, "Dino")
    for client in (waiting, idle):
        wait_until_kept(open_seat(page, server, client), client.room)
    page.goto(server.page_url(room.upper() + ").", token))
    expect(page.get_by_text("Dino").first).to_be_visible()
    expect(page).to_have_url(server.page_url(room))
    wait_until_kept(page, room)

    expected = [re.compile("Bruno.*Your turn.*3 days left", re.S), MARKUP, "Ada’s turn"]
    go_home(page, server.url)
    expect(my_tables(page)).to_contain_text(expected)
    assert_accessible(page)
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    go_home(page, server.url)
    expect(my_tables(page)).to_contain_text(expected)

    button(page, "Options for Ada").click()
    button(page, "Forget this table").click()
    confirm(page)
    expect(my_tables(page)).to_have_count(2)
    go_home(page, server.url)
    expect(my_tables(page)).to_have_count(2)

    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.goto(server.page_url(waiting.room))
    expect(my_hand(page)).to_have_count(2)


def test_a_seat_that_was_removed_is_not_listed(server, connect, page):
    room, tokens = server.make_room("Ada", "Bruno")
    page.goto(server.page_url(room, tokens[1]))
    expect(page.get_by_text("Bruno").first).to_be_visible()
    go_home(page, server.url)
    expect(my_tables(page)).to_have_count(1)
    connect(server, room, tokens[0]).do("remove", seat=1)
    go_home(page, server.url)
    expect(my_tables(page)).to_have_count(0)


def test_the_game_plays_where_storage_is_blocked(server, page):
    page.add_init_script(NO_STORAGE)
    go_home(page, server.url)
    action(page, "computer").click()
    confirm(page)
    expect(my_hand(page)).to_have_count(15)
    action(page, "draw").click()
    expect(my_hand(page)).to_have_count(16)
    go_home(page, server.url)
    my_tables(page).get_by_role("link").click()
    expect(my_hand(page)).to_have_count(16)


def test_what_the_first_release_kept_opens_even_after_an_empty_database(
    start_server, tmp_path, page
):
    """The fixture is that release's own storage and database, after a visit in Chromium."""
    kept = json.loads((FIXTURES / "release-1.json").read_text())
    server = start_server(keep_days=36500)
    go_home(page, server.url)
    page.evaluate("(storage) => Object.assign(localStorage, storage)", kept["storage"])
    go_home(page, server.url)
    expect(my_tables(page)).to_have_count(0)

    page.goto("about:blank")
    server.kill()
    for file in tmp_path.glob("games.db*"):
        file.unlink()
    shutil.copy(FIXTURES / "release-1.db", tmp_path / "games.db")
    server.start()
    page.route(
        "**/api/me", lambda route: route.fulfill(status=503, json={"code": "unavailable"}), times=1
    )
    go_home(page, server.url)
    expect(page.get_by_role("alert")).to_contain_text("Your seats are safe")
    button(page, "Try again").click()
    action(page, "afresh").click()
    forgive(page, "503", "401")
    expect(my_tables(page)).to_have_count(2)
    expect(action(page, "computer")).to_contain_text("Hard · Machiavelli with jokers · Quick")
    expect(page.locator("html")).to_have_class(re.compile("four-colour.*large-cards"))
    my_tables(page).get_by_role("link", name="Bruno").click()
    expect(my_hand(page)).to_have_count(15)
    assert hand_cards(page) == kept["hand"]


def test_two_people_at_one_device_need_a_name_each_and_one_press(server, page):
    go_home(page, server.url)
    action(page, "together").click()
    expect(page.get_by_label("First player")).to_be_focused()
    page.keyboard.type("Ada")
    page.get_by_label("Second player").fill("Nino")
    assert_accessible(page)
    confirm(page)
    action(page, "uncover").click()
    expect(my_hand(page)).to_have_count(15)
    room = room_at(page, server)["room"]

    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    go_home(page, server.url)
    expect(my_tables(page)).to_contain_text([re.compile("Nino.*(Ada|Nino)’s turn", re.S)])
    assert seats_in_profile(page, server) == {(room, 0, False), (room, 1, True)}
    my_tables(page).get_by_role("link").click()
    action(page, "uncover").click()
    expect(my_hand(page)).to_have_count(15)


def test_two_others_at_my_device_are_both_guests(server, begin, page):
    ada, _ = begin(server, "7C 2S", "2D 3D")
    page.add_init_script(NO_STORAGE)
    wait_until_kept(open_seat(page, server, ada), ada.room)
    go_home(page, server.url)
    action(page, "together").click()
    expect(page.get_by_label("First player")).to_have_value("Ada")
    page.get_by_label("First player").fill("Lia")
    page.get_by_label("Second player").fill("Nino")
    confirm(page)
    action(page, "uncover").click()
    expect(my_hand(page)).to_have_count(15)
    room = room_at(page, server)["room"]
    guests = {(room, 0, True), (room, 1, True)}
    assert seats_in_profile(page, server) == {(ada.room, 0, False), *guests}


def test_with_no_signal_my_tables_are_as_last_seen_and_a_result_waits(server, begin, page):
    ada, _ = begin(server, "7C 2S", "2D 3D", correspondence=True, turn_seconds=3 * 86400)
    wait_until_kept(open_seat(page, server, ada), ada.room)
    page.goto(f"{server.url}/#/learn/daily")
    action(page, "show_me").wait_for()
    page.route("**/api/**", lambda route: route.abort())
    action(page, "show_me").click()
    confirm(page)
    go_home(page, server.url)
    expect(page.get_by_role("alert")).to_contain_text("games need it")
    expect(page.locator(".my-tables h2")).to_contain_text("As last seen")
    expect(my_tables(page)).to_have_count(1)
    expect(my_tables(page)).not_to_contain_text("left")
    expect(action(page, "computer")).to_contain_text("Needs the server")
    assert_accessible(page)
    assert my_profile(page, server)["daily"] == {}

    page.unroute("**/api/**")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(my_tables(page)).to_contain_text("3 days left")
    assert [day["shown"] for day in my_profile(page, server)["daily"].values()] == [True]
    forgive(page, "ERR_FAILED")


def test_a_device_whose_clock_is_days_ahead_goes_by_the_servers(server, begin, page, new_page):
    ada, _ = begin(server, "7C 2S", "2D 3D", correspondence=True, turn_seconds=3 * 86400)
    page.clock.set_system_time(time.time() + 3 * 86400)
    page.goto(f"{server.url}/#/tables/{ada.room}.{ada.token}")
    expect(my_tables(page)).to_contain_text("3 days left")
    right = go_home(new_page("phone", **STILL), server.url)
    expect(action(page, "daily")).to_have_text(action(right, "daily").text_content())


def test_settings_last_and_large_enlarges_the_text(server, new_page):
    page = new_page("small_phone", locale="it-CH", **STILL)
    go_home(page, server.url)
    expect(page.locator("html")).to_have_attribute("lang", "it")
    size = "(name) => parseFloat(getComputedStyle(name).fontSize)"
    before = page.locator(".way strong").first.evaluate(size)
    button(page, "Impostazioni").click()
    page.get_by_label("Grande").check()
    assert_accessible(page)
    page.get_by_label("Lingua").select_option(label="English")
    expect(action(page, "create")).to_contain_text("Play with friends")
    assert page.locator(".way strong").first.evaluate(size) > 1.1 * before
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
    go_home(page, server.url)
    action(page, "computer").click()
    confirm(page)
    action(page, "draw").click()
    expect(my_hand(page)).to_have_count(16)
    page.add_init_script("delete Array.prototype.findLast")
    page.reload()
    expect(page.get_by_role("main")).to_contain_text("This browser is too old")
