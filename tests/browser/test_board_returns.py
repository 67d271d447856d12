"""Coming back to the table: after a reload, on another device, or days later."""

import re

from playwright.sync_api import expect

from tests.harness.browser import (
    assert_accessible,
    card,
    drag,
    free_felt,
    meld_with,
    pointer,
    table_faces,
)
from tests.harness.line import Line
from tests.harness.visitor import action, forgive_outage, open_seat

OVER_DAYS = {"correspondence": True, "free_reset": True, "turn_seconds": 3 * 86_400}
PLACES = """(melds) => melds.map((meld) => {
  const { left, top } = meld.getBoundingClientRect();
  return [meld.querySelector("[data-card]").dataset.card, left, top];
})"""


def test_a_reload_keeps_each_meld_in_its_place_and_the_undo(server, begin, laptop):
    ada, _ = begin(server, "7C KD 2S", "2D", table="4C 5C 6C, 9H 9S 9D", free_reset=True)
    open_seat(laptop, server, ada)
    felt = laptop.locator(".felt").bounding_box()
    drag(laptop, card(laptop, "7C"), meld_with(laptop, "4C"))
    drag(laptop, card(laptop, "KD"), (felt["width"] - 90, felt["y"] + felt["height"] - 60))
    places = laptop.locator("[data-meld]").evaluate_all(PLACES)
    laptop.reload()
    expect(card(laptop, "KD", "table")).to_be_visible()
    assert laptop.locator("[data-meld]").evaluate_all(PLACES) == places
    for _ in range(2):
        action(laptop, "undo").click()
    assert table_faces(laptop) == ["4C 5C 6C", "9S 9H 9D"]

    for damaged in ("7", '{"work": {"turn": null}}', '{"work": {"found": 1, "plan": []}}'):
        laptop.add_init_script(f"""for (const key in localStorage)
          if (key.includes(".work.")) localStorage[key] = '{damaged}';""")
        laptop.reload()
        expect(action(laptop, "draw")).to_be_enabled()


def test_an_unfinished_plan_outlasts_a_reload_and_my_turn_coming_in_mid_drag(server, begin, phone):
    ada, bruno = begin(server, "2S 3S", "9H 9S 7C KD", table="4C 5C 6C", planning=True)
    open_seat(phone, server, bruno)
    drag(phone, card(phone, "9H"), free_felt(phone))
    phone.reload()
    expect(card(phone, "9H", "table")).to_be_visible()

    finger = pointer(phone)
    finger.press(card(phone, "9S"))
    finger.move(meld_with(phone, "9H"))
    ada.do("draw")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Your turn")
    finger.move(meld_with(phone, "9H"))
    finger.release()
    planned = ["4C 5C 6C", "9S 9H"]
    assert (table_faces(phone), bruno.sync()["draft"]) == (planned, None)

    action(phone, "plan").click()
    assert table_faces(phone) == ["4C 5C 6C"]
    action(phone, "plan").click()
    action(phone, "use_plan").click()
    assert table_faces(phone) == planned
    assert len(bruno.until(lambda state: state["draft"])["draft"]) == 2


def test_the_newer_draft_outlasts_a_laptop_that_wakes_and_a_restart(
    start_server, begin, connect, laptop, phone
):
    server = start_server()
    ada, bruno = begin(server, "7C 8C 3C 2S", "2D", table="4C 5C 6C")
    line = Line(laptop)
    open_seat(laptop, server, ada)
    drag(laptop, card(laptop, "7C"), meld_with(laptop, "4C"))
    open_seat(phone, server, ada)
    expect(card(phone, "7C", "table")).to_be_visible()
    line.cut()
    drag(laptop, card(laptop, "3C"), meld_with(laptop, "4C"))
    drag(phone, card(phone, "8C"), meld_with(phone, "4C"))
    newer = bruno.until(lambda state: "8C" in str(state["draft"]))["draft"]
    line.mend()
    expect(card(laptop, "8C", "table")).to_be_visible()
    assert (table_faces(laptop), bruno.sync()["draft"]) == (["4C 5C 6C 7C 8C"], newer)

    laptop.goto("about:blank")
    phone.evaluate("localStorage.clear()")
    phone.reload()
    expect(card(phone, "8C", "table")).to_be_visible()
    server.restart()
    watcher = connect(server, ada.room)
    assert watcher.until(lambda state: state["draft"])["draft"] == newer
    forgive_outage(phone)


def test_over_days_the_table_plays_what_i_missed_once_and_can_be_skipped(server, begin, new_page):
    hands = ("KD 2S JH", "7C 8C 9C KS", "QH 5D")
    ada, bruno, carla = begin(server, *hands, table="4C 5C 6C", **OVER_DAYS)
    ada.do("draw")
    bruno.until(lambda state: state["turn"] == 1)
    bruno.do("play", table=bruno.cards("4C 5C 6C 7C"))
    carla.until(lambda state: state["turn"] == 2)
    carla.do("draw")

    phone = new_page("phone")
    phone.add_init_script("""
        window.told = new Set();
        new MutationObserver(() => {
          const caption = document.querySelector(".playback")?.textContent;
          const cards = document.querySelectorAll("[data-meld] [data-card]").length;
          if (caption) told.add(`${caption.slice(0, 10)} ${cards}`);
        }).observe(document, { subtree: true, childList: true, characterData: true });
    """)
    open_seat(phone, server, ada)
    expect(action(phone, "draw")).to_be_enabled()
    assert phone.evaluate("[...told]") == ["2 turns we 3", "Bruno laid 4", "Carla drew 4"]
    expect(phone.get_by_role("timer")).to_have_text("3 days")
    drag(phone, card(phone, "KD"), free_felt(phone))
    ada.until(lambda state: state["draft"])
    phone.reload()
    expect(action(phone, "play")).to_be_enabled()
    assert phone.evaluate("told.size") == 0
    phone.close()

    laptop = new_page()
    laptop.clock.install()
    laptop.clock.pause_at("2100-01-01")
    open_seat(laptop, server, ada)
    expect(laptop.locator(".playback")).to_be_visible()
    action(laptop, "skip").click()
    assert table_faces(laptop) == ["4C 5C 6C 7C", "KD"]


def test_over_days_an_automatic_draw_is_told_and_a_waiting_player_can_nudge(server, begin, phone):
    hands = ("7C 2S", "KD JS", "8C 9H")
    ada, bruno, _ = begin(server, *hands, table="4C 5C 6C", auto_draw=True, **OVER_DAYS)
    open_seat(phone, server, bruno)
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    expect(phone.locator(".latest")).to_contain_text("Bruno had no play: a card was drawn")
    action(phone, "nudge").click()
    expect(action(phone, "nudge")).to_be_disabled()
    phone.locator(".latest").click()
    expect(phone.locator(".news li").first).to_have_text(
        re.compile(r"Bruno sent a nudge \d\d:\d\d")
    )
    assert_accessible(phone)
