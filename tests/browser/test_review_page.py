import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.learning import (
    RUNS,
    action,
    coach,
    lay_by_keyboard,
    move,
    rebuild_runs_as_sets,
)
from tests.harness.browser import assert_accessible, card, hand_cards, table_faces, tap
from tests.harness.visitor import believe_own_clock, forgive


@pytest.fixture
def finished(server, begin):
    """Ada could go out and draws; Bruno goes out. Gives Ada."""
    ada, bruno = begin(server, "10C", "2C 3C 4C", table=RUNS, victory="points", deals=1)
    ada.do("draw")
    bruno.sync()
    bruno.do("play", table=bruno.cards(f"{RUNS}, 2C 3C 4C"))
    return ada


def test_a_review_opens_in_the_room_on_my_moment_and_back_closes_it(server, begin, laptop):
    ada, bruno = begin(server, "7H KD", "8H", table="4H 5H 6H")
    ada.do("play", table=ada.cards("4H 5H 6H 7H"))
    bruno.sync()
    bruno.do("rename", name="Bice")
    bruno.do("play", table=bruno.cards("4H 5H 6H 7H 8H"))
    laptop.goto(server.page_url(ada.room, ada.token))
    expect(laptop.locator("[data-cleverest]")).to_be_visible()
    address = laptop.url

    laptop.locator("button, a").filter(has_text="Review").click()
    view = laptop.locator("dialog")
    expect(view.locator("[data-moment]")).to_have_text(re.compile("This card let Bice out"))
    expect(view.locator("[data-moment]").get_by_role("img")).to_have_accessible_name(
        "seven of hearts"
    )
    expect(laptop.locator("body")).not_to_contain_text("Bruno")
    flying = view.locator(".reel .learn-marked")
    expect(flying).to_have_attribute("style", re.compile("translate"))
    expect(flying).not_to_have_attribute("style", flying.get_attribute("style"))
    view.get_by_role("button", name="Pause").click()
    assert_accessible(laptop)

    action(laptop, "try_it").click()
    expect(coach(laptop)).to_contain_text("This was Bice’s hand. Without 7♥")
    view.get_by_role("link", name="Back").click()
    view.get_by_role("link", name="Replay the deal").click()
    expect(coach(laptop)).to_contain_text("Move 0 of 2")
    laptop.keyboard.press("End")
    expect(coach(laptop)).to_contain_text("Bice wins the deal")
    assert laptop.url == address and bruno.sync()["players"][0]["away_since"] is None

    laptop.go_back()
    expect(view).to_have_count(0)
    assert laptop.url == address

    laptop.locator("button, a").filter(has_text="Review").click()
    expect(view.locator("[data-moment]")).to_be_visible()
    bruno.do("next_deal")
    action(laptop, "back_to_table").click()
    expect(view).to_have_count(0)
    expect(laptop.locator('[data-zone="hand"] [data-card]')).to_have_count(15)


def test_a_missed_way_out_is_tried_and_old_links_lead_to_its_turn(server, finished, laptop):
    place = f"{finished.room}/1/1"
    laptop.goto(f"{server.url}/#/learn/review/{place}")
    expect(laptop.locator("[data-moment]")).to_contain_text("Ada could have gone out")
    action(laptop, "try_it").click()
    expect(coach(laptop)).to_contain_text("Lay every card")
    rebuild_runs_as_sets(laptop)
    expect(coach(laptop)).to_contain_text("Solved!")
    action(laptop, "onward").click()
    laptop.get_by_role("button", name="Bruno").click()
    expect(laptop.get_by_role("main")).to_contain_text("Bruno missed no way out")
    laptop.get_by_role("link", name="Every turn").click()
    expect(laptop.locator("[data-move]")).to_have_count(2)
    assert_accessible(laptop)

    laptop.goto(f"{server.url}/#/learn/show/{place}/1")
    expect(coach(laptop)).to_contain_text("Step 1 of")
    laptop.keyboard.press("End")
    expect(card(laptop, "10C", "table")).to_be_visible()
    laptop.goto(f"{server.url}/#/learn/review/{place}/1")
    expect(laptop.locator('[data-move="1"]')).to_contain_text("could have gone out")


def test_the_chart_opens_the_turn_that_is_pressed_and_good_play_is_told_so(server, begin, phone):
    ada, bruno = begin(server, "JH 2C 5D KS", "QH", table=RUNS, victory="points", deals=1)
    ada.do("play", table=ada.cards(RUNS.replace("10H", "10H JH")))
    bruno.sync()
    bruno.do("play", table=bruno.cards(RUNS.replace("10H", "10H JH QH")))
    phone.goto(f"{server.url}/#/learn/review/{ada.room}/1/1")
    expect(phone.locator(".learn-plot polyline")).to_have_count(2)
    phone.get_by_role("button", name="Bruno").tap()
    expect(phone.locator(".learn-spotless")).to_contain_text("Well played")
    plot = phone.locator(".learn-plot")
    plot.press("ArrowLeft")
    expect(plot).to_have_text(re.compile("Move 1: Ada was 3 from going out"))
    plot.press("End")
    box = plot.bounding_box()
    tap(phone, (box["x"] + 40, box["y"] + 60))
    expect(coach(phone)).to_contain_text("Move 1 of 2")


def test_a_finish_that_i_missed_comes_back_in_practice_three_days_later(server, finished, laptop):
    believe_own_clock(laptop)
    laptop.goto(server.page_url(finished.room, finished.token))
    laptop.wait_for_function("() => localStorage['machiavelli.progress']?.includes('missed')")
    laptop.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=3, hours=1))
    laptop.goto(f"{server.url}/#/learn/practice")
    expect(coach(laptop)).to_contain_text("your own hand")
    rebuild_runs_as_sets(laptop)
    action(laptop, "next_puzzle").click()
    expect(coach(laptop)).to_contain_text("break a meld")


