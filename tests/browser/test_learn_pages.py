import re

from playwright.sync_api import expect

from tests.browser.learning import action, coach, forgive, move, rebuild_runs_as_sets
from tests.harness.browser import (
    assert_accessible,
    card,
    free_felt,
    hand_faces,
    point_of,
    table_faces,
    tap,
)

RUNS_LINK = "8H9H10H-8S9S10S-8D9D10D"


def test_a_newcomer_goes_through_the_tutorial_in_the_lobby_by_touch(server, phone):
    room, tokens = server.make_room("Ada", "Bruno")
    phone.goto(server.page_url(room, tokens[1]))
    learn = phone.get_by_role("button", name=re.compile("learn", re.I))
    learn.click()

    def end_turn(button, praise, then):
        action(phone, button).tap()
        expect(coach(phone)).to_contain_text(praise)
        action(phone, "next_lesson").tap()
        expect(coach(phone)).to_contain_text(then)

    action(phone, "draw").tap()
    expect(coach(phone)).to_contain_text("Not yet")
    assert_accessible(phone)
    for face in ("7S", "7H", "7D"):
        tap(phone, card(phone, face))
    tap(phone, free_felt(phone))
    end_turn("play", "That is a set", "A run")

    move(phone, "4C")
    move(phone, "5C", "4C")
    action(phone, "play").tap()
    expect(coach(phone)).to_contain_text("must be in a set or a run")
    move(phone, "6C", "4C")
    end_turn("play", "That is a run", "Add a card")

    move(phone, "3C", "4C")
    phone.mouse.dblclick(*point_of(action(phone, "play")))
    expect(coach(phone)).to_contain_text("It fits")
    phone.go_back()
    expect(phone.locator("dialog")).to_have_count(0)
    assert f"/r/{room}" in phone.url
    learn.click()
    expect(coach(phone)).to_contain_text("Steal a card")

    move(phone, "8D")
    move(phone, "9D", "8D")
    move(phone, "7D", "8D")
    end_turn("play", "Neatly stolen", "Split a run")

    move(phone, card(phone, "6H", "hand"), "4H")
    assert table_faces(phone) == ["4H 5H 6H", "6H 7H 8H"]
    end_turn("play", "became two", "Rebuild the table")

    rebuild_runs_as_sets(phone)
    end_turn("play", "That is Machiavelli", "Or draw")
    end_turn("draw", "One card from the stock", "An error")

    order = "(all) => all.map((each) => each.dataset.action)"
    assert phone.locator(".board-slot button").evaluate_all(order) == ["give_up", "play"]
    action(phone, "play").tap()
    expect(coach(phone)).to_contain_text("neither play nor draw")
    action(phone, "give_up").tap()
    expect(coach(phone)).to_contain_text("Three cards and a penalty")
    assert "5S 6S 7S" in table_faces(phone)
    assert len(hand_faces(phone)) == 6
    action(phone, "finish").tap()
    expect(phone.locator("dialog")).to_have_count(0)


def test_each_lesson_can_show_its_move_in_italian_and_the_table_keeps_its_place(server, new_page):
    page = new_page("small_phone", locale="it-IT")
    page.goto(f"{server.url}/#/learn/tutorial")
    expect(coach(page)).to_contain_text("tris, quattro un poker")
    tops = set()
    for button in ["play"] * 6 + ["draw", "give_up"]:
        tops.add(page.locator(".board").bounding_box()["y"])
        if button == "play":
            action(page, "hint").press("Enter")
        action(page, button).press("Enter")
        expect(coach(page)).to_have_attribute("data-tone", "good")
        tops.add(page.locator(".board").bounding_box()["y"])
        page.keyboard.press("Enter")
    page.wait_for_url(f"{server.url}/")
    assert len(tops) == 1


def test_a_puzzle_gives_hints_and_its_solution_and_then_the_next(server, phone):
    phone.goto(f"{server.url}/#/learn")
    phone.get_by_role("link", name="Easy").tap()
    action(phone, "hint").tap()
    expect(phone.locator(".hinted").first).to_be_visible()
    action(phone, "hint").tap()
    expect(coach(phone)).to_contain_text(re.compile("[♣♦♥♠]"))
    assert_accessible(phone)
    action(phone, "show_me").tap()
    action(phone, "onward").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Easy puzzle 2")
    phone.get_by_role("link", name="Back").tap()
    expect(phone.get_by_role("link", name="Easy")).to_have_attribute("href", re.compile("/2$"))


