"""Choosing a game and a pace, and being told that game."""

from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.visitor import STILL, action, button, confirm, from_menu, open_seat


def test_the_host_chooses_a_game_and_a_hand_that_is_too_large_is_lowered(server, connect, new_page):
    page = new_page("small_phone", **STILL)
    room, tokens = server.make_room("Ada", "Bruno", rules={"victory": "first_out", "lay_limit": 8})
    ada = connect(server, room, tokens[0])
    connect(server, room, tokens[1])
    page.goto(server.page_url(room, tokens[0]))
    action(page, "rules").click()
    page.get_by_label("Machiavelli with jokers").check()
    page.get_by_label("Three deals").check()
    page.get_by_label("At most 8 cards a turn").uncheck()
    page.get_by_text("House rules (in use)").click()
    page.get_by_role("group", name="Deals").get_by_label("More").click()
    assert_accessible(page)
    confirm(page)
    rules = ada.until(lambda state: state["rules"]["jokers"])["rules"]
    chosen = {"joker_swap": True, "hand_size": 13, "victory": "points", "deals": 4, "lay_limit": 0}
    assert rules.items() >= chosen.items()

    for _ in range(6):
        ada.do("add_bot", level="easy")
    expect(action(page, "rules")).to_contain_text("With 8 players, each gets 12 cards")
    action(page, "start").click()
    expect(page.locator("[data-zone=hand] [data-card]")).to_have_count(12)
    from_menu(page, "Help")
    expect(page.locator(".guide")).to_contain_text("2 decks and 4 jokers. 12 cards each.")
    expect(page.locator(".guide")).to_contain_text("until somebody lays that very card")
    expect(page.locator(".guide")).not_to_contain_text("15 cards")


def test_tiles_are_spoken_of_as_tiles_counted_upwards_and_offered_to_my_next_table(
    server, begin, connect, phone
):
    rules = {"scoring": "tiles", "ace": "low", "victory": "points", "deals": 2}
    ada, _ = begin(server, "7C", "KD AS", table="4C 5C 6C", **rules)
    ada.do("set_title", title="Cousins")
    open_seat(phone, server, ada)
    from_menu(phone, "Help")
    expect(phone.locator(".guide")).to_contain_text("A group is three or four tiles")
    expect(phone.locator(".guide")).not_to_contain_text("card")
    phone.keyboard.press("Escape")
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    expect(phone.locator(".standings .total")).to_have_text(["14", "-14"])
    expect(phone.locator(".left-over small")).to_have_text(["1", "13"])

    room, (token,) = server.make_room("Ada")
    phone.goto(server.page_url(room, token))
    action(phone, "rules").click()
    phone.get_by_text("Same as one of my tables").click()
    phone.get_by_role("button", name="Cousins").click()
    confirm(phone)
    expect(action(phone, "rules")).to_contain_text("Tile rummy · For points")
    assert connect(server, room).state["rules"] == ada.state["rules"]


def test_the_rules_page_tells_each_game_and_keeps_tradition_apart(server, laptop):
    laptop.goto(f"{server.url}/#/rules")
    expect(laptop.get_by_text("Our choice, where tradition is silent").first).to_be_visible()
    button(laptop, "Tile rummy").click()
    laptop.reload()
    expect(laptop.get_by_text("worth 30 or more together")).to_be_visible()
    assert_accessible(laptop)
