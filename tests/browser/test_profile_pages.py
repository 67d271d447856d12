"""One profile on every device: taking in an old browser, pairing, passkeys and signing out."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible, hand_cards
from tests.harness.nginx import find_nginx, nginx
from tests.harness.visitor import (
    NO_STORAGE,
    STILL,
    action,
    button,
    confirm,
    enter,
    forgive,
    from_profile,
    go_home,
    my_hand,
    my_tables,
    open_seat,
    wait_until_kept,
)

FIXTURES = Path(__file__).parents[1] / "fixtures/browser"
YEAR = json.loads((FIXTURES / "release-2.json").read_text())
ROOMS = YEAR["rooms"]
HANDS = ("7C 2S", "2D 3D 4D")
AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


@pytest.fixture
def device(new_page):
    return lambda kind="phone", **more: new_page(kind, service_workers="block", **STILL, **more)


@pytest.fixture
def old_server(start_server, tmp_path):
    shutil.copy(FIXTURES / "release-2.db", tmp_path / "games.db")
    return start_server(keep_days=36500)


def at_host(server, host):
    return server.url.replace("127.0.0.1", host)


def give_cookies(page, address):
    page.context.add_cookies([{**each, "url": address, "path": None} for each in YEAR["cookies"]])


def wipe(page):
    """Leaves the site first: an open page writes to its storage, and its requests renew cookies."""
    origin = page.evaluate("try { sessionStorage.clear() } catch {}; location.origin")
    page.goto("about:blank")
    page.context.new_cdp_session(page).send(
        "Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "local_storage"}
    )
    page.context.clear_cookies()


def close_dialogs(page):
    while page.locator("dialog").count():
        page.keyboard.press("Escape")


def link_in(dialog):
    expect(dialog.locator(".qr path")).to_have_attribute("d", re.compile("M"))
    return dialog.get_by_label("Link", exact=True).input_value()


def seat_at_home(page, server, client):
    wait_until_kept(open_seat(page, server, client), client.room)
    return go_home(page, server.url)


def assert_has_the_year(page):
    expect(my_tables(page)).to_have_count(YEAR["tables"] - 2)
    expect(page.locator(f"[data-room='{ROOMS['muted']}']")).to_contain_text("muted")
    button(page, "My record").click()
    expect(page.locator("[data-figure=best_streak] dd")).to_have_text("41")
    levels = [re.compile(r"Easy.*3\sof\s4"), re.compile(r"Medium.*2\sof\s3")]
    expect(page.locator(".my-tally").first.locator("li")).to_have_text(levels)
    expect(page.locator(".my-tally li", has_text="Sunday lunch")).to_contain_text("3 of 5")


def test_a_year_old_browser_becomes_a_profile_that_a_passkey_brings_back(old_server, device):
    home = at_host(old_server, "localhost")
    stored = [{"name": name, "value": value} for name, value in YEAR["storage"].items()]
    phone = device(storage_state={"origins": [{"origin": home, "localStorage": stored}]})
    laptop = device("laptop")
    devtools = phone.context.new_cdp_session(phone)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": AUTHENTICATOR})
    give_cookies(phone, home)
    go_home(phone, home)
    expect(phone.locator(".idea")).to_have_count(0)
    expect(phone.locator("html")).to_have_class(re.compile("four-colour"))
    assert not [
        key for key in phone.evaluate("Object.keys(localStorage)") if ROOMS["removed"] in key
    ]
    assert_has_the_year(phone)
    assert_accessible(phone)
    close_dialogs(phone)
    action(phone, "way_back").click()
    expect(phone.locator(".toast")).to_contain_text("On a new device")
    expect(action(phone, "way_back")).to_have_count(0)

    link = link_in(from_profile(phone, "Another device"))
    laptop.goto(f"{home}/#{link.partition('#')[2]}")
    expect(laptop.get_by_role("dialog")).to_contain_text("Are you Ada?")
    expect(my_tables(laptop)).to_have_count(0)
    confirm(laptop)
    assert_has_the_year(laptop)
    expect(laptop).to_have_url(f"{home}/")
    expect(phone.locator(".toast")).to_contain_text("is now one of your devices")
    laptop.goto(f"{home}/r/{ROOMS['computer']}")
    expect(my_hand(laptop)).to_have_count(15)
    assert sorted(hand_cards(laptop)) == sorted(YEAR["computer_hand"])

    wipe(phone)
    go_home(phone, home)
    expect(phone.locator(".idea")).to_be_visible()
    button(phone, "Played before?").click()
    action(phone, "use_passkey").click()
    expect(phone.locator("dialog")).to_have_count(0)
    assert_has_the_year(phone)
    close_dialogs(phone)
    expect(action(phone, "way_back")).to_have_count(0)

    devices = from_profile(phone, "My devices").locator(".my-things").first.locator("li")
    expect(devices).to_have_count(3)
    assert_accessible(phone)
    button(phone, "Sign out all the others").click()
    confirm(phone)
    expect(devices).to_have_count(1)
    expect(my_hand(laptop)).to_have_count(0)
    go_home(laptop, home)
    expect(laptop.get_by_role("alert")).to_contain_text("has been signed out")
    expect(my_tables(laptop)).to_have_count(0)
    forgive(laptop, "401")
    phone.goto(f"{home}/r/{ROOMS['computer']}")
    expect(my_hand(phone)).to_have_count(15)


def test_on_plain_http_with_storage_blocked_a_code_and_a_recovery_link_do_it(old_server, device):
    home = at_host(old_server, "cards.test")
    old, second = device(), device()
    for page in (old, second):
        page.add_init_script(NO_STORAGE)
    give_cookies(old, home)
    go_home(old, home)
    assert not old.evaluate("isSecureContext")
    expect(old.locator(f"[data-room='{ROOMS['computer']}']")).to_have_count(1)
    tables = my_tables(old).count()
    button(old, "Make a recovery link").click()
    recovery = link_in(old.get_by_role("dialog", name="Recovery link"))
    close_dialogs(old)
    code = from_profile(old, "Another device").locator(".short-code").inner_text()
    assert_accessible(old)

    go_home(second, home)
    enter(second, "AAAA AAAA")
    expect(second.locator(".toast")).to_contain_text("wrong, used or too old")
    expect(action(second, "use_passkey")).to_have_count(0)
    enter(second, code.lower())
    confirm(second)
    expect(my_tables(second)).to_have_count(tables)
    second.goto(f"{home}/r/{ROOMS['computer']}")
    expect(my_hand(second)).to_have_count(15)

    wipe(old)
    old.goto(recovery)
    confirm(old)
    expect(my_tables(old)).to_have_count(tables)
    from_profile(old, "My devices")
    button(old, "Sign out all the others").click()
    confirm(old)
    expect(my_hand(second)).to_have_count(0)
    forgive(second, "404", "401")


def test_an_old_device_link_brings_its_tables_and_never_takes_a_seat_unasked(old_server, device):
    page = device()
    token = old_server.http.post(
        f"/api/rooms/{ROOMS['family']}/seats", json={"name": "Zia", "next": True}
    ).json()["token"]
    page.goto(old_server.page_url(ROOMS["family"], token))
    wait_until_kept(page, ROOMS["family"])
    page.goto(f"{old_server.url}/{YEAR['device_link']}")
    expect(page.locator("dialog")).to_contain_text("Ada’s seat at “Sunday lunch”")
    action(page, "keep").click()
    expect(page).to_have_url(f"{old_server.url}/")
    expect(page.locator(f"[data-room='{ROOMS['computer']}']")).to_have_count(1)
    faces = page.locator(f"[data-room='{ROOMS['family']}'] .avatar")
    expect(faces).to_have_text(["N", "A"])

    enter(page, "hello")
    expect(page.locator("dialog .toast")).to_contain_text("neither a code nor a link")
    enter(page, f"Here: https://elsewhere.example/{YEAR['device_link']}")
    action(page, "replace").click()
    expect(faces).to_have_text(["N", "Z"])
    enter(page, f"(https://elsewhere.example/r/{ROOMS['computer']})")
    expect(my_hand(page)).to_have_count(15)


@pytest.mark.parametrize(("choice", "tables"), [("bring", 2), ("leave", 1)])
def test_a_device_with_a_profile_is_asked_before_it_switches(server, begin, device, choice, tables):
    mine = seat_at_home(device(), server, begin(server, *HANDS)[0])
    other = seat_at_home(device(), server, begin(server, *HANDS)[1])
    link = link_in(from_profile(mine, "Another device"))
    enter(other, link)
    expect(other.get_by_role("dialog", name="Are you Ada?")).to_contain_text("results, as Bruno")
    action(other, "cancel").click()
    expect(my_tables(other).locator("strong")).to_have_text(["Ada"])
    expect(other.locator("dialog")).to_have_count(0)

    enter(other, link)
    action(other, choice).click()
    expect(other.locator(".toast")).to_contain_text("Welcome, Ada")
    expect(my_tables(other)).to_have_count(tables)
    expect(my_tables(go_home(mine, server.url))).to_have_count(tables)


def test_the_phone_that_sat_down_is_signed_out_alone_in_mid_match(server, begin, device):
    ada, _ = begin(server, *HANDS)
    lost, laptop = seat_at_home(device(), server, ada), go_home(device("laptop"), server.url)
    enter(laptop, link_in(from_profile(lost, "Another device")))
    confirm(laptop)
    lost.goto(server.page_url(ada.room))
    expect(my_hand(lost)).to_have_count(2)
    from_profile(laptop, "My devices").locator(".my-things button").nth(1).click()
    confirm(laptop)
    expect(my_hand(lost)).to_have_count(0)
    laptop.goto(server.page_url(ada.room))
    expect(my_hand(laptop)).to_have_count(2)
    go_home(lost, server.url)
    action(lost, "afresh").click()
    expect(lost.locator(".idea")).to_be_visible()
    forgive(lost, "401")


def test_i_can_rename_download_and_erase_my_profile(server, begin, device):
    ada, _ = begin(server, *HANDS)
    page = seat_at_home(device(), server, ada)
    button(page, "My profile").click()
    page.get_by_label("Your name").fill("<b>Adele</b>")
    button(page, "Save").click()
    expect(page.locator(".toast")).to_contain_text("Saved")
    close_dialogs(page)
    from_profile(page, "My devices")
    with page.expect_download() as download:
        button(page, "Download my data").click()
    data = download.value.path().read_text()
    assert (json.loads(data)["name"], ada.room in data) == ("<b>Adele</b>", True)

    key = page.evaluate("JSON.parse(localStorage['machiavelli.keys']).key")
    button(page, "Erase my profile").click()
    with page.expect_navigation():
        confirm(page)
    page.wait_for_selector(".home[aria-busy=false] .idea")
    expect(button(page, "My profile")).to_have_count(0)
    assert server.http.get("/api/me", headers={"x-machiavelli-key": key}).status_code == 401
    page.goto(server.page_url(ada.room))
    expect(my_hand(page)).to_have_count(2)


def test_all_works_behind_a_proxy_that_asks_for_a_password(server, begin, device, tmp_path):
    if not find_nginx():
        pytest.skip("nginx is not installed")
    hashed = subprocess.check_output(["openssl", "passwd", "-apr1", "giglio"], text=True)
    (tmp_path / "users").write_text(f"family:{hashed}")
    guard = f"auth_basic family; auth_basic_user_file {tmp_path}/users;"
    known = {"username": "family", "password": "giglio"}
    ada, _ = begin(server, *HANDS)
    first, second = (device(http_credentials=known, ignore_https_errors=True) for _ in range(2))
    with nginx(tmp_path, server.url, directives=guard) as home:
        first.goto(f"{home}/#/tables/{ada.room}.{ada.token}")
        expect(my_tables(first)).to_have_count(1)
        manifest = first.context.new_cdp_session(first).send("Page.getAppManifest")
        assert json.loads(manifest["data"])["name"] == "Machiavelli"
        enter(go_home(second, home), link_in(from_profile(first, "Another device")))
        confirm(second)
        my_tables(second).get_by_role("link").click()
        expect(my_hand(second)).to_have_count(2)
        for page in (first, second):
            page.goto("about:blank")
