"""What the tests of the learning pages share."""

from tests.harness.browser import card, drag, free_felt, meld_with, settle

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


def forgive(page, status):
    """Chromium reports every refused request in its console."""
    page.problems[:] = [problem for problem in page.problems if f"of {status}" not in problem]
