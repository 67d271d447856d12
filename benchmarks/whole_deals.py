"""A dealt game of each kind, played to its end on a phone by touch, as the hints say.

uv run --dev python -m benchmarks.whole_deals [machiavelli|jokers|tiles ...]
"""

import sys
import tempfile
from contextlib import closing

from machiavelli import Rules, best_play
from tests.harness.browser import chromium, open_page
from tests.harness.client import Client
from tests.harness.following import play_deal
from tests.harness.server import Server
from tests.harness.visitor import STILL

QUICK = {"victory": "first_out", "free_reset": True, "hints": True}
GAMES = {
    "machiavelli": {},
    "jokers": {"jokers": 4, "hand_size": 13, "joker_swap": True},
    "tiles": {"jokers": 2, "hand_size": 14, "ace": "low", "opening_points": 30, "scoring": "tiles"},
}


def answer(opponent):
    state = opponent.state
    opened = state["players"][state["you"]]["opened"]
    play = best_play(state["table"], state["hand"], Rules(**state["rules"]), opened=opened)
    if play.laid:
        opponent.do("play", table=play.table)
    else:
        opponent.do("draw")


def play(browser, server, game):
    room, tokens = server.make_room("Ada", "Bruno", rules=QUICK | GAMES[game])
    page = open_page(browser, "phone", **STILL)
    with closing(Client(server, room, tokens[0])) as opponent:
        opponent.do("start")
        page.goto(server.page_url(room, tokens[1]))
        steps = play_deal(page, opponent, answer)
        page.locator("#verdict").wait_for()
        swaps = sum("joker’s place" in step for step in steps)
        print(
            f"{game}: {opponent.state['move']} turns, {len(steps)} steps, {swaps} swaps", flush=True
        )
    assert page.problems == []
    page.context.close()


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            with chromium() as browser:
                for game in sys.argv[1:] or GAMES:
                    play(browser, server, game)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
