"""A picture of what each stage saw, one panel a stage."""

import os
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw

from pips_logic.core.grid import Cell
from pips_logic.core.wording import printable
from pips_logic.errors import PuzzleError
from pips_logic.rules import rule_symbol
from pips_logic.screenshot.choosing import ranked
from pips_logic.screenshot.diamonds import ink
from pips_logic.screenshot.pipeline import Seen
from pips_logic.screenshot.pixels import Box, Picture

_PANEL = 900  # The longer side, in pixels.
_HEADING = 32


class _Pen:
    """Draws on a panel, in the coordinates of the picture."""

    def __init__(self, panel: Image.Image, scale: float) -> None:
        self._draw, self._scale = ImageDraw.Draw(panel), scale

    def frame(self, box: Box) -> None:
        self._draw.rectangle([edge * self._scale for edge in box], outline="red", width=2)

    def label(self, box: Box, text: str) -> None:
        middle = (box.left + box.right) / 2 * self._scale, (box.top + box.bottom) / 2 * self._scale
        self._draw.text(
            middle, text, "black", anchor="mm", font_size=16, stroke_width=3, stroke_fill="yellow"
        )


def write(picture: Picture, seen: Seen, path: str | os.PathLike[str]) -> None:
    height, width, _ = picture.shape
    scale = _PANEL / max(width, height)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    plain = Image.fromarray(picture).resize(size)
    inked = Image.fromarray((255 - 2 * ink(np.asarray(plain))).clip(0, 255).astype(np.uint8))
    sheet = Image.new("RGB", (len(_STAGES) * (size[0] + 8), size[1] + _HEADING), "silver")
    for number, (heading, draw) in enumerate(_STAGES.items()):
        panel = (plain if number else inked).convert("RGB")
        draw(_Pen(panel, scale), seen)
        left = number * (size[0] + 8) + 4
        sheet.paste(panel, (left, _HEADING))
        ImageDraw.Draw(sheet).text((left, 6), heading, "black", font_size=18)
    try:
        sheet.save(path, "PNG")
    except OSError as error:
        raise PuzzleError(f"{printable(os.fspath(path))}: {error.strerror or error}") from None


def _diamonds(pen: _Pen, seen: Seen) -> None:
    for x, y, radius, _ in seen.diamonds:
        pen.frame(Box(x, y, x, y).grown(radius))


def _cells_and_tray(pen: _Pen, seen: Seen) -> None:
    for box in [*map(seen.lattice.box, seen.cells), *(domino.face for domino in seen.tray)]:
        pen.frame(box)


def _dominoes(pen: _Pen, seen: Seen) -> None:
    for face, halves, _ in seen.tray:
        pen.label(face, "-".join(str(ranked(costs)[0][0]) for costs in halves))
    for position in seen.laid:
        first, second = (seen.lattice.box(cell, -0.08) for cell in position)
        pen.frame(first._replace(right=second.right, bottom=second.bottom))
        for cell in position:
            pen.label(seen.lattice.box(cell), str(ranked(seen.cells[cell].pips)[0][0]))


def _rules(pen: _Pen, seen: Seen) -> None:
    regions: dict[Cell, list[Cell]] = seen.grouping.regions if seen.grouping else {}
    for badge, costs in seen.badges.items():
        for cell in regions.get(badge, [badge]):
            pen.label(seen.lattice.box(cell), rule_symbol(*ranked(costs)[0][0]))


_STAGES: dict[str, Callable[[_Pen, Seen], None]] = {
    "1. Strong colour and diamonds": _diamonds,
    "2. Cells and tray": _cells_and_tray,
    "3. Dominoes": _dominoes,
    "4. Regions and rules": _rules,
}
