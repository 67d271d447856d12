"""Between deals, and how a match ends."""

from playwright.sync_api import expect

from tests.harness.browser import assert_accessible, card
from tests.harness.room_page import quit_match
from tests.harness.visitor import STILL, action, button, from_menu, open_seat, wait_until_uncovered


def go_out(player):
    player.do("play", table=player.cards("4C 5C 6C 7C"))


def test_hands_are_turned_over_and_counted_and_the_next_deal_waits_for_all(server, begin, new_page):
    ada, bruno, carla = begin(server, "7C", "AD KS 3D", "9H", table="4C 5C 6C", victory="points")
    host = open_seat(new_page("laptop"), server, ada)
    guest = open_seat(new_page("small_phone"), server, bruno)
    go_out(ada)
    expect(host.locator(".result.won #verdict")).to_have_text("You win the deal!")
    expect(guest.locator(".result:not(.won) #verdict")).to_have_text("Ada wins the deal")
    expect(guest.locator(".result")).to_contain_text("Deal 1 of 3")
    counted = host.locator(".standings tbody", has_text="Bruno")
    expect(counted.locator(".left-over small")).to_have_text(["11", "3", "10"])
    expect(counted.locator(".left-over b")).to_have_text("+24")
    expect(action(guest, "next_deal")).to_be_in_viewport(ratio=1)
    assert_accessible(guest)

    action(guest, "next_deal").dblclick()
    expect(counted.get_by_role("img", name="Ready")).to_be_visible()
    expect(guest.get_by_text("Waiting for Ada and Carla")).to_be_visible()
    expect(button(guest, "Go on without waiting")).to_have_count(0)
    button(guest, "Review").click()
    action(host, "next_deal").click()
    expect(host.get_by_text("Waiting for Carla")).to_be_visible()
    state = carla.sync()
    assert [player["ready"] for player in state["players"]] == [True, True, False]
    assert state["phase"] == "between_deals"

    bruno.close()
    button(host, "Go on without waiting").click()
    assert carla.until(lambda state: state["deal"] == 2)["players"][1]["connected"]
    button(guest, "Back to the table").click()
    wait_until_uncovered(guest)
    expect(guest.locator("[data-zone=hand] [data-card]")).to_have_count(15)
    expect(guest.get_by_role("alert")).to_have_count(0)

    from_menu(guest, "Scorebook")
    deal = guest.get_by_role("group", name="Deal 1: points")
    expect(deal.get_by_role("listitem")).to_have_text(["Ada 0", "Bruno 24", "Carla 9"])
    deal.get_by_role("button", name="Replay").click()
    expect(guest.locator('dialog [data-card^="4C"]').first).to_be_visible()


def test_a_dropped_proposal_is_told_and_an_agreed_one_ends_the_match(server, begin, phone):
    ada, bruno = begin(server, "7C 2S", "2D 3D", table="4C 5C 6C")
    ada.do("draw")
    open_seat(phone, server, ada)
    quit_match(phone, "vote_end")
    bruno.until(lambda state: state["end_votes"])
    bruno.do("draw")
    expect(phone.locator(".toast")).to_have_text("Bruno plays on, so the match does not end.")

    bruno.do("pause")
    expect(phone.locator(".banner")).to_contain_text("Bruno paused the game.")
    button(phone, "Resume").click()
    expect(phone.locator(".banner")).to_have_count(0)
    bruno.do("vote_end", agree=True)
    expect(phone.locator(".banner")).to_contain_text("Bruno would like to end the match.")
    button(phone, "Agree").click()
    expect(phone.locator(".result")).to_contain_text("ended by agreement")


def test_a_resignation_between_deals_is_named_and_a_rematch_keeps_what_i_type(
    server, begin, laptop
):
    ada, bruno = begin(server, "7C", "2D 3D", table="4C 5C 6C")
    go_out(ada)
    open_seat(laptop, server, ada)
    expect(laptop.locator(".result")).to_contain_text("The last card is down")
    expect(laptop.get_by_role("row", name="Bruno")).to_contain_text("1/5")
    bruno.do("resign")
    expect(laptop.locator(".result")).to_contain_text("ended with a resignation")
    expect(laptop.locator(".result")).not_to_contain_text("The last card is down")
    button(laptop, "See the table").click()
    expect(laptop.locator(".result")).to_have_count(0)
    action(laptop, "rematch").click()

    laptop.get_by_label("Say something").fill("Good ga")
    bruno.do("ready", on=True)
    expect(laptop.locator(".lobby")).to_be_visible()
    laptop.keyboard.type("me\n")
    expect(laptop.get_by_role("log")).to_contain_text("Ada Good game")


def test_the_tv_view_never_leads_to_a_hand(server, begin, new_page):
    ada, bruno = begin(server, "7C", "2D 3D", table="4C 5C 6C", victory="first_out")
    tv = open_seat(new_page("laptop", **STILL), server, bruno)
    expect(card(tv, "2D", "hand")).to_be_visible()
    tv.goto(server.page_url(ada.room) + "#tv")
    ways_on = tv.locator(
        "a[href], [aria-label=Menu], [data-action]:enabled, .result button"
    ).filter(visible=True)
    go_out(ada)
    expect(tv.locator("#verdict")).to_have_text("Ada wins!")
    expect(ways_on).to_have_count(0)
    ada.do("rematch")
    expect(tv.get_by_text("Waiting for Ada to start")).to_be_visible()
    expect(ways_on).to_have_count(0)
    tv.reload()
    ada.do("start")
    expect(tv.locator(".game")).to_be_visible()
    expect(tv.locator("[data-zone=hand] [data-card]")).to_have_count(0)


def test_against_the_computer_a_rematch_deals_at_once_and_wins_lead_a_level_up(
    server, connect, phone
):
    room, (token,) = server.make_room(
        "Ada", table="4C 5C 6C", hands=["7C", "2D 9S"], rules={"victory": "first_out"}
    )
    ada = connect(server, room, token)
    ada.do("add_bot", level="easy")
    ada.do("start")
    go_out(ada)
    lately = '{"won": 2, "played": 2, "lately": [true, true]}'
    phone.add_init_script(f"localStorage.setItem('machiavelli.ladder.easy', '{lately}')")
    open_seat(phone, server, ada)
    action(phone, "rematch").click()
    ada.until(lambda state: state["match"] == 2 and state["phase"] == "playing")
    expect(card(phone, "7C", "hand")).to_be_visible()
    go_out(ada)
    button(phone, "Next level: Medium").click()
    state = ada.until(lambda state: state["match"] == 3 and state["phase"] == "playing")
    assert [player["bot"] for player in state["players"]] == [None, "medium"]
