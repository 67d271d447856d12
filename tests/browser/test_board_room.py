"""Small screens, large print and forced colours leave the table playable."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import card, drag, free_felt, meld_with, resize, settle, tap
from tests.harness.legibility import illegible, prefer
from tests.harness.visitor import STILL, action

HAND = "7C 8C 9H 9S 9D 2H 3H 4H KD KS QC JD AS 5D 2S"
TABLE = "4C 5C 6C, 10H JH X"
TILES = {"ace": "low", "opening_points": 30, "scoring": "tiles"}
APART = """(buttons) => {
  const boxes = buttons.map((button) => button.getBoundingClientRect());
  const meet = (a, b) => a !== b && a.right > b.left + 1 && b.right > a.left + 1 &&
    a.bottom > b.top + 1 && b.bottom > a.top + 1;
  return boxes.every((a) => a.right <= innerWidth && a.bottom <= innerHeight &&
    !boxes.some((b) => meet(a, b)));
}"""


@pytest.mark.parametrize(
    "rules", [{"free_reset": True}, TILES], ids=["free reset", "tiles with penalties"]
)
def test_with_large_print_in_italian_every_button_of_a_turn_fits(new_page, sit, rules):
    page = new_page("small_phone", locale="it-IT", **STILL)
    sit(page, HAND, "2D", table=TABLE, jokers=2, hints=True, **rules)
    for face in ("KD", "AS"):
        tap(page, card(page, face))
        page.keyboard.press("n")
    if "free_reset" in rules:
        action(page, "undo").tap()
    for width, height in ((360, 640), (390, 844), (1366, 768)):
        resize(page, width, height)
        assert illegible(page) == [], (width, height)
        prefer(page, largeCards=True)
        assert page.locator(".board-bar button:visible").evaluate_all(APART), (width, height)
        prefer(page, largeCards=False)


def test_a_phone_on_its_side_keeps_two_rows_of_cloth_under_a_hint(new_page, sit):
    screen = {"width": 640, "height": 360}
    page = new_page("landscape_phone", locale="it-IT", viewport=screen, **STILL)
    sit(page, HAND, "2D", table="8H 9H 10H, 8S 9S 10S, 8D 9D 10D, 4C 5C 6C", hints=True)
    for _ in range(3):
        action(page, "hint").tap()
        expect(page.locator("[data-hint=finish]")).to_be_visible()
    settle(page)
    assert page.locator(".felt").bounding_box()["height"] >= 150
    assert page.locator(".board button:not([data-zone] *):visible").evaluate_all(APART)


def test_forced_colours_leave_cards_their_own_and_outline_what_is_lit(new_page, sit):
    page = new_page(forced_colors="active", color_scheme="dark", **STILL)
    sit(page, "7C 9H KD", "2D", table="4C 5C 6C, 9S 9D 9C")
    face = card(page, "9H").locator(".card-face")
    expect(face).to_have_css("background-color", "rgb(255, 252, 244)")
    expect(face).to_have_css("color", "rgb(192, 20, 31)")
    expect(face).to_have_css("color-scheme", "light only")
    drag(page, card(page, "KD"), free_felt(page))
    tap(page, card(page, "7C"))
    for face, line in (("4C", "solid"), ("9S", "none"), ("KD", "dashed")):
        expect(meld_with(page, face)).to_have_css("outline-style", line)
