"""A deal from the link to the result by keyboard alone, and what Orca says at each key.

It needs Debian's orca, xdotool, openbox, dbus-x11 and xvfb, and fails if a step is silent or lacks
the words that a listener needs there.

xvfb-run -a dbus-run-session uv run --dev python -m benchmarks.screen_reader
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.harness.browser import UNWANTED, find_chromium
from tests.harness.client import Client
from tests.harness.server import Server, wait_until

QUIET_SECONDS = 1
LONGEST_WAIT = 10
MOST_KEYS = 10
MOST_FAULTS = 4
SPOKEN = re.compile(r"SPEECH OUTPUT: '(.*?)' ?(?:\{|voice|\[|$)", re.M)


class Listener:
    """Real key presses go through Orca, as a user's do. The page only says where the focus is."""

    def __init__(self, page, log):
        self.page, self.log, self.heard, self.faults = page, log, 0, []

    def _said(self):
        return [line.strip() for line in SPOKEN.findall(self.log.read_text(errors="replace"))]

    def hear(self, step, *needed):
        began = changed = time.monotonic()
        said = []
        while time.monotonic() - began < LONGEST_WAIT:
            time.sleep(0.2)
            if (now := self._said()[self.heard :]) != said:
                said, changed = now, time.monotonic()
            missing = [words for words in needed if words.lower() not in " ".join(said).lower()]
            if said and not missing and time.monotonic() - changed > QUIET_SECONDS:
                break
        self.heard += len(said)
        print(f"{step:>28}  {' | '.join(filter(None, said))}", flush=True)
        if len(self.faults) > MOST_FAULTS:
            raise SystemExit(f"Giving up: {self.faults}")
        if missing or not said:
            self.faults.append(f"{step}: {missing or 'silent'}")

    def press(self, key, *needed):
        subprocess.run(["xdotool", "key", key], check=True)
        self.hear(f"[{key}]", *needed)

    def reach(self, selector, key):
        for _ in range(MOST_KEYS):
            if self.page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
                return
            self.press(key)
        raise SystemExit(f"{key} never reaches {selector}")


def play(server, listener):
    """The 6 of hearts splits a run in two; then the rest of the hand is a set."""
    hands = ["2C 9D KD", "6H QC QD QS"]
    room, (token,) = server.make_room(
        "Ada", table="4H 5H 6H 7H 8H", hands=hands, rules={"victory": "first_out"}
    )
    host = Client(server, room, token)
    listener.page.goto(server.page_url(room))
    listener.page.bring_to_front()
    listener.hear("the link opens", "Ada")
    listener.reach("[name=name]", "Tab")
    subprocess.run(["xdotool", "type", "Bruno"], check=True)
    listener.press("Return", "have a seat")
    host.until(lambda state: len(state["players"]) == 2)
    host.do("start")
    listener.hear("the host deals", "Your cards")
    host.do("draw")
    listener.hear("Ada draws", "Ada drew", "Your turn")
    listener.reach('[data-zone="table"] [data-card]', "Up")
    listener.reach('[data-card^="7H"]', "Right")
    listener.press("t", "picked")
    listener.press("n", "needs six of hearts")
    listener.reach('[data-zone="hand"] [data-card]', "Down")
    listener.reach('[data-zone="hand"] [data-card^="6H"]', "Right")
    listener.press("space", "picked")
    listener.reach('[data-zone="table"] [data-card]', "Up")
    listener.press("Home")
    listener.reach('[data-card^="7H"]', "Right")
    listener.press("Return", "six to eight")
    listener.press("p", "laid")
    host.until(lambda state: state["move"] == 2)
    host.do("chat", text="Well played")
    listener.hear("Ada chats", "Well played")
    host.do("draw")
    listener.hear("Ada draws", "Your turn")
    listener.reach('[data-zone="hand"] [data-card]', "Down")
    for key in ("space", "Right", "space", "Right", "space", "n"):
        listener.press(key)
    listener.press("p", "win")
    listener.page.locator("#verdict:focus").wait_for()
    listener.press("Tab", "See the table")
    listener.press("t", "table")
    for row in ("Cards left", "Bruno", "Ada"):
        listener.press("Down", row)
    host.close()


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        log = Path(folder, "orca.log")
        # Left alone, Orca writes its log in blocks.
        Path(folder, "orca-customizations.py").write_text(
            "import orca.debug\norca.debug.debugFile.reconfigure(line_buffering=True)\n"
        )
        orca = ["orca", "--user-prefs", folder, "--debug-file", log, "--disable", "key-echo"]
        # With no sound card a synthesiser would hang. Orca logs its words all the same.
        voiceless = {"SPEECHD_CMD": "/bin/false", "SPEECHD_ADDRESS": f"unix_socket:{folder}/none"}
        for command in (["openbox"], orca):
            process = subprocess.Popen(command, env=os.environ | voiceless)
            stack.callback(process.kill)
        wait_until(lambda: log.exists() and "SPEECH OUTPUT" in log.read_text(errors="replace"), 60)
        server = Server(folder).start()
        stack.callback(server.kill)
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=find_chromium(),
            headless=False,
            env={**os.environ, "ACCESSIBILITY_ENABLED": "1"},
            args=["--force-renderer-accessibility", f"--disable-features={UNWANTED}"],
        )
        page = browser.new_page(viewport={"width": 700, "height": 700}, reduced_motion="reduce")
        listener = Listener(page, log)
        listener.hear("the browser opens")
        play(server, listener)
    print(f"{listener.heard} utterances; faults: {listener.faults or 'none'}")
    return bool(listener.faults)


if __name__ == "__main__":
    sys.exit(main())
