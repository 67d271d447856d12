"""What the tests of the learning pages share."""

from playwright.sync_api import expect

from machiavelli import Rules, best_play
from tests.harness.browser import card, drag, free_felt, hand_cards, meld_with, settle, table_cards

RUNS = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D"


def action(page, name):
    """The last, because a view over a room has the room's own buttons beneath it."""
    return page.locator(f'[data-action="{name}"]').last


def coach(page):
    return page.locator(".learn-coach")


def move(page, source, target=None):
    """Drags a card, or a locator, to the meld that holds `target`, or to free cloth."""
    settle(page)
    source = card(page, source) if isinstance(source, str) else source
    drag(page, source, meld_with(page, target) if target else free_felt(page))


def rebuild_runs_as_sets(page):
    for face in ("8S", "8D"):
        move(page, meld_with(page, face).locator(".meld-grip"), "8H")
    move(page, "10C", "10H")


def lay_by_keyboard(page, cards):
    for name in cards:
        page.locator(f'.learn-stage [data-card="{name}"]').press("Space")
    page.keyboard.press("n")


def solve(page, **rules):
    """Lays the solver's play, meld by meld, until the page is content."""
    expect(action(page, "hint")).to_be_visible()
    for meld in best_play(table_cards(page), hand_cards(page), Rules(**rules)).table:
        solved = coach(page).get_attribute("data-tone") == "good"
        if not solved and set(meld) not in map(set, table_cards(page)):
            lay_by_keyboard(page, meld)


def figure(page, name):
    return page.locator(f'[data-figure="{name}"] dd')
