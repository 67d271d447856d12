"""The page when the line, or the server behind it, changes."""

import json
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from tests.harness.browser import card, drag, hand_faces, meld_with, settle, table_faces
from tests.harness.line import Line
from tests.harness.room_page import quit_match
from tests.harness.visitor import action, button, forgive, forgive_outage, from_menu, open_seat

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
    forgive_outage(laptop)
    assert table_faces(laptop) == ["4C 5C 6C 7C"]
    assert hand_faces(laptop) == ["2S"]
    seen = connect(server, bruno.room, bruno.token).until(lambda state: state["draft"])
    assert len(seen["draft"][0]) == 4


def test_a_command_whose_answer_was_lost_is_resent_and_applied_once(server, connect, laptop):
    room, tokens = server.make_room("Ada", "Bruno")
    bruno = connect(server, room, tokens[1])
    sent, mended = [], False

    def drop_the_first_answer(page_side):
        if sent and not mended:
            page_side.close()
            return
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
    mended = True
    expect(laptop.locator(".offline")).to_have_count(0)
    action(laptop, "start").click()
    expect(laptop.locator(".game")).to_be_visible()
    assert len(bruno.sync()["players"]) == 3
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


def test_what_is_pressed_offline_is_shown_and_never_lands_on_the_next_match(server, begin, phone):
    ada, bruno = begin(server, "7C", "2D 3D", table="4C 5C 6C", victory="first_out")
    line = Line(phone)
    open_seat(phone, server, bruno)
    line.cut()
    phone.context.set_offline(True)
    from_menu(phone, "Pause")
    pending = phone.locator(".banner")
    expect(pending).to_contain_text("To be sent when the line is back: pause.")
    button(phone, "Cancel").click()
    quit_match(phone, "resign")
    expect(pending).to_contain_text("To be sent when the line is back: resignation.")

    ada.do("play", table=ada.cards("4C 5C 6C 7C"))
    ada.do("rematch")
    ada.do("start")
    phone.context.set_offline(False)
    line.mend()
    expect(phone.locator(".toast")).to_contain_text("The game moved on while you were offline")
    state = ada.sync()
    assert (state["match"], state["phase"], state["paused"]) == (2, "playing", False)
    forgive(phone, "ERR_INTERNET_DISCONNECTED")


def test_chat_that_i_missed_has_a_badge_and_mine_waits_in_sight(server, begin, phone):
    ada, bruno = begin(server, "7C 2S", "2D 3D")
    line = Line(phone)
    open_seat(phone, server, bruno)
    line.cut()
    ada.do("chat", text="Still there?")
    button(phone, "Chat").click()
    phone.get_by_label("Say something").fill("In a tunnel")
    button(phone, "Send").click()
    expect(phone.locator(".unsent")).to_contain_text("In a tunnel")
    phone.keyboard.press("Escape")

    line.mend()
    expect(button(phone, "Chat, 1 new message")).to_be_visible()
    phone.reload()
    button(phone, "Chat, 1 new message").click()
    lines = phone.get_by_role("log").locator("p")
    expect(lines).to_have_text(["Ada Still there?", "Bruno In a tunnel"])
    phone.reload()
    expect(button(phone, "Chat")).to_be_visible()


def test_a_damaged_room_is_explained_and_its_seat_is_kept(start_server, begin, phone):
    server = start_server()
    ada, _ = begin(server, "7C 2S", "2D 3D")
    open_seat(phone, server, ada)
    server.kill()
    with closing(sqlite3.connect(server.folder / "games.db")) as database, database:
        database.execute("UPDATE log SET body = substr(body, 1, 20)")
    server.start()
    expect(phone.get_by_text("Its saved game is damaged")).to_be_visible()
    assert ada.token in phone.evaluate("JSON.stringify(localStorage)")
    forgive_outage(phone)
