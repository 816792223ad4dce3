"""Decide which squares of the lattice are cells, and measure each."""

from collections.abc import Collection, Set
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import product

import numpy as np

from pips_logic.core.grid import Cell, connected_parts, neighbours
from pips_logic.screenshot.halves import PLACES, SIDE, Half, read_half
from pips_logic.screenshot.lattice import Lattice, Page
from pips_logic.screenshot.pixels import (
    Floats,
    Mask,
    Picture,
    colours_at,
    difference,
    luma,
    resample,
)

MARGIN = 25  # A square is seen with half of each neighbour, so that a badge shows whole.
INNER = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
TOP, LEFT, RIGHT, BOTTOM = range(4)  # In the order of `grid.neighbours`.

_FURTHEST_PART = 4  # The parts of a board lie at most this many cells from each other.
_MOST_SQUARES = 200
_PROBES = np.array([0.01, 0.15, 0.38, 0.62, 0.85, 0.99])
_PLACES = np.abs(PLACES)
# The part of a cell that no outline and no badge covers.
_CLEAR = (np.maximum.outer(_PLACES, _PLACES) < 0.35) & (np.add.outer(_PLACES, _PLACES) < 0.5)


@dataclass(frozen=True)
class Square:
    """A square of the lattice with its margin, scaled so that white is 255."""

    colours: Floats
    paper: Floats  # The colour of the page.

    @cached_property
    def face(self) -> Floats:
        """The colour between the pips."""
        clear = self.colours[INNER][_CLEAR]
        ranked = clear[np.argsort(luma(clear))]
        colour: Floats = ranked[len(ranked) * 55 // 100 : len(ranked) * 80 // 100].mean(axis=0)
        return colour

    @cached_property
    def half(self) -> Half:
        return read_half(luma(self.colours[INNER]))

    @property
    def is_like_the_page(self) -> bool:
        return bool(difference(self.face, self.paper) < 16)

    def strip(self, side: int, start: int, stop: int) -> Floats:
        """Colours along the middle of a side, in rows from `start` to `stop` pixels inside it."""
        colours = self.colours.swapaxes(0, 1) if side in (LEFT, RIGHT) else self.colours
        colours = colours[::-1] if side in (RIGHT, BOTTOM) else colours
        return colours[MARGIN + start : MARGIN + stop, MARGIN + 10 : -MARGIN - 10]

    def rim(self, side: int, noise: float = 0) -> Mask:
        """Where along a side the board's beige rim shows, with the page beyond it."""
        colours = self.strip(side, -8, 0)
        red, green, blue = np.moveaxis(colours[-3:], -1, 0)
        warmth = np.minimum.reduce([red - blue - 8, 75 - red + blue, red - green, green - blue + 8])
        away = difference(colours, self.paper)
        is_rim = (warmth > -1.5 * noise) & (away[-3:] > 28)
        shows: Mask = is_rim.any(axis=0) & (away[:4] < 28 + noise / 2).any(axis=0)
        return shows

    @cached_property
    def outline(self) -> float:
        """How dark the inside of the three darkest sides is, from 0 to 1. A laid half has three."""
        # Dashes come and go, so the brighter stretches of a side speak for it.
        strips = luma(np.array([self.strip(side, 0, 2) for side in range(4)]))
        sides = np.percentile(strips.min(axis=1), 90, axis=1)
        return float(1 - np.mean(sorted(sides)[:3]) / max(1, float(luma(self.face))))


def between_badges(cell: Cell, side: int, badged: Set[Cell], badge: int, corner: int) -> slice:
    """A strip's columns, less so many at an end that has a badge, and so many at any other."""
    row, column = cell
    first = row - (side != BOTTOM), column - (side != RIGHT)
    last = row - (side == TOP), column - (side == LEFT)
    return slice(badge if first in badged else corner, 30 - (badge if last in badged else corner))


class Squares(dict[Cell, Square]):
    """Every square of a lattice, cut from the picture when it is first asked for."""

    def __init__(self, picture: Picture, page: Page, lattice: Lattice) -> None:
        self.picture, self.page, self.lattice = picture, page, lattice
        self._round_corner = cache(self._cut)  # Four squares share each corner.

    def __missing__(self, cell: Cell) -> Square:
        row, column = cell
        quarters = [[self._round_corner(row + y, column + x) for x in (0, 1)] for y in (0, 1)]
        self[cell] = Square(np.vstack([np.hstack(pair) for pair in quarters]), self.page.paper)
        return self[cell]

    def _cut(self, row: int, column: int) -> Floats:
        box = self.lattice.box((row - 0.5, column - 0.5))
        return resample(self.picture, box, SIDE, SIDE) * self.page.gain

    def numbered_from(self, origin: Cell) -> "Squares":
        """The same squares, with `origin` as row 0 and column 0."""
        left, top, _, _ = self.lattice.box(origin)
        moved = Squares(self.picture, self.page, self.lattice._replace(x=left, y=top))
        moved.update({(r - origin[0], c - origin[1]): square for (r, c), square in self.items()})
        return moved

    def shows(self, cell: Cell, margin: float) -> bool:
        """Whether a square, grown by a share of its side, lies within the picture."""
        left, top, right, bottom = self.lattice.box(cell, margin)
        height, width, _ = self.picture.shape
        return min(left, top, width - right, height - bottom) >= 0


def find_cells(squares: Squares, badged: list[Cell]) -> set[Cell]:
    """The squares that look like cells, found by spreading out from those known to have a badge."""
    cells: set[Cell] = set()
    queue = list(dict.fromkeys(badged))
    queued = set(queue)
    has_colour = cache(partial(_has_colour, squares))
    for cell in queue:
        if cell in cells or not squares.shows(cell, -0.6):
            continue
        # Compression or a small palette can wipe out the borders inside a region.
        faces = [squares[other].face for other in cells.intersection(neighbours(cell))]
        goes_on = any(difference(face, squares[cell].face) < 8 for face in faces)
        if not _is_cell(squares[cell], least_borders=0 if goes_on else 2 if cell in badged else 3):
            continue
        cells.add(cell)
        for down, right in product(range(-_FURTHEST_PART, _FURTHEST_PART + 1), repeat=2):
            other = cell[0] + down, cell[1] + right
            is_wanted = other in neighbours(cell) or (other not in queued and has_colour(other))
            if is_wanted and len(queued) < _MOST_SQUARES:
                queue.append(other)
                queued.add(other)
    parts = connected_parts(cells)
    return {c for part in parts if {*part} & {*badged} or _has_rim(squares, part) for c in part}


def _has_colour(squares: Squares, cell: Cell) -> bool:
    """A quick test, which spares a close look at most of the page."""
    (left, top, _, _), steps = squares.lattice.box(cell), _PROBES * squares.lattice.side
    probes = colours_at(squares.picture, left + steps, top + steps[:, None])
    differs = difference(probes * squares.page.gain, squares.page.paper) > 15
    # A white half on a white page shows only by its outline.
    sides = differs[[0, -1], 2:4].sum() + differs[2:4, [0, -1]].sum()
    return bool(differs[1:-1, 1:-1].mean() > 0.6 or sides > 4)


def _is_cell(square: Square, least_borders: int) -> bool:
    # Three sides stand out from the page. The fourth may be the middle of a domino.
    sides = [difference(square.strip(side, -2, 3), square.paper).max(axis=0) for side in range(4)]
    if sum(np.mean(side > 20) > 0.8 for side in sides) < 3:
        return False
    away = float(difference(square.face, square.paper))
    if square.is_like_the_page:
        # A hole, or a white half laid on a white page.
        least = 0.25 if away > 4 or square.half.number > 0 else 0.45
        return square.outline > least and (square.half.number > 0 or not _has_rim_inside(square))
    inner = square.colours[MARGIN + 5 : -MARGIN - 5, MARGIN + 5 : -MARGIN - 5]
    if luma(square.face) < 90 or np.mean(difference(inner, square.face) < 25) < 0.3:
        return False
    # The page never shows through a cell, as it does between the board and a frame around it.
    shown = difference(inner, square.paper) < min(12, away / 3)
    if max(shown.mean(axis=0).max(), shown.mean(axis=1).max()) > 0.7:
        return False
    # A cell has borders, as a window's frame or a wallpaper has not.
    return sum(_has_border(square, side) for side in range(4)) >= least_borders


def _has_border(square: Square, side: int) -> bool:
    """Whether a side is darker than the face, or is the rim, which is paler than a deep tint."""
    darkest = luma(square.strip(side, -1, 3).mean(axis=1)).min()
    return bool(darkest < luma(square.face) - 1.5 or square.rim(side).mean() > 0.5)


def _has_rim_inside(square: Square) -> bool:
    """The board's rim reaches into a hole, even where laid dominoes outline it."""
    strips = np.array([square.strip(side, 1, 4)[:, 12:-12].mean(axis=1) for side in range(4)])
    warmth = (strips[:, 1:, 0] - strips[:, 1:, 2]).mean(axis=1)
    # A domino's half is open on one side.
    is_closed = luma(strips).min(axis=1).max() < 0.87 * luma(square.face)
    return bool(is_closed or np.sort(warmth)[1] > 7)


def _has_rim(squares: Squares, part: list[Cell]) -> bool:
    """Whether the rim goes round a part. Badges and the picture's edge may spoil half of it."""
    return bool(np.mean([squares[cell].rim(side) for cell, side in outer_sides(part)]) > 0.4)


def outer_sides(cells: Collection[Cell]) -> list[tuple[Cell, int]]:
    return [(c, side) for c in cells for side in range(4) if neighbours(c)[side] not in cells]
