"""How many bytes a new visitor receives before the table is playable, and from where.

uv run --dev python -m benchmarks.page_weight
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from tests.harness.browser import card, chromium, drag, meld_with, open_page
from tests.harness.client import Client
from tests.harness.server import Server

LIMIT = 150_000
LANGUAGES = sorted(path.name for path in (Path(__file__).parents[1] / "frontend/locales").iterdir())


class Traffic:
    """What Chromium's network stack counts for each request: headers and compressed body."""

    def __init__(self, page):
        self.addresses = {}
        self.sizes = Counter()
        devtools = page.context.new_cdp_session(page)
        devtools.on("Network.requestWillBeSent", self._asked)
        devtools.on("Network.loadingFinished", self._answered)
        devtools.on("Network.webSocketCreated", self._opened)
        devtools.on("Network.webSocketFrameReceived", self._heard)
        devtools.send("Network.enable")

    def _asked(self, event):
        self.addresses[event["requestId"]] = event["request"]["url"]

    def _answered(self, event):
        self.sizes[event["requestId"]] += event["encodedDataLength"]

    def _opened(self, event):
        self.addresses[event["requestId"]] = event["url"]

    def _heard(self, event):
        self.sizes[event["requestId"]] += len(event["response"]["payloadData"].encode())

    def by_kind(self):
        kinds = Counter()
        for request, size in self.sizes.items():
            path = urlsplit(self.addresses.get(request, "")).path
            kinds[PurePosixPath(path).suffix or "page, API and socket"] += size
        return kinds

    def hosts(self):
        return {urlsplit(address).netloc for address in self.addresses.values()} - {""}


def visit(server, browser, locale):
    """A friend opens the link, takes a seat and lays a card. Court pictures never arrive."""
    room, (token,) = server.make_room("Ada", table="JH QH KH", hands=["2C 9D", "10H KS 4D"])
    page = open_page(browser, "phone", locale=locale)
    traffic = Traffic(page)
    held_back = []
    page.route("**/cards/*", lambda route: held_back.append(route))
    page.goto(server.page_url(room), wait_until="commit")
    page.fill("[name=name]", "Bruno")
    page.click("[data-action=join]")
    host = Client(server, room, token)
    host.until(lambda state: len(state["players"]) == 2)
    host.do("start")
    host.do("draw")
    page.wait_for_selector("[data-action=draw]:enabled")
    drag(page, card(page, "10H"), meld_with(page, "JH"))
    page.click("[data-action=play]")
    host.until(lambda state: state["move"] == 2)
    playable = traffic.by_kind()
    for route in held_back:
        route.continue_()
    page.wait_for_load_state("networkidle")
    page.context.close()
    host.close()
    return playable, traffic


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        server = Server(folder).start()
        try:
            visits = {locale: visit(server, browser, locale) for locale in LANGUAGES}
        finally:
            server.kill()
    met = True
    for locale, (playable, traffic) in visits.items():
        elsewhere = traffic.hosts() - {urlsplit(server.url).netloc}
        print(f"{locale}: playable after {playable.total() / 1000:.1f} KB (limit {LIMIT // 1000})")
        for kind, size in playable.most_common():
            print(f"  {size / 1000:6.1f} KB  {kind}")
        print(f"  {len(traffic.addresses)} requests; other hosts: {sorted(elsewhere) or 'none'}")
        met = met and playable.total() <= LIMIT and not elsewhere
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
