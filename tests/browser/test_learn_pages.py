import json
import re

from playwright.sync_api import expect

from machiavelli.learn.practice import practice_puzzle
from tests.browser.learning import (
    action,
    coach,
    lay_by_keyboard,
    move,
    rebuild_runs_as_sets,
    solve,
)
from tests.harness.browser import (
    assert_accessible,
    card,
    free_felt,
    hand_faces,
    point_of,
    table_faces,
    tap,
)
from tests.harness.visitor import forgive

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

    action(phone, "more_lessons").tap()
    move(phone, "9H")
    move(phone, "9S", "9H")
    move(phone, "5C", "4C")
    assert table_faces(phone) == ["4C 5C 6C", "9S 9H", "X"]
    move(phone, "X", "9H")
    end_turn("play", "joker changed places", "The opening")

    lay_by_keyboard(phone, ["7S.1", "7D.1", "7C.1"])
    expect(phone.locator(".learn-board")).to_contain_text("21 of 30")
    action(phone, "play").tap()
    expect(coach(phone)).to_contain_text("Not yet")
    lay_by_keyboard(phone, ["2C.1", "3C.1", "4C.1"])
    action(phone, "play").tap()
    action(phone, "finish").tap()
    expect(phone.locator("dialog")).to_have_count(0)


def test_each_lesson_can_show_its_move_in_italian_and_the_table_keeps_its_place(server, new_page):
    page = new_page("small_phone", locale="it-IT", reduced_motion="reduce")
    page.goto(f"{server.url}/#/learn/tutorial")
    expect(coach(page)).to_contain_text("tris, quattro un poker")
    tops = set()
    for button in ["play"] * 6 + ["draw", "give_up"]:
        tops.add(page.locator(".board").bounding_box()["y"])
        if button == "play":
            action(page, "hint").click()
        action(page, button).click()
        expect(coach(page)).to_have_attribute("data-tone", "good")
        tops.add(page.locator(".board").bounding_box()["y"])
        page.locator(".board-slot .primary").click()
    page.wait_for_url(f"{server.url}/")
    assert len(tops) == 1


def test_a_numbered_puzzle_gives_hints_and_its_solution_and_then_the_next(server, phone):
    phone.goto(f"{server.url}/#/learn/puzzle/easy/1")
    action(phone, "hint").tap()
    expect(phone.locator(".hinted").first).to_be_visible()
    action(phone, "hint").tap()
    expect(coach(phone)).to_contain_text(re.compile("[♣♦♥♠]"))
    assert_accessible(phone)
    action(phone, "show_me").tap()
    action(phone, "onward").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Easy puzzle 2")


def test_practice_names_the_theme_and_its_level_rises_and_falls(server, new_page):
    page = new_page("laptop", reduced_motion="reduce")
    level = page.locator('[data-meter="level"]')
    page.goto(f"{server.url}/#/learn")
    action(page, "practice").click()
    expect(level).to_have_text("Level 1 of 8")
    expect(coach(page)).not_to_contain_text("The idea")
    for reached, theme, rules in [
        (2, "", {}),
        (3, "", {}),
        (4, "Free a joker", {"jokers": 2, "joker_swap": True}),
    ]:
        solve(page, **rules)
        expect(coach(page)).to_contain_text(f"The idea: {theme}")
        expect(level).to_have_text(f"Up to level {reached}!")
        action(page, "next_puzzle").click()
        expect(level).to_have_text(f"Level {reached} of 8")
    assert_accessible(page)
    action(page, "show_me").click()
    expect(level).to_have_text("Back to level 2")


def test_going_out_under_the_limit_takes_two_turns(server, new_page):
    page = new_page("laptop", reduced_motion="reduce")
    progress = json.dumps({"practice": [4, {"skill": 4, "played": 4}]})
    page.add_init_script(f"localStorage['machiavelli.progress'] ??= '{progress}'")
    rules = practice_puzzle(4, 4).rules
    page.goto(f"{server.url}/#/learn/practice")
    solve(page, **rules)
    expect(coach(page)).to_contain_text("Under the limit")
    action(page, "next_turn").click()
    solve(page, **rules)
    expect(coach(page)).to_contain_text("The idea: Go out under the limit")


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
    limit = page.locator(".stepper", has=page.locator('[name="lay_limit"]'))
    for _ in range(12):
        limit.get_by_role("button").first.press("Enter")
    page.locator('[name="victory"]').check()
    assert_accessible(page)
    page.keyboard.press("Escape")
    action(page, "solve").tap()
    expect(coach(page)).to_contain_text(re.compile("lays one card.*left in hand: 10"))
    page.goto(page.url.replace("-points", "-first"))
    expect(coach(page)).to_contain_text("There is no play")


def test_the_solver_takes_tiles_and_asks_an_opening_of_those_who_owe_one(server, new_page):
    page = new_page("small_phone")
    page.goto(f"{server.url}/#/learn/solver")
    page.get_by_role("button", name="Tiles", exact=True).tap()
    for name in ("red 10", "red 11", "red 12", "Add to my rack", "red 13", "blue 2"):
        page.get_by_role("button", name=name, exact=True).tap()
    assert page.url.endswith("/10HJHQH/KH2C/low-2-2-tiles")
    assert_accessible(page)
    action(page, "solve").tap()
    expect(coach(page)).to_contain_text(re.compile("lays one tile.*13"))
    page.goto(page.url.replace("-tiles", "-open30-tiles"))
    expect(coach(page)).to_contain_text("There is no play")
    page.goto(f"{server.url}/#/learn/puzzle/easy/1")
    expect(coach(page)).to_contain_text("Lay every card")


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
    forgive(laptop, "of 404")


def test_a_guest_fetches_nothing_for_later(server, begin, phone):
    ada, _ = begin(server, "2C", "3D")
    asked = []
    phone.context.on("request", lambda request: asked.append(request.url))
    phone.clock.install()
    phone.goto(server.page_url(ada.room, ada.token))
    action(phone, "draw").wait_for()
    phone.clock.run_for(6000)
    action(phone, "draw").tap()
    ada.until(lambda state: state["turn"] == 1)
    assert [url for url in asked if re.search("learn|offline|sw.js|puzzles", url)] == []
