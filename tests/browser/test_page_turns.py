"""A turn's buttons, and what the page shows of the turns of others."""

import re

from playwright.sync_api import expect

from tests.harness.browser import (
    assert_accessible,
    card,
    drag,
    free_felt,
    hand_faces,
    meld_with,
    settle,
    table_faces,
)
from tests.harness.visitor import action, button, confirm, from_menu, open_seat


def move(page, face, target):
    settle(page)
    drag(page, card(page, face), target or free_felt(page))


def test_a_broken_table_is_refused_by_name_and_giving_up_states_its_cost(server, begin, laptop):
    ada, _ = begin(server, "KD 2S 9H", "2D 3D", table="4C 5C 6C")
    open_seat(laptop, server, ada)
    refusal = laptop.get_by_role("alert")
    action(laptop, "play").click()
    expect(refusal).to_have_text("Lay at least one card from your hand, or draw.")

    move(laptop, "KD", None)
    move(laptop, "2S", None)
    for name in ("play", "draw"):
        action(laptop, name).click()
        expect(refusal).to_contain_text(re.compile("K♦.*2♠|2♠.*K♦"))

    action(laptop, "give_up").click()
    expect(laptop.get_by_role("dialog")).to_contain_text("draw 3 cards and take penalty 1 of 5")
    assert ada.sync()["move"] == 0
    confirm(laptop)
    expect(laptop.locator("[data-zone=hand] [data-card]")).to_have_count(6)
    assert table_faces(laptop) == ["4C 5C 6C"]
    expect(laptop.locator(".seat.mine")).to_have_attribute("aria-label", re.compile("1 penalty"))


def test_my_turn_shows_in_the_title_with_the_clock_and_what_is_new(server, begin, phone):
    ada, bruno = begin(server, "7C 2S", "2D 3D", table="4C 5C 6C", turn_seconds=90)
    phone.add_init_script("navigator.vibrate = () => { window.shaken = true; }")
    phone.add_init_script("WakeLock.prototype.request = async (kind) => { window.awake = kind; }")
    open_seat(phone, server, bruno)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ada’s turn")
    expect(phone).to_have_title("Machiavelli")
    expect(action(phone, "draw")).to_be_disabled()
    phone.locator(".stock").tap()

    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    expect(phone).to_have_title(re.compile("Your turn"))
    assert phone.evaluate("[window.shaken, window.awake]") == [True, "screen"]
    expect(phone.locator(".latest")).to_contain_text("Ada laid 7♣")
    expect(card(phone, "7C")).to_have_attribute("aria-label", re.compile("new since"))
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"1:[012]\d"))


def test_anothers_draw_flies_from_the_stock_unless_motion_is_reduced(server, begin, phone):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    open_seat(phone, server, bruno)
    phone.evaluate("""() => {
      window.flown = 0;
      new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]);
        flown += added.filter((node) => node.matches?.(".flying")).length;
      }).observe(document.body, { childList: true, subtree: true });
    }""")
    for motion, latest in (("no-preference", "3 cards"), ("reduce", "drew a card")):
        phone.emulate_media(reduced_motion=motion)
        ada.until(lambda state: state["turn"] == 0)
        ada.do("draw" if motion == "reduce" else "give_up")
        expect(phone.locator(".latest")).to_contain_text(re.compile(f"Ada.*{latest}"))
        assert phone.evaluate("flown") == 3
        action(phone, "draw").click()


def test_a_hidden_tab_notifies_and_chimes_until_the_sound_is_off(server, begin, new_page):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    page = new_page(permissions=["notifications"])
    page.add_init_script("""
        window.calls = [];
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => calls.push("note");
        ServiceWorkerRegistration.prototype.showNotification = async function (_, { body }) {
          if (this.active) calls.push(body);
        };
    """)
    open_seat(page, server, bruno)
    from_menu(page, "Settings")
    page.get_by_label("Notify me on my turn").check()
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true }) && null")
    ada.do("draw")
    page.wait_for_function("() => calls.includes('Your turn')")
    assert "note" in page.evaluate("calls.splice(0)")

    page.get_by_label("Sound on my turn").uncheck()
    for client in (bruno, ada):
        client.sync()
        client.do("draw")
    page.wait_for_function("() => calls.includes('Your turn')")
    assert page.evaluate("calls") == ["Your turn"]


def test_the_next_deal_follows_a_won_one_and_says_who_pays(server, begin, laptop):
    ada, bruno = begin(server, "7C", "2D 3D", table="4C 5C 6C")
    open_seat(laptop, server, bruno)
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    expect(laptop.locator("#verdict")).to_have_text("Ada wins the deal")
    expect(laptop.locator(".result")).to_contain_text("our addition")
    expect(laptop.get_by_role("row", name="Bruno")).to_contain_text("1/5")
    button(laptop, "See the table").click()
    expect(laptop.locator(".result")).to_have_count(0)
    action(laptop, "next_deal").click()
    expect(laptop.locator("[data-zone=hand] [data-card]")).to_have_count(15)


