"""The joker swap, the opening and tile rummy, as they are played on the table."""

import re
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.harness.browser import (
    assert_accessible,
    card,
    drag,
    free_felt,
    meld_with,
    table_faces,
    tap,
)
from tests.harness.following import play_deal
from tests.harness.visitor import STILL, action

QUICK = {"victory": "first_out", "free_reset": True, "hints": True}
JOKERS = {"jokers": 4, "joker_swap": True}
TILES = {"jokers": 2, "ace": "low", "opening_points": 30, "scoring": "tiles"}
# Linear red, green and blue as seen without each kind of cone (Machado, Oliveira and Fernandes).
COLOUR_BLIND = [
    [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
    [(1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)],
]


@pytest.fixture
def page(new_page):
    return new_page("phone", **STILL)


def advice(page):
    return page.locator(".board-advice p")


def test_a_joker_shows_its_card_is_marked_when_bound_and_is_freed_by_one_drop(page, sit):
    ada, _ = sit(page, "5C KH KS 2D", "2S", table="4C X 6C 7C 8C 9C, 9H 9S X", **JOKERS)
    either = meld_with(page, "9H").locator("[data-joker]")
    expect(either).to_have_accessible_name("joker, as nine of diamonds or nine of clubs")
    expect(either.locator("g[data-suit]")).to_have_count(2)
    name = meld_with(page, "4C").locator("[data-joker]").get_attribute("data-card")
    joker = card(page, name)
    expect(joker).to_have_text("5")

    for held in ("KH", "KS", name):
        tap(page, card(page, held))
    tap(page, free_felt(page))
    expect(joker).to_have_accessible_name("joker, still bound to five of clubs")
    expect(meld_with(page, "KH")).to_have_attribute("data-joker", "bound")
    expect(advice(page)).to_contain_text("free it by laying 5♣")
    assert_accessible(page)

    action(page, "undo").tap()
    drag(page, card(page, "5C"), meld_with(page, "4C"))
    assert table_faces(page) == ["4C 5C 6C 7C 8C 9C", "9S 9H X", "X"]
    expect(joker).to_have_accessible_name("freed joker, which needs a meld")
    for held in ("KH", "KS"):
        drag(page, card(page, held), joker)
    action(page, "play").tap()
    assert len(ada.until(lambda state: state["move"] == 1)["hand"]) == 1


def test_the_line_counts_up_to_the_opening_and_the_table_waits_for_it(page, sit):
    ada, _ = sit(page, "8H 9H 10H JH 7C 2S", "2D", table="4C 5C 6C", **TILES)
    expect(advice(page)).to_contain_text("0 of 30")
    for source, target in ((card(page, "7C"), card(page, "4C")), (card(page, "4C"), (200, 500))):
        drag(page, source, target)
        expect(advice(page)).to_contain_text("until you have opened with 30")
        assert table_faces(page) == ["4C 5C 6C"]

    for face in ("8H", "9H", "10H"):
        tap(page, card(page, face))
    tap(page, free_felt(page))
    expect(advice(page)).to_have_text("27 of 30 You need 3 more points to open.")
    drag(page, card(page, "JH"), meld_with(page, "8H"))
    expect(advice(page)).to_contain_text("38 of 30 That opens.")
    expect(meld_with(page, "8H")).to_have_accessible_name("Run: red 8 to 11")
    assert_accessible(page)
    action(page, "play").tap()
    ada.until(lambda state: state["move"] == 1)
    expect(page.locator(".opening-count, .meld.locked")).to_have_count(0)


def as_seen(colour, cones):
    linear = [(int(part) / 255) ** 2.2 for part in re.findall(r"\d+", colour)]
    mixed = [sum(a * b for a, b in zip(row, linear, strict=True)) for row in cones]
    return [min(1, max(0, part)) ** (1 / 2.2) for part in mixed]


def test_tiles_stand_side_by_side_in_colours_and_shapes_that_anybody_can_tell(page, sit):
    sit(page, "QC QD QH QS", "2D", **TILES)
    rack = page.get_by_role("toolbar", name="Your rack")
    expect(rack.locator("[data-card]")).to_have_text(["12"] * 4)
    expect(card(page, "QD")).to_have_accessible_name("orange 12")
    tiles = rack.locator(".card-face").evaluate_all(
        """(faces) => faces.map((face) => ({
          colour: getComputedStyle(face).color,
          shape: face.querySelector("path").getAttribute("d"),
          whole: face.offsetWidth <= face.parentElement.offsetWidth,
        }))"""
    )
    assert all(tile["whole"] for tile in tiles)
    for one, other in combinations(tiles, 2):
        assert one["shape"] != other["shape"]
        for cones in COLOUR_BLIND:
            assert dist(as_seen(one["colour"], cones), as_seen(other["colour"], cones)) > 0.3


@pytest.mark.parametrize(
    ("rules", "table", "hand", "step"),
    [
        ({"lay_limit": 3}, "4H 5H 6H 7H", "7S 7D 8C 8D 8S", "together on free cloth"),
        (JOKERS, "4C X 6C", "5C KH KS", "Put 5♣ in the joker’s place in 4♣ joker 6♣"),
        (TILES, "4C 5C 6C", "10H JH X 7C", "Lay 10● 11● joker"),
    ],
    ids=["machiavelli", "jokers", "tiles"],
)
def test_a_deal_of_each_game_is_won_by_touch_as_the_hints_say(page, sit, rules, table, hand, step):
    _, bruno = sit(page, hand, "2D 9S", table=table, **QUICK, **rules)
    told = play_deal(page, bruno, lambda opponent: opponent.do("draw"))
    assert any(step in each for each in told), told
    assert bruno.state["winners"] == [0]
