import json
import re
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from machiavelli import best_play
from tests.harness.browser import (
    assert_accessible,
    card,
    drag,
    free_felt,
    hand_cards,
    hand_faces,
    meld_with,
    settle,
    table_cards,
    table_faces,
    tap,
)

RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"
RUNS_LINK = "8H9H10H-8S9S10S-8D9D10D"


def action(page, name):
    return page.locator(f'[data-action="{name}"]')


def coach(page):
    return page.locator(".learn-coach")


def move(page, source, target=None):
    """Drags a card, or a locator, to the meld that holds `target`, or to free cloth."""
    settle(page)
    source = card(page, source) if isinstance(source, str) else source
    drag(page, source, meld_with(page, target) if target else free_felt(page))


def rebuild_runs_as_sets(page):
    for face in ("8S", "8D"):
        move(page, meld_with(page, face).locator(".meld-grip"), "8H")
    move(page, "10C", "10H")


def lay_by_keyboard(page, cards):
    for name in cards:
        card(page, name).press("Space")
    page.keyboard.press("n")


def forgive(page, status):
    """Chromium reports every refused request in its console."""
    page.problems[:] = [problem for problem in page.problems if f"of {status}" not in problem]


@pytest.fixture
def finished_room(server, begin):
    ada, bruno = begin(server, "10C", "2C 3C 4C", table=RUNS, victory="first_out")
    ada.do("draw")
    bruno.sync()
    bruno.do("play", table=bruno.cards(f"{RUNS}, 2C 3C 4C"))
    return ada.room


def test_a_newcomer_goes_through_the_tutorial_in_the_lobby_by_touch(server, phone):
    room, tokens = server.make_room("Ada", "Bruno")
    phone.goto(server.page_url(room, tokens[1]))
    phone.get_by_role("button", name=re.compile("learn", re.I)).click()

    def end_turn(button, praise, then):
        action(phone, button).tap()
        expect(coach(phone)).to_contain_text(praise)
        action(phone, "next_lesson").tap()
        expect(coach(phone)).to_contain_text(then)

    action(phone, "play").tap()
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
    end_turn("play", "It fits", "Steal a card")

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

    action(phone, "draw").tap()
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
    expect(coach(page)).to_contain_text("Il tris")
    tops = set()
    for button in ["play"] * 6 + ["draw", "give_up"]:
        tops.add(page.locator(".board").bounding_box()["y"])
        if button == "play":
            action(page, "show_me").press("Enter")
        action(page, button).press("Enter")
        expect(coach(page)).to_have_attribute("data-tone", "good")
        tops.add(page.locator(".board").bounding_box()["y"])
        page.keyboard.press("Enter")
    expect(action(page, "create")).to_be_visible()
    assert len(tops) == 1


def test_a_game_is_reviewed_and_a_missed_play_is_tried_and_solved(server, begin, laptop):
    ada, bruno = begin(server, "10C", "2C 3C 4C", table=RUNS, victory="first_out")
    laptop.goto(server.page_url(ada.room, ada.token))
    action(laptop, "draw").click()
    bruno.until(lambda state: state["turn"] == 1)
    bruno.do("play", table=bruno.cards(f"{RUNS}, 2C 3C 4C"))
    expect(laptop.locator("[data-cleverest]")).to_contain_text("Bruno laid 2♣")

    laptop.get_by_role("link", name="Review").click()
    missed = laptop.locator('[data-move="1"]')
    expect(missed).to_contain_text(re.compile(r"Ada\s+laid 0 of 1\s+Could have gone out"))
    expect(laptop.locator("main")).to_contain_text("Laying fewer cards can be a choice")
    assert_accessible(laptop)
    laptop.get_by_role("checkbox").check()
    expect(laptop.locator("[data-move]")).to_have_count(1)

    action(laptop, "try_it").click()
    expect(coach(laptop)).to_contain_text("Lay every card")
    rebuild_runs_as_sets(laptop)
    expect(coach(laptop)).to_contain_text("Solved!")
    action(laptop, "onward").click()

    missed.get_by_role("link", name="Show me").click()
    expect(coach(laptop)).to_contain_text("Step 1 of")
    laptop.keyboard.press("End")
    expect(card(laptop, "10C", "table")).to_be_visible()
    assert_accessible(laptop)
    action(laptop, "onward").click()
    expect(missed).to_be_visible()
    laptop.get_by_role("link", name="Back").click()
    expect(laptop.locator(".result")).to_be_visible()


