import json
import re
from datetime import date, datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from machiavelli.engine.cards import cards_of
from machiavelli.learn.daily import daily_puzzle
from tests.browser.learning import action, coach, figure, move, solve
from tests.harness.browser import assert_accessible, hand_cards, table_faces
from tests.harness.visitor import believe_own_clock, forgive

LOS_ANGELES = "America/Los_Angeles"


def at(page, day, hour):
    """Sets the page's clock to this time in December 2026, in Los Angeles."""
    page.clock.set_fixed_time(datetime(2026, 12, day, hour, tzinfo=ZoneInfo(LOS_ANGELES)))


def test_monday_at_three_and_tuesday_at_five_add_two_days_to_the_old_streak(server, new_page):
    page = new_page("laptop", timezone_id=LOS_ANGELES, permissions=["clipboard-read"])
    believe_own_clock(page)
    old = json.dumps({"date": "2026-12-13", "days": 4})
    page.add_init_script(f"localStorage.setItem('machiavelli.daily', '{old}')")
    at(page, 14, 15)
    page.goto(f"{server.url}/#/learn/daily")
    expect(page.get_by_role("heading", level=1)).to_have_text("Daily No. 348")
    solve(page)
    expect(figure(page, "streak")).to_have_text("5")

    # By the link that the first release shared, which spelt out the position.
    at(page, 15, 17)
    puzzle = daily_puzzle(date(2026, 12, 15))
    table = "-".join(map("".join, puzzle.table))
    page.goto(f"{server.url}/#/learn/position/{table}/{''.join(puzzle.hand)}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Daily No. 349")
    action(page, "hint").press("Enter")
    expect(page.locator(".hinted").first).to_be_visible()
    solve(page)
    expect(figure(page, "streak")).to_have_text("6")
    expect(figure(page, "hints")).to_have_text("1")
    expect(page.locator("dialog")).to_contain_text("The idea: ")
    assert_accessible(page)

    moves = figure(page, "moves").inner_text()
    page.keyboard.press("Enter")
    expect(page.locator(".toast")).to_be_visible()
    shared = page.evaluate("navigator.clipboard.readText()")
    assert re.fullmatch(
        rf"Machiavelli #349\n[🟩🟨⭐]+\n{moves} moves, par {puzzle.par}\n⏱ \d+:\d\d · 💡 1 · 🔥 6\n"
        r"http://[\d.:]+/#/learn/daily/2026-12-15",
        shared,
    )

    page.reload()
    expect(coach(page)).to_contain_text("Solved!")
    assert hand_cards(page) == []
    action(page, "result").click()
    page.get_by_role("button", name="Play it again").click()
    solve(page)
    action(page, "result").click()
    expect(figure(page, "moves")).to_have_text(moves)
    page.get_by_role("link", name="Past days").click()
    expect(page.locator("[data-streak]")).to_have_count(6)
    assert_accessible(page)
    page.get_by_role("link", name=re.compile("^13:")).click()
    expect(coach(page)).to_contain_text("done this one already")
    page.go_back()
    page.get_by_role("button", name="November 2026").click()
    page.get_by_role("link", name=re.compile("^30:")).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Daily No. 334")


def test_an_attempt_outlives_the_page_and_a_shown_solution_earns_no_streak(server, new_page):
    page = new_page("phone", timezone_id=LOS_ANGELES)
    believe_own_clock(page)
    at(page, 24, 9)
    page.goto(f"{server.url}/#/learn")
    expect(page.get_by_role("main")).to_contain_text("No. 358")
    assert_accessible(page)
    page.get_by_role("link", name="Play", exact=True).tap()
    move(page, "JC")
    move(page, "AD")
    expect(page.locator('[data-meter="moves"] b')).to_have_text("2")
    action(page, "undo").tap()
    begun = table_faces(page)
    expect(page.locator('[data-meter="time"]')).not_to_have_text("0:00")
    page.get_by_role("link", name="Back").tap()
    page.reload()
    page.get_by_role("link", name="Go on").tap()
    expect(page.locator('[data-meter="moves"] b')).to_have_text("1")
    expect(page.locator('[data-meter="time"]')).not_to_have_text("0:00")
    assert "JC" in begun and table_faces(page) == begun
    assert_accessible(page)

    action(page, "show_me").tap()
    action(page, "confirm").tap()
    par = daily_puzzle(date(2026, 12, 24)).par
    expect(page.locator('[data-meter="moves"] b')).to_have_text(str(par))
    action(page, "try_it").tap()
    solve(page)
    expect(page.locator("dialog h2")).to_have_text("Solution seen")
    expect(figure(page, "streak")).to_have_text("0")

    page.goto(f"{server.url}/#/learn/daily/2999-01-01")
    expect(page.get_by_role("alert")).to_contain_text("not begun yet")
    forgive(page, "of 404")


def test_only_a_real_attempt_runs_past_midnight_and_both_days_are_offered(server, new_page):
    page = new_page("laptop", timezone_id=LOS_ANGELES, reduced_motion="reduce")
    believe_own_clock(page)
    title = page.get_by_role("heading", level=1)
    at(page, 14, 22)
    page.goto(f"{server.url}/#/learn/daily")
    expect(title).to_have_text("Daily No. 348")
    at(page, 15, 9)
    expect(action(page, "other_day")).to_have_text("Today’s puzzle")
    solve(page)
    expect(figure(page, "streak")).to_have_text("0")

    page.goto(f"{server.url}/#/learn/daily")
    expect(title).to_have_text("Daily No. 349")
    move(page, hand_cards(page)[0])
    at(page, 16, 0)
    page.reload()
    expect(title).to_have_text("Daily No. 349")
    action(page, "other_day").click()
    expect(action(page, "other_day")).to_have_text("Go on with yesterday’s")
    action(page, "other_day").click()
    action(page, "reset").click()
    expect(page.locator('[data-meter="moves"] b')).to_have_text("0")
    solve(page)
    expect(figure(page, "streak")).to_have_text("1")


def test_what_was_kept_of_a_day_whose_puzzle_has_changed_does_no_harm(server, laptop):
    laptop.goto(f"{server.url}/#/learn/daily/2026-12-01")
    expect(action(laptop, "hint")).to_be_visible()
    move(laptop, hand_cards(laptop)[0])
    action(laptop, "hint").click()
    expect(coach(laptop)).to_contain_text("marked")
    laptop.evaluate(
        """() => {
          const day = JSON.parse(localStorage["machiavelli.daily.2026-12-01"]);
          const solved = { ...day, solved: true, moves: 11, table: [["2C.1", "3C.1", "4C.1"]] };
          localStorage["machiavelli.daily.2026-12-02"] = JSON.stringify(day);
          localStorage["machiavelli.daily.2026-12-03"] = JSON.stringify(solved);
        }"""
    )
    for day, moves in [(2, "0"), (3, "11")]:
        laptop.goto(f"{server.url}/#/learn/daily/2026-12-0{day}")
        puzzle = daily_puzzle(date(2026, 12, day))
        expect(laptop.get_by_role("heading", level=1)).to_contain_text(str(puzzle.number))
        expect(laptop.locator('[data-meter="moves"] b')).to_have_text(moves)
        assert sorted(" ".join(table_faces(laptop)).split()) == sorted(cards_of(puzzle.table))
