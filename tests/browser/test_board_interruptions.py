"""A gesture survives what happens around it."""

from playwright.sync_api import expect

from tests.harness.browser import (
    card,
    drag,
    free_felt,
    hand_faces,
    meld_with,
    point_of,
    pointer,
    resize,
    table_faces,
)
from tests.harness.crowded import crowded_position


def test_a_drag_goes_on_when_a_state_arrives(phone, sit):
    ada, _ = sit(phone, "5C 2S", "9C KD 3H", table="6C 7C 8C", seat=1)
    finger = pointer(phone)
    finger.press(card(phone, "9C"))
    finger.move(free_felt(phone))

    ada.do("play", table=ada.cards("5C 6C 7C 8C"))
    expect(card(phone, "5C", "table")).to_be_visible()

    finger.move(meld_with(phone, "6C"))
    finger.release()
    assert table_faces(phone) == ["5C 6C 7C 8C 9C"]


def test_my_order_and_my_draft_outlast_an_opponents_move_and_a_reload(laptop, sit):
    ada, _ = sit(laptop, "2S", "4S 3H 9C KD", table="6C 7C 8C", seat=1)
    drag(laptop, card(laptop, "9C"), meld_with(laptop, "6C"))
    assert table_faces(laptop) == ["6C 7C 8C"], "it is not this player's turn"
    first = card(laptop, "4S").bounding_box()
    drag(laptop, card(laptop, "KD"), (first["x"] + 4, first["y"] + 20))
    assert hand_faces(laptop) == ["KD", "4S", "3H", "9C"]

    ada.do("draw")
    expect(laptop.locator('[data-action="draw"]')).to_be_enabled()
    drag(laptop, card(laptop, "9C"), meld_with(laptop, "6C"))
    laptop.reload()
    expect(card(laptop, "9C", "table")).to_be_visible()
    assert hand_faces(laptop) == ["KD", "4S", "3H"]

    for expected in (["4S", "3H", "KD"], ["3H", "4S", "KD"], ["KD", "4S", "3H"]):
        laptop.locator('[data-action="sort"]').click()
        assert hand_faces(laptop) == expected


def test_a_cancelled_touch_sends_the_card_back(phone, sit):
    sit(phone, "9C KD", "2S", table="6C 7C 8C")
    finger = pointer(phone)
    finger.press(card(phone, "9C"))
    finger.move(meld_with(phone, "6C"))
    expect(phone.locator(".board-ghost")).to_have_count(1)
    finger.cancel()
    expect(phone.locator(".board-ghost, .lifted, .accepts")).to_have_count(0)
    assert hand_faces(phone) == ["9C", "KD"]

    drag(phone, card(phone, "KD"), free_felt(phone))
    assert table_faces(phone) == ["6C 7C 8C", "KD"]


def test_a_finger_either_scrolls_or_drags_and_a_drop_lands_under_it(new_page, sit):
    page = new_page("small_phone")
    position = crowded_position(80, 20)
    sit(page, *position["hands"], table=position["table"])
    felt, finger, found = page.locator('[data-zone="table"]'), pointer(page), table_faces(page)

    def scrolled():
        return felt.evaluate("(felt) => felt.scrollTop")

    finger.press(card(page, "7H", "table"))
    expect(page.locator(".board-ghost.raised")).to_have_count(1)
    finger.move(card(page, "AC", "table"))
    expect(page.locator(".board-ghost")).to_have_count(1)
    assert scrolled() == 0
    finger.cancel()

    box = felt.bounding_box()
    edge = box["x"] + box["width"] - 14
    while not felt.evaluate("(felt) => felt.scrollTop + felt.clientHeight > felt.scrollHeight - 2"):
        before = scrolled()
        drag(page, (edge, box["y"] + box["height"] - 20), (edge, box["y"] + 20))
        page.wait_for_function(
            "([felt, top]) => felt.scrollTop > top", arg=[felt.element_handle(), before]
        )
    assert table_faces(page) == found

    drag(page, card(page, "JH", "hand"), page.locator("[data-meld]").last)
    expect(page.locator("[data-meld]").last.locator('[data-card^="JH."]')).to_have_count(1)


def test_with_large_cards_a_swipe_that_starts_on_a_card_only_scrolls(new_page, sit):
    page = new_page("small_phone")
    page.add_init_script("""localStorage["machiavelli.preferences"] = '{"largeCards": true}'""")
    position = crowded_position(60, 28)
    sit(page, *position["hands"], table=position["table"])
    found = table_faces(page)
    expect(page.locator(".board-advice")).to_contain_text("Swipe to scroll")
    felt = page.locator('[data-zone="table"]')
    x, y = point_of(page.locator("[data-meld]").nth(3).locator("[data-card]").first)
    pointer(page).replay([[(x + step, y - 20 * step) for step in range(7)]])
    page.wait_for_function("(felt) => felt.scrollTop > 0", arg=felt.element_handle())
    assert table_faces(page) == found

    resize(page, 640, 360)
    expect(page.locator(".board")).to_have_attribute("data-shape", "low")
    expect(page.locator(".hand.scrolls")).to_have_count(0)
    expect(page.locator(".hand [data-card]").last).to_be_in_viewport(ratio=1)


def test_a_drop_lands_under_the_finger_after_rotating_and_after_zooming(phone, sit):
    sit(phone, "9C JH KD", "2S", table="6C 7C 8C, 8H 9H 10H")
    finger = pointer(phone)

    resize(phone, 844, 390)
    expect(phone.locator(".board")).to_have_attribute("data-shape", "low")
    drag(phone, card(phone, "9C"), meld_with(phone, "6C"))
    assert table_faces(phone) == ["6C 7C 8C 9C", "8H 9H 10H"]

    finger.devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1.08})
    phone.wait_for_function("() => visualViewport.scale > 1")
    drag(phone, card(phone, "JH"), meld_with(phone, "8H"))
    assert table_faces(phone) == ["6C 7C 8C 9C", "8H 9H 10H JH"]

    x, y = free_felt(phone)
    drag(phone, card(phone, "KD"), (x, y))
    landed = meld_with(phone, "KD")
    assert abs(point_of(landed)[0] - x) < 3
    assert abs(point_of(landed)[1] - y) < landed.bounding_box()["height"] * 0.6


def test_a_card_held_at_the_edge_of_a_full_table_scrolls_it(new_page, sit):
    page = new_page("small_phone")
    position = crowded_position(80, 20)
    sit(page, *position["hands"], table=position["table"])
    box = page.locator('[data-zone="table"]').bounding_box()
    last = page.locator("[data-meld]").last
    expect(last).not_to_be_in_viewport()
    pointer(page).press(card(page, "JH", "hand"))
    pointer(page).move((box["width"] / 2, box["y"] + box["height"]))
    expect(last).to_be_in_viewport(ratio=1)


def test_a_tap_straight_after_a_flicked_card_is_not_lost(phone, sit):
    ada, _ = sit(phone, "9C KD", "2S", table="6C 7C 8C")
    (from_x, from_y), (to_x, to_y) = point_of(card(phone, "9C")), point_of(card(phone, "7C"))
    path = [(from_x + (to_x - from_x) * n / 5, from_y + (to_y - from_y) * n / 5) for n in range(6)]
    pointer(phone).replay([path, [point_of(phone.locator(".turn-button.main"))]])
    assert len(ada.until(lambda state: state["move"] == 1)["table"][0]) == 4
