"""How few gestures each move takes, with a real mouse and a real finger."""

import pytest
from playwright.sync_api import expect

from tests.harness.browser import (
    card,
    drag,
    free_felt,
    hand_faces,
    meld_with,
    point_of,
    pointer,
    table_faces,
    tap,
)

RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
SETS = ["10S 10H 10C 10D", "8S 8H 8D", "9S 9H 9D"]


@pytest.fixture(params=["laptop", "phone"])
def page(request, new_page):
    return new_page(request.param)


def grip(page, face):
    return meld_with(page, face).get_by_role("button", name="Whole meld")


def tool(page, name):
    return page.locator(f'[data-action="{name}"]')


def play(page, player):
    tool(page, "play").click()
    player.until(lambda state: state["move"] == 1)


def test_adding_a_card_and_splitting_a_run_take_one_gesture_each(page, sit):
    ada, _ = sit(page, "5C 6H KS", "2D", table="6C 7C 8C, 4H 5H 6H 7H 8H, QS QH QD")
    queens = meld_with(page, "QS").bounding_box()

    drag(page, card(page, "5C"), meld_with(page, "8C"))
    assert table_faces(page) == ["4H 5H 6H 7H 8H", "5C 6C 7C 8C", "QS QH QD"]
    drag(page, card(page, "6H", "hand"), meld_with(page, "4H"))
    assert table_faces(page) == ["4H 5H 6H", "5C 6C 7C 8C", "6H 7H 8H", "QS QH QD"]

    assert meld_with(page, "QS").bounding_box() == queens
    expect(card(page, "5C")).to_have_accessible_name("five of clubs, laid this turn")
    play(page, ada)


def test_a_new_meld_takes_two_gestures_by_mouse(laptop, sit):
    ada, _ = sit(laptop, "3H 4H 5H KD", "2D")
    first = card(laptop, "3H").bounding_box()
    drag(laptop, (first["x"] - 30, first["y"] + 5), card(laptop, "5H"))
    drag(laptop, card(laptop, "4H"), free_felt(laptop))
    assert (table_faces(laptop), pointer(laptop).gestures) == (["3H 4H 5H"], 2)
    play(laptop, ada)


def test_a_new_meld_takes_four_taps_or_three_drags(phone, sit):
    ada, _ = sit(phone, "3H 4H 5H KD KS KC 9D", "2D")
    for face in ("5H", "3H", "4H"):
        tap(phone, card(phone, face))
    tap(phone, free_felt(phone))
    assert (table_faces(phone), pointer(phone).gestures) == (["3H 4H 5H"], 4)

    drag(phone, card(phone, "KD"), free_felt(phone))
    drag(phone, card(phone, "KS"), meld_with(phone, "KD"))
    expect(meld_with(phone, "KD")).to_contain_text("K♣")
    expect(meld_with(phone, "KD")).to_have_attribute("data-valid", "false")
    drag(phone, card(phone, "KC"), meld_with(phone, "KD"))
    expect(meld_with(phone, "KD")).to_have_attribute("data-valid", "true")
    play(phone, ada)


def test_three_runs_become_three_sets_in_three_drags_while_another_watches(
    page, new_page, sit, server
):
    ada, bruno = sit(page, "10C 2S", "2D", table=RUNS)
    watching = new_page("laptop")
    watching.goto(server.page_url(bruno.room, bruno.token))
    expect(watching.locator("[data-meld]")).to_have_count(3)

    drag(page, grip(page, "8H"), meld_with(page, "8S"))
    expect(watching.locator('[data-meld][data-valid="false"] [data-card]')).to_have_count(6)
    drag(page, grip(page, "8D"), meld_with(page, "8S"))
    drag(page, card(page, "10C"), meld_with(page, "10S"))

    assert (table_faces(page), pointer(page).gestures) == (SETS, 3)
    expect(card(watching, "10C", "table")).to_be_visible()
    assert table_faces(watching) == SETS
    play(page, ada)
    expect(card(watching, "10C")).to_have_accessible_name("ten of clubs, new since your last turn")


def test_three_runs_become_three_sets_with_a_rubber_band_and_two_clicks(laptop, sit):
    sit(laptop, "10C 2S", "2D", table=RUNS)
    first = card(laptop, "8H").bounding_box()
    drag(laptop, (first["x"] - 10, first["y"] - 6), card(laptop, "10D"))
    tap(laptop, card(laptop, "10C"))
    tap(laptop, free_felt(laptop))
    assert (table_faces(laptop), pointer(laptop).gestures) == (SETS, 3)


