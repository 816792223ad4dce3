"""Look for a badge on each cell's bottom right corner, and read its rule."""

import numpy as np

from pips_logic.core.grid import Cell
from pips_logic.screenshot.cells import MARGIN, Square
from pips_logic.screenshot.diamonds import INSIDE, RADIUS, ink
from pips_logic.screenshot.glyphs import PATCH_HEIGHT, PATCH_WIDTH, Rule, rule_costs
from pips_logic.screenshot.halves import SIDE
from pips_logic.screenshot.pixels import Floats, colours_at, luma

_CORNER = MARGIN + SIDE
_LEAST_STRENGTH = 20
# Points in radii on either side of a badge's upper right edge, which is the one that neither the
# notch, nor its text, nor the line above the tray can spoil.
_BODY = np.array(
    [(0.2, -0.42), (0.2, -0.52), (0.2, -0.62), (0.3, -0.44), (0.3, -0.52), (0.4, -0.42)]
)
_BEYOND = np.array([(0.4, -0.85), (0.85, -0.4), (0.4, -1.2), (1.2, -0.4), (0.9, -0.9)])


def find_badges(cells: dict[Cell, Square]) -> dict[Cell, dict[Rule, float]]:
    """The cells that have a badge, each with the cost of every rule that it might show."""
    strengths = {cell: _strength(square) for cell, square in sorted(cells.items())}
    # The palest hue has about a third of the strongest's ink, however the colours have shifted.
    least = max(_LEAST_STRENGTH, 0.15 * max(strengths.values()))
    patches = {cell: _text(cells[cell]) for cell in strengths if strengths[cell] > least}
    if not patches:
        return {}
    return dict(zip(patches, rule_costs(np.array(list(patches.values()))), strict=True))


def _colours(square: Square, points: Floats) -> Floats:
    xs, ys = np.moveaxis(points * RADIUS * SIDE + _CORNER, -1, 0)
    return colours_at(square.colours, xs, ys + 1)


def _strength(square: Square) -> float:
    """How much more ink the corner holds than the cell beyond it."""
    body, beyond = (ink(_colours(square, points)) for points in (_BODY, _BEYOND))
    return float(np.median(body) - np.percentile(beyond, 25))


def _text(square: Square) -> Floats:
    shade = float(np.percentile(luma(_colours(square, np.vstack([_BODY, INSIDE]))), 30))
    top, left = _CORNER + 1 - PATCH_HEIGHT // 2, _CORNER - PATCH_WIDTH // 2
    patch = square.brightness[top : top + PATCH_HEIGHT, left : left + PATCH_WIDTH]
    whiteness: Floats = ((patch - shade) / max(255 - shade, 1)).clip(0, 1)
    return whiteness.astype(np.float32)
