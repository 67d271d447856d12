"""A family's three evenings at one link, with the server restarted between them."""

from playwright.sync_api import expect

from tests.harness.browser import assert_accessible
from tests.harness.room_page import chair, quit_match, sit_down
from tests.harness.visitor import STILL, action, button, forgive_outage


def dealt_in(page):
    expect(page.locator("[data-zone=hand] [data-card]").first).to_be_visible()


def test_three_evenings_at_one_link_end_with_a_true_scorebook(start_server, new_page):
    server = start_server(mind_seconds=2)
    room, (token,) = server.make_room("Ada", rules={"victory": "first_out"})
    link = server.page_url(room)
    ada, bruno, carla = (new_page(device, **STILL) for device in ("laptop", "phone", "phone"))

    def good_night(*pages):
        server.kill()
        for page in pages:
            page.goto("about:blank")
            forgive_outage(page)
        server.start()

    # The first evening: all three play, and Ada wins.
    ada.goto(server.page_url(room, token))
    for page, name in ((bruno, "Bruno"), (carla, "Carla")):
        page.goto(link)
        sit_down(page, name)
        expect(chair(ada, name)).to_have_attribute("aria-label", name)
    action(ada, "start").click()
    for page in (bruno, carla):
        dealt_in(page)
        quit_match(page, "resign")
    expect(ada.locator("#verdict")).to_have_text("You win!")
    bruno.evaluate("localStorage.clear(); sessionStorage.clear()")
    good_night(ada, bruno, carla)

    # The second: Ada stays away, Bruno's storage was cleared, and Dino comes late.
    for page in (bruno, carla):
        page.goto(link)
        expect(page.locator("#verdict")).to_have_text("Ada wins!")
    for page in (bruno, carla):
        action(page, "rematch").click()
    action(bruno, "start").click()
    expect(bruno.get_by_label("Deal Ada in anyway")).not_to_be_checked()
    assert_accessible(bruno)
    button(bruno, "Start with 2 players").click()
    dealt_in(carla)
    dino = new_page("small_phone", **STILL)
    dino.goto(link)
    dino.locator(".banner button").click()
    sit_down(dino, "Dino")
    expect(dino.locator(".banner")).to_contain_text("You have a seat for the next match.")
    expect(bruno.locator(".toast")).to_have_text("Dino sat down for the next match.")
    button(dino, "Chat").click()
    dino.get_by_label("Say something").fill("Am I late?")
    button(dino, "Send").click()
    expect(bruno.locator(".toast")).to_have_text("Dino: Am I late?")
    dino.goto("about:blank")
    quit_match(carla, "resign")
    expect(bruno.locator("#verdict")).to_have_text("You win!")
    good_night(bruno, carla)

    # The third: Ada hosts again, and Carla has a new phone and then a new name.
    carla = new_page("phone", **STILL)
    for page in (bruno, ada):
        page.goto(link)
        page.locator("#verdict, .lobby").wait_for()
    action(bruno, "rematch").click()
    # If Carla were back in her seat sooner, the rematch would wait for her too.
    bruno.locator(".lobby").wait_for()
    carla.goto(link)
    sit_down(carla, "carla")
    button(carla, "That’s me").click()
    button(ada, "Let in").click()
    expect(chair(carla, "Carla")).to_contain_text("you")
    chair(carla, "Carla").click()
    carla.get_by_label("Your name").fill("Carlotta")
    button(carla, "Rename").click()
    dino.goto(link)
    expect(chair(ada, "Dino")).not_to_contain_text("away")
    expect(action(bruno, "start")).to_have_count(0)
    action(ada, "start").click()
    for page in (dino, carla, bruno):
        dealt_in(page)
        quit_match(page, "resign")

    button(ada, "Scorebook").click()
    rows = ada.locator(".league tbody tr")
    expect(rows).to_have_count(4)
    standings = {
        row.locator("bdi").inner_text(): row.locator("small, td").all_inner_texts()
        for row in rows.all()
    }
    assert standings == {
        "Ada": ["2 matches", "2", "100%"],
        "Bruno": ["3 matches", "1", "33%"],
        "Carlotta": ["3 matches", "0", "0%"],
        "Dino": ["1 match", "0", "0%"],
    }
    expect(ada.locator(".sheet strong")).to_have_text(["Ada won", "Bruno won", "Ada won"])
    expect(ada.locator(".sheet summary").nth(1)).to_contain_text("Bruno, Carlotta")
    expect(ada.locator(".chart")).to_have_attribute("aria-label", "Ada: 2 wins, Bruno: 1 win")
    assert_accessible(ada)
