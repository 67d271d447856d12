"""Whole games, played through the page."""

from itertools import combinations

from playwright.sync_api import expect

from machiavelli import Rules, best_play, is_meld
from tests.harness.browser import (
    card,
    free_felt,
    hand_cards,
    table_cards,
    table_faces,
    tap,
)
from tests.harness.room_page import chair, sit_down
from tests.harness.visitor import STILL, action, button, confirm, forgive_outage, my_token

SHOWS_HAND = """(hand) => {
  const shown = [...document.querySelectorAll("[data-zone=hand] [data-card]")];
  return shown.length === hand.length && shown.every(({ dataset }) => hand.includes(dataset.card));
}"""


def room_of(page):
    return page.url.rpartition("/")[2]


def lay_a_meld_by_hand(page):
    """Taps three cards that make a meld, then free cloth. False if the hand has no such three."""
    melds = (three for three in combinations(hand_cards(page), 3) if is_meld(three, Rules()))
    if not (meld := next(melds, None)):
        return False
    for name in meld:
        # The corner, which the next card of the fan leaves free.
        box = card(page, name, "hand").bounding_box()
        tap(page, (box["x"] + 12, box["y"] + 14))
    tap(page, free_felt(page))
    expect(card(page, meld[0], "table")).to_be_visible()
    return True


def take_turn(page, seat):
    """Each player's first turns and last are made on the page; the many between, at the socket."""
    state = seat.state
    play = best_play(state["table"], state["hand"], Rules(**state["rules"]))
    if state["move"] >= 2 * len(state["players"]) and len(play.laid) < len(state["hand"]):
        seat.do("play", table=play.table) if play.laid else seat.do("draw")
        return
    page.wait_for_function(SHOWS_HAND, arg=state["hand"])
    expect(action(page, "draw")).to_be_enabled()
    if not play.laid:
        action(page, "draw").click()
        return
    if len(table_cards(page)) > 5 or not lay_a_meld_by_hand(page):
        action(page, "hint").click()
        page.click("[data-hint=finish]")
    action(page, "play").click()


def crash_and_recover(server, pages, mover):
    for page in pages:
        expect(page.locator(".seat[aria-current=true]")).to_contain_text(mover)
    before = [(hand_cards(page), table_faces(page)) for page in pages]
    server.kill()
    for page in pages:
        expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    server.start()
    for page in pages:
        expect(page.get_by_role("heading", name="No connection")).to_be_hidden()
        forgive_outage(page)
    assert [(hand_cards(page), table_faces(page)) for page in pages] == before


def test_three_friends_play_a_quick_game_to_its_winner_through_a_server_crash(
    start_server, new_page, connect
):
    server = start_server()
    pages = [new_page(device, **STILL) for device in ("laptop", "phone", "landscape_phone")]
    ada, *guests = pages
    ada.goto(server.url)
    action(ada, "create").click()
    ada.get_by_label("Your name").fill("Ada")
    confirm(ada)
    link = ada.get_by_label("Link", exact=True).input_value()
    for page, name in zip(guests, ("Bruno", "Carla"), strict=True):
        page.goto(link)
        sit_down(page, name)
        expect(chair(ada, name)).to_have_attribute("aria-label", name)
    action(ada, "start").click()

    room = room_of(ada)
    tokens = [my_token(page, room) for page in pages]
    seats = [connect(server, room, token) for token in tokens]
    for seat in seats:
        state = seat.until(lambda state: state["phase"] == "playing")
    while state["phase"] == "playing":
        if state["move"] == 3:
            crash_and_recover(server, pages, mover=state["players"][state["turn"]]["name"])
            seats = [connect(server, room, token) for token in tokens]
        take_turn(pages[state["turn"]], seats[state["turn"]])
        for seat in seats:
            seat.until(lambda now, move=state["move"]: now["move"] > move)
        state = seat.state

    assert state["move"] > 3
    for seat, page in enumerate(pages):
        alone = state["winners"] == [seat]
        winner = state["players"][state["winners"][0]]["name"]
        expect(page.locator("#verdict")).to_contain_text("You win!" if alone else winner)
        action(page, "rematch").click()
    expect(chair(ada, winner)).to_contain_text("1 win")


