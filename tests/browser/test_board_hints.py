"""A hint is true of the table as it stands, and covers nothing."""

from playwright.sync_api import expect

from tests.harness.browser import (
    assert_accessible,
    card,
    drag,
    free_felt,
    meld_with,
    table_faces,
    tap,
)
from tests.harness.visitor import STILL, action

LIT = "[data-card].hinted"
# What the hint and the board name must not lie under anything.
UNCOVERED = """() => [...document.querySelectorAll(
  ".hinted, .hint p, .hint button, .board-advice p, .headline, [aria-label=Menu]"
)].every((each) => {
  const { left, top, width, height } = each.getBoundingClientRect();
  return each.contains(document.elementFromPoint(left + width / 2, top + height / 2));
})"""


def show_steps(page):
    action(page, "hint").click()
    for _ in range(2):
        page.click("[data-hint=more]")
    return page.locator(".hint p")


def lit(page):
    return page.locator(LIT).evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def test_a_hint_follows_either_twin_an_undo_and_a_stray_move(new_page, sit):
    page = new_page(**STILL)
    sit(page, "6C 6C 9C KD 2S", "2D", table="3C 4C 5C, 9H 9S 9D", hints=True, free_reset=True)
    hint = show_steps(page)
    expect(hint).to_contain_text("1/2. Add 6♣")
    expect(page.locator('.awaits [data-card^="3C."]')).to_be_visible()
    drag(page, page.locator('[data-card^="6C."]:not(.hinted)'), meld_with(page, "3C"))
    expect(hint).to_contain_text("2/2. Add 9♣")

    tap(page, free_felt(page))
    page.keyboard.press("Control+z")
    expect(hint).to_contain_text("1/2. Add 6♣")
    drag(page, card(page, "KD"), free_felt(page))
    expect(hint).to_contain_text("Take back K♦")
    assert lit(page) == [card(page, "KD").get_attribute("data-card")]

    page.keyboard.press("Escape")
    expect(page.locator(f".hint, {LIT}")).to_have_count(0)


def test_every_step_of_a_long_hint_can_be_made_as_told_on_a_small_phone(new_page, sit):
    page = new_page("small_phone", **STILL)
    table = "8H 9H 10H JH QH KH AH, JD X KD, 10C JC QC KC"
    ada, _ = sit(page, "10S 10D AS QS", "2D", table=table, hints=True, jokers=2)
    hint = show_steps(page)
    expect(hint).to_contain_text("1/")
    total = int(hint.inner_text().split(".")[0].split("/")[1])
    assert total > 3
    assert_accessible(page)
    for number in range(1, total + 1):
        expect(hint).to_contain_text(f"{number}/{total}.")
        page.wait_for_function(UNCOVERED)
        cards, words = lit(page), hint.inner_text()
        for name in cards:
            card(page, name).press("Space")
        if "free cloth" in words or "Lay" in words:
            page.keyboard.press("n")
        else:
            page.locator("[data-meld].accepts [data-card]").nth(named_meld(page, words)).press(
                "Enter"
            )
        if page.locator('[data-valid="false"]').count():
            action(page, "play").click()
            page.wait_for_function(UNCOVERED)
    expect(hint).to_contain_text("Press Play")
    action(page, "play").click()
    ada.until(lambda state: state["move"] == 1)


def named_meld(page, words):
    """Among the cards of the lit melds, the first of the meld that a step names as its target."""
    symbols = str.maketrans({"♣": "C", "♦": "D", "♥": "H", "♠": "S", "\ufe0e": None})
    named = words.translate(symbols).replace("joker", "X").split(" to ")[1].rstrip(".")
    melds = page.locator("[data-meld].accepts").evaluate_all(
        """(melds) => melds.map((meld) => [...meld.querySelectorAll("[data-card]")]
          .map((card) => card.dataset.card.split(".")[0]))"""
    )
    return sum(map(len, melds[: melds.index(named.split())]))


def test_a_hint_offers_the_better_play_or_finishes_mine(new_page, sit):
    page = new_page(**STILL)
    sit(page, "8H 7S 7D KD", "2D", table="4H 5H 6H 7H", hints=True)
    drag(page, card(page, "8H"), meld_with(page, "4H"))
    action(page, "hint").click()
    expect(page.locator(".hint p")).to_have_text("Another play is better: it lays 2 cards.")
    page.click("[data-hint=finish]")
    assert table_faces(page) == ["4H 5H 6H", "7S 7H 7D"]

    for begun in ("4H", "7S"):
        sit(page, "7H 2C KD", "2D", table="4H 5H 6H, 7S 7D 7C", hints=True)
        drag(page, card(page, "7H"), meld_with(page, begun))
        action(page, "hint").click()
        expect(page.locator(".hint p")).to_contain_text("the most you can lay")


def test_a_hint_gives_away_more_with_each_press_and_can_make_the_moves(new_page, sit):
    page = new_page(**STILL)
    table = "8H 9H 10H, 8S 9S 10S, 8D 9D 10D, 3C 4C 5C"
    _, bruno = sit(page, "10C 2C KD", "2S 9C", table=table, hints=True)
    hint, more = page.locator(".hint p"), page.locator("[data-hint=more]")
    action(page, "hint").click()
    expect(hint).to_have_text("There is a play: you can lay 2 cards.")
    assert lit(page) == []
    more.click()
    expect(hint).to_contain_text("Look at 2♣")
    expect(card(page, "2C")).to_have_accessible_name("two of clubs, suggested")
    for step in range(1, 5):
        more.click()
        expect(hint).to_contain_text(f"{step}/4.")
    more.click()
    action(page, "play").click()
    assert bruno.until(lambda state: state["move"] == 1)["players"][0]["cards"] == 1


def test_a_hint_mends_a_table_on_which_no_card_can_go_down(new_page, sit):
    page = new_page(**STILL)
    ada, bruno = sit(page, "KD 9S", "2S 9C", table="4C 5C 6C", hints=True)
    ada.do("draft", table=ada.cards("4C 5C, 6C, KD"))
    expect(action(page, "give_up")).to_be_visible()
    action(page, "hint").click()
    expect(page.locator(".hint p")).to_contain_text("Mend the table, then draw.")
    page.click("[data-hint=finish]")
    expect(page.locator(".hint p")).to_contain_text("There is no play")
    action(page, "draw").click()
    assert bruno.until(lambda state: state["move"] == 1)["players"][0]["penalties"] == 0
