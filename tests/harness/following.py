"""A player who does by touch whatever the hints say."""

from playwright.sync_api import expect

from tests.harness.browser import card, settle, tap
from tests.harness.visitor import action

HINTED = "[data-card].hinted"


def touch(page, name):
    card(page, name).scroll_into_view_if_needed()
    settle(page)
    tap(page, card(page, name))


def follow_hints(page):
    """Takes one turn, and gives the steps that the hint told."""
    hint, told = page.locator(".hint p"), []
    action(page, "hint").tap()
    expect(hint).to_contain_text("There is")
    if "no play" in hint.inner_text():
        action(page, "draw").tap()
        return told
    for _ in range(2):
        action(page, "hint").tap()
    while names := page.locator(HINTED).evaluate_all("(all) => all.map((c) => c.dataset.card)"):
        told.append(hint.inner_text().replace("\ufe0e", ""))
        assert len(told) < 40, told
        for name in [*names, names[0]]:
            touch(page, name)
    action(page, "play").tap()
    return told


def play_deal(page, opponent, answer):
    """Until the deal ends. `answer` takes the turns of the opponent, who is a socket client."""
    told = []
    while (state := opponent.sync())["phase"] == "playing":
        if state["turn"] == state["you"]:
            answer(opponent)
        else:
            told += follow_hints(page)
            opponent.until(lambda later: later["move"] > state["move"])
    return told
