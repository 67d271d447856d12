"""One device, several people."""

import json

from playwright.sync_api import expect

from tests.harness.browser import assert_accessible, card, drag, hand_faces, meld_with, settle
from tests.harness.room_page import chair, entry, quit_match
from tests.harness.visitor import STILL, action, button, confirm, forgive_outage, from_menu

# At every change of the document: under the cover there is no card but the table's, and no word of
# one; with it lifted, there is none of anybody but the player whose button was pressed.
WATCH = """(hands) => {
  let looking;
  addEventListener("click", ({ target }) => {
    const lifting = target.closest("[data-action=uncover], [data-action=peek]");
    if (lifting) looking = lifting.dataset.player;
  }, true);
  new MutationObserver(() => {
    if (document.querySelector(".cover")) looking = undefined;
    if (document.querySelector(".result")) return;
    const text = document.documentElement.outerHTML;
    const table = document.querySelector("[data-zone=table]")?.outerHTML ?? "";
    const held = [...document.querySelectorAll("[data-card]")]
      .filter((card) => !card.closest("[data-zone=table]"))
      .map((card) => card.dataset.card);
    const others = Object.entries(hands).flatMap(([id, cards]) => (id === looking ? [] : cards));
    const leaks = looking
      ? others.filter((card) => text.includes(`"${card}"`) && !table.includes(`"${card}"`))
      : [...held, ...(text.match(/\\w+ of (clubs|diamonds)/gi) ?? [])];
    if (leaks.length) console.error(`In the document: ${leaks}`);
  }).observe(document, { childList: true, subtree: true, attributes: true, characterData: true });
}"""


def uncover(page, name):
    expect(page.locator(".cover h2")).to_contain_text(f"Pass to {name}")
    action(page, "uncover").click()
    settle(page)


def lay(page, face):
    drag(page, card(page, face, "hand"), meld_with(page, "4H"))
    action(page, "play").click()


def open_shared(page, server, *players):
    seats = "&".join(f"seat={player.token}" for player in players)
    page.emulate_media(**STILL)
    page.goto(f"{server.page_url(players[0].room)}#{seats}")
    expect(page.locator(".cover")).to_be_visible()


def test_six_play_with_two_at_a_tablet_through_a_reload_and_a_restart(
    start_server, connect, new_page
):
    server = start_server()
    hands = ["2C 9C KC", "7H 8H", "3D 8D", "4D QD", "5D KD", "2S 9S KS"]
    rules = {"victory": "first_out", "free_reset": True, "hints": True}
    room, (token,) = server.make_room("Ada", rules=rules, table="4H 5H 6H", hands=hands)
    tablet, tv = new_page("tablet", **STILL), new_page("laptop", **STILL)
    tablet.goto(server.page_url(room, token))
    action(tablet, "add_guest").click()
    tablet.get_by_label("Their name").fill("Bruno")
    confirm(tablet)
    expect(chair(tablet, "Bruno")).to_contain_text("on this device")
    phones = [new_page("small_phone", **STILL) for _ in range(3)]
    for page, name in zip(phones, ("Carla", "Dino", "Elsa"), strict=True):
        page.goto(server.page_url(room, server.join(room, name)))
        expect(chair(tablet, name)).to_have_attribute("aria-label", name)
    tv.goto(server.page_url(room) + "#tv")
    ada = connect(server, room, token)
    ada.do("add_bot", level="easy")
    ada.do("start")
    ids = [player["id"] for player in ada.sync()["players"]]
    guest = tablet.evaluate("JSON.parse(localStorage['machiavelli.guests'])[0].token")
    held = {ids[0]: ada.state["hand"], ids[1]: connect(server, room, guest).state["hand"]}
    tablet.evaluate(WATCH, held)
    tablet.add_init_script(f"({WATCH})({json.dumps(held)})")

    uncover(tablet, "Ada")
    assert sorted(hand_faces(tablet)) == ["2C", "9C", "KC"]
    action(tablet, "draw").click()
    tablet.wait_for_function(
        "() => document.querySelectorAll('[data-zone=hand] [data-card]').length === 4"
    )
    uncover(tablet, "Bruno")
    action(tablet, "hint").click()
    expect(tablet.locator("[data-hint]").first).to_be_visible()
    from_menu(tablet, "Cover the hand")
    expect(tablet.locator("[data-hint]")).to_have_count(0)
    assert_accessible(tablet)
    tablet.reload()
    uncover(tablet, "Bruno")
    lay(tablet, "7H")

    button(tablet, "Look at Ada’s hand").click()
    expect(card(tablet, "KC", "hand")).to_be_visible()
    action(tablet, "cover").click()
    server.restart()
    for page in phones:
        action(page, "draw").click()
    uncover(tablet, "Ada")
    action(tablet, "draw").click()
    uncover(tablet, "Bruno")
    lay(tablet, "8H")
    for page in (tablet, tv, *phones):
        expect(page.locator("#verdict")).to_have_text("Bruno wins!")
        forgive_outage(page)


def test_those_at_one_device_chat_vote_and_are_ready_each_for_themselves(server, begin, phone):
    ada, bruno, carla = begin(server, "7C", "2D 3D", "9H", table="4C 5C 6C", victory="points")
    open_shared(phone, server, ada, bruno)
    button(phone, "Chat").click()
    phone.get_by_role("group", name="Who is writing").get_by_text("Bruno").click()
    phone.get_by_label("Say something").fill("Ciao")
    button(phone, "Send").click()
    expect(phone.get_by_role("log")).to_have_text("Bruno Ciao")
    phone.keyboard.press("Escape")

    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    action(phone, "next_deal").click()
    expect(phone.get_by_text("Waiting for Carla")).to_be_visible()
    assert [player["ready"] for player in carla.sync()["players"]] == [True, True, False]
    carla.do("ready", on=True)
    expect(phone.locator(".cover")).to_be_visible()

    quit_match(phone, "vote_end")
    carla.until(lambda state: state["end_votes"])
    carla.do("vote_end", agree=True)
    assert carla.sync()["phase"] == "playing"
    button(phone, "Bruno agrees").click()
    expect(phone.locator("#verdict")).to_have_text("Ada wins!")


def test_a_guest_outlives_cleared_storage_steps_away_and_moves_to_their_own_phone(
    server, begin, new_page
):
    ada, bruno, carla = begin(server, "7C 2S", "2D 3D", "9H")
    bruno.close()
    tablet = new_page("tablet")
    open_shared(tablet, server, ada, bruno)
    tablet.wait_for_function(
        """() => ["seats", "guests"].every((kind) =>
          localStorage[`machiavelli.${kind}`]?.includes('"offered":true'))"""
    )
    tablet.evaluate("localStorage.clear(); sessionStorage.clear()")
    tablet.reload()
    expect(button(tablet, "Look at Bruno’s hand")).to_be_visible()

    tablet.locator(".seat", has_text="Bruno").click()
    entry(tablet, "Step away").click()
    carla.sync()
    carla.until(lambda state: not state["players"][1]["connected"])
    button(tablet, "Bruno is back").click()
    carla.until(lambda state: state["players"][1]["connected"])

    tablet.locator(".seat", has_text="Bruno").click()
    entry(tablet, "Move to their own device").click()
    own = new_page("phone", **STILL)
    own.goto(tablet.get_by_label("Link", exact=True).input_value())
    expect(card(own, "2D", "hand")).to_be_visible()
    action(tablet, "release").click()
    expect(card(tablet, "7C", "hand")).to_be_visible()
    tablet.reload()
    expect(card(tablet, "7C", "hand")).to_be_visible()