@pytest.mark.parametrize(
    ("rules", "hand", "played", "goal"),
    [
        ({"jokers": 4, "joker_swap": True}, "5C KH KS", "4C 5C 6C, KH KS X", "Lay every card"),
        (
            {"jokers": 2, "ace": "low", "opening_points": 30, "scoring": "tiles"},
            "KH KS KD",
            "4C X 6C, KH KS KD",
            "Lay every tile",
        ),
    ],
)
def test_a_record_of_each_game_opens_in_replay_and_review(
    server, begin, laptop, rules, hand, played, goal
):
    ada, bruno = begin(server, hand.replace("K", "Q"), hand, table="4C X 6C", **rules)
    ada.do("draw")
    bruno.sync()
    bruno.do("play", table=bruno.cards(played))
    record = server.http.get(f"/api/rooms/{ada.room}/record").content
    laptop.goto(f"{server.url}/#/learn")
    file = {"name": "match.json", "mimeType": "application/json", "buffer": record}
    laptop.locator("input[type=file]").set_input_files(file)
    expect(coach(laptop)).to_contain_text("Move 0 of 2")
    laptop.keyboard.press("End")
    expect(card(laptop, "KS", "table")).to_be_visible()
    laptop.get_by_role("link", name="Review").click()
    expect(laptop.locator("[data-moment]")).to_contain_text("Ada could have gone out")
    action(laptop, "try_it").click()
    expect(coach(laptop)).to_contain_text(goal)


def test_try_it_keeps_to_the_tables_rules(server, begin, phone):
    rules = {"lay_limit": 4, "own_meld_first": True, "victory": "first_out"}
    ada, _ = begin(server, "2C 3C 4C JH JS", "KD", table=RUNS, **rules)
    ada.do("play", table=ada.cards(f"{RUNS}, 2C 3C 4C"))
    ada.do("resign")
    phone.goto(f"{server.url}/#/learn/try/{ada.room}/1/1/1")
    expect(coach(phone)).to_contain_text("Lay 4 cards")
    move(phone, "JH", "10H")
    move(phone, "JS", "10S")
    lay_by_keyboard(phone, hand_cards(phone))
    assert hand_cards(phone) == []
    expect(coach(phone)).to_contain_text("Lay 4 cards")
    for _ in range(2):
        action(phone, "hint").tap()
    expect(coach(phone)).to_contain_text(re.compile("back", re.I))
    action(phone, "undo").tap()
    expect(coach(phone)).to_contain_text("Lay 4 cards")
    expect(phone.locator(".hinted")).to_have_count(0)


def test_a_replay_shows_every_hand_and_its_link_keeps_the_move(server, finished, phone):
    phone.goto(f"{server.url}/#/learn/replay/{finished.room}/1/1")
    held = phone.locator(".learn-hands .card")
    ada = phone.locator('[data-seat="0"]')
    expect(held).to_have_count(4)
    expect(ada.get_by_role("img")).to_have_accessible_name("ten of clubs")
    expect(ada).to_contain_text("10 points")
    phone.keyboard.press("ArrowRight")
    phone.reload()
    expect(coach(phone)).to_contain_text("Ada draws")
    expect(held).to_have_count(5)
    assert_accessible(phone)
    phone.locator('[data-step="play"]').tap()
    expect(coach(phone)).to_contain_text("Bruno wins the deal")
    expect(ada).to_contain_text(re.compile(r"(\d+) points · \1 in the match"))
    assert "2C 3C 4C" in table_faces(phone)


def test_records_open_one_after_another_and_a_damaged_one_names_the_place(
    server, finished, begin, laptop
):
    laptop.goto(f"{server.url}/#/learn/review/{finished.room}/1/1")
    with laptop.expect_download() as download:
        laptop.get_by_role("link", name="Download").click()
    text = download.value.path().read_text().replace("Bruno", "<img src=x>")

    def choose(content):
        laptop.goto(f"{server.url}/#/learn")
        file = {"name": "match.json", "mimeType": "application/json", "buffer": content.encode()}
        laptop.locator("input[type=file]").set_input_files(file)

    choose(text.replace('"play", "seat": 1', '"play", "seat": 0'))
    alert = laptop.get_by_role("alert")
    expect(alert).to_contain_text(re.compile(r"line \d+, deal 1, move 2: it is another player"))
    forgive(laptop, "of 422")
    choose(text + " " * 1_000_000)
    expect(alert).to_contain_text("1 MB")

    three = begin(server, "2C", "3D", "JH", table=RUNS, victory="first_out")
    for player in three[:2]:
        player.sync()
        player.do("draw")
    three[2].sync()
    three[2].do("play", table=three[2].cards(RUNS.replace("10H", "10H JH")))
    choose(server.http.get(f"/api/rooms/{three[0].room}/record").text)
    laptop.get_by_role("link", name="Review").click()
    laptop.get_by_role("button", name="Carla").click()
    laptop.get_by_role("link", name="Every turn").click()
    expect(laptop.locator("[data-move]")).to_have_count(3)
    laptop.get_by_role("button", name="Carla").click()
    expect(laptop.locator("[data-move]")).to_have_count(1)

    choose("\ufeff" + text.replace("\n", "\r\n"))
    laptop.get_by_role("link", name="Review").click()
    expect(laptop.locator("[data-moment]")).to_contain_text("Ada could have gone out")
    expect(laptop.locator("[data-cleverest]")).to_contain_text("<img src=x> laid 3 cards")
    laptop.get_by_role("link", name="Every turn").click()
    laptop.reload()
    expect(laptop.locator("[data-move]")).to_have_count(2)
