"""Notifications in Chromium, from the offer to the tap, through a push service on loopback."""

import json

import pytest
from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.push_browser import (
    deliver,
    set_hidden,
    shown,
    tap_notification,
    use_push_service,
)
from tests.harness.push_service import PushService
from tests.harness.server import Server, wait_until
from tests.harness.visitor import forgive, wait_until_kept

OFFER = "Want to know when it is your turn?"
HANDS = ("7C 2S", "2D 3D")


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    folder = tmp_path_factory.mktemp("server")
    running = Server(folder, push_origins=service.origin, root_path="/cards").start()
    yield running
    running.kill()
    running.http.close()
    assert "Traceback" not in running.log(), running.log()


@pytest.fixture
def visit(server, new_page):
    """Opens a seat, under a sub-path, in a browser that subscribes as the device."""

    def open_seat(client, device, script="", allowed=True):
        client.close()
        page = new_page("phone", permissions=["notifications"] * allowed, reduced_motion="reduce")
        use_push_service(page.context, device)
        page.add_init_script(script)
        page.answers = []
        page.on("websocket", lambda socket: _note_answers(socket, page.answers))
        page.goto(f"{server.url}/cards/r/{client.room}#seat={client.token}")
        page.locator('[data-zone="hand"] [data-card]').first.wait_for()
        return page

    return open_seat


def _note_answers(socket, answers):
    """Keeps the type of each command that the server has taken."""
    sent = {}
    socket.on("framesent", lambda text: sent.update({(frame := json.loads(text)).get("id"): frame}))
    socket.on(
        "framereceived",
        lambda text: (
            (frame := json.loads(text))["type"] == "ok"
            and answers.append(sent[frame["id"]]["type"])
        ),
    )


def taken(page, command):
    wait_until(lambda: page.evaluate("0") or command in page.answers)
    page.answers.clear()


def look_away(page):
    set_hidden(page, True)
    taken(page, "looking")


def pushes_here(page, server):
    """What the server says of this device's subscription."""
    key = page.request.get(f"{server.url}/cards/api/me/key").json()["key"]
    profile = key and server.http.get("/cards/api/me", headers={"x-machiavelli-key": key}).json()
    return profile and profile["devices"][0]["push"]


def open_notifications(page):
    if not page.get_by_role("dialog", name="Settings").count():
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Settings").click()
    page.get_by_role("button", name="Notifications").click()
    return page.get_by_role("dialog", name="Notifications")


def test_a_push_with_no_page_open_shows_a_notification_that_leads_to_the_table(
    server, service, begin, visit
):
    ada, bruno = begin(server, *HANDS, table="4C 5C 6C", correspondence=True)
    phone = service.device(server.http.get("/api/info").json()["push_key"])
    page = visit(bruno, phone)
    expect(page.get_by_text(OFFER)).to_be_visible()
    page.get_by_role("button", name="Notify me").tap()
    expect(page.get_by_text("You can close the page")).to_be_visible()
    expect(page.get_by_text(OFFER)).to_be_hidden()
    context = page.context
    page.close()

    ada.sync()
    ada.until(lambda state: not state["players"][1]["connected"])
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    blank = context.new_page()
    context.service_workers[-1].evaluate(
        "() => { navigator.setAppBadge = async (n) => self.n = n }"
    )
    badge = lambda: context.service_workers[-1].evaluate("self.n")  # noqa: E731
    (message,) = wait_until(lambda: phone.messages)
    deliver(blank, server.url, message)
    wait_until(lambda: shown(context) == [("Your turn", "Ada has played.")] and badge() == 1)
    deliver(blank, server.url, message)
    deliver(blank, server.url, message | {"title": "Newer", "at": message["at"] + 0.001})
    wait_until(lambda: shown(context) == [("Newer", "Ada has played.")])

    address = tap_notification(context)
    assert address == f"{server.url}/cards/r/{bruno.room}"
    blank.goto(address)
    expect(blank).to_have_title("▶ Your turn · Machiavelli")
    blank.locator('[data-action="draw"]').click()
    wait_until(lambda: badge() == 0 and shown(context) == [])


def test_one_switch_covers_every_table_and_a_mute_says_what_is_true(server, service, begin, visit):
    ada, bruno = begin(server, *HANDS)
    phone = service.device()
    stored = """localStorage["machiavelli.preferences"] ??= '{"notify":true}'"""
    page = visit(bruno, phone, stored)
    wait_until(lambda: pushes_here(page, server) == "on")
    mute = open_notifications(page).get_by_label("Mute this table")
    page.route("**/api/me/tables/*", lambda route: route.abort(), times=1)
    mute.click()
    expect(page.locator(".toast")).to_contain_text("does not answer")
    expect(mute).not_to_be_checked()
    forgive(page, "ERR_FAILED")
    with page.expect_response("**/api/me"):
        mute.check()
    assert_accessible(page)
    look_away(page)
    ada.do("draw")

    carla, other = begin(server, *HANDS)
    other.close()
    page.goto(f"{server.url}/cards/r/{other.room}#seat={other.token}")
    wait_until_kept(page, other.room)
    look_away(page)
    carla.do("draw")
    assert [message["room"] for message in wait_until(lambda: phone.messages)] == [other.room]

    open_notifications(page).get_by_label("Notify me on this device").uncheck()
    wait_until(lambda: pushes_here(page, server) == "off")
    assert page.evaluate("localStorage.getItem('test.subscribed')") is None


