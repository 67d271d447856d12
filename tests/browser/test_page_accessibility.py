"""What every screen shares: help, the rules form and toasts."""

from playwright.sync_api import expect

from machiavelli import Rules
from tests.harness.browser import assert_accessible
from tests.harness.room_page import entry
from tests.harness.visitor import STILL, action, button, confirm, open_seat


def test_the_rules_form_offers_the_presets_and_every_house_rule(server, connect, new_page):
    page = new_page("small_phone", **STILL)
    room, (token,) = server.make_room("Ada")
    host = connect(server, room, token)
    page.goto(server.page_url(room, token))

    def save(**rules):
        confirm(page)
        host.until(lambda state: Rules(**state["rules"]) == Rules(**rules))
        expect(page.locator("dialog")).to_have_count(0)

    easy = {"free_reset": True, "lay_limit": 8}
    slow = {"correspondence": True, "auto_draw": True, "turn_seconds": 3 * 86400}
    for name, rules in (
        ("Over days", {"victory": "first_out", **easy, **slow}),
        ("Three deals", {"victory": "points", **easy}),
    ):
        action(page, "rules").click()
        page.get_by_role("radio", name=name).check()
        save(**rules)

    action(page, "rules").click()
    page.locator(".house-rules summary").click()
    assert page.locator("dialog").evaluate("(form) => form.scrollWidth <= form.clientWidth")
    for switch in ("own_meld_first", "auto_draw", "correspondence"):
        page.check(f"[name={switch}]")
    for option, way in (("deals", "More"), ("lay_limit", "Less"), ("turn_seconds", "Less")):
        page.locator(f".stepper:has([name={option}])").get_by_label(way).click()
    assert_accessible(page)
    chosen = {"deals": 4, "lay_limit": 7, "own_meld_first": True, "turn_seconds": 2 * 86400}
    save(victory="points", **(easy | slow | chosen))


def test_a_toast_leaves_the_turn_line_clear_and_help_is_one_dialog(server, begin, new_page):
    ada, bruno = begin(server, "7C 2S", "2D 3D", table="4C 5C 6C")
    page = open_seat(new_page("small_phone"), server, ada)
    kept = [each.bounding_box() for each in (page.locator(".headline"), button(page, "Menu"))]
    bruno.do("chat", text="A line long enough to stay on the screen for a good while")
    top = page.locator(".toast").bounding_box()["y"]
    assert all(top >= box["y"] + box["height"] for box in kept)

    button(page, "Menu").press("Enter")
    entry(page, "Help").press("Enter")
    expect(page.locator("dialog .figures").first).to_be_attached()
    button(page, "Keyboard").press("Enter")
    expect(page.locator("dialog")).to_contain_text("P plays, D draws")
    assert_accessible(page)
    bruno.do("chat", text="And another, which must show above the dialog and its shade")
    expect(page.locator("dialog .toast")).to_be_in_viewport(ratio=1)
