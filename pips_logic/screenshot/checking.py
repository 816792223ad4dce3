"""Compare the picture with what a reading says that it should show.

The other stages take the likeliest answer, however poor. A button over a cell still gives some
colour, and a pen mark still gives some number. This stage asks whether the answer explains the
picture:

- a cell or a half is of one colour, apart from its pips and the badges on its corners;
- the cells of a region have one tint, and those with no rule have none;
- a badge is of one colour, with strokes of white across its middle;
- the board has a beige rim all the way round, and the page shows beyond it;
- a domino in the tray has an unbroken outline.

Compression and scaling leave marks everywhere, and a cover leaves them in one place. So each
measure is judged against the same measure elsewhere in the picture.
"""

from collections.abc import Mapping, Set
from itertools import compress, product
from math import prod
from typing import NamedTuple, TypeVar

import numpy as np

from pips_logic.core.grid import Cell, neighbours
from pips_logic.screenshot.cells import MARGIN, Square, Squares, outer_sides, strip
from pips_logic.screenshot.halves import PLACES, SIDE, Half, distances
from pips_logic.screenshot.pixels import Floats, Mask, blurred, difference, luma
from pips_logic.screenshot.regions import DOMINO, Grouping
from pips_logic.screenshot.tray import BORDER, TrayDomino

T = TypeVar("T")

_REACH = np.maximum.outer(np.abs(PLACES), np.abs(PLACES))  # From the middle of a cell or a half.
_ABOVE_THE_RIM = np.array([8, 11, 12])  # How much paler a bare cell is.
_MOST_NOISE = 55  # In levels. A larger mark is a flaw, however many others there are.
_SPECK = 6  # So many pixels may be of any colour.
# How far each pixel of a square, with its margin, lies down and across from the cell's top left.
_DOWN, _ACROSS = (np.indices((SIDE + 2 * MARGIN,) * 2) + 0.5 - MARGIN) / SIDE


def _near_badge(down: int, across: int) -> Mask:
    """The pixels that a badge on a corner may colour. Long text overflows its diamond."""
    y, x = np.abs(_DOWN - down - 0.015), np.abs(_ACROSS - across)
    near: Mask = (x + y < 0.56) | ((x < 0.46) & (y < 0.22))
    return near


_NEAR_BADGE = {corner: _near_badge(*corner) for corner in product((0, 1), repeat=2)}


class Flaws(NamedTuple):
    """The places on a board that a reading does not explain."""

    faces: set[Cell]
    badges: set[Cell]
    gaps: list[tuple[Cell, Cell]]  # Each is a cell, and a square from which no rim parts it.
    explained: float  # From 1 for a board with no flaw down to 0.


def check_board(squares: Squares, cells: Set[Cell], badged: Set[Cell], laid: Set[Cell]) -> Flaws:
    clear = {cell: _clear_of_badges(cell, badged) for cell in cells}
    inner = np.s_[MARGIN:-MARGIN, MARGIN:-MARGIN]
    stains = {}
    for cell in cells:
        square, shown = squares[cell], clear[cell][inner] & (_REACH < 0.36)
        half = square.half if cell in laid else None
        stains[cell] = _stain(square.colours[inner], square.face, half, shown)
    faces = _outliers(stains, 8, 3.5)
    stains = {cell: _badge_stain(squares[cell]) for cell in badged}
    badges, noise = _outliers(stains, 14, 2), min(25, _usual(stains))
    sides, gaps = outer_sides(sorted(cells)), []
    for cell, side in sides:
        rim = squares[cell].rim(side, noise)[strip(clear[cell], side, -4, -3)[0]]
        if np.sum(~rim) > max(4, len(rim) / 2):
            gaps.append((cell, neighbours(cell)[side]))
    shares = (faces, cells), (badges, [*badged, None]), (gaps, sides)
    return Flaws(faces, badges, gaps, prod(1 - len(bad) / len(whole) for bad, whole in shares))


