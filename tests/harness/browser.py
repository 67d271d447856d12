"""Real Chromium for tests and benchmarks: devices, real mouse and finger input, and axe."""

import shutil
import time
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright


def _touch_screen(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


DEVICES = {
    "small_phone": _touch_screen(360, 640),
    "phone": _touch_screen(390, 844),
    "landscape_phone": _touch_screen(844, 390),
    "tablet": _touch_screen(820, 1180),
    "laptop": {"viewport": {"width": 1366, "height": 768}},
    "tv": {"viewport": {"width": 1920, "height": 1080}},
}
PATIENCE_MS = 20_000

# The first three draw hidden pop-ups, at a second of CPU for each context. The rest are
# Playwright's own choice, which a second --disable-features would replace.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,PaintHolding,"
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,"
    "DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync"
)

_pointers = WeakKeyDictionary()


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    path = find_chromium()
    if not path:
        raise RuntimeError("The browser tests need chromium on PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path,
            args=[
                "--disable-gpu",
                "--disable-quic",
                f"--disable-features={UNWANTED}",
                # Loopback under a name that is not a secure context, as a home network's is not.
                "--host-resolver-rules=MAP cards.test 127.0.0.1",
            ],
        )
        try:
            yield browser
        finally:
            browser.close()


def open_page(browser, device, **context_options):
    """A page in a context of its own. `page.problems` collects its console and page errors."""
    options = {"locale": "en-GB", **DEVICES[device], **context_options}
    page = browser.new_context(**options).new_page()
    page.set_default_timeout(PATIENCE_MS)
    page.problems, page.forgiven = [], []

    def note_error(message):
        if message.type == "error":
            page.problems.append(f"{message.text} ({message.location.get('url')})")

    page.on("console", note_error)
    page.on("pageerror", lambda error: page.problems.append(error.stack or str(error)))
    _pointers[page] = Finger(page) if options.get("has_touch") else Mouse(page)
    return page


class Pointer:
    """Input as the device gives it. A target is a locator or an (x, y) point."""

    def __init__(self, page):
        self.page = page
        self.at = (0, 0)
        self.gestures = 0

    def press(self, target):
        self.at = point_of(target)
        self.gestures += 1
        self._down()

    def move(self, target, steps=4):
        (from_x, from_y), (to_x, to_y) = self.at, point_of(target)
        for step in range(1, steps + 1):
            share = step / steps
            self.at = (from_x + (to_x - from_x) * share, from_y + (to_y - from_y) * share)
            self._moved()


class Mouse(Pointer):
    def _down(self):
        self._moved()
        self.page.mouse.down()

    def _moved(self):
        self.page.mouse.move(*self.at)

    def release(self):
        self.page.mouse.up()


class Finger(Pointer):
    def __init__(self, page):
        super().__init__(page)
        self.devtools = page.context.new_cdp_session(page)

    def _send(self, kind, *points, **fields):
        touches = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": touches, **fields}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def _down(self):
        self._send("touchStart", self.at)

    def _moved(self):
        self._send("touchMove", self.at)

    def release(self):
        self._send("touchEnd")

    def replay(self, strokes):
        """Quick strokes, each a list of points. They carry their own times, 16 ms apart, so that a
        busy machine cannot slow them."""
        moment = time.time()
        for first, *rest in strokes:
            moves = [("touchMove", point) for point in rest]
            for kind, *points in [("touchStart", first), *moves, ("touchEnd",)]:
                moment += 0.016
                self._send(kind, *points, timestamp=moment)

    def cancel(self):
        """What a phone call or a system gesture does to a touch."""
        self._send("touchCancel")


def pointer(page):
    """The page's finger on a touch device, else its mouse."""
    return _pointers[page]


def point_of(target):
    if isinstance(target, tuple):
        return target
    target.wait_for()
    box = target.bounding_box()
    return (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def drag(page, source, target):
    hand = pointer(page)
    hand.press(source)
    hand.move(target)
    hand.release()


def tap(page, target):
    hand = pointer(page)
    hand.press(target)
    hand.release()


def _card_selector(name):
    return f'[data-card="{name}"]' if "." in name else f'[data-card^="{name}."]'


def card(page, name, zone=None):
    """A card by its name (`10C.1`) or face (`10C`), in "hand", "table" or either."""
    within = f'[data-zone="{zone}"] ' if zone else ""
    return page.locator(within + _card_selector(name)).first


def meld_with(page, name):
    return page.locator(f"[data-meld]:has({_card_selector(name)})").first


def free_felt(page):
    """A point of the table that is in view and clear of every meld."""
    point = page.locator('[data-zone="table"]').evaluate(
        """(felt) => {
          const box = felt.getBoundingClientRect();
          const clear = (x, y) => {
            const hit = document.elementFromPoint(x, y);
            return felt.contains(hit) && !hit.closest("[data-meld]");
          };
          for (const room of [40, 16, 6])
            for (let y = box.top + room; y < box.bottom - room; y += 12)
              for (let x = box.left + room; x < box.right - room; x += 12)
                if ([-room, 0, room].every((dx) => [-room, 0, room].every((dy) =>
                  clear(x + dx, y + dy)))) return [x, y];
        }"""
    )
    assert point, "The table has no free felt."
    return tuple(point)


def table_cards(page):
    return page.locator('[data-zone="table"] [data-meld]').evaluate_all(
        """(melds) => melds.map((meld) =>
          [...meld.querySelectorAll("[data-card]")].map((card) => card.dataset.card))"""
    )


def hand_cards(page):
    return page.locator('[data-zone="hand"] [data-card]').evaluate_all(
        "(cards) => cards.map((card) => card.dataset.card)"
    )


def _faces(cards):
    return [name.partition(".")[0] for name in cards]


def table_faces(page):
    """The melds as sorted text, each in the order shown: ["4H 5H 6H", "6H 7H 8H"]."""
    return sorted(" ".join(_faces(meld)) for meld in table_cards(page))


def hand_faces(page):
    return _faces(hand_cards(page))


def settle(page):
    """Wait for every animation that has an end."""
    page.wait_for_function(
        """() => document.getAnimations().every((animation) =>
          animation.playState !== "running" ||
          animation.effect.getComputedTiming().endTime === Infinity)"""
    )


@contextmanager
def fades_held(page):
    """Holds every new fade at its start, so that a busy machine cannot outlast one."""
    settle(page)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    yield
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})


def wait_for_redraw(page):
    """Styles apply at once, but scripts hear of a new size a frame later, and the felt after it."""
    page.evaluate(
        "async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); }"
    )


def resize(page, width, height):
    """Gives the page a new size, and waits until it is drawn for it."""
    page.set_viewport_size({"width": width, "height": height})
    wait_for_redraw(page)
    settle(page)


def assert_accessible(page):
    settle(page)
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
