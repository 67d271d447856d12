import pytest
from playwright.sync_api import expect

from tests.harness.browser import PATIENCE_MS, chromium, find_chromium, open_page

expect.set_options(timeout=PATIENCE_MS)


# Playwright's sync API keeps an event loop running, so it must stop before any asyncio test.
@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("Chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_page(browser):
    """Opens pages on a device of DEVICES. An error in any console fails the test.

    A test that provokes errors, by killing the server say, names those to `forgive`.
    """
    pages = []

    def opened(device="laptop", **context_options):
        pages.append(open_page(browser, device, **context_options))
        return pages[-1]

    yield opened
    problems = [
        problem
        for page in pages
        for problem in page.problems
        if not any(part in problem for part in page.forgiven)
    ]
    for page in pages:
        page.context.close()
    assert problems == []


@pytest.fixture
def laptop(new_page):
    return new_page("laptop")


@pytest.fixture
def phone(new_page):
    return new_page("phone")


@pytest.fixture
def sit(server, begin):
    """Starts a practice game and opens a seat of it on a page. Gives every seat's socket client."""

    def sit_down(page, *hands, seat=0, **table_and_rules):
        players = begin(server, *hands, **table_and_rules)
        page.goto(server.page_url(players[seat].room, players[seat].token))
        page.locator('[data-zone="hand"] [data-card]').first.wait_for()
        return players

    return sit_down