def test_a_replay_shows_every_hand_and_its_link_keeps_the_move(server, finished_room, phone):
    phone.goto(f"{server.url}/#/learn/replay/{finished_room}/1/1")
    held = phone.locator(".learn-hands .card")
    expect(held).to_have_count(4)
    expect(phone.locator('[data-seat="0"]').get_by_role("img")).to_have_accessible_name(
        "ten of clubs"
    )
    phone.keyboard.press("ArrowRight")
    phone.reload()
    expect(coach(phone)).to_contain_text("Ada draws")
    expect(held).to_have_count(5)
    assert_accessible(phone)
    phone.locator('[data-step="previous"]').tap()
    phone.locator('[data-step="play"]').tap()
    expect(coach(phone)).to_contain_text("Bruno wins the deal")
    assert "2C 3C 4C" in table_faces(phone)


def test_a_record_is_downloaded_and_opened_and_a_damaged_one_names_the_place(
    server, finished_room, laptop
):
    laptop.goto(f"{server.url}/#/learn/review/{finished_room}/1/1")
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Download").click()
    text = download.value.path().read_text().replace("Bruno", "<img src=x>")

    def choose(content):
        file = {"name": "match.json", "mimeType": "application/json", "buffer": content.encode()}
        laptop.locator("input[type=file]").set_input_files(file)

    laptop.goto(f"{server.url}/#/learn")
    choose(text.replace('"play", "seat": 1', '"play", "seat": 0'))
    alert = laptop.get_by_role("alert")
    expect(alert).to_contain_text(re.compile(r"line \d+, deal 1, move 2: it is another player"))
    forgive(laptop, 422)
    assert_accessible(laptop)
    choose(text + " " * 1_000_000)
    expect(alert).to_contain_text("1 MB")

    choose("\ufeff" + text.replace("\n", "\r\n"))
    laptop.get_by_role("link", name="Review").click()
    laptop.reload()
    expect(laptop.locator("[data-cleverest]")).to_contain_text("<img src=x> laid")


def test_the_daily_puzzle_is_solved_by_keyboard_and_counts_for_the_streak(server, laptop):
    with laptop.expect_response("**/api/puzzles/daily") as daily:
        laptop.goto(f"{server.url}/#/learn/daily")
    last = date.fromisoformat(daily.value.json()["date"]) - timedelta(days=1)
    laptop.evaluate(
        "(text) => localStorage.setItem('machiavelli.daily', text)",
        json.dumps({"date": last.isoformat(), "days": 4}),
    )
    expect(coach(laptop)).to_contain_text("Lay every card")
    for meld in best_play(table_cards(laptop), hand_cards(laptop)).table:
        solved = not hand_cards(laptop) and not laptop.locator('[data-valid="false"]').count()
        if not solved and set(meld) not in map(set, table_cards(laptop)):
            lay_by_keyboard(laptop, meld)
    expect(coach(laptop)).to_contain_text("Solved! Your streak: 5 days")
    expect(action(laptop, "onward")).to_be_focused()
    laptop.get_by_role("link", name="Back").click()
    expect(laptop.locator('[data-topic="daily"]')).to_contain_text("5 days")


def test_a_puzzle_gives_hints_and_its_solution_and_then_the_next(server, phone):
    phone.goto(f"{server.url}/#/learn")
    phone.get_by_role("link", name="Easy").tap()
    action(phone, "hint").tap()
    expect(phone.locator(".hinted").first).to_be_visible()
    action(phone, "hint").tap()
    expect(coach(phone)).to_contain_text("Step 1 of")
    assert_accessible(phone)
    action(phone, "show_me").tap()
    action(phone, "onward").tap()
    expect(phone.locator("h1")).to_have_text("Easy puzzle 2")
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
    action(page, "swap").tap()
    enter("10C 2S 4D")
    page.get_by_role("button", name="Remove the four of diamonds").tap()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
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
        expect(laptop.locator("main")).to_contain_text(words)
    assert_accessible(laptop)
    forgive(laptop, 404)


def test_the_home_page_loads_nothing_of_learning(server, laptop):
    asked = []
    laptop.on("request", lambda request: asked.append(request.url))
    laptop.goto(server.url, wait_until="networkidle")
    expect(action(laptop, "create")).to_be_visible()
    assert [url for url in asked if "learn" in url] == []
