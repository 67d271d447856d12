"""The lobby, the chat and the menu."""

import re

from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.room_page import chair, entry, sit_down
from tests.harness.visitor import STILL, action, button, confirm, forgive, from_menu, open_seat

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_host_sets_rules_adds_a_bot_and_removes_a_player(server, new_page):
    laptop, phone = new_page("laptop", **STILL), new_page("phone", **STILL)
    room, tokens = server.make_room("Ada", "Bruno", "Carla")
    laptop.goto(server.page_url(room, tokens[0]))
    phone.goto(server.page_url(room, tokens[2]))
    expect(phone.get_by_text("Waiting for Ada to start")).to_be_visible()
    expect(action(phone, "copy")).to_have_count(0)
    for needed in ("start", "rules", "copy"):
        expect(action(laptop, needed)).to_be_in_viewport(ratio=1)
    assert_accessible(laptop)

    action(laptop, "rules").click()
    laptop.get_by_text("House rules", exact=True).click()
    laptop.get_by_role("radiogroup", name="Jokers").get_by_label("4").check()
    confirm(laptop)
    action(phone, "rules").click()
    expect(phone.get_by_text("2 decks and 4 jokers.")).to_be_visible()
    expect(phone.locator("dialog")).not_to_contain_text("our addition")
    expect(action(phone, "confirm")).to_have_count(0)
    phone.keyboard.press("Escape")

    action(laptop, "add_bot").click()
    laptop.click("[data-level=prince]")
    expect(phone.locator(".chair[data-player]")).to_have_count(4)
    chair(laptop, "Carla").click()
    entry(laptop, "Remove from the table").click()
    confirm(laptop)
    expect(phone.get_by_role("alert")).to_contain_text("The host removed you")
    expect(laptop.locator(".toast")).to_have_text("Carla was removed from the table.")
    expect(laptop.locator(".chair[data-player]")).to_have_count(3)


def test_the_question_about_removing_somebody_closes_when_they_leave(server, connect, laptop):
    room, tokens = server.make_room("Ada", "Bruno", "Carla")
    bruno, carla = (connect(server, room, token) for token in tokens[1:])
    laptop.goto(server.page_url(room, tokens[0]))
    chair(laptop, "Bruno").click()
    entry(laptop, "Remove from the table").click()
    bruno.post("leave")
    expect(laptop.locator(".chair[data-player]")).to_have_count(2)
    expect(laptop.locator("dialog")).to_have_count(0)
    expect(laptop.locator(".toast")).to_have_text("Bruno has left the table.")
    assert [player["name"] for player in carla.sync()["players"]] == ["Ada", "Carla"]


def test_a_host_renames_passes_the_role_and_leaves_with_storage_blocked(server, connect, laptop):
    laptop.add_init_script("""
        for (const name of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, name, { get() { throw new Error("blocked"); } });
    """)
    room, tokens = server.make_room("Ada", "Bruno")
    bruno = connect(server, room, tokens[1])
    laptop.goto(server.page_url(room, tokens[0]))
    chair(laptop, "Ada").click()
    laptop.get_by_label("Your name").fill("Adele")
    button(laptop, "Rename").click()
    bruno.until(lambda state: state["players"][0]["name"] == "Adele")

    laptop.reload()
    chair(laptop, "Bruno").click()
    entry(laptop, "Make host").click()
    expect(laptop.locator(".toast")).to_have_text("Bruno is now the host.")
    from_menu(laptop, "Leave the table")
    confirm(laptop)
    expect(laptop).to_have_url(f"{server.url}/")
    assert [player["name"] for player in bruno.sync()["players"]] == ["Bruno"]


def test_the_tutorial_opens_over_the_lobby_closes_on_back_and_calls_back(server, connect, phone):
    room, tokens = server.make_room("Ada", "Bruno")
    ada = connect(server, room, tokens[0])
    phone.emulate_media(**STILL)
    phone.goto(server.page_url(room, tokens[1]))
    button(phone, "Learn in two minutes").click()
    expect(phone.locator("dialog [data-card]").first).to_be_visible()
    phone.go_back()
    expect(phone.locator("dialog")).to_have_count(0)
    expect(chair(phone, "Bruno")).to_be_visible()

    button(phone, "Learn in two minutes").click()
    expect(phone.locator("dialog [data-card]").first).to_be_visible()
    assert ada.sync()["players"][1]["connected"]
    ada.do("start")
    button(phone, "Back to the table").click()
    expect(phone.locator("[data-zone=hand] [data-card]")).to_have_count(15)