def test_a_real_table_is_tapped_in_solved_and_shared(server, new_page):
    page = new_page("small_phone")
    page.goto(f"{server.url}/#/learn/solver")

    def enter(faces):
        for face in faces.split():
            page.locator(f'.learn-keypad [data-face="{face}"]').tap()

    enter("8H 9H 10H 8S 9S 10S 8D 9D")
    action(page, "solve").tap()
    expect(page.locator(".problem")).to_contain_text("needs")
    enter("10D KC")
    action(page, "erase").tap()
    action(page, "to_hand").tap()
    enter("10C 2S 4D")
    page.get_by_role("button", name="Remove the four of diamonds").tap()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Back").tap()
    page.get_by_role("link", name="Solver").tap()
    page.reload()
    action(page, "solve").tap()
    expect(coach(page)).to_contain_text("The best play lays one card")
    while coach(page).get_attribute("data-tone") != "good":
        page.locator('[data-step="next"]').tap()
    assert hand_faces(page) == ["2S"]

    action(page, "share").tap()
    link = page.locator("dialog input").input_value()
    assert link.endswith(f"/#/learn/position/{RUNS_LINK}/10C2S")
    page.goto(link)
    expect(coach(page)).to_contain_text("Lay one card")


def test_the_solver_parts_melds_as_told_and_obeys_the_house_rules(server, new_page):
    page = new_page("small_phone")
    page.goto(f"{server.url}/#/learn/solver")
    expect(page.locator('[data-face="X"]')).to_be_in_viewport(ratio=1)
    boxes = page.locator(".learn-keypad button").evaluate_all(
        "(keys) => keys.map((key) => key.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == 54
    assert all(min(box["width"], box["height"]) >= 40 and box["bottom"] <= 640 for box in boxes)

    def enter(faces):
        for face in faces.split():
            page.locator(f'.learn-keypad [data-face="{face}"]').tap()

    enter("7S 7H 7D 7C 8C 9C 10C")
    action(page, "shift").tap()
    enter("4H 5H 6H")
    action(page, "new_meld").tap()
    enter("X 8H 9H")
    action(page, "to_hand").tap()
    enter("JC QC")
    assert page.url.endswith("/7S7H7D7C-8C9C10C-4H5H6H-X8H9H/JCQC/both-2-2")

    page.get_by_role("button", name="House rules").tap()
    page.locator('[name="lay_limit"]').select_option("1")
    page.locator('[name="victory"]').check()
    assert_accessible(page)
    page.keyboard.press("Escape")
    action(page, "solve").tap()
    expect(coach(page)).to_contain_text(re.compile("lays one card.*left in hand: 10"))
    page.goto(page.url.replace("-points", "-first"))
    expect(coach(page)).to_contain_text("There is no play")


def test_a_link_carries_its_rules_and_a_wrong_one_is_explained(server, laptop):
    for route, words in [
        ("position/KDAD2D/X/wrap-2-2", "Lay every card"),
        ("position/KDAD2D/3D", "not a possible position"),
        (f"position/{RUNS_LINK}/2C", "There is no play"),
        ("position/8H9H1/2C", "incomplete or mistyped"),
        ("replay/file/1/1", "Open the file again"),
        (f"review/{server.make_room('Ada')[0]}/1/1", "no such finished deal"),
    ]:
        laptop.goto(f"{server.url}/#/learn/{route}")
        expect(laptop.get_by_role("main")).to_contain_text(words)
    assert_accessible(laptop)
    forgive(laptop, 404)


def test_the_home_page_loads_nothing_of_learning(server, laptop):
    asked = []
    laptop.on("request", lambda request: asked.append(request.url))
    laptop.goto(server.url, wait_until="networkidle")
    expect(action(laptop, "create")).to_be_visible()
    assert [url for url in asked if "learn" in url] == []
