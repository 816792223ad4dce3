"""Decide which squares of the lattice are cells, and measure each."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import product

import numpy as np

from pips_logic.core.grid import Cell, connected_parts, neighbours
from pips_logic.screenshot.halves import SIDE, pip_costs
from pips_logic.screenshot.lattice import Lattice, Page
from pips_logic.screenshot.pixels import Floats, Picture, colours_at, difference, luma, resample

MARGIN = 25  # A square is seen with half of each neighbour, so that a badge shows whole.
TOP, LEFT, RIGHT, BOTTOM = range(4)  # In the order of `grid.neighbours`.

_FURTHEST_PART = 4  # The parts of a board lie at most this many cells from each other.
_MOST_SQUARES = 600
_PROBES = np.array([0.01, 0.15, 0.38, 0.62, 0.85, 0.99])
_PLACES = np.abs((np.arange(SIDE) + 0.5) / SIDE - 0.5)
# The part of a cell that no outline and no badge covers.
_CLEAR = (np.maximum.outer(_PLACES, _PLACES) < 0.35) & (np.add.outer(_PLACES, _PLACES) < 0.5)


@dataclass(frozen=True)
class Square:
    """A square of the lattice with its margin, scaled so that white is 255."""

    colours: Floats

    @cached_property
    def brightness(self) -> Floats:
        return luma(self.colours)

    @cached_property
    def face(self) -> Floats:
        """The colour between the pips."""
        clear = self.colours[MARGIN:-MARGIN, MARGIN:-MARGIN][_CLEAR]
        ranked = clear[np.argsort(luma(clear))]
        colour: Floats = ranked[len(ranked) * 55 // 100 : len(ranked) * 80 // 100].mean(axis=0)
        return colour

    @cached_property
    def pips(self) -> dict[int, float]:
        half = self.brightness[MARGIN:-MARGIN, MARGIN:-MARGIN]
        return pip_costs(half, float(np.percentile(half[8:-8, 8:-8], 80)), in_tray=False)

    @property
    def has_pips(self) -> bool:
        return self.pips[0] > min(self.pips.values())

    def strip(self, side: int, start: int, stop: int) -> Floats:
        """Colours along the middle of a side, in rows from `start` to `stop` pixels inside it."""
        colours = self.colours.swapaxes(0, 1) if side in (LEFT, RIGHT) else self.colours
        colours = colours[::-1] if side in (RIGHT, BOTTOM) else colours
        return colours[MARGIN + start : MARGIN + stop, MARGIN + 10 : -MARGIN - 10]

    @cached_property
    def outline(self) -> float:
        """How dark the inside of the three darkest sides is, from 0 to 1. A laid half has three."""
        # Dashes come and go, so the brighter stretches of a side speak for it.
        strips = luma(np.array([self.strip(side, 0, 2) for side in range(4)]))
        sides = np.percentile(strips.min(axis=1), 90, axis=1)
        return float(1 - np.mean(sorted(sides)[:3]) / max(1, float(luma(self.face))))


def find_cells(
    picture: Picture, page: Page, lattice: Lattice, badged: list[Cell]
) -> dict[Cell, Square]:
    """The cells, found by spreading out from those known to have a badge."""
    height, width, _ = picture.shape
    size = SIDE + 2 * MARGIN
    cells: dict[Cell, Square] = {}
    queue = list(dict.fromkeys(badged))
    queued = set(queue)
    has_colour = cache(partial(_has_colour, picture, page, lattice))
    for cell in queue:
        box = lattice.box(cell, -0.4)
        if box.right < 0 or box.bottom < 0 or box.left > width or box.top > height:
            continue
        square = Square(resample(picture, lattice.box(cell, MARGIN / SIDE), size, size) * page.gain)
        if not _is_cell(square, page):
            continue
        cells[cell] = square
        for down, right in product(range(-_FURTHEST_PART, _FURTHEST_PART + 1), repeat=2):
            other = cell[0] + down, cell[1] + right
            if other in queued or len(queue) >= _MOST_SQUARES:
                continue
            if other in neighbours(cell) or has_colour(other):
                queue.append(other)
                queued.add(other)
    parts = [
        part
        for part in connected_parts(cells)
        if set(part) & set(badged) or (len(part) > 1 and _has_rim(cells, part))
    ]
    return {cell: cells[cell] for part in parts for cell in part}


def _has_colour(picture: Picture, page: Page, lattice: Lattice, cell: Cell) -> bool:
    """A quick test, which spares a close look at most of the page."""
    left, top, _, _ = lattice.box(cell)
    steps = _PROBES * lattice.side
    differs = difference(colours_at(picture, left + steps, top + steps[:, None]), page.colour) > 15
    # A white half on a white page shows only by its outline.
    sides = differs[[0, -1], 2:4].sum() + differs[2:4, [0, -1]].sum()
    return bool(differs[1:-1, 1:-1].mean() > 0.6 or sides > 4)


def _is_cell(square: Square, page: Page) -> bool:
    paper = page.colour * page.gain
    away = float(difference(square.face, paper))
    if away < 16:
        # A hole, or a white half laid on a white page.
        if not square.has_pips and _has_rim_inside(square):
            return False
        least = 0.25 if away > 4 or square.has_pips else 0.45
        return square.outline > least and _is_framed(square, paper)
    inner = square.colours[MARGIN + 5 : -MARGIN - 5, MARGIN + 5 : -MARGIN - 5]
    if luma(square.face) < 90 or np.mean(difference(inner, square.face) < 25) < 0.3:
        return False
    # The page never shows through a cell, as it does between the board and a frame around it.
    shown = difference(inner, paper) < min(12, away / 3)
    if max(shown.mean(axis=0).max(), shown.mean(axis=1).max()) > 0.7:
        return False
    # A cell has borders, as a window's frame or a wallpaper has not.
    borders = sum(_has_border(square, side, paper) for side in range(4))
    return borders >= 3 and _is_framed(square, paper)


def _has_border(square: Square, side: int, paper: Floats) -> bool:
    """Whether a side is darker than the face, or is the rim, which is paler than a deep tint."""
    lines = square.strip(side, -2, 3).mean(axis=1)
    if luma(lines[1:]).min() < luma(square.face) - 1.5:
        return True
    rim = lines[:2].mean(axis=0)
    return bool(_is_beige(rim) and min(difference(rim, square.face), difference(rim, paper)) > 15)


def _is_beige(colour: Floats) -> bool:
    red, green, blue = colour
    return bool(5 < red - blue < 70 and red > green > blue - 5)


def _has_rim_inside(square: Square) -> bool:
    """The board's rim reaches into a hole, even where laid dominoes outline it."""
    strips = np.array([square.strip(side, 1, 4)[:, 12:-12].mean(axis=1) for side in range(4)])
    warmth = (strips[:, 1:, 0] - strips[:, 1:, 2]).mean(axis=1)
    # A domino's half is open on one side.
    is_closed = luma(strips).min(axis=1).max() < 0.87 * luma(square.face)
    return bool(is_closed or np.sort(warmth)[1] > 7)


def _is_framed(square: Square, paper: Floats) -> bool:
    """Whether three sides stand out from the page. The fourth may be the middle of a domino."""
    sides = [difference(square.strip(side, -2, 3), paper).max(axis=0) for side in range(4)]
    return sum(np.mean(side > 20) > 0.8 for side in sides) >= 3


def _has_rim(cells: dict[Cell, Square], part: Collection[Cell]) -> bool:
    """Whether a part's outer sides are beige. Badges and the picture's edge may spoil half."""
    rims = [
        _is_beige(cells[cell].strip(side, -2, 0).mean(axis=(0, 1)))
        for cell in part
        for side, other in enumerate(neighbours(cell))
        if other not in cells
    ]
    return sum(rims) > 0.4 * len(rims)