def test_joining_and_copying_the_link_work_without_a_secure_context(server, phone):
    # A loopback page counts as secure, so take away what a home network's http page lacks.
    phone.add_init_script("""
        for (const name of ["clipboard", "share", "wakeLock", "serviceWorker"])
          delete Navigator.prototype[name];
        delete Crypto.prototype.randomUUID;
        delete Crypto.prototype.subtle;
        delete AbortSignal.timeout;
        Object.defineProperty(window, "isSecureContext", { value: false });
    """)
    room, _ = server.make_room("Ada")
    phone.goto(server.page_url(room.upper() + ")."))
    sit_down(phone, "Bruno")
    action(phone, "invite").tap()
    action(phone, "copy").tap()
    expect(phone.locator(".toast")).to_have_text("Link copied.")
    expect(phone.locator("dialog")).not_to_contain_text("--host")
    phone.keyboard.press("Escape")
    phone.get_by_label("Say something").focus()
    phone.keyboard.press("Control+V")
    expect(phone.get_by_label("Say something")).to_have_value(server.page_url(room))


def test_an_unknown_room_and_a_full_one_say_what_to_do(server, phone):
    phone.goto(server.page_url("nosuchroom"))
    expect(phone.get_by_text("Check that the link is whole")).to_be_visible()
    forgive(phone, "404")
    room, _ = server.make_room("Ada", hands=["2C 3C"])
    phone.goto(server.page_url(room))
    expect(phone.get_by_text("Every seat is taken. You can stay and watch.")).to_be_visible()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Practice")


def test_hostile_names_titles_and_chat_stay_text(server, connect, new_page):
    page = new_page("small_phone", **STILL)
    names = [MARKUP, "{name} $& שלום 🃏", "W" * 32]
    room, tokens = server.make_room(*names)
    host, _, third = (connect(server, room, token) for token in tokens)

    def assert_harmless():
        expect(page.locator("img[src=x]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto(server.page_url(room, tokens[1]))
    expect(page.locator(".chair bdi")).to_have_text(names)
    host.do("set_title", title=MARKUP)
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    host.do("chat", text=f"</p>{MARKUP}" + "W" * 200)
    expect(page.get_by_role("log")).to_contain_text(f"{MARKUP} </p>{MARKUP}")
    page.get_by_label("Say something").fill("<b>ciao</b>")
    button(page, "Send").click()
    expect(page.get_by_role("log")).to_contain_text(f"{names[1]} <b>ciao</b>")
    assert_harmless()

    host.do("start")
    expect(page.locator(".seat").first).to_be_visible()
    host.do("chat", text=MARKUP)
    expect(page.locator(".toast")).to_have_text(f"{MARKUP}: {MARKUP}")
    host.do("chat", text="👏")
    expect(page.locator(".seat .reaction")).to_have_text("👏")
    host.do("resign")
    third.do("resign")
    expect(page.locator(".standings bdi")).to_have_count(3)
    assert_harmless()
    button(page, "Scorebook").click()
    expect(page.locator(".league")).to_contain_text(MARKUP)
    assert_harmless()


def test_the_menu_is_short_and_each_of_its_dialogs_is_accessible(server, begin, new_page):
    ada, _ = begin(server, "7C 2S", "2D 3D")
    page = open_seat(new_page("small_phone", locale="it-IT"), server, ada)
    button(page, "Menu").click()
    items = page.locator("dialog .menu .entry")
    expect(items).to_have_count(8)
    expect(items.last).to_be_in_viewport(ratio=1)
    expect(page.locator("dialog .menu").last).to_have_text("Lascia la partita")
    assert_accessible(page)
    entry(page, "Il tavolo").click()
    expect(page.get_by_label("Chiudi a chiave")).to_be_visible()
    assert_accessible(page)
    page.locator("dialog .people").get_by_text("Bruno").click()
    expect(entry(page, "Allontana")).to_be_visible()
    assert_accessible(page)


def test_over_days_the_match_starts_without_its_host_and_leads_to_the_next_table(
    server, connect, begin, phone
):
    days = {"correspondence": True, "turn_seconds": 86_400}
    elsewhere, _ = begin(server, "7C 2S", "2D 3D", **days)
    elsewhere.do("set_title", title="Cousins")
    open_seat(phone, server, elsewhere)

    room, (token,) = server.make_room("Ada", rules=days, hands=["7C 2S", "2D 3D", "KS 9H"])
    watcher = connect(server, room)
    phone.goto(server.page_url(room, token))
    button(phone, "How many will play?").click()
    button(phone, "3").click()
    expect(phone.get_by_text("You need not stay")).to_be_visible()
    phone.goto("about:blank")
    server.join(room, "Bruno")
    assert watcher.sync()["phase"] == "lobby"
    server.join(room, "Carla")
    watcher.until(lambda state: state["phase"] == "playing")

    phone.goto(server.page_url(room))
    action(phone, "draw").click()
    offer = phone.locator(".banner", has_text="your turn at another table: Cousins")
    expect(offer).to_be_visible()
    phone.locator(".seat", has_text="Bruno").click()
    expect(entry(phone, "Put out")).to_be_visible()
    expect(phone.get_by_role("button", name=re.compile("computer play|Resign"))).to_have_count(0)
    phone.keyboard.press("Escape")
    from_menu(phone, "Pause for a holiday")
    assert watcher.until(lambda state: state["paused"])["deadline"] is None
    offer.get_by_role("button").click()
    expect(phone).to_have_url(server.page_url(elsewhere.room))
