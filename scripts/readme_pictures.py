"""Redraw docs/images/: uv run --dev --with pillow python -m scripts.readme_pictures

The two screenshots are of a real deal, so they differ each time. Text is in the
system's own face: the committed pictures have Roboto, as an Android phone does.
"""

import tempfile
from contextlib import ExitStack, closing
from io import BytesIO
from pathlib import Path

from PIL import Image

from machiavelli import Rules, best_play, is_meld
from tests.harness.browser import card, chromium, meld_with, open_page, point_of, pointer, settle
from tests.harness.client import Client
from tests.harness.server import Server

PICTURES = Path(__file__).parent.parent / "docs/images"
PLAYERS = ("Ada", "Bruno", "Carla", "Nonna")
TALK = {1: "Who broke up my run?", 3: "I needed the seven, dear", 2: "No mercy tonight"}
FRAME_MS = 40
SHOW_MOMENT = """(time) => document.getAnimations().forEach((each) => {
  each.pause();
  each.currentTime = time;
})"""


def seat_all(server, stack, names, **room):
    address, tokens = server.make_room(*names, **room)
    clients = [stack.enter_context(closing(Client(server, address, token))) for token in tokens]
    clients[0].do("start")
    return clients


def card_that_fits(state):
    fitting = (
        each for each in state["hand"] for meld in state["table"] if is_meld([*meld, each], Rules())
    )
    return next(fitting, None)


def middle_of_a_deal(server, stack):
    """The first player's client, on a turn with a full table and a card that fits it."""
    while True:
        rules = {"free_reset": True, "hints": True, "lay_limit": 8}
        clients = seat_all(server, stack, PLAYERS, rules=rules)
        while (turn := clients[0].sync()["turn"]) is not None:
            state = clients[turn].sync()
            full = 42 <= sum(map(len, state["table"])) <= 50 and len(state["hand"]) > 6
            if turn == 0 and full and card_that_fits(state):
                for seat, text in TALK.items():
                    clients[seat].do("chat", text=text)
                return clients[0]
            play = best_play(state["table"], state["hand"], Rules(lay_limit=2))
            if play.laid and len(play.laid) <= rules["lay_limit"]:
                clients[turn].do("play", table=play.table)
            else:
                clients[turn].do("draw")


def open_table(browser, server, client, device, **options):
    page = open_page(browser, device, **options)
    page.goto(server.page_url(client.room, client.token))
    page.locator("html.court-pictures").wait_for(state="attached")
    page.wait_for_load_state("networkidle")
    settle(page)
    return page


def screenshots(browser, server, stack):
    client = middle_of_a_deal(server, stack)
    for device, scale in (("laptop", 1), ("phone", 1.5)):
        page = open_table(browser, server, client, device, device_scale_factor=scale)
        page.locator(".toast").wait_for(state="hidden")
        if device == "laptop":
            held = card(page, card_that_fits(client.state))
            x, y = point_of(held)
            pointer(page).press(held)
            pointer(page).move((x + 50, y - 130))
        page.screenshot(path=PICTURES / f"table-{device}.png")
        page.context.close()


class Film:
    """Frames taken one by one, so that a slow machine makes the same film."""

    def __init__(self, page):
        self.page = page
        self.area = page.locator(".board").bounding_box()
        self.frames, self.durations = [], []

    def take(self, duration=FRAME_MS):
        self.frames.append(Image.open(BytesIO(self.page.screenshot(clip=self.area))).convert("RGB"))
        self.durations.append(duration)

    def drag(self, source, target, steps=12):
        mouse = pointer(self.page)
        (from_x, from_y), (to_x, to_y) = point_of(source), point_of(target)
        mouse.press(source)
        for step in range(1, steps + 1):
            share = 3 * (step / steps) ** 2 - 2 * (step / steps) ** 3
            mouse.move((from_x + (to_x - from_x) * share, from_y + (to_y - from_y) * share), 1)
            self.take(250 if step == steps else FRAME_MS)
        mouse.release()
        for time in range(0, 321, FRAME_MS):
            self.page.evaluate(SHOW_MOMENT, time)
            self.take()
        self.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        self.take(700)

    def save(self, path):
        first, *rest = self.frames
        first.save(path, save_all=True, append_images=rest, duration=self.durations, quality=75)


def rearrangement(browser, server, stack):
    """Three runs become three sets, to make room for one card."""
    position = {"table": "8H 9H 10H, 8S 9S 10S, 8D 9D 10D", "hands": ["4S KH 10C 2D QD", "3D"]}
    client, _ = seat_all(server, stack, PLAYERS[:2], rules={"free_reset": True}, **position)
    page = open_table(browser, server, client, "laptop", viewport={"width": 640, "height": 530})
    film = Film(page)
    film.take(1400)
    for face in ("8H", "8D"):
        film.drag(*(meld_with(page, each).locator(".meld-grip") for each in (face, "9S")))
    film.drag(card(page, "10C"), card(page, "10S"))
    film.take(1800)
    film.save(PICTURES / "rearrangement.webp")


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, ExitStack() as stack:
        server = Server(folder).start()
        stack.callback(server.kill)
        screenshots(browser, server, stack)
        rearrangement(browser, server, stack)


if __name__ == "__main__":
    main()
