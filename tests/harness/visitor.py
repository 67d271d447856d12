"""What a person does on the page, for the browser tests."""

from machiavelli import Rules, best_play
from tests.harness.browser import hand_cards, table_cards

# Animation is most of the cost of a page that is drawn in software.
STILL = {"reduced_motion": "reduce"}
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""


def action(page, name):
    return page.locator(f'[data-action="{name}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_seat(page, server, client):
    """Opens the page on the seat of a socket client, and waits for the table."""
    page.emulate_media(**STILL)
    page.goto(server.page_url(client.room, client.token))
    page.wait_for_selector(".game")
    return page


def from_menu(page, item):
    button(page, "Menu").click()
    page.locator("dialog .menu").get_by_role("button", name=item, exact=True).click()


def confirm(page):
    action(page, "confirm").click()


def has_play(page):
    return bool(best_play(table_cards(page), hand_cards(page), Rules()).laid)


def forgive(page, *fragments):
    """Excuses the console errors of a failure that a test causes, even those yet to arrive."""
    page.forgiven += fragments


def forgive_outage(page):
    """For a test that stops the server under an open room, which fetches its dialogs on a timer:
    that too may fail."""
    forgive(page, "WebSocket connection", "net::ERR_", "Part of the page did not load")


def wait_until_uncovered(page):
    """A closed dialog then goes back in history, which would abort a navigation made meanwhile."""
    page.wait_for_function("() => !document.querySelector('dialog') && history.state === null")


def believe_own_clock(page):
    """For a test that sets the page's clock: the answers no longer tell it the server's time."""
    page.context.add_init_script(
        """{
          const { get } = Headers.prototype;
          Headers.prototype.get = function (name) {
            return name === "date" ? null : get.call(this, name);
          };
        }"""
    )


def go_home(page, address):
    """Loads the home page afresh, and waits until it has asked the server."""
    page.goto(address)
    page.wait_for_selector(".home[aria-busy=false]")
    return page


def my_tables(page):
    return page.locator(".my-tables li")


def my_hand(page):
    return page.locator("[data-zone=hand] [data-card]")


def from_profile(page, item):
    """Opens a line of *My profile* on the home page, and gives its dialog."""
    button(page, "My profile").click()
    page.get_by_role("dialog", name="My profile").get_by_role("button", name=item).first.click()
    return page.get_by_role("dialog", name=item)


def enter(page, text):
    """Types a code or a link into the home page's field for them."""
    if not page.get_by_role("textbox", name="Code or link").count():
        page.locator(".home-more button").last.click()
    page.get_by_role("textbox", name="Code or link").fill(text)
    action(page, "open").click()


def my_token(page, room):
    return page.evaluate(
        """async (room) => {
          const main = document.querySelector("script[type=module]").src;
          return (await import(new URL("base/seats.js", main))).tokenFor(room);
        }""",
        room,
    )


def wait_until_kept(page, room):
    """Until the page has heard that its seat in this room is in the profile."""
    page.wait_for_function(
        """async (room) => {
          const { content } = document.querySelector("meta[name=build]");
          const copy = await import(`${document.baseURI}static/${content}/js/me/copy.js`);
          const kept = () => copy.profileCopy()?.tables.some((table) => table.room === room);
          return kept() || new Promise((done) => copy.onProfile(() => kept() && done(true)));
        }""",
        arg=room,
    )
