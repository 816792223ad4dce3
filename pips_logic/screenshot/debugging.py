"""A picture of what the reader saw."""

import os

from PIL import Image, ImageDraw

from pips_logic.core.wording import printable
from pips_logic.errors import PuzzleError
from pips_logic.rules import rule_symbol
from pips_logic.screenshot.choosing import ranked
from pips_logic.screenshot.pipeline import Seen
from pips_logic.screenshot.pixels import Box

_SIZE = 1400  # The longer side, in pixels.


def write(seen: Seen, path: str | os.PathLike[str]) -> None:
    """Frame and label each diamond, cell, badge and domino that was found."""
    height, width, _ = seen.picture.shape
    scale = _SIZE / max(width, height)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    sheet = Image.fromarray(seen.picture).resize(size)
    pen = ImageDraw.Draw(sheet)

    def mark(box: Box, colour: str, label: str = "") -> None:
        left, top, right, bottom = (edge * scale for edge in box)
        pen.rectangle((left, top, right, bottom), outline=colour, width=2)
        pen.text((left + 4, top), label, "black", font_size=16, stroke_width=3, stroke_fill="gold")

    for x, y, radius, _ in seen.diamonds:
        mark(Box(x, y, x, y).grown(radius), "blue")
    for cell in sorted(seen.layout.cells):
        rule = rule_symbol(*ranked(seen.badges[cell])[0][0]) if cell in seen.badges else ""
        mark(seen.lattice.box(cell), "red", f"{rule} laid" if cell in seen.layout.laid else rule)
    for face, _, halves in seen.tray:
        mark(face, "red", "-".join(str(half.number) for half in halves))
    try:
        sheet.save(path, "PNG")
    except OSError as error:
        raise PuzzleError(f"{printable(os.fspath(path))}: {error.strerror or error}") from None
