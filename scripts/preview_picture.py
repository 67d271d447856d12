"""Draws the picture that a chat shows for a link, from the home page's own example.

uv run --dev python -m scripts.preview_picture
"""

import tempfile
from pathlib import Path

from tests.harness.browser import chromium, open_page
from tests.harness.server import Server

PICTURE = Path(__file__).parents[1] / "frontend/icons/preview.jpg"
# No words but the name, since it serves every language.
POSTER = """
.home-ways, .home-lead > :not(.idea), .idea p, button { display: none !important; }
body { background: radial-gradient(90% 120% at 70% 30%, #7a1f2b, #2a0b12); }
.home-bar { position: fixed; inset: 0 600px 0 40px; }
.home-bar { flex-direction: column; justify-content: center; }
.home-bar .lily { font-size: 150px; }
.home-bar h1 { flex: none; font-size: 66px; }
.idea { --card-w: 100px; position: fixed; inset: 40px 0 0 640px; }
.idea { background: none; box-shadow: none; }
.idea .card:last-of-type { --x: 3.3 !important; }
"""


def main() -> None:
    screen = {"viewport": {"width": 1200, "height": 630}, "reduced_motion": "reduce"}
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        server = Server(folder).start()
        try:
            page = open_page(browser, "laptop", bypass_csp=True, **screen)
            page.goto(server.url, wait_until="networkidle")
            page.add_style_tag(content=POSTER)
            page.screenshot(path=PICTURE, quality=80)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
