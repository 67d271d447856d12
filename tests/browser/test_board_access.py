"""Every screen and every player: crowded tables, the keyboard, colours and motion."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import (
    DEVICES,
    assert_accessible,
    card,
    drag,
    free_felt,
    hand_faces,
    table_cards,
    table_faces,
    tap,
)
from tests.harness.crowded import crowded_position
from tests.harness.legibility import prefer

MEASURE = """() => {
  const inView = (box) =>
    box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
  const reached = (element) => {
    const box = element.getBoundingClientRect();
    const hit = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    return inView(box) && element.contains(hit);
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const boxes = all("[data-card]").map((card) => card.getBoundingClientRect());
  const felt = document.querySelector('[data-zone="table"]');
  const page = document.documentElement;
  return {
    cards: boxes.length,
    smallest: Math.min(...boxes.flatMap((box) => [box.width, box.height])),
    handAndButtons: all('[data-zone="hand"] [data-card], .board [data-action]:not([hidden])')
      .every(reached),
    wholeTable: all("[data-card]").every(reached) && felt.scrollHeight <= felt.clientHeight,
    pageScrolls: page.scrollWidth > innerWidth || page.scrollHeight > innerHeight,
    sideways: felt.scrollWidth > felt.clientWidth,
  };
}"""


@pytest.mark.parametrize("device", DEVICES)
def test_eighty_cards_on_the_table_and_twenty_in_hand_can_all_be_tapped(device, new_page, sit):
    page = new_page(device, reduced_motion="reduce")
    position = crowded_position(80, 20)
    sit(page, *position["hands"], table=position["table"], free_reset=True, hints=True)
    seen = page.evaluate(MEASURE)
    assert seen["cards"] == 100
    assert seen["smallest"] >= 24
    assert seen["handAndButtons"]
    assert not seen["pageScrolls"]
    assert not seen["sideways"]
    assert seen["wholeTable"] or device in ("small_phone", "landscape_phone")
    assert free_felt(page)


def test_a_rearrangement_is_played_by_keyboard_and_spoken(laptop, sit):
    ada, _ = sit(laptop, "7S 9C 7D KD", "2D", table="4H 5H 6H 7H, 6C 7C 8C")

    def press(keys):
        for key in keys.split():
            laptop.keyboard.press(key)

    card(laptop, "7S").focus()
    press("Space ArrowRight ArrowRight Space Shift+Tab ArrowRight ArrowRight ArrowRight Space n")
    assert table_faces(laptop) == ["4H 5H 6H", "6C 7C 8C", "7S 7H 7D"]
    expect(card(laptop, "7H")).to_be_focused()
    expect(laptop.locator(".board [aria-live]")).to_have_text(
        "Set: seven of spades, hearts, and diamonds"
    )

    press("Tab Home Shift+ArrowRight")
    assert hand_faces(laptop) == ["KD", "9C"]
    before = [meld[0][:2] for meld in table_cards(laptop)].index("6C")
    press(f"Enter ArrowUp Home {'Shift+ArrowRight ' * before} Enter")
    assert "6C 7C 8C 9C" in table_faces(laptop)
    press("u")
    assert "6C 7C 8C" in table_faces(laptop)
    press("y p")
    assert len(ada.until(lambda state: state["move"] == 1)["hand"]) == 1


def test_letter_keys_work_by_their_place_in_another_alphabet(laptop, sit):
    ada, _ = sit(laptop, "9C KD", "2D", table="6C 7C 8C")
    devtools = laptop.context.new_cdp_session(laptop)

    def press(key, code, modifiers=0):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        devtools.send("Input.dispatchKeyEvent", event)

    card(laptop, "KD").focus()
    press("т", "KeyN")
    assert table_faces(laptop) == ["6C 7C 8C", "KD"]
    press("я", "KeyZ", modifiers=2)
    assert table_faces(laptop) == ["6C 7C 8C"]
    press("в", "KeyD")
    ada.until(lambda state: state["move"] == 1)


def test_axe_finds_nothing_in_the_middle_of_a_turn(phone, sit):
    sit(phone, "9C KD QS", "2D", table="6C 7C 8C", free_reset=True)
    drag(phone, card(phone, "KD"), free_felt(phone))
    tap(phone, card(phone, "9C"))
    expect(phone.get_by_role("group", name="Unfinished: king of diamonds; needs 2")).to_be_visible()
    assert_accessible(phone)


def test_the_settings_give_four_colours_and_larger_cards(phone, sit):
    sit(phone, "2C 2D 2H 2S", "3D", table="6C 7C 8C")
    faces = phone.locator('[data-zone="hand"] .card-face')
    colours = "(faces) => new Set(faces.map((face) => getComputedStyle(face).color)).size"
    index = card(phone, "6C").locator(".card-index")
    usual = index.bounding_box()["width"]
    assert faces.evaluate_all(colours) == 2
    labels = phone.locator(".seat .name, .headline h1, .board-advice p, .turn-button")
    sizes = "(labels) => labels.map((label) => parseFloat(getComputedStyle(label).fontSize))"
    small = labels.evaluate_all(sizes)

    prefer(phone, fourColour=True, largeCards=True)
    assert faces.evaluate_all(colours) == 4
    assert index.bounding_box()["width"] >= 1.2 * usual
    assert all(a > 1.1 * b for a, b in zip(labels.evaluate_all(sizes), small, strict=True))


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_another_players_card_flies_in_unless_motion_is_reduced(motion, flies, new_page, sit):
    page = new_page("laptop", reduced_motion=motion)
    ada, _ = sit(page, "9C 2S", "KD", table="6C 7C 8C", seat=1)
    page.evaluate("""() => {
      window.flown = [];
      new MutationObserver(() => flown.push(...document.getAnimations()
        .filter(({ effect }) => effect.getKeyframes()[0].transform)
        .map(({ effect }) => effect.target.parentElement.dataset.card ?? "")
      )).observe(document.querySelector('[data-zone="table"]'), { childList: true, subtree: true });
    }""")
    ada.do("draft", table=ada.cards("6C 7C 8C 9C"))
    expect(card(page, "9C", "table")).to_be_visible()
    assert any(name.startswith("9C") for name in page.evaluate("flown")) == flies
