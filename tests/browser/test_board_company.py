"""The people at the table, what they see alike, and the television."""

import re

import pytest
from playwright.sync_api import expect

from tests.harness.browser import (
    assert_accessible,
    card,
    drag,
    hand_faces,
    point_of,
    resize,
    table_cards,
)
from tests.harness.crowded import crowded_position
from tests.harness.visitor import STILL, action, open_seat

TEN = [
    "Ada",
    "Alessandro",
    "Francesca",
    "Giuseppe",
    "Margherita",
    "Leonardo",
    "Valentina",
    "Bruno",
    "Carla",
    "Lorenzo",
]
NAMES_READ = """() => [...document.querySelectorAll(".seat .name bdi")].filter((name) => {
  const { left, top, right, bottom } = name.getBoundingClientRect();
  const inView = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  const size = parseFloat(getComputedStyle(name).fontSize);
  return inView && name.scrollWidth <= name.clientWidth && size >= 12;
}).length"""
NOTHING_SPILLS = "(seats) => seats.every((seat) => seat.scrollWidth <= seat.clientWidth)"


def leads(page):
    """The first face of each meld, as one reads the table."""
    return [meld[0].partition(".")[0] for meld in table_cards(page)]


def test_melds_lie_in_one_order_on_every_device_unless_i_tidy_mine(server, begin, laptop, phone):
    table = "QS QH QD, 8H 9H 10H, 4C 5C 6C, 2S 2H 2D"
    ada, bruno = begin(server, "3D 4D 5D KS", "7C JH", table=table)
    open_seat(laptop, server, ada)
    open_seat(phone, server, bruno)
    for face in ("3D", "4D", "5D"):
        card(laptop, face).click()
    first = card(laptop, "QS").bounding_box()
    drag(laptop, card(laptop, "3D"), (first["x"] + 40, first["y"] + 2 * first["height"]))
    x, y = point_of(card(laptop, "QS"))
    drag(laptop, laptop.locator(".meld-grip").first, (x + 400, y + 3 * first["height"]))
    shared = leads(laptop)
    assert shared[-1] == "QS"
    action(laptop, "play").click()
    expect(action(phone, "draw")).to_be_enabled()
    assert leads(phone) == leads(laptop) == shared

    action(phone, "tidy").click()
    tidied = leads(phone)
    assert tidied == ["8H", "4C", "3D", "2S", "QS"] != shared
    drag(phone, card(phone, "7C"), card(phone, "4C"))
    action(phone, "play").click()
    expect(action(laptop, "draw")).to_be_enabled()
    assert (leads(laptop), leads(phone)) == (shared, tidied)
    action(phone, "tidy").click()
    assert leads(phone) == shared


def test_a_change_out_of_view_is_brought_into_view(new_page, sit):
    page = new_page("small_phone", **STILL)
    position = crowded_position(80, 20)
    ada, _ = sit(page, *position["hands"], table=position["table"], seat=1)
    *others, last = ada.state["table"]
    expect(card(page, last[0])).not_to_be_in_viewport()
    ada.do("draft", table=[*others, [*last, ada.state["hand"][0]]])
    expect(card(page, last[0])).to_be_in_viewport(ratio=1)


def test_the_side_column_tells_what_happened_under_each_players_present_name(server, begin, laptop):
    ada, bruno, carla = begin(server, "7C 2S", "2D 3D", "KS", table="4C 5C 6C")
    open_seat(laptop, server, bruno)
    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    line = laptop.locator(".game-side .news li").first
    expect(line).to_have_text(re.compile(r"Ada laid 7♣.* \d\d:\d\d"))
    expect(line.locator("[data-suit=C]")).to_be_visible()
    expect(laptop.locator(".seat", has_text="Ada").locator(".fan i")).to_have_count(1)
    felt, side = (laptop.locator(part).bounding_box() for part in (".felt", ".game-side .chat"))
    assert felt["x"] + felt["width"] <= side["x"]
    colours = "(names) => new Set(names.map((name) => getComputedStyle(name).color)).size"
    assert laptop.locator(".seat .name bdi").evaluate_all(colours) == 3

    ada.do("rename", name="Zoe")
    expect(line).to_contain_text("Zoe laid")
    assert "Ada" not in laptop.content()

    ada.do("put_out", player=carla.state["players"][2]["id"])
    expect(line).to_contain_text("Zoe put Carla out of the match")
    assert_accessible(laptop)


def test_one_who_sits_out_has_a_seat_but_no_hand_and_no_turn(server, connect, phone):
    room, tokens = server.make_room("Ada", "Bruno", "Carla", rules={"victory": "points"})
    ada, bruno = (connect(server, room, token) for token in tokens[:2])
    ada.do("start", without=[ada.state["players"][1]["id"]])
    open_seat(phone, server, bruno)
    expect(phone.locator(".seat").last).to_have_text(re.compile(r"Bruno\s*sits out"))
    expect(phone.locator("[data-zone=hand]")).to_be_hidden()
    expect(phone.locator(".turn-button:visible")).to_have_count(0)
    resize(phone, 360, 640)
    assert phone.locator(".seat").evaluate_all(NOTHING_SPILLS)


@pytest.fixture
def ten(server, connect):
    room, tokens = server.make_room(*TEN)
    host = connect(server, room, tokens[0])
    host.do("start")
    return host


def test_ten_names_can_be_read_on_every_screen(server, ten, laptop):
    open_seat(laptop, server, ten)
    for width, height in ((1366, 768), (820, 1180), (844, 390), (390, 844), (360, 640)):
        resize(laptop, width, height)
        laptop.wait_for_function(f"() => ({NAMES_READ})() === 10")


def test_ten_long_names_leave_the_table_its_room_and_no_toast_covers_the_turn(
    server, connect, new_page
):
    names = [f"Giocatrice numero {n}" for n in range(10)]
    room, tokens = server.make_room(*names, rules={"turn_seconds": 600})
    host, guest = (connect(server, room, token) for token in tokens[:2])
    host.do("start")
    page = open_seat(new_page("small_phone", locale="it-IT"), server, host)
    guest.do("chat", text="Ciao")
    expect(page.locator(".toast")).to_contain_text("Ciao")
    toast, line = (page.locator(part).bounding_box() for part in (".toast", ".headline"))
    assert toast["y"] >= line["y"] + line["height"]
    for width, height in ((360, 640), (1366, 768)):
        resize(page, width, height)
        assert page.locator(".seats").bounding_box()["height"] < height / 4
        for target in page.locator(".seat[aria-current=true], .turn-button:visible").all():
            expect(target).to_be_in_viewport(ratio=1)
            assert target.bounding_box()["height"] >= 24


def test_a_small_tv_is_readable_and_leads_to_no_hand(server, ten, new_page):
    page = new_page(viewport={"width": 960, "height": 540})
    open_seat(page, server, ten)
    page.goto(f"{server.page_url(ten.room)}#tv")
    expect(page.locator(".game-side .qr path")).to_have_attribute("d", re.compile("^M"))
    expect(page.locator(".game-side .qr")).to_be_in_viewport(ratio=1)
    assert page.evaluate(NAMES_READ) == 10
    assert_accessible(page)

    for player in ten.state["players"][1:]:
        ten.do("put_out", player=player["id"])
    page.reload()
    expect(page.locator("#verdict")).to_be_visible()
    for name in TEN:
        expect(page.locator(".result").get_by_text(name).last).to_be_in_viewport(ratio=1)
    expect(page.locator("a[href], .game-head button:enabled")).to_have_count(0)
    assert hand_faces(page) == []
