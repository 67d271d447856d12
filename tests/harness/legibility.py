"""Text that is cut or spilled, and under Large, text and targets that are small."""

from pathlib import Path

_CHECK = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
_SET_LARGE = """async (on) => {
  const main = document.querySelector("script[type=module]").src;
  (await import(new URL("base/preferences.js", main))).prefer({ largeCards: on });
  dispatchEvent(new Event("resize"));
  for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""


def set_large(page, on):
    page.evaluate(_SET_LARGE, on)


def illegible(page):
    """The faults of what is on screen, at the normal size and under Large."""
    page.evaluate("document.fonts.ready")
    faults = page.evaluate(_CHECK)
    set_large(page, True)
    faults += [f"Large: {fault}" for fault in page.evaluate(_CHECK)]
    set_large(page, False)
    return faults