def test_three_runs_become_three_sets_in_five_taps(phone, sit):
    sit(phone, "10C 2S", "2D", table=RUNS)
    for face in ("8H", "8S", "8D"):
        tap(phone, grip(phone, face))
    tap(phone, card(phone, "10C"))
    tap(phone, free_felt(phone))
    assert (table_faces(phone), pointer(phone).gestures) == (SETS, 5)


def test_a_tap_on_a_lit_meld_places_and_on_another_selects(phone, sit):
    sit(phone, "7S 7D 3C KD", "2D", table="4H 5H 6H 7H, 4C 5C 6C")
    tap(phone, card(phone, "3C"))
    expect(phone.locator(".accepts [data-card]")).to_have_count(3)
    tap(phone, meld_with(phone, "4C"))
    for face in ("7S", "7D", "7H"):
        tap(phone, card(phone, face))
    tap(phone, free_felt(phone))
    assert table_faces(phone) == ["3C 4C 5C 6C", "4H 5H 6H", "7S 7H 7D"]


def test_a_run_gives_up_its_tail_or_its_middle_card_and_joins_again(phone, sit):
    sit(phone, "KD", "2D", table="3H 4H 5H 6H 7H 8H 9H")
    pointer(phone).replay([[point_of(card(phone, "7H"))]] * 2)
    drag(phone, card(phone, "7H"), free_felt(phone))
    assert table_faces(phone) == ["3H 4H 5H 6H", "7H 8H 9H"]
    drag(phone, grip(phone, "7H"), meld_with(phone, "3H"))
    assert table_faces(phone) == ["3H 4H 5H 6H 7H 8H 9H"]
    drag(phone, card(phone, "6H"), free_felt(phone))
    assert table_faces(phone) == ["3H 4H 5H", "6H", "7H 8H 9H"]


def test_the_classic_rules_undo_one_gesture_and_keep_table_cards_on_the_table(laptop, sit):
    sit(laptop, "5C 4C KD", "2D", table="6C 7C 8C")
    hand = laptop.locator('[data-zone="hand"]')
    for face in ("5C", "4C"):
        drag(laptop, card(laptop, face), meld_with(laptop, "8C"))
    tool(laptop, "undo").click()
    assert table_faces(laptop) == ["5C 6C 7C 8C"]
    expect(tool(laptop, "undo")).to_be_hidden()
    expect(tool(laptop, "reset")).to_be_hidden()

    drag(laptop, card(laptop, "8C"), hand)
    expect(laptop.locator(".board-advice")).to_contain_text("stays on the table")
    drag(laptop, card(laptop, "5C"), hand)
    assert (table_faces(laptop), hand_faces(laptop)) == (["6C 7C 8C"], ["4C", "5C", "KD"])


def test_a_big_rearrangement_has_parking_redo_a_look_back_and_reset(laptop, sit):
    sit(laptop, "KD", "2D", table="QS QH QD, 6C 7C 8C", free_reset=True)
    found, parked = ["6C 7C 8C", "QS QH QD"], ["6C", "7C", "8C", "QS QH QD"]
    mouse = pointer(laptop)
    mouse.press(grip(laptop, "6C"))
    mouse.move(card(laptop, "KD"))
    mouse.move(tool(laptop, "park"))
    mouse.release()
    assert table_faces(laptop) == parked
    for name, expected in [
        ("look", found),
        ("look", parked),
        ("undo", found),
        ("redo", parked),
        ("reset", found),
    ]:
        tool(laptop, name).click()
        assert table_faces(laptop) == expected, name
    assert point_of(card(laptop, "6C")) > point_of(card(laptop, "QS"))
    tool(laptop, "tidy").click()
    assert point_of(card(laptop, "6C")) < point_of(card(laptop, "QS"))


def test_a_plan_is_private_and_what_still_fits_carries_into_the_turn(laptop, sit):
    ada, bruno = sit(laptop, "5C 2S", "9C KD", table="6C 7C 8C", seat=1, planning=True)
    drag(laptop, card(laptop, "9C"), meld_with(laptop, "6C"))
    expect(laptop.locator(".board-advice")).to_contain_text("Private plan")
    assert table_faces(laptop) == ["6C 7C 8C 9C"]
    assert ada.sync()["draft"] is None

    ada.do("play", table=ada.cards("5C 6C 7C 8C"))
    expect(tool(laptop, "use_plan")).to_be_visible()
    assert table_faces(laptop) == ["5C 6C 7C 8C 9C"]
    assert bruno.sync()["draft"] is None
    expect(tool(laptop, "draw")).to_be_hidden()
    tool(laptop, "use_plan").click()
    tool(laptop, "play").click()
    assert len(bruno.until(lambda state: state["move"] == 2)["table"][0]) == 5
