"""The page when the line, or the server behind it, changes."""

import json
import shutil
import sys
from pathlib import Path

from playwright.sync_api import expect

from tests.harness.browser import card, drag, hand_faces, meld_with, settle, table_faces
from tests.harness.visitor import action, forgive, open_seat

CHECKOUT = Path(__file__).parents[2]


def test_a_tab_open_across_an_upgrade_gets_the_new_page_and_keeps_seat_and_draft(
    start_server, begin, connect, laptop, tmp_path
):
    release = tmp_path / "release"
    for folder in ("backend", "frontend", "migrations"):
        shutil.copytree(CHECKOUT / folder, release / folder)
    server = start_server(
        command=["env", f"PYTHONPATH={release / 'backend'}", sys.executable, "-m", "machiavelli"]
    )
    ada, bruno = begin(server, "7C 2S", "2D 3D", table="4C 5C 6C")
    open_seat(laptop, server, ada)
    settle(laptop)
    server.kill()
    drag(laptop, card(laptop, "7C"), meld_with(laptop, "4C"))

    strings = release / "frontend/locales/en/board.json"
    strings.write_text(json.dumps(json.loads(strings.read_text()) | {"action.play": "Play it"}))
    server.start()
    expect(action(laptop, "play")).to_have_text("Play it")
    forgive(laptop, "WebSocket connection", "ERR_CONNECTION")
    assert table_faces(laptop) == ["4C 5C 6C 7C"]
    assert hand_faces(laptop) == ["2S"]
    seen = connect(server, bruno.room, bruno.token).until(lambda state: state["draft"])
    assert len(seen["draft"][0]) == 4


def test_a_command_whose_answer_was_lost_is_resent_and_applied_once(server, connect, laptop):
    room, tokens = server.make_room("Ada", "Bruno")
    sent = []

    def drop_the_first_answer(page_side):
        server_side = page_side.connect_to_server()

        def from_page(text):
            frame = json.loads(text)
            if frame["type"] == "add_bot":
                sent.append(frame["id"])
            server_side.send(text)

        def from_server(text):
            if len(sent) == 1 and json.loads(text).get("id") == sent[0]:
                page_side.close()
                server_side.close()
            else:
                page_side.send(text)

        page_side.on_message(from_page)
        server_side.on_message(from_server)

    laptop.route_web_socket("**/ws/*", drop_the_first_answer)
    laptop.goto(server.page_url(room, tokens[0]))
    action(laptop, "add_bot").click()
    laptop.click("[data-level=easy]")
    expect(laptop.locator(".offline")).to_contain_text("No connection")
    expect(laptop.locator(".offline")).to_be_empty()
    action(laptop, "start").click()
    expect(laptop.locator(".seat")).to_have_count(3)
    assert len(sent) == 2
    assert sent[0] == sent[1]


def test_two_tabs_on_one_seat_share_the_draft(server, begin, laptop, phone):
    ada, _ = begin(server, "7C 8C 3C 2S", "2D 3D", table="4C 5C 6C")
    for page in (laptop, phone):
        open_seat(page, server, ada)
    for mover, other, face in ((laptop, phone, "7C"), (phone, laptop, "8C"), (laptop, phone, "3C")):
        settle(mover)
        drag(mover, card(mover, face), meld_with(mover, "4C"))
        expect(card(other, face, "table")).to_be_visible()
    action(phone, "play").click()
    assert len(ada.until(lambda state: state["move"] == 1)["hand"]) == 1
