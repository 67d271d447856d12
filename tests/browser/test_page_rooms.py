"""The home page and the lobby."""

import re

from playwright.sync_api import expect

from tests.harness.visitor import action, button, confirm, forgive, from_menu, open_seat

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_host_sets_rules_adds_a_bot_and_removes_a_player(server, laptop, phone):
    room, tokens = server.make_room("Ada", "Bruno")
    laptop.goto(server.page_url(room, tokens[0]))
    phone.goto(server.page_url(room, tokens[1]))
    expect(phone.get_by_text("Waiting for Ada to start")).to_be_visible()
    expect(button(phone, "Change the rules")).to_have_count(0)

    button(laptop, "Change the rules").click()
    laptop.get_by_label("Jokers").select_option("4")
    laptop.get_by_label("A lost deal is a penalty").uncheck()
    laptop.locator("[name=free_reset]").check()
    expect(laptop.get_by_label("A lost deal is a penalty")).to_be_checked()
    confirm(laptop)
    expect(phone.get_by_text("2 decks and 4 jokers.")).to_be_visible()

    action(laptop, "add_bot").click()
    laptop.get_by_role("button", name=re.compile("The Prince.*plays only to win", re.S)).click()
    expect(phone.get_by_text("the Prince plays only to win")).to_be_visible()

    button(laptop, "Options for Bruno").click()
    button(laptop, "Remove from the table").click()
    expect(phone.get_by_role("alert")).to_contain_text("That seat is no longer yours")
    expect(laptop.locator(".player-list li")).to_have_count(2)


def test_a_host_renames_passes_the_role_and_leaves_with_storage_blocked(server, connect, laptop):
    laptop.add_init_script("""
        for (const name of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, name, { get() { throw new Error("blocked"); } });
    """)
    laptop.goto(server.url)
    laptop.get_by_label("Your name").fill("Ada")
    action(laptop, "create").click()
    button(laptop, "Options for Ada").click()
    room = laptop.url.rpartition("/")[2]
    bruno = connect(server, room, server.join(room, "Bruno"))
    laptop.get_by_label("Your name").fill("Adele")
    button(laptop, "Rename").click()
    bruno.until(lambda state: state["players"][0]["name"] == "Adele")

    button(laptop, "Options for Bruno").click()
    button(laptop, "Make host").click()
    expect(laptop.locator(".toast")).to_have_text("Bruno is now the host")
    from_menu(laptop, "Leave the table")
    confirm(laptop)
    expect(action(laptop, "create")).to_be_visible()
    assert [player["name"] for player in bruno.sync()["players"]] == ["Bruno"]


def test_the_tutorial_opens_over_the_lobby_and_gives_way_to_the_game(server, connect, phone):
    room, tokens = server.make_room("Ada", "Bruno")
    ada = connect(server, room, tokens[0])
    phone.goto(server.page_url(room, tokens[1]))
    button(phone, "Learn in two minutes").click()
    expect(phone.locator("dialog [data-card]").first).to_be_visible()
    assert ada.sync()["players"][1]["connected"]
    ada.do("start")
    expect(phone.locator("dialog")).to_have_count(0)
    expect(phone.locator("[data-zone=hand] [data-card]")).to_have_count(15)


def test_copy_link_and_joining_work_without_a_secure_context(server, phone):
    # A loopback page counts as secure, so take away what a home network's http page lacks.
    phone.add_init_script("""
        for (const name of ["clipboard", "share", "wakeLock", "serviceWorker"])
          delete Navigator.prototype[name];
        delete Crypto.prototype.randomUUID;
        delete Crypto.prototype.subtle;
        Object.defineProperty(window, "isSecureContext", { value: false });
    """)
    room, _ = server.make_room("Ada")
    phone.goto(server.page_url(room))
    phone.get_by_label("Your name").fill("Bruno")
    action(phone, "join").tap()
    action(phone, "copy").tap()
    expect(phone.locator(".toast")).to_have_text("Link copied.")
    expect(phone.get_by_text("Only this computer can open this link")).to_be_visible()
    phone.get_by_label("Say something").focus()
    phone.keyboard.press("Control+V")
    expect(phone.get_by_label("Say something")).to_have_value(server.page_url(room))


