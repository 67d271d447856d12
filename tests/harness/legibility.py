"""Text that is cut or spilled, and under Large, text and targets that are small."""

from pathlib import Path

from tests.harness.browser import wait_for_redraw

_CHECK = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_PREFER = """async (settings) => {
  const main = document.querySelector("script[type=module]").src;
  (await import(new URL("base/preferences.js", main))).prefer(settings);
  dispatchEvent(new Event("resize"));
}"""


def prefer(page, **settings):
    """Changes settings as their dialog does, and waits until the page is drawn with them."""
    page.evaluate(_PREFER, settings)
    wait_for_redraw(page)


def illegible(page):
    """The faults of what is on screen, at the normal size and under Large."""
    page.evaluate("document.fonts.ready")
    faults = page.evaluate(_CHECK)
    prefer(page, largeCards=True)
    faults += [f"Large: {fault}" for fault in page.evaluate(_CHECK)]
    prefer(page, largeCards=False)
    return faults