def test_three_deals_for_points_against_the_computer_end_in_a_record_that_opens_again(
    server, new_page, connect
):
    # Small hands and jokers keep the deals short.
    rules = {"victory": "points", "free_reset": True, "hints": True, "hand_size": 5, "jokers": 4}
    room, (token,) = server.make_room("Ada", rules=rules)
    page = new_page("phone", **STILL)
    watcher = connect(server, room, token)
    for _ in range(3):
        watcher.do("add_bot", level="hard")
    page.goto(server.page_url(room, token))
    action(page, "start").click()
    scored = []
    for deal in (1, 2, 3):
        state = watcher.until(lambda state, deal=deal: state["deal"] == deal)
        while state["phase"] == "playing":
            if state["turn"] == 0:
                take_turn(page, watcher)
            state = watcher.until(lambda now, move=state["move"]: now["move"] > move)
        scored.append(state["result"]["points"])
        for player, points in zip(state["players"], zip(*scored, strict=True), strict=True):
            name = page.get_by_text(player["name"], exact=True)
            row = page.locator(".standings tr").filter(has=name)
            expect(row.locator("td")).to_have_text([*map(str, points), str(sum(points))])
        if deal < 3:
            action(page, "next_deal").click()
    expect(page.locator(".result")).to_contain_text("The fewest points after 3 deals.")

    button(page, "Scorebook").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download", exact=True).click()
    page.goto(f"{server.url}/#/learn")
    page.locator("input[type=file]").set_input_files(download.value.path())
    for deal in (2, 3):
        page.get_by_role("link", name=f"Deal {deal}").click()
    expect(page.locator(".learn-pager")).to_have_text("Deal 3")
    expect(page.locator("#app")).to_contain_text("Ligurio")


def test_a_whole_game_needs_only_the_keyboard(server, laptop, connect):
    room, (token,) = server.make_room(
        "Ada", table="4C 5C 6C", hands=["2D 9S", "7C 8H 9H 10H"], rules={"victory": "first_out"}
    )
    ada = connect(server, room, token)
    keys = laptop.keyboard

    def reach(selector, key="Tab"):
        target = laptop.locator(selector)
        expect(target.first).to_be_visible()
        for _ in range(40):
            if laptop.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
                return
            keys.press(key)
        raise AssertionError(f"{key} never reached {selector}")

    def reach_in_hand(face):
        reach("[data-zone=hand] [data-card]")
        keys.press("Home")
        reach(f'[data-card^="{face}."]', "ArrowRight")

    laptop.goto(server.page_url(room))
    expect(laptop.locator("h2:focus")).to_contain_text("Ada")
    reach("[name=name]")
    keys.type("Bruno\n")
    ada.until(lambda state: [player["connected"] for player in state["players"]] == [True, True])
    ada.do("start")
    ada.do("draw")
    spoken = laptop.locator(".game > [role=status].visually-hidden")
    expect(spoken).to_contain_text("Ada drew a card. Your turn")

    reach_in_hand("7C")
    keys.press("Space")
    keys.press("ArrowUp")
    keys.press("Enter")
    reach("[data-action=play]")
    keys.press("Enter")
    ada.until(lambda state: state["move"] == 2)
    ada.do("draw")
    expect(action(laptop, "draw")).to_be_enabled()
    expect(laptop.locator("[data-zone=hand] [data-card]:focus")).to_have_count(1)

    for face in ("8H", "9H", "10H"):
        reach_in_hand(face)
        keys.press("Space")
    keys.press("n")
    keys.press("p")
    expect(spoken).to_contain_text("You win!")
    expect(laptop.locator("#verdict")).to_be_focused()
    reach("[data-action=rematch]")
    keys.press("Enter")
    ada.do("ready", on=True)
    expect(chair(laptop, "Bruno")).to_contain_text("1 win")
