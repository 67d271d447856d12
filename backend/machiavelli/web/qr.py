"""A QR code as an SVG path, which the page can draw without trusting any markup."""

from itertools import groupby

import segno

from machiavelli.engine.refusal import Refusal
from machiavelli.web.refusals import RefusedError

_MARGIN = 4
# All that the largest code holds.
_MOST_BYTES = 2331


def qr_path(text: str) -> tuple[int, str]:
    """The side of the square, margin included, and a path that fills its dark modules."""
    try:
        # A fixed mask spares scoring all eight, which is most of the work.
        matrix = segno.make_qr(text, error="m", mask=2).matrix
    except segno.DataOverflowError:
        reason = f"text: may have {_MOST_BYTES} bytes at most, in UTF-8"
        raise RefusedError(Refusal("bad_message", reason)) from None
    strokes = []
    for y, row in enumerate(matrix, _MARGIN):
        x = _MARGIN
        for dark, modules in groupby(row):
            width = len(list(modules))
            if dark:
                strokes.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    return len(matrix) + 2 * _MARGIN, "".join(strokes)
