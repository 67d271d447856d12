"""No button changes its meaning under a finger, and no work vanishes without a word."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import (
    card,
    drag,
    fades_held,
    free_felt,
    meld_with,
    point_of,
    pointer,
    settle,
    table_faces,
    tap,
)
from tests.harness.crowded import crowded_position
from tests.harness.visitor import STILL, action, confirm, open_seat

PLACES = """(buttons) => Object.fromEntries(
  buttons.map((button) => [button.dataset.action, button.getBoundingClientRect().x]))"""


@pytest.fixture
def page(new_page):
    return new_page("small_phone", **STILL)


def test_a_plans_tools_keep_their_places_and_their_use_as_my_turn_comes(page, sit):
    ada, _ = sit(page, "3C 2S", "7C 8C 9C KD", table="4C 5C 6C", seat=1, free_reset=True)
    for face in ("7C", "8C", "9C"):
        drag(page, card(page, face), meld_with(page, "4C"))
    action(page, "undo").tap()
    tools = page.locator(".board-tools button:visible")
    before = tools.evaluate_all(PLACES)
    ada.do("play", table=ada.cards("3C 4C 5C 6C"))
    expect(action(page, "use_plan")).to_be_visible()
    assert tools.evaluate_all(PLACES).items() <= before.items()

    action(page, "undo").tap()
    assert table_faces(page) == ["3C 4C 5C 6C 7C"]
    last, main = action(page, "reset").bounding_box(), action(page, "use_plan").bounding_box()
    assert last["x"] + last["width"] <= main["x"]
    assert main["x"] + main["width"] <= 360


def test_a_finger_on_its_way_to_skip_does_not_draw(server, begin, page):
    rules = {"correspondence": True, "turn_seconds": 86_400}
    ada, bruno = begin(server, "7C 2S", "2D 3D", table="4C 5C 6C", **rules)
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    open_seat(page, server, bruno)
    expect(page.locator(".playback")).to_be_visible()
    skip = point_of(action(page, "skip"))
    with fades_held(page):
        for _ in range(3):
            page.clock.run_for(1500)
        expect(action(page, "draw")).to_be_enabled()
        tap(page, skip)
        assert bruno.sync()["move"] == 1

    action(page, "draw").tap()
    bruno.until(lambda state: state["move"] == 2)


def test_any_button_that_changes_during_a_press_ignores_it(laptop, sit):
    sit(laptop, "7C", "2D")
    laptop.locator(".game").evaluate("""(game) => {
      const button = Object.assign(document.createElement("button"), { id: "later" });
      button.style.position = "fixed";
      button.style.top = "50%";
      button.append("Keep");
      window.pressed = [];
      button.onclick = () => pressed.push(button.textContent);
      game.append(button);
    }""")
    later = laptop.locator("#later")
    pointer(laptop).press(later)
    later.evaluate("(button) => { button.textContent = 'Delete'; }")
    settle(laptop)
    pointer(laptop).release()
    assert laptop.evaluate("pressed") == []
    later.click()
    assert laptop.evaluate("pressed") == ["Delete"]


def test_melds_taken_apart_are_not_drawn_away_by_a_slip_and_are_kept_if_i_do_draw(page, sit):
    ada, _ = sit(page, "KD 2S", "7C 2D", table="4C 5C 6C", free_reset=True)
    drag(page, card(page, "6C"), free_felt(page))
    expect(action(page, "draw")).to_have_count(0)
    page.locator(".turn-button.main").tap()
    page.locator(".stock").tap()
    assert ada.sync()["move"] == 0
    confirm(page)
    expect(page.locator(".board-advice")).to_contain_text("kept as your plan")
    assert table_faces(page) == ["4C 5C 6C"]
    action(page, "plan").tap()
    assert table_faces(page) == ["4C 5C", "6C"]


def test_a_play_that_spoils_my_plan_is_told_and_a_question_ends_with_its_turn(page, sit):
    ada, bruno = sit(page, "9H 2S", "9H KD", table="9S 9D 9C", seat=1, planning=True)
    drag(page, card(page, "9H"), meld_with(page, "9S"))
    ada.do("play", table=ada.cards("9S 9D 9C 9H"))
    told = "Your plan no longer fits the table. Back in your hand: "
    expect(page.locator(".board-advice p")).to_contain_text(f"{told}9♥")
    expect(page.locator(".board [aria-live]")).to_have_text(f"{told}nine of hearts")

    drag(page, card(page, "KD"), free_felt(page))
    action(page, "give_up").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    bruno.sync()
    bruno.do("give_up")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_short_rest_before_a_swipe_and_a_touch_that_stops_it_move_no_card(page, sit):
    position = crowded_position(80, 20)
    sit(page, *position["hands"], table=position["table"])
    felt, finger, found = page.locator('[data-zone="table"]'), pointer(page), table_faces(page)
    tap(page, card(page, "JH", "hand"))
    x, y = point_of(page.locator("[data-meld]").nth(9).locator("[data-card]").first)
    rest = [(x, y)] * 17
    finger.replay([[*rest, *((x, y - 20 * step) for step in range(1, 6))]])
    page.wait_for_function("(felt) => felt.scrollTop > 0", arg=felt.element_handle())

    # The cloth is kept rolling, for as long as a busy machine takes to bring the next touch.
    felt.evaluate("""(felt) => addEventListener("pointerdown", () =>
      felt.dispatchEvent(new Event("scroll")), { capture: true, once: true })""")
    tap(page, free_felt(page))
    assert table_faces(page) == found
    expect(page.locator('[data-held="true"]')).to_have_count(1)
    page.wait_for_timeout(200)
    tap(page, free_felt(page))
    assert table_faces(page) == sorted([*found, "JH"])


def test_taps_on_the_cards_of_a_hint_gather_them_even_from_a_meld_that_would_take_one(page, sit):
    sit(page, "KH KS 2D", "2D", table="10H JH QH X", hints=True, jokers=2)
    for _ in range(3):
        action(page, "hint").tap()
        expect(page.locator("[data-hint=more]")).to_be_visible()
    expect(page.locator("[data-card].hinted")).to_have_count(3)
    for face in ("KH", "X", "KS"):
        tap(page, card(page, face))
    tap(page, free_felt(page))
    assert table_faces(page) == ["10H JH QH", "KS KH X"]


def test_a_state_is_drawn_once(laptop, sit):
    ada, _ = sit(laptop, "7C 2S", "2D 3D", table="4C 5C 6C", seat=1)
    devtools = laptop.context.new_cdp_session(laptop)
    devtools.send("Profiler.enable")
    devtools.send("Profiler.startPreciseCoverage", {"callCount": True})
    laptop.reload()
    expect(card(laptop, "2D")).to_be_visible()
    ada.do("rename", name="Zoe")
    expect(laptop.get_by_role("heading", level=1)).to_have_text("Zoe’s turn")
    devtools.send("Profiler.takePreciseCoverage")

    ada.do("draw")
    expect(action(laptop, "draw")).to_be_enabled()
    scripts = devtools.send("Profiler.takePreciseCoverage")["result"]
    functions = [each for script in scripts for each in script["functions"]]
    calls = {each["functionName"]: each["ranges"][0]["count"] for each in functions}
    assert calls["gameScreen"] == calls["turnOver"] == 1