def check_tints(squares: Squares, grouping: Grouping, laid: Set[Cell]) -> set[Cell]:
    """The cells that are even, but not of the colour that their region should give them."""
    gaps: dict[Cell, float] = {}
    for region in grouping.regions.values():
        for cells in laid & {*region}, {*region} - laid:
            faces = np.array([squares[cell].face for cell in cells])
            if len(cells) > 1:
                gaps.update(zip(cells, _stray(faces - np.median(faces, axis=0)), strict=True))
    board = set(grouping.unruled).union(*grouping.regions.values())
    rims = np.vstack([squares[cell].strip(side, -2, -1)[0] for cell, side in outer_sides(board)])
    bare = np.median(rims, axis=0) + _ABOVE_THE_RIM
    for cell in grouping.unruled:
        plain = DOMINO if cell in laid else bare
        # These two colours are only roughly known.
        gaps[cell] = 0.5 * float(_stray(squares[cell].face - plain))
    return _outliers(gaps, 7, 3)


def check_tray(tray: list[TrayDomino]) -> set[tuple[int, int]]:
    """The index of the domino and of the half, for each half that its pips do not explain."""
    if not tray:
        return set()
    halves = list(product(range(len(tray)), (0, 1)))
    inner = np.array([one.colours[:, BORDER:-BORDER, BORDER:-BORDER] for one in tray])
    face = np.median(inner[:, :, 8:-8:3, 8:-8:3].reshape(-1, 3), axis=0)
    stains = {
        (n, h): _stain(inner[n, h], face, tray[n].halves[h], _REACH < 0.33) for n, h in halves
    }
    outlines = np.array([tray[n].outline(h) for n, h in halves])
    faded = np.sum(outlines > 0.4 * np.median(outlines) + 0.6 * luma(face), axis=1)
    return _outliers(stains, 5, 4).union(compress(halves, faded > 2))


def _clear_of_badges(cell: Cell, badged: Set[Cell]) -> Mask:
    """The pixels of a cell's square that none of the badges on its corners reaches."""
    clear = np.ones_like(_DOWN, dtype=bool)
    for (down, across), near in _NEAR_BADGE.items():
        if (cell[0] + down - 1, cell[1] + across - 1) in badged:
            clear &= ~near
    return clear


def _outliers(measures: Mapping[T, float], allowance: float, ratio: float) -> set[T]:
    """Where a measure passes `ratio` times the usual one by more than `allowance`."""
    usual = _usual(measures)
    limit = min(_MOST_NOISE, allowance + ratio * usual)
    return {place for place, measure in measures.items() if measure > limit}


def _usual(measures: Mapping[T, float]) -> float:
    return sorted(measures.values())[len(measures) * 2 // 5] if measures else 0


def _stray(gaps: Floats) -> Floats:
    """The size of differences in colour. Compression blurs hue much more than brightness."""
    lighter = luma(gaps)
    sizes: Floats = np.maximum(np.abs(lighter), 0.6 * difference(gaps, lighter[..., None]))
    return sizes


def _stain(colours: Floats, face: Floats, half: Half | None, shown: Mask) -> float:
    """How far the pixels of a cell or a half stray from its face and its pips, in levels."""
    gaps = blurred(colours) - face
    if half:
        # A pip is grey under the face's tint, and never quite black.
        on_a_pip = (distances(half.pips) < 0.17).any(axis=0)
        gaps -= (on_a_pip * luma(gaps).clip(-0.85 * luma(face), 0))[..., None]
        gaps[on_a_pip] /= 2
    return float(np.sort(_stray(gaps)[shown])[-_SPECK])


def _badge_stain(square: Square) -> float:
    """How far a badge's pixels stray from its colour and its white text, in levels."""
    corner = np.s_[-2 * MARGIN :, -2 * MARGIN :]
    y, x = _DOWN[corner] - 1.015, _ACROSS[corner] - 1
    # The notch takes the upper left side, and the tray may hide the bottom tip.
    inside = (np.abs(x) + np.abs(y) < 0.33) & ((x > 0) | (y > -0.05)) & (y < 0.1)
    inside |= (np.abs(x) < 0.05) & (y > -0.3) & (y < 0)
    colours = blurred(square.colours[corner])
    body = np.median(colours[inside & (y < -0.18)], axis=0)
    whiteness = (luma(colours) - luma(body)) / max(1, 255 - float(luma(body)))
    allowed = whiteness.clip(0, 1) * (y > -0.24)
    gaps = colours - body - allowed[..., None] * (255 - body)
    return float(np.sort(_stray(gaps)[inside])[-_SPECK])
