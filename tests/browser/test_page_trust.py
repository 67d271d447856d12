"""Getting a seat back, and what a visitor is told at the door."""

from playwright.sync_api import expect

from tests.harness.browser import card
from tests.harness.room_page import chair, entry, sit_down
from tests.harness.visitor import STILL, action, button, confirm, forgive, from_menu, open_seat


def claim(page, name):
    action(page, "returning").click()
    button(page, f"{name}: that’s me").click()
    return page.locator(".code").inner_text().split()[-1]


def test_a_seat_that_a_friend_gave_away_is_asked_about_until_its_holder_answers(
    server, begin, new_page
):
    ada, bruno = begin(server, "7C 2S", "2D 3D", correspondence=True)
    ada.close()
    bruno.until(lambda state: not state["players"][0]["connected"])
    other = new_page("phone", **STILL)
    other.goto(server.page_url(ada.room))
    action(other, "door").click()
    claim(other, "Ada")
    bruno.do("admit", claim=bruno.until(lambda state: state["claims"])["claims"][0]["id"])
    expect(card(other, "7C", "hand")).to_be_visible()
    expect(other.locator(".banner")).to_contain_text("confirm this device from your earlier one")
    from_menu(other, "This table")
    expect(other.locator("dialog")).to_contain_text("Somebody else let this device in")
    expect(entry(other, "Delete the table")).to_have_count(0)
    for _ in range(8):
        bruno.do("pause")
        bruno.do("resume")

    own = open_seat(new_page("small_phone"), server, ada)
    question = own.locator(".banner", has_text="Was that you?")
    expect(question).to_contain_text("Bruno let another device into your seat")
    own.reload()
    action(own, "recovery_no").click()
    expect(question).to_have_count(0)
    expect(other.get_by_text("said that this is not them")).to_be_visible()
    expect(other.locator("[data-zone=hand] [data-card]")).to_have_count(0)
    forgive(other, "404")


def test_a_player_who_is_looking_is_the_only_one_asked_about_their_seat(server, begin, new_page):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    own, rival = (open_seat(new_page("phone"), server, player) for player in (ada, bruno))
    server.http.post(f"/api/rooms/{ada.room}/claims", json={"player": ada.state["owner"]})
    expect(own.locator(".banner")).to_contain_text("Is this you")
    bruno.do("pause")
    expect(action(rival, "resume")).to_be_visible()
    expect(action(rival, "admit")).to_have_count(0)

    bruno.do("chat", text="Let me in, it is only me")
    expect(own.locator(".toast")).to_contain_text("Let me in")
    toast = own.locator(".toast").bounding_box()
    for control in own.locator(".seat, .banner button").filter(visible=True).all():
        box = control.bounding_box()
        assert box["y"] + box["height"] <= toast["y"] or box["y"] >= toast["y"] + toast["height"]


def test_a_cancelled_claim_is_withdrawn_and_one_that_nobody_can_answer_says_what_works(
    server, connect, phone
):
    room, tokens = server.make_room("Ada", "Bruno")
    bruno = connect(server, room, tokens[1])
    phone.goto(server.page_url(room))
    claim(phone, "Ada")
    expect(phone.locator(".door")).to_contain_text("so nobody can let you in")
    expect(phone.locator(".door")).to_contain_text("passkey or recovery link")
    action(phone, "withdraw").click()
    code = claim(phone, "Bruno")
    expect(phone.get_by_role("alert")).to_have_count(0)
    assert [each["code"] for each in bruno.sync()["claims"]] == [code]


def test_asking_again_for_a_seat_whose_answer_was_lost_gives_that_seat(server, connect, phone):
    room, _ = server.make_room("Ada", hands=["2C", "3C"])

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    phone.route(f"**/api/rooms/{room}/seats", lose_the_answer, times=1)
    phone.goto(server.page_url(room))
    sit_down(phone, "Bruno")
    expect(chair(phone, "Bruno")).to_be_visible()
    expect(phone.get_by_role("alert")).to_contain_text("does not answer")
    action(phone, "join").click()
    expect(chair(phone, "Bruno")).to_contain_text("you")
    expect(phone.locator("p:focus")).to_contain_text("You have a seat. Ada is away.")
    assert len(connect(server, room).state["players"]) == 2
    forgive(phone, "net::ERR_")


def test_a_locked_table_invites_nobody(server, connect, new_page):
    room, (token,) = server.make_room("Ada")
    host, tv = new_page("laptop", **STILL), new_page("laptop", **STILL)
    host.goto(server.page_url(room, token))
    tv.goto(server.page_url(room) + "#tv")
    for page in (host, tv):
        expect(page.locator(".qr")).to_be_visible()
    connect(server, room, token).do("lock", on=True)
    for page in (host, tv):
        expect(page.locator(".qr, .invitation, [data-action=invite]")).to_have_count(0)
    button(host, "Menu").click()
    expect(entry(host, "Scorebook")).to_be_visible()
    expect(entry(host, "Invite")).to_have_count(0)


def test_a_latecomer_keeps_a_half_typed_name_is_told_why_not_to_chat_and_can_leave(
    server, connect, phone
):
    room, tokens = server.make_room("Ada", "Bruno")
    ada = connect(server, room, tokens[0])
    phone.emulate_media(**STILL)
    phone.goto(server.page_url(room))
    phone.get_by_label("Your name").fill("Car")
    ada.do("start")
    expect(phone.locator(".game")).to_be_attached()
    phone.keyboard.type("la")
    phone.keyboard.press("Escape")

    button(phone, "Chat").click()
    expect(phone.locator("dialog")).to_contain_text("Only those with a seat can write here")
    entry(phone, "Take a seat").click()
    action(phone, "join").click()
    ada.until(lambda state: state["players"][-1]["name"] == "Carla")
    from_menu(phone, "Leave the table")
    confirm(phone)
    expect(phone).to_have_url(f"{server.url}/")
    assert ada.sync()["history"][-1]["kind"] == "left"


def test_the_question_about_resigning_an_absent_player_closes_when_they_are_back(
    start_server, begin, connect, laptop
):
    server = start_server(mind_seconds=0.1, resign_seconds=0.2)
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    ada.close()
    open_seat(laptop, server, bruno)
    button(laptop, "Resign their seat").click()
    expect(action(laptop, "confirm")).to_be_visible()
    connect(server, ada.room, ada.token)
    expect(laptop.locator("dialog")).to_have_count(0)