def test_a_subscription_that_is_not_saved_or_is_dead_is_said_so_and_mended(
    server, service, begin, visit
):
    ada, bruno = begin(server, *HANDS, correspondence=True)
    dead, fresh = service.device(), service.device()
    page = visit(bruno, dead)
    refusal = {"status": 503, "json": {"code": "unavailable"}}
    page.route("**/api/me/push", lambda route: route.fulfill(**refusal))
    page.get_by_role("button", name="Notify me").tap()
    expect(page.get_by_role("dialog")).to_contain_text("has not saved this yet")
    page.unroute("**/api/me/push")
    page.reload()
    wait_until(lambda: pushes_here(page, server) == "on")

    dead.answers = [410]
    look_away(page)
    ada.do("draw")
    wait_until(lambda: pushes_here(page, server) == "gone")
    use_push_service(page.context, fresh)
    page.reload()
    wait_until(lambda: pushes_here(page, server) == "on")
    look_away(page)
    wait_until(lambda: ada.ask("nudge") and fresh.messages)
    forgive(page, "503", "409")


def test_a_live_game_offers_after_a_missed_turn_and_tells_by_itself_with_no_service(
    server, begin, visit
):
    ada, bruno = begin(server, *HANDS)
    page = visit(bruno, None)
    look_away(page)
    expect(page.get_by_text(OFFER)).to_be_hidden()
    # With all else loaded, the offer has to come with the very state that ends his turn.
    wait_until_kept(page, bruno.room)
    with page.expect_request_finished(lambda request: request.url.endswith("/api/info")):
        ada.do("draw")
    expect(page).to_have_title("▶ Your turn · Machiavelli")
    set_hidden(page, False)
    page.locator('[data-action="draw"]').click()
    page.get_by_role("button", name="Notify me").tap()
    expect(page.get_by_role("dialog")).to_contain_text("could not reach its push service")
    set_hidden(page, True)
    ada.until(lambda state: state["move"] == 2)
    ada.do("draw")
    wait_until(lambda: shown(page.context) == [("Your turn", "")])
    set_hidden(page, False)
    wait_until(lambda: shown(page.context) == [])


def test_the_page_says_what_stands_in_the_way(server, begin, visit):
    _, bruno = begin(server, *HANDS, correspondence=True)
    iphone = "delete window.PushManager; navigator.standalone = false"
    page = visit(bruno, None, iphone, allowed=False)
    page.get_by_role("button", name="How?").tap()
    dialog = page.get_by_role("dialog", name="Notifications")
    expect(dialog).to_contain_text("Add to Home Screen")
    expect(page.get_by_text(OFFER)).to_be_hidden()
    for change, words in (
        ("navigator.standalone = true", "cannot receive notifications"),
        (
            "window.PushManager = {}; "
            "Object.defineProperty(Notification, 'permission', { value: 'denied' })",
            "blocked for this site",
        ),
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "only on https"),
        (
            "fetch = async () => Response.json({ push_key: null })",
            "turned push notifications off",
        ),
    ):
        page.keyboard.press("Escape")
        page.evaluate(f"() => {{ {change} }}")
        expect(open_notifications(page)).to_contain_text(words)


def test_the_wake_lock_is_asked_for_on_a_gesture_and_a_turn_vibrates(server, begin, visit):
    ada, bruno = begin(server, *HANDS)
    like_an_iphone = """
      window.calls = [];
      navigator.vibrate = () => calls.push("vibrate");
      navigator.wakeLock.request = async () => {
        if (!["pointerup", "touchend"].includes(window.event?.type)) throw new Error("Denied");
        calls.push("awake");
        return { released: false, release() {} };
      };
    """
    page = visit(bruno, None, like_an_iphone)
    assert page.evaluate("calls") == []
    for _ in range(2):
        page.locator('[data-zone="table"]').tap()
    ada.do("draw")
    page.wait_for_function("() => calls.includes('vibrate')")
    assert page.evaluate("calls") == ["awake", "vibrate"]


def test_the_page_can_be_installed(server, phone):
    room, _ = server.make_room("Ada")
    phone.goto(f"{server.url}/cards/r/{room}")
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert found["errors"] == []
    assert found["manifest"]["startUrl"] == found["manifest"]["scope"] == f"{server.url}/cards/"
    icons = json.loads(found["data"])["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        assert server.http.get(f"/cards/{icon['src']}").headers["content-type"] == "image/png"


def test_a_tables_chat_and_then_the_table_are_muted_in_the_profile(server, service, begin, visit):
    _, bruno = begin(server, *HANDS, correspondence=True)
    page = visit(bruno, service.device())
    page.get_by_role("button", name="Notify me").tap()
    wait_until(lambda: pushes_here(page, server) == "on")
    key = {"x-machiavelli-key": page.request.get(f"{server.url}/cards/api/me/key").json()["key"]}

    def saved():
        (table,) = server.http.get("/cards/api/me", headers=key).json()["tables"]
        return table["chat_muted"], table["muted"]

    dialog = open_notifications(page)
    dialog.locator("[name=chat_muted]").check()
    wait_until(lambda: saved() == (True, False))
    dialog.locator("[name=muted]").check()
    expect(dialog.locator("[name=chat_muted]")).to_have_count(0)
    assert saved() == (True, True)
