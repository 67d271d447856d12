"""The scorebook, its seasons, and the table's daily puzzle."""

import json
import zipfile
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.room_page import chair
from tests.harness.visitor import STILL, action, button, confirm, from_menu, open_seat


def win_matches(player, count):
    """The first player goes out at once, and the next match is dealt."""
    for _ in range(count):
        player.do("play", table=player.cards("4C 5C 6C 7C"))
        player.do("rematch")
        player.do("start")


def shared_lines(page, sheet):
    sheet.get_by_role("button", name="Share the result").click()
    expect(page.locator(".toast")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()").splitlines()


def test_a_long_scorebook_is_paged_shared_downloaded_and_keeps_its_place(server, begin, new_page):
    ada, _ = begin(server, "7C", "2D 3D", table="4C 5C 6C", victory="first_out")
    ada.do("set_title", title="Sundays")
    win_matches(ada, 22)
    page = new_page("laptop", permissions=["clipboard-read"], **STILL)
    page.goto(server.page_url(ada.room) + "#scorebook")
    expect(page.locator(".sheet")).to_have_count(21)
    button(page, "Earlier matches").click()
    expect(page.locator(".sheet")).to_have_count(23)
    expect(button(page, "Earlier matches")).to_have_count(0)
    # Between two players the standings have said it all.
    expect(page.locator(".duel")).to_have_count(0)

    first = page.locator('.sheet[data-match="1"]')
    first.locator("summary").click()
    heading, *lines = shared_lines(page, first)
    assert heading.startswith("Machiavelli · Sundays · ")
    assert lines == ["🏆 Ada", "▫️ Bruno: 2 cards left"]
    expect(button(page, "Strike out")).to_have_count(0)

    first.get_by_role("button", name="Replay").click()
    expect(page.locator('dialog [data-card^="4C"]').first).to_be_visible()
    page.go_back()
    expect(page.locator("dialog")).to_have_count(1)
    expect(first.get_by_role("button", name="Replay")).to_be_in_viewport()

    with page.expect_download() as download:
        page.get_by_role("link", name="Download all the games").click()
    with zipfile.ZipFile(download.value.path()) as records:
        assert len(records.namelist()) == 22


def test_the_owner_strikes_a_match_puts_it_back_and_closes_the_season(server, begin, phone):
    ada, bruno, carla = begin(server, "7C", "2D", "9H", table="4C 5C 6C", victory="first_out")
    win_matches(ada, 2)
    for player in (ada, carla):
        player.do("resign")
    bruno.do("rematch")
    phone.emulate_media(**STILL)
    phone.goto(server.page_url(ada.room, ada.token))
    phone.get_by_role("button", name="Scorebook").click()
    tallies = phone.locator(".league tbody td")
    expect(tallies).to_have_text(["2", "67%", "1", "33%", "0", "0%"])

    latest = phone.locator('.sheet[data-match="3"]')
    latest.get_by_role("button", name="Strike out").click()
    expect(latest).to_contain_text("it counts for nobody")
    expect(tallies).to_have_text(["2", "100%", "0", "0%", "0", "0%"])
    latest.get_by_role("button", name="Put back").click()
    expect(tallies).to_have_text(["2", "67%", "1", "33%", "0", "0%"])

    action(phone, "close_season").click()
    phone.get_by_label("Its name").fill("Winter")
    confirm(phone)
    expect(phone.locator(".honours .entry")).to_contain_text(["Ada Winter · 3 matches"])
    assert_accessible(phone)
    period = phone.get_by_label("Season or month")
    period.select_option(label="This season")
    expect(phone.get_by_text("Nobody has played in it yet")).to_be_visible()
    expect(phone.locator(".sheet")).to_have_count(0)
    period.select_option(index=3)
    phone.get_by_label("Matches of a player").select_option(label="Carla")
    expect(phone.locator(".sheet")).to_have_count(3)


def test_whoever_resigns_a_match_for_points_is_out_and_last(server, begin, new_page):
    ada, bruno, _ = begin(server, "7C", "2D 3D", "KH", table="4C 5C 6C", victory="points", deals=1)
    page = open_seat(new_page("laptop", permissions=["clipboard-read"]), server, ada)
    bruno.do("resign")
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    expect(page.locator(".standings tbody td:not([colspan])")).to_have_text(
        ["0", "0", "10", "10", "–", "out"]
    )
    from_menu(page, "Scorebook")
    sheet = page.locator(".sheet")
    expect(sheet.get_by_role("listitem")).to_have_text(["Ada 0", "Carla 10", "Bruno out"])
    assert shared_lines(page, sheet)[1:] == [
        "🏆 Ada: 0 points",
        "▫️ Carla: 10 points",
        "▫️ Bruno: out",
    ]


def test_a_week_after_a_match_the_link_opens_a_table_that_is_ready_to_play(server, begin, phone):
    ada, _ = begin(server, "7C", "2D 3D", table="4C 5C 6C", victory="first_out")
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))

    def a_week_later(page_side):
        server_side = page_side.connect_to_server()

        def from_server(text):
            frame = json.loads(text)
            if frame.get("result"):
                frame["result"]["at"] -= 7 * 86_400
            page_side.send(json.dumps(frame))

        server_side.on_message(from_server)

    phone.route_web_socket("**/ws/*", a_week_later)
    phone.add_init_script("""new MutationObserver(() => {
      window.celebrated ||= Boolean(document.querySelector(".game"));
    }).observe(document, { childList: true, subtree: true });""")
    with phone.expect_response("**/scorebook?*") as fetched:
        phone.goto(server.page_url(ada.room, ada.token))
    expect(action(phone, "start")).to_be_visible()
    expect(chair(phone, "Ada")).to_contain_text("1 win")
    expect(phone.get_by_text("Last won by Ada")).to_be_visible()
    assert phone.evaluate("window.celebrated") is False
    assert "standings" not in fetched.value.json()


def test_a_table_shows_how_its_people_did_on_the_daily_puzzle(server, begin, new_page):
    ada, *others = begin(server, "7C", "2D", "9H")
    today = datetime.now(UTC).date().isoformat()
    for player, shown in zip(others, (True, False), strict=True):
        key = server.http.post("/api/me", json={"name": "Somebody"}).json()["key"]
        asking = {"X-Machiavelli-Key": key}
        seat = {"room": player.room, "token": player.token}
        result = {"moves": 4, "seconds": 95, "hints": 1, "shown": shown}
        server.http.post("/api/me/tables", json=seat, headers=asking).raise_for_status()
        server.http.put(f"/api/me/daily/{today}", json=result, headers=asking).raise_for_status()
    server.http.cookies.clear()
    page = open_seat(new_page("phone", timezone_id="UTC"), server, ada)
    from_menu(page, "Daily puzzle")
    lines = page.locator(".family li")
    expect(lines.locator("bdi")).to_have_text(["Carla", "Bruno", "Ada"])
    expect(lines.locator("small")).to_have_text(
        ["4 moves · 1:35 · 1 hint", "looked at the solution", "not yet"]
    )
    expect(lines.first.get_by_role("img")).to_have_accessible_name("1 solved this week")
    assert_accessible(page)
    button(page, "Open today’s puzzle").click()
    expect(page.locator("dialog [data-card]").first).to_be_visible()
