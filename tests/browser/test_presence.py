"""The seats round the cloth, the TV, and what a browser may do to a page."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.harness.browser import DEVICES, card, resize, settle
from tests.harness.legibility import illegible
from tests.harness.visitor import STILL, action, open_seat

NAMES = ["Ada", "Bruno", "Nonna Giuseppina", "Dino", "Elisabetta", "Francesco", "Gianmaria"]
NAMES += ["Hans", "Ilaria", "Zio Peppe"]
# As Chrome does it: every text node, now and later, gives way to two <font>s.
TRANSLATE = """() => {
  const translate = () => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) found.push(texts.currentNode);
    for (const text of found) {
      if (!text.data.trim() || text.parentElement.closest("font, [translate=no]")) continue;
      const outer = document.createElement("font");
      outer.appendChild(document.createElement("font")).textContent = text.data.toUpperCase();
      text.replaceWith(outer);
    }
  };
  translate();
  new MutationObserver(translate).observe(document.body, { subtree: true, childList: true });
}"""


@pytest.fixture
def table_of(server, connect):
    """So many players. The first can go out at once, and each of the others holds three cards."""

    def seat(count):
        hands = ["3C 4C 5C 6C 7C", *(f"{rank}D {rank}H {rank}H" for rank in range(2, count + 1))]
        room, tokens = server.make_room(
            *NAMES[:count], rules={"victory": "points"}, table="KS KH KD", hands=hands
        )
        players = [connect(server, room, token) for token in tokens]
        players[0].do("start")
        return players

    return seat


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    )


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1


@pytest.mark.parametrize("count", [4, 6, 10])
def test_every_player_has_a_whole_name_and_a_fan_clear_of_the_cloth(
    server, table_of, new_page, count
):
    page = open_seat(new_page("laptop"), server, table_of(count)[1])
    for device in ("laptop", "tablet", "small_phone"):
        size = DEVICES[device]["viewport"]
        resize(page, **size)
        expect(page.locator("[data-crowd=ring]")).to_have_count(int(device == "laptop"))
        seats, (felt,) = boxes(page, ".seat"), boxes(page, '[data-zone="table"]')
        assert not any(overlap(a, b) for a, b in combinations([*seats, felt], 2)), device
        assert all(box["left"] >= 0 and box["right"] <= size["width"] for box in seats), device
        assert [box["width"] > 10 for box in boxes(page, ".fan")] == [True] * count
        assert [fault for fault in illegible(page) if "player-name" in fault] == []
        if device == "laptop":
            assert any(box["right"] <= felt["left"] for box in seats[1:])
            assert any(box["left"] >= felt["right"] for box in seats)


def test_a_tv_is_read_from_a_sofa_and_turns_over_ten_hands(server, table_of, new_page):
    ada, *_ = table_of(10)
    page = new_page("tv", **STILL)
    page.goto(server.page_url(ada.room) + "#tv")
    expect(page.locator(".tv-invitation")).to_be_visible()
    sizes = page.locator(".seat bdi, .seat b, .seat .score, .headline h1").evaluate_all(
        "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
    )
    assert min(sizes) >= 24
    ada.do("lock", on=True)
    expect(page.locator(".tv-invitation")).to_have_count(0)

    ada.do("play", table=ada.cards("KS KH KD, 3C 4C 5C 6C 7C"))
    expect(page.locator(".left-over .card")).to_have_count(27)
    for row in page.locator(".standings tbody").all():
        expect(row).to_be_in_viewport(ratio=0.99)


def test_the_cards_of_a_play_are_named_whole_or_counted(server, begin, new_page):
    ada, bruno = begin(server, "10C JC QC 2S", "3D 4D 5D 6D 7D 8D 9D 10D 2H")
    page = open_seat(new_page("small_phone"), server, ada)
    ada.do("play", table=ada.cards("10C JC QC"))
    expect(page.locator(".latest .named-card")).to_have_count(3)
    assert [fault for fault in illegible(page) if "named-card" in fault] == []
    bruno.sync()
    bruno.do("play", table=bruno.cards("10C JC QC, 3D 4D 5D 6D 7D 8D 9D 10D"))
    expect(page.locator(".latest")).to_contain_text("Bruno laid 8 cards")


def test_a_translated_table_stays_live_and_keeps_its_names_and_cards(server, begin, new_page):
    ada, bruno = begin(server, "QC 2S", "2D 3D", table="9C 10C JC", turn_seconds=600)
    page = open_seat(new_page("phone"), server, ada)
    expect(action(page, "draw")).to_be_enabled()
    page.evaluate(TRANSLATE)
    expect(page.locator(".headline h1")).to_have_text("YOUR TURN")
    stock, clock = ada.state["stock"], page.locator(".clock").inner_text()
    expect(page.locator(".clock")).not_to_have_text(clock)
    ada.do("draw")
    expect(page.locator(".headline h1")).to_have_text("Bruno’S TURN")
    expect(page.locator(".stock b")).to_have_text(str(stock - 1))
    bruno.sync()
    bruno.do("draw")
    expect(page.locator(".headline h1")).to_have_text("YOUR TURN")
    expect(page.locator(".latest")).to_contain_text("Bruno DREW A CARD")
    expect(page.locator("[data-card] font, .seat .name font")).to_have_count(0)


def test_dark_and_forced_colours_leave_cards_alone_and_mark_the_mover(server, begin, new_page):
    ada, _ = begin(server, "7C 2S", "2D 3D", table="4H 5H 6H")
    page = open_seat(new_page("phone", color_scheme="dark"), server, ada)
    expect(action(page, "draw")).to_be_enabled()
    settle(page)
    # Without the rounded corners, whose blend with the cloth varies from one painting to the next.
    x, y, width, height = card(page, "6H").bounding_box().values()
    face = {"x": x + 8, "y": y + 8, "width": width - 16, "height": height - 16}
    plain = page.screenshot(clip=face)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert page.screenshot(clip=face) == plain
    page.emulate_media(forced_colors="active")
    expect(page.locator(".seat[aria-current=true]")).to_have_css("outline-style", "solid")
    expect(page.locator(".seat[aria-current=false]")).to_have_css("outline-style", "none")
    expect(card(page, "6H").locator(".card-face")).to_have_css("forced-color-adjust", "none")


def test_a_browser_below_the_floor_is_told_so(server, new_page):
    page = new_page("phone")
    page.add_init_script("CSS.supports = (property) => property !== 'translate'")
    page.goto(server.url)
    expect(page.locator("#too-old")).to_contain_text("Chrome 104")
    expect(page.locator("#too-old")).to_be_visible()
