"""Whose seat it is and whose table: links, claims, the owner's powers, and absence."""

import re

from playwright.sync_api import expect

from tests.harness.browser import assert_accessible, card, hand_faces
from tests.harness.room_page import chair, entry, sit_down
from tests.harness.visitor import STILL, action, button, confirm, forgive, from_menu, open_seat


def test_a_friends_seat_link_asks_and_leaves_me_my_own(server, begin, phone):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    open_seat(phone, server, ada)
    bruno.close()
    phone.goto(server.page_url(ada.room, "a-mistyped-token"))
    expect(phone).to_have_url(server.page_url(ada.room))
    expect(card(phone, "7C", "hand")).to_be_visible()

    phone.goto(server.page_url(bruno.room, bruno.token))
    expect(phone.get_by_text("This link opens Bruno’s seat")).to_be_visible()
    assert not ada.sync()["players"][1]["connected"]
    button(phone, "Let Bruno play in this tab").click()
    expect(card(phone, "2D", "hand")).to_be_visible()

    for forgotten in ("sessionStorage.clear()", "sessionStorage.clear(); localStorage.clear()"):
        phone.evaluate(forgotten)
        phone.reload()
        expect(card(phone, "7C", "hand")).to_be_visible()


def test_a_flood_of_claims_is_one_prompt_and_a_true_one_is_still_let_in(server, begin, new_page):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    host = open_seat(new_page("phone"), server, ada)
    bruno.close()
    lost = new_page("phone", **STILL)
    lost.goto(server.page_url(ada.room))
    lost.locator(".banner button").click()
    action(lost, "returning").click()
    button(lost, "Bruno: that’s me").click()
    code = lost.locator(".code").inner_text().split()[-1]
    assert_accessible(lost)
    assert hand_faces(lost) == []
    for player in ada.state["players"]:
        server.http.post(f"/api/rooms/{ada.room}/claims", json={"player": player["id"]})
    ada.until(lambda state: len(state["claims"]) == 3)
    expect(host.locator(".banner")).to_have_count(1)
    expect(host.locator(".banner")).to_contain_text(f"Is this Bruno? Their screen shows {code}")
    button(host, "No").click()
    expect(lost.get_by_role("alert")).to_have_text("You were not let in.")
    expect(host.locator(".banner")).to_have_count(0)

    lost.keyboard.press("Escape")
    lost.locator(".seat", has_text="Bruno").click()
    entry(lost, "That’s me").click()
    expect(lost.locator(".code")).to_be_visible()
    expect(lost.locator(".banner")).to_contain_text("Your number is")
    code = re.search(r"\d+", lost.locator(".banner").inner_text())[0]
    host.locator(".seat", has_text="Bruno").click()
    host.locator(".question", has_text=f"shows {code}").get_by_text("Let in").click()
    expect(card(lost, "2D", "hand")).to_be_visible()
    expect(host.locator(".toast")).to_have_text("Ada let Bruno in on a new device.")


def test_the_owner_names_locks_puts_out_hands_over_and_the_heir_deletes(server, connect, new_page):
    room, tokens = server.make_room("Ada", "Bruno", "Carla")
    ada, bruno = new_page("laptop", **STILL), new_page("phone", **STILL)
    carla = connect(server, room, tokens[2])
    ada.goto(server.page_url(room, tokens[0]))
    button(ada, "Ada’s table").click()
    ada.get_by_label("Title").fill("Sundays")
    confirm(ada)
    from_menu(ada, "This table")
    ada.get_by_label("Lock the table").check()
    ada.keyboard.press("Escape")
    bruno.goto(server.page_url(room))
    expect(bruno.get_by_text("This table is locked")).to_be_visible()
    expect(bruno.get_by_role("heading", level=1)).to_have_text("Sundays")
    expect(action(bruno, "join")).to_have_count(0)

    bruno.goto(server.page_url(room, tokens[1]))
    expect(chair(ada, "Bruno")).not_to_contain_text("away")
    action(ada, "start").dblclick()
    ada.locator(".seat", has_text="Carla").click()
    expect(ada.get_by_role("alert")).to_have_count(0)
    entry(ada, "Put out").click()
    expect(ada.locator("dialog")).to_contain_text("they can still watch and read the chat")
    confirm(ada)
    expect(bruno.locator(".toast")).to_have_text("Ada put Carla out.")
    assert carla.close_code() == 4401

    ada.locator(".seat", has_text="Bruno").click()
    entry(ada, "Hand the table over").click()
    confirm(ada)
    expect(bruno.locator(".toast")).to_contain_text("The table now belongs to Bruno.")
    from_menu(ada, "This table")
    expect(entry(ada, "Show on a TV")).to_be_visible()
    expect(entry(ada, "Delete the table")).to_have_count(0)
    from_menu(bruno, "This table")
    entry(bruno, "Delete the table").click()
    confirm(bruno)
    expect(ada.get_by_text("This table was deleted")).to_be_visible()
    expect(bruno).to_have_url(f"{server.url}/")
    ada.reload()
    expect(ada.get_by_text("deleted")).not_to_have_count(0)
    for page in (ada, bruno):
        forgive(page, "404")


def test_a_newcomer_to_a_deserted_finished_table_sits_down_and_opens_a_lobby(
    server, connect, phone
):
    room, tokens = server.make_room("Ada", "Bruno")
    ada = connect(server, room, tokens[0])
    ada.do("start")
    ada.do("resign")
    ada.close()
    phone.goto(server.page_url(room))
    expect(phone.locator(".chair bdi")).to_have_text(["Ada", "Bruno"])
    assert_accessible(phone)
    sit_down(phone, "Carla")
    button(phone, "New match").click()
    assert connect(server, room).until(lambda state: state["phase"] == "lobby")


def test_an_absent_seat_is_minded_and_relinked_and_one_who_is_out_can_end_it(
    start_server, begin, new_page
):
    server = start_server(mind_seconds=0.1, resign_seconds=0.2)
    ada, bruno, carla = begin(server, "KD 2S 9H", "2D 5H JS", "3H 8S QD", table="4C 5C 6C")
    host = open_seat(new_page(), server, ada)
    bruno.close()
    action(host, "draw").click()
    button(host, "Let the computer play for them").click()
    carla.until(lambda state: state["turn"] == 2)

    host.locator(".seat", has_text="Bruno").click()
    entry(host, "New link for a lost device").click()
    confirm(host)
    link = host.get_by_label("Link", exact=True).input_value()
    host.keyboard.press("Escape")
    found = new_page("phone", **STILL)
    found.goto(server.page_url(bruno.room, bruno.token))
    expect(found.locator(".banner")).to_contain_text("That seat is no longer yours")
    found.goto(link)
    expect(card(found, "JS", "hand")).to_be_visible()
    assert "#" not in found.url

    ada.do("resign")
    expect(host.locator(".banner")).to_contain_text("You are out of this match")
    expect(button(host, "End the match")).to_have_count(0)
    carla.close()
    found.goto("about:blank")
    button(host, "End the match").click()
    expect(host.locator("#verdict")).to_be_visible()
