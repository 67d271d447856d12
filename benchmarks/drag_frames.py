"""Frames while a card is dragged over a 90-card table, with the CPU slowed four times.

uv run --dev python -m benchmarks.drag_frames
"""

import math
import sys
import tempfile
from contextlib import closing

from tests.harness.browser import chromium, open_page, pointer, settle
from tests.harness.client import Client
from tests.harness.crowded import crowded_position
from tests.harness.server import Server

SLOWDOWN = 4
DRAGS = 5
MOVES = 120
FRAME_MS = 17
TARGET = 0.95

# Only frames with a card in the air count, from the one that lifts it to the one that drops it.
RECORD = """() => {
  window.gaps = [];
  let [last, held] = [0, false];
  addEventListener("pointerdown", () => { held = true; }, true);
  addEventListener("pointerup", () => setTimeout(() => { held = false; }, 50), true);
  requestAnimationFrame(function frame(now) {
    if (held) gaps.push(now - last);
    last = now;
    requestAnimationFrame(frame);
  });
}"""


def busy_ms(devtools):
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return 1000 * next(each["value"] for each in metrics if each["name"] == "TaskDuration")


def sweep(page, drag_number):
    """Carry a card of the hand in loops over the melds, and drop it on one."""
    felt = page.locator('[data-zone="table"]').bounding_box()
    hand = pointer(page)
    hand.press(page.locator('[data-zone="hand"] [data-card]').first)
    for move in range(MOVES):
        angle = 2 * math.pi * move / MOVES
        x = felt["x"] + felt["width"] * (0.5 + 0.42 * math.sin(2 * angle + drag_number))
        y = felt["y"] + felt["height"] * (0.5 + 0.38 * math.cos(angle))
        hand.move((x, y), steps=1)
    hand.move(page.locator("[data-meld]").nth(drag_number), steps=1)
    hand.release()
    settle(page)


def measure(browser, server, device):
    room, tokens = server.make_room("Ada", "Bruno", **crowded_position(90, 10))
    with closing(Client(server, room, tokens[0])) as host:
        host.do("start")
    page = open_page(browser, device)
    page.goto(server.page_url(room, tokens[0]))
    page.locator("html.court-pictures").wait_for(state="attached")
    settle(page)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.evaluate(RECORD)
    before = busy_ms(devtools)
    for drag_number in range(DRAGS):
        sweep(page, drag_number)
    busy = busy_ms(devtools) - before
    gaps = sorted(page.evaluate("gaps"))
    assert page.locator('[data-zone="table"] [data-card]').count() == 90 + DRAGS
    assert page.problems == []
    page.context.close()
    share = sum(gap <= FRAME_MS for gap in gaps) / len(gaps)
    print(
        f"{device}: {share:.1%} of {len(gaps)} frames within {FRAME_MS} ms, "
        f"worst {gaps[-1]:.0f} ms, main thread {busy / len(gaps):.1f} ms a frame"
    )
    return share


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            with chromium() as browser:
                shares = [measure(browser, server, device) for device in ("phone", "laptop")]
        finally:
            server.stop()
    sys.exit(min(shares) < TARGET)


if __name__ == "__main__":
    main()