def test_a_server_may_ask_a_password_and_name_the_address_to_share(start_server, laptop):
    server = start_server(room_password="giglio", public_url="https://cards.example/play")
    laptop.goto(server.url)
    laptop.get_by_label("Your name").fill("Ada")
    laptop.get_by_label("Password").fill("rosa")
    action(laptop, "create").click()
    expect(laptop.get_by_role("alert")).to_contain_text("That password is wrong")
    forgive(laptop, "403")
    laptop.get_by_label("Password").fill("giglio")
    action(laptop, "create").click()
    expect(laptop.get_by_label("Link", exact=True)).to_have_value(
        re.compile(r"^https://cards\.example/play/r/\w+$")
    )


def test_an_unknown_room_and_a_full_one_say_what_to_do(server, phone):
    phone.goto(server.page_url("nosuchroom"))
    expect(phone.get_by_text("Check that the link is whole")).to_be_visible()
    forgive(phone, "404")
    room, _ = server.make_room("Ada", hands=["2C 3C"])
    phone.goto(server.page_url(room))
    expect(phone.get_by_text("Every seat is taken. You can stay and watch.")).to_be_visible()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Practice")


def test_the_home_page_lists_my_games_and_tables_and_a_wrong_link_loses_none(server, begin, laptop):
    ada, _ = begin(server, "7C 2S", "2D 3D")
    open_seat(laptop, server, ada)
    laptop.goto(server.page_url(ada.room, "a-mistyped-token"))
    expect(laptop).to_have_url(server.page_url(ada.room))
    expect(laptop.locator("[data-zone=hand] [data-card]")).to_have_count(2)
    room, tokens = server.make_room("Carla", "Dino")
    laptop.goto(server.page_url(room, tokens[1]))
    laptop.get_by_role("link", name="Home page").click()

    tables = laptop.locator(".my-rooms", has_text="Your tables")
    expect(tables).to_contain_text("Carla and Dino")
    tables.get_by_role("button", name="Forget this table").click()
    confirm(laptop)
    expect(tables).to_have_count(0)
    laptop.get_by_role("link", name=re.compile("Ada and Bruno.*Your turn", re.S)).click()
    expect(action(laptop, "draw")).to_be_enabled()


def test_hostile_names_and_chat_stay_text(server, connect, new_page):
    page = new_page("small_phone")
    names = [MARKUP, "{name} $& שלום 🃏", "W" * 32]
    room, tokens = server.make_room(*names)
    host = connect(server, room, tokens[0])

    def assert_harmless():
        expect(page.locator("img[src=x]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto(server.page_url(room, tokens[1]))
    expect(page.locator(".player-list strong")).to_have_text(names)
    host.do("chat", text=f"</p>{MARKUP}" + "W" * 200)
    expect(page.get_by_role("log")).to_contain_text(f"{MARKUP} </p>{MARKUP}")
    page.get_by_label("Say something").fill("<b>ciao</b>")
    button(page, "Send").click()
    expect(page.get_by_role("log")).to_contain_text(f"{names[1]} <b>ciao</b>")
    assert_harmless()

    host.do("start")
    expect(page.locator(".seat bdi")).to_have_text(names)
    host.do("chat", text=MARKUP)
    expect(page.locator(".toast")).to_have_text(f"{MARKUP}: {MARKUP}")
    host.do("chat", text="👏")
    expect(page.locator(".seat .reaction")).to_have_text("👏")
    host.do("resign")
    expect(page.locator(".latest")).to_have_text(f"{MARKUP} resigned")
    assert_harmless()
    page.goto(server.url)
    expect(page.locator(".my-rooms")).to_contain_text(MARKUP)
    assert_harmless()


def test_the_language_follows_the_browser_and_settings_last(server, begin, new_page):
    ada, _ = begin(server, "7C 2S", "2D 3D")
    page = open_seat(new_page("phone", locale="it-CH"), server, ada)
    expect(page.locator("html")).to_have_attribute("lang", "it")
    expect(page.get_by_role("img", name="Tallone: 100 carte")).to_be_visible()
    button(page, "Menu").click()
    button(page, "Impostazioni").click()
    page.get_by_label("Mazzo a quattro colori").check()
    page.get_by_label("Lingua").select_option("English")
    expect(action(page, "draw")).to_have_text("Draw")
    expect(page.locator("html")).to_have_class("four-colour")


def test_the_page_can_be_installed(server, phone):
    room, _ = server.make_room("Ada")
    phone.goto(server.page_url(room))
    address = phone.locator("link[rel=manifest]").evaluate("(link) => link.href")
    assert address == f"{server.url}/manifest.webmanifest"
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == f"{server.url}/"
    icons = server.http.get(address).json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        assert server.http.get(icon["src"]).headers["content-type"] == "image/png"
