"""What a person does in a room's lobby and dialogs."""

import re

from tests.harness.visitor import action, from_menu


def chair(page, name):
    return page.locator(".chair").filter(has=page.get_by_text(name, exact=True))


def entry(page, label):
    """A line of the open dialog, whatever note stands under its label."""
    return page.locator("dialog").get_by_role("button", name=re.compile(f"^{label}"))


def sit_down(page, name):
    page.get_by_label("Your name").fill(name)
    action(page, "join").click()


def quit_match(page, how):
    """`how` is `resign` or `vote_end`."""
    from_menu(page, "Leave the match")
    action(page, how).click()
