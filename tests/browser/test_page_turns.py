"""A turn's buttons, and what the page shows of the turns of others."""

import re

from playwright.sync_api import expect

from tests.harness.browser import (
    assert_accessible,
    card,
    drag,
    fades_held,
    free_felt,
    hand_faces,
    meld_with,
    settle,
    table_faces,
)
from tests.harness.line import Line
from tests.harness.visitor import action, button, confirm, open_seat


def move(page, face, target=None):
    settle(page)
    drag(page, card(page, face), target or free_felt(page))


def offered(page):
    return page.locator(".board [data-action]:visible").evaluate_all(
        "(buttons) => buttons.map((button) => button.dataset.action).join(' ')"
    )


def advice(page):
    return page.locator(".board-advice p")


def test_only_what_can_be_used_is_offered_and_putting_back_states_its_cost(server, begin, phone):
    ada, _ = begin(server, "KD 2S 7C", "2D 3D", table="4C 5C 6C")
    open_seat(phone, server, ada)
    assert offered(phone) == "sort draw"
    move(phone, "7C", meld_with(phone, "4C"))
    assert offered(phone) == "sort undo play"

    move(phone, "KD")
    assert offered(phone).endswith("undo give_up play")
    for refused in (action(phone, "play"), phone.locator(".stock")):
        refused.click()
        expect(phone.locator(".refusing p")).to_have_text(re.compile("K♦.*needs 2 more"))

    expect(action(phone, "give_up")).to_have_text("Put back draw 3, penalty")
    action(phone, "give_up").click()
    expect(phone.get_by_role("dialog")).to_contain_text("draw 3 cards and take penalty 1 of 5")
    assert ada.sync()["move"] == 0
    assert_accessible(phone)
    confirm(phone)
    expect(phone.locator("[data-zone=hand] [data-card]")).to_have_count(6)
    assert table_faces(phone) == ["4C 5C 6C"]
    expect(phone.locator(".latest")).to_contain_text("put the table back: 3 cards and a penalty")
    expect(phone.locator(".seat.mine .penalties")).to_contain_text("1")


def test_no_slip_draws_a_play_away(server, begin, laptop):
    (ada,) = begin(server, "7C 8C 2S", table="4C 5C 6C")
    open_seat(laptop, server, ada)
    move(laptop, "7C", meld_with(laptop, "4C"))
    laptop.keyboard.press("d")
    laptop.locator(".stock").click()
    expect(laptop.get_by_role("dialog")).to_contain_text("goes back to your hand")
    laptop.keyboard.press("Escape")
    assert ada.sync()["move"] == 0

    with fades_held(laptop):
        action(laptop, "play").click()
        expect(action(laptop, "draw")).to_be_enabled()
        laptop.mouse.down(click_count=2)
        laptop.mouse.up(click_count=2)
    expect(action(laptop, "draw")).to_be_enabled()
    assert (ada.sync()["move"], hand_faces(laptop)) == (1, ["2S", "8C"])

    laptop.locator(".stock").click()
    expect(laptop.locator("[data-zone=hand] [data-card]")).to_have_count(3)


def test_the_board_locks_once_a_turn_is_sent(server, begin, phone):
    ada, _ = begin(server, "7C 8C 2S", "2D", table="4C 5C 6C")
    line = Line(phone)
    open_seat(phone, server, ada)
    move(phone, "7C", meld_with(phone, "4C"))
    line.cut()
    action(phone, "play").click()
    expect(action(phone, "play")).to_have_text("Sending…")
    move(phone, "8C", meld_with(phone, "4C"))
    assert (table_faces(phone), offered(phone)) == (["4C 5C 6C 7C"], "sort play")
    line.mend()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Bruno’s turn")
    assert (table_faces(phone), hand_faces(phone)) == (["4C 5C 6C 7C"], ["2S", "8C"])


def test_each_house_rule_shows_where_it_bites(server, begin, laptop):
    rules = {"lay_limit": 4, "own_meld_first": True, "victory": "points"}
    ada, _ = begin(server, "7C 8C 9H 9S 9D AS", "2D", table="4C 5C 6C", **rules)
    open_seat(laptop, server, ada)
    expect(laptop.locator(".seat.mine")).to_contain_text("0 pt")
    move(laptop, "7C", meld_with(laptop, "4C"))
    action(laptop, "play").click()
    expect(laptop.locator(".refusing p")).to_contain_text("a whole meld from your own hand")

    for face in ("9H", "9S", "9D"):
        card(laptop, face).click()
    move(laptop, "9D")
    expect(advice(laptop)).to_have_text("4 cards laid. That reaches the limit.")
    move(laptop, "8C", meld_with(laptop, "4C"))
    expect(advice(laptop)).to_have_text("Lay at most 4, or one whole meld: take 1 back.")
    for face in ("8C", "7C"):
        move(laptop, face, card(laptop, "AS"))
    expect(advice(laptop)).to_have_text("3 cards laid. You may lay 1 more.")
    action(laptop, "play").click()
    expect(advice(laptop)).to_have_text("26 points in hand.")


def test_the_winning_play_is_seen_and_heard_before_the_result(server, begin, laptop):
    ada, bruno = begin(server, "7C", "2D 3D", table="4C 5C 6C")
    laptop.add_init_script("""
        window.heard = [];
        AudioBufferSourceNode.prototype.start = () => heard.push("card");
        OscillatorNode.prototype.start = () => heard.push("note");
        AudioScheduledSourceNode.prototype.stop = () => {};
        window.AudioContext = class extends AudioContext { state = "running"; };
        new MutationObserver(() => {
          const shown = (part) => document.querySelector(part);
          if (shown(".hinted")) window.applauded ??= !shown("#verdict");
        }).observe(document, { subtree: true, attributes: true });
    """)
    open_seat(laptop, server, bruno)
    card(laptop, "2D").click()
    laptop.evaluate("heard.length = 0")
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    expect(laptop.locator("#verdict")).to_be_visible()
    expect(card(laptop, "7C")).to_have_class(re.compile("hinted"))
    assert laptop.evaluate("[applauded, heard]") == [True, ["card", "note", "note"]]


def test_my_turn_shows_with_the_clock_and_what_is_new(server, begin, phone):
    ada, bruno = begin(server, "7C 2S", "2D 3D", table="4C 5C 6C", turn_seconds=90)
    open_seat(phone, server, bruno)
    expect(phone.get_by_role("heading", level=1)).to_have_text("Ada’s turn")
    expect(action(phone, "draw")).to_have_count(0)

    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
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


def test_the_host_gives_one_player_hints_reset_and_planning_in_sight_of_all(
    server, begin, laptop, phone
):
    ada, bruno = begin(server, "KD 2S", "7C 3D", table="4C 5C 6C")
    open_seat(laptop, server, ada)
    open_seat(phone, server, bruno)
    for name in ("plan", "hint", "reset"):
        expect(action(phone, name)).to_be_hidden()

    laptop.locator(".seat", has_text="Bruno").click()
    laptop.get_by_role("button", name="Give extra help").click()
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
