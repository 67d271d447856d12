"""Whole games, played through the page."""

from itertools import combinations

from playwright.sync_api import expect

from machiavelli import Rules, is_meld
from tests.harness.browser import (
    card,
    drag,
    free_felt,
    hand_cards,
    meld_with,
    settle,
    table_cards,
    table_faces,
    tap,
)
from tests.harness.visitor import STILL, action, button, forgive, has_play, open_seat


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


def take_turn(page):
    expect(action(page, "draw")).to_be_enabled()
    if not has_play(page):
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
        forgive(page, "WebSocket connection", "ERR_CONNECTION")
    assert [(hand_cards(page), table_faces(page)) for page in pages] == before


def test_three_friends_play_a_quick_game_to_its_winner_through_a_server_crash(
    start_server, new_page, connect
):
    server = start_server()
    pages = [new_page(device, **STILL) for device in ("laptop", "phone", "landscape_phone")]
    ada, *guests = pages
    ada.goto(server.url)
    ada.get_by_label("Your name").fill("Ada")
    ada.get_by_text("Quick game").click()
    button(ada, "Play with friends").click()
    link = ada.get_by_label("Link", exact=True).input_value()
    for seat, (page, name) in enumerate(zip(guests, ("Bruno", "Carla"), strict=True), 1):
        page.goto(link)
        page.get_by_label("Your name").fill(name)
        button(page, "Take a seat").click()
        expect(ada.locator(".player-list li").nth(seat)).to_contain_text(name)
    action(ada, "start").click()

    watcher = connect(server, room_of(ada))
    state = watcher.until(lambda state: state["phase"] == "playing")
    while state["phase"] == "playing":
        if state["move"] == 3:
            crash_and_recover(server, pages, mover=state["players"][state["turn"]]["name"])
            watcher = connect(server, room_of(ada))
        take_turn(pages[state["turn"]])
        state = watcher.until(lambda now, move=state["move"]: now["move"] > move)

    assert state["move"] > 3
    for seat, page in enumerate(pages):
        alone = state["winners"] == [seat]
        winner = state["players"][state["winners"][0]]["name"]
        expect(page.locator("#verdict")).to_contain_text("You win!" if alone else winner)
    action(guests[0], "rematch").click()
    tally = ada.locator(".player-list li").nth(state["winners"][0])
    expect(tally).to_contain_text("1 win")


def test_one_click_starts_a_game_against_the_computer_that_plays_to_its_end(server, new_page):
    page = new_page("phone", **STILL)
    page.goto(server.url)
    page.get_by_text("Quick game").click()
    button(page, "Play against the computer").click()
    expect(page.locator(".seat")).to_have_count(2)
    while True:
        page.wait_for_selector("[data-action=draw]:enabled, #verdict")
        if page.locator("#verdict").count():
            break
        take_turn(page)
    expect(page.locator("#verdict")).to_contain_text("win")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert "Guest" in download.value.path().read_text()

    room = room_of(page)
    page.get_by_role("link", name="Replay").click()
    page.locator(f'a[href="r/{room}"]').first.click()
    expect(page.locator("#verdict")).to_be_visible()


def test_a_hint_says_that_a_play_exists_then_which_card_then_each_step(server, begin, laptop):
    table = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D, 3C 4C 5C"
    ada, bruno = begin(server, "10C 2C KD", "2S 9C", table=table, hints=True)
    open_seat(laptop, server, ada)
    hint = laptop.locator(".hint p")

    action(laptop, "hint").click()
    expect(hint).to_have_text("There is a play: you can lay 2 cards.")
    button(laptop, "Which card?").click()
    expect(hint).to_contain_text("of clubs")
    expect(laptop.locator('[data-zone=hand] [aria-label*="suggested"]')).to_have_count(1)
    button(laptop, "Show me how").click()
    expect(hint).to_contain_text("1/")
    steps = int(hint.inner_text().split(".")[0].removeprefix("1/"))
    assert steps > 1
    for step in range(1, steps + 1):
        expect(hint).to_contain_text(f"{step}/{steps}.")
        before = table_faces(laptop)
        button(laptop, "Make this move").click()
        assert table_faces(laptop) != before
    expect(hint).to_contain_text("Press Play")
    action(laptop, "play").click()

    state = bruno.until(lambda state: state["move"] == 1)
    assert state["players"][0]["cards"] == 1
    assert "hint" in [news["kind"] for news in state["history"]]


def test_a_hint_follows_the_players_own_moves_and_finishes_half_done_work(server, begin, phone):
    ada, bruno = begin(server, "7H 7S 2D KC", "2S 9C", table="4C 5C 6C 7C, 3D 4D 5D", hints=True)
    open_seat(phone, server, ada)
    settle(phone)
    drag(phone, card(phone, "7H"), free_felt(phone))
    action(phone, "hint").click()
    expect(phone.locator(".hint p")).to_have_text("This can be finished, laying 3 cards in all.")
    settle(phone)
    drag(phone, card(phone, "2D"), meld_with(phone, "3D"))
    button(phone, "Finish this for me").click()
    expect(phone.locator(".hint p")).to_contain_text("Press Play")
    action(phone, "play").click()
    assert bruno.until(lambda state: state["move"] == 1)["players"][0]["cards"] == 1


def test_a_hint_mends_a_table_on_which_no_card_can_go_down(server, begin, phone):
    ada, bruno = begin(server, "KD 9S", "2S 9C", table="4C 5C 6C", hints=True)
    ada.do("draft", table=ada.cards("4C 5C, 6C, KD"))
    open_seat(phone, server, ada)
    action(phone, "hint").click()
    expect(phone.locator(".hint p")).to_contain_text("Mend the table, then draw.")
    button(phone, "Finish this for me").click()
    expect(phone.locator(".hint p")).to_contain_text("There is no play")
    action(phone, "draw").click()
    assert bruno.until(lambda state: state["move"] == 1)["players"][0]["penalties"] == 0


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
    reach("[data-action=rematch]")
    keys.press("Enter")
    expect(laptop.locator(".player-list")).to_contain_text("1 win")