def test_the_host_gives_one_player_hints_reset_and_planning_in_sight_of_all(
    server, begin, laptop, phone
):
    ada, bruno = begin(server, "KD 2S", "7C 3D", table="4C 5C 6C")
    open_seat(laptop, server, ada)
    open_seat(phone, server, bruno)
    for name in ("plan", "hint", "reset"):
        expect(action(phone, name)).to_have_count(0)

    laptop.locator(".seat", has_text="Bruno").click()
    button(laptop, "Give hints, free reset and no clock").click()
    expect(phone.locator(".toast")).to_contain_text("Bruno now has hints")
    expect(action(phone, "give_up")).to_have_count(0)
    expect(action(laptop, "hint")).to_have_count(0)
    action(phone, "plan").click()
    move(phone, "7C", meld_with(phone, "4C"))
    assert ada.sync()["draft"] is None

    action(laptop, "draw").click()
    button(phone, "Use my plan").click()
    action(phone, "play").click()
    expect(card(laptop, "7C", "table")).to_be_visible()


def test_a_pause_keeps_the_draft_and_a_match_ends_by_agreement(server, begin, laptop, phone):
    ada, bruno = begin(server, "7C 2S", "2D 3D", table="4C 5C 6C")
    open_seat(laptop, server, ada)
    open_seat(phone, server, bruno)
    move(laptop, "7C", meld_with(laptop, "4C"))
    from_menu(phone, "Pause")
    expect(action(laptop, "play")).to_be_disabled()
    button(laptop, "Resume").click()
    expect(action(laptop, "play")).to_be_enabled()
    assert hand_faces(laptop) == ["2S"]

    from_menu(laptop, "End the match")
    confirm(laptop)
    expect(phone.locator(".notice")).to_contain_text("Ada would like to end the match.")
    button(phone, "Agree").click()
    expect(laptop.locator(".result")).to_contain_text("ended by agreement")


def test_an_absent_players_seat_is_minded_then_given_a_new_link(start_server, begin, new_page):
    server = start_server(mind_seconds=0.1)
    ada, bruno = begin(server, "KD 2S 9H", "2D 5H JS", table="4C 5C 6C")
    host = open_seat(new_page(), server, ada)
    bruno.close()
    action(host, "draw").click()
    button(host, "Let the computer play for them").click()
    expect(host.locator(".latest")).to_contain_text("Bruno drew a card")

    host.locator(".seat", has_text="Bruno").click()
    button(host, "New link for a lost device").click()
    confirm(host)
    link = host.get_by_label("Link", exact=True).input_value()
    found = new_page("phone")
    found.goto(server.page_url(bruno.room, bruno.token))
    expect(found.locator(".notice")).to_contain_text("That link no longer has a seat")
    found.goto(link)
    expect(card(found, "JS", "hand")).to_be_visible()
    assert "#" not in found.url
    expect(host.locator(".latest")).to_contain_text("Bruno is back")


def test_a_latecomer_watches_and_is_seated_for_the_rematch(server, connect, laptop, phone):
    room, tokens = server.make_room("Ada", "Bruno")
    ada = connect(server, room, tokens[0])
    ada.do("start")
    open_seat(laptop, server, connect(server, room, tokens[1]))
    phone.goto(server.page_url(room))
    expect(phone.locator(".notice")).to_contain_text("you are watching")
    assert hand_faces(phone) == []
    button(phone, "Play in the next match").click()
    phone.get_by_label("Your name").fill("Carla")
    assert_accessible(phone)
    confirm(phone)

    from_menu(laptop, "Resign")
    confirm(laptop)
    expect(phone.locator("#verdict")).to_have_text("Ada wins!")
    action(laptop, "rematch").click()
    expect(phone.locator(".player-list li").last).to_contain_text(re.compile(r"Carla\s*you"))


def test_a_player_who_is_out_can_end_a_match_that_only_bots_still_play(server, connect, phone):
    room, (token,) = server.make_room("Ada")
    ada = connect(server, room, token)
    for _ in range(2):
        ada.do("add_bot", level="easy")
    for command in ("start", "pause", "resign"):
        ada.do(command)
    open_seat(phone, server, ada)
    button(phone, "End the match").click()
    expect(phone.locator(".result")).to_contain_text("ended by agreement")


def test_a_big_screen_shows_no_hand_even_in_a_browser_that_holds_a_seat(server, begin, new_page):
    ada, _ = begin(server, "7C 2S", "2D 3D", table="4C 5C 6C")
    page = open_seat(new_page("tv"), server, ada)
    from_menu(page, "Continue on another device")
    expect(page.get_by_label("Link", exact=True)).to_have_value(
        server.page_url(ada.room, ada.token)
    )
    page.keyboard.press("Escape")
    from_menu(page, "Show on a TV")
    page.goto(page.get_by_label("Link", exact=True).input_value())
    expect(page.locator(".game-side .qr path")).to_have_attribute("d", re.compile("^M"))
    assert table_faces(page) == ["4C 5C 6C"]
    assert hand_faces(page) == []
    expect(page.locator(".seat")).to_have_count(2)
