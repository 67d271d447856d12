"""axe finds no violation on any screen or dialog, and the header leaves the table its room."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.visitor import STILL, action, button, from_menu, open_seat


def check_dialog(page):
    page.wait_for_selector("dialog[open]")
    assert_accessible(page)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)


def test_the_screens_before_a_game_are_accessible(server, new_page):
    page = new_page("phone", **STILL)
    room, _ = server.make_room("Ada")
    page.goto(server.page_url(room))
    page.get_by_label("Your name").fill("Bruno")
    assert_accessible(page)
    action(page, "join").click()
    page.get_by_role("link", name="Home page").wait_for()
    expect(action(page, "copy")).to_be_visible()

    page.goto(server.url)
    expect(page.locator(".my-rooms")).to_be_visible()
    page.get_by_text("House rules").click()
    assert_accessible(page)
    button(page, "Settings").click()
    check_dialog(page)
    page.get_by_role("link", name="How to play").click()
    expect(page.locator(".figures [role=img]").first).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Back").click()
    action(page, "create").click()
    expect(action(page, "copy")).to_be_visible()
    assert_accessible(page)
    for opener in ("Add a computer player", "Change the rules", "Options for Bruno"):
        button(page, opener).click()
        check_dialog(page)

    page.goto(server.page_url("nosuchroom"))
    expect(page.get_by_text("There is no such room")).to_be_visible()
    assert_accessible(page)


def test_the_table_its_dialogs_and_its_end_are_accessible(server, begin, new_page):
    ada, bruno, carla = begin(
        server, "7C", "2D 3D", "KS 9H", table="4C 5C 6C", hints=True, turn_seconds=600
    )
    carla.close()
    page = open_seat(new_page("laptop"), server, ada)
    bruno.do("chat", text="Ciao")
    expect(page.locator(".toast")).to_be_visible()
    assert_accessible(page)
    for opener in ("[data-action=give_up]", ".talk button", ".latest", "[aria-label=Menu]"):
        page.click(opener)
        check_dialog(page)
    for item in ("Players", "Rules of this table", "How to play", "Moving cards", "Show on a TV"):
        from_menu(page, item)
        check_dialog(page)

    action(page, "hint").click()
    bruno.do("vote_end", agree=True)
    expect(page.locator(".hint")).to_be_visible()
    expect(page.locator(".notice")).to_be_visible()
    assert_accessible(page)

    page.click("[data-hint=finish]")
    action(page, "play").click()
    expect(page.locator("#verdict")).to_be_visible()
    assert_accessible(page)

    page.goto(server.page_url(ada.room) + "#tv")
    expect(page.locator(".game-side")).to_be_visible()
    assert_accessible(page)


@pytest.mark.parametrize(
    ("device", "tallest"), [("small_phone", 104), ("landscape_phone", 44), ("laptop", 90)]
)
def test_ten_players_fit_in_the_header(server, connect, new_page, device, tallest):
    names = [f"Giocatrice numero {n}" for n in range(10)]
    room, tokens = server.make_room(*names, rules={"turn_seconds": 600, "hints": True})
    host = connect(server, room, tokens[0])
    host.do("start")
    page = open_seat(new_page(device, locale="it-IT"), server, host)
    assert page.locator(".game-head").bounding_box()["height"] <= tallest
    targets = page.locator(".seat, .turn-button").all()
    assert len(targets) == 14
    for target in targets:
        expect(target).to_be_in_viewport(ratio=1)
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 24
