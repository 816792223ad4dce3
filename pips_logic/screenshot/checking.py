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
from pips_logic.screenshot.badges import Rule
from pips_logic.screenshot.cells import INNER, Squares, between_badges, outer_sides
from pips_logic.screenshot.halves import PLACES, SIDE, Half, distances
from pips_logic.screenshot.pixels import Floats, Mask, blurred, difference, luma
from pips_logic.screenshot.regions import DOMINO, Grouping
from pips_logic.screenshot.tray import BORDER, TrayDomino

T = TypeVar("T")

_REACH = np.maximum.outer(np.abs(PLACES), np.abs(PLACES))  # From the middle of a cell or a half.
_ABOVE_THE_RIM = np.array([8, 11, 12])  # How much paler a bare cell is.
_MOST_NOISE = 55  # In levels. A larger mark is a flaw, however many others there are.
_SPECK = 6  # So many pixels may be of any colour.
_LEAST_SLANT = 0.12  # The game's own sign for unequal has 0.15 or more, even when blurred.
# How far each pixel of the 50 by 50 round a corner lies from the middle of a badge there, in cells.
_DOWN, _ACROSS = np.meshgrid(PLACES - 0.015, PLACES, indexing="ij")
_FROM_BADGE = np.abs(_DOWN) + np.abs(_ACROSS)
# Long text overflows its diamond.
_NEAR_BADGE = (_FROM_BADGE < 0.56) | ((np.abs(_ACROSS) < 0.46) & (np.abs(_DOWN) < 0.22))


class Flaws(NamedTuple):
    """The places on a board that a reading does not explain."""

    faces: set[Cell]
    badges: set[Cell]
    gaps: list[tuple[Cell, Cell]]  # Each is a cell, and a square from which no rim parts it.
    noise: float  # How far the pixels of a badge with no flaw stray, in levels.
    explained: float  # From 1 for a board with no flaw down to 0.


def check_board(
    squares: Squares, cells: Set[Cell], rules: Mapping[Cell, Mapping[Rule, float]], laid: Set[Cell]
) -> Flaws:
    stains, badged = {}, rules.keys()
    for cell in cells:
        square, shown = squares[cell], _clear_of_badges(cell, badged) & (_REACH < 0.36)
        half = square.half if cell in laid else None
        stains[cell] = _stain(square.colours[INNER], square.face, half, shown)
    glares = {cell: _glare(squares[cell].colours[INNER], squares[cell].face) for cell in laid}
    faces = _outliers(stains, 8, 3.5) | _outliers(glares, 4, 2.5)
    corners = {cell: squares[cell].colours[-SIDE:, -SIDE:] for cell in badged}
    stains = {cell: _badge_stain(colours) for cell, colours in corners.items()}
    badges, noise = _outliers(stains, 14, 2) | _marked_in_white(corners), min(25, _usual(stains))
    for cell, costs in rules.items():
        if costs["unequal", None] == min(costs.values()) and _slant(corners[cell]) < _LEAST_SLANT:
            badges.add(cell)
    sides, gaps = outer_sides(sorted(cells)), []
    for cell, side in sides:
        rim = squares[cell].rim(side, noise)[between_badges(cell, side, badged, 14, 0)]
        if np.sum(~rim) > max(4, len(rim) / 2):
            gaps.append((cell, neighbours(cell)[side]))
    shares = (faces, cells), (badges, [*badged, None]), (gaps, sides)
    explained = prod(1 - len(bad) / len(whole) for bad, whole in shares)
    return Flaws(faces, badges, gaps, noise, explained)


def check_tints(squares: Squares, grouping: Grouping, laid: Set[Cell], noise: float) -> set[Cell]:
    """The cells that are even, but not of the colour that their region should give them."""
    gaps: dict[Cell, float] = {}
    for region in grouping.regions:
        for cells in laid & {*region}, {*region} - laid:
            faces = np.array([squares[cell].face for cell in cells])
            if len(cells) > 1:
                gaps.update(zip(cells, _stray(faces - np.median(faces, axis=0)), strict=True))
    board = set(grouping.unruled).union(*grouping.regions)
    rims = np.vstack([squares[cell].strip(side, -2, -1)[0] for cell, side in outer_sides(board)])
    bare = np.median(rims, axis=0) + _ABOVE_THE_RIM
    for cell in grouping.unruled:
        plain = DOMINO if cell in laid else bare
        # These two colours are only roughly known.
        gaps[cell] = 0.5 * float(_stray(squares[cell].face - plain))
    return {cell for cell, gap in gaps.items() if gap > 7 + 0.5 * noise}


def check_tray(tray: list[TrayDomino]) -> set[tuple[int, int]]:
    """The index of the domino and of the half, for each half that its pips do not explain."""
    if not tray:
        return set()
    halves = list(product(range(len(tray)), (0, 1)))
    inner = np.array([one.colours[:, BORDER:-BORDER, BORDER:-BORDER] for one in tray])
    face = np.median(inner[:, :, 8:-8:3, 8:-8:3].reshape(-1, 3), axis=0)
    shown = _REACH < 0.33
    stains = {(n, h): _stain(inner[n, h], face, tray[n].halves[h], shown) for n, h in halves}
    outlines = np.array([tray[n].outline(h) for n, h in halves])
    faded = np.sum(outlines > 0.4 * np.median(outlines) + 0.6 * luma(face), axis=1)
    glares = {(n, h): _glare(inner[n, h], face) for n, h in halves}
    return _outliers(stains, 7, 3.5).union(_outliers(glares, 4, 2.5), compress(halves, faded > 2))


def _clear_of_badges(cell: Cell, badged: Set[Cell]) -> Mask:
    """The pixels of a cell that none of the badges on its corners reaches."""
    has = [[(cell[0] + down, cell[1] + across) in badged for across in (-1, 0)] for down in (-1, 0)]
    return ~np.kron(has, _NEAR_BADGE).astype(bool)[INNER]


def _outliers(measures: Mapping[T, float], allowance: float, ratio: float) -> set[T]:
    """Where a measure passes `ratio` times the usual one by more than `allowance`."""
    limit = min(_MOST_NOISE, allowance + ratio * _usual(measures))
    return {place for place, measure in measures.items() if measure > limit}


def _usual(measures: Mapping[T, float]) -> float:
    return sorted(measures.values())[len(measures) * 2 // 5] if measures else 0


def _stray(gaps: Floats) -> Floats:
    """The size of differences in colour. Compression blurs hue much more than brightness."""
    lighter = luma(gaps)
    return np.asarray(np.maximum(np.abs(lighter), 0.6 * difference(gaps, lighter[..., None])))


def _stain(colours: Floats, face: Floats, half: Half | None, shown: Mask) -> float:
    """How far the pixels of a cell or a half stray from its face and its pips, in levels."""
    gaps = blurred(colours) - face
    if half:
        # A pip is grey under the face's tint, and never quite black.
        on_a_pip = (distances(half.pips) < 0.17).any(axis=0)
        gaps -= (on_a_pip * luma(gaps).clip(-0.85 * luma(face), 0))[..., None]
        gaps[on_a_pip] /= 2
    return float(np.sort(_stray(gaps)[shown])[-_SPECK])


def _glare(colours: Floats, face: Floats) -> float:
    """How much paler a pip's worth of a half is than its face. White ink is only 9 levels paler."""
    light = np.sort(blurred(blurred(luma(colours)))[_REACH < 0.27])
    return max(0, float(light[-20] - luma(face)))


def _slant(colours: Floats) -> float:
    """How a badge's white leans to the right, from -1 to 1. An upright stroke on = has no lean."""
    inside = (_FROM_BADGE < 0.33) & (np.abs(_DOWN + _ACROSS) < 0.23)
    light = luma(colours)[inside]
    white = (light - 0.7 * np.percentile(light, 20) - 0.3 * light.max()).clip(1e-3)
    spread = np.cov(-_DOWN[inside], _ACROSS[inside], aweights=white)
    return float(spread[0, 1] / np.sqrt(spread[0, 0] * spread[1, 1]))


def _badge_stain(colours: Floats) -> float:
    """How far a badge's pixels stray from its colour and its white text, in levels."""
    # The notch takes the upper left side, and the tray may hide the bottom tip.
    inside = (_FROM_BADGE < 0.33) & ((_ACROSS > -0.05) | (_DOWN > -0.05)) & (_DOWN < 0.16)
    colours = blurred(colours)
    body = np.median(colours[inside & (_DOWN < -0.18)], axis=0)
    whiteness = (luma(colours) - luma(body)) / max(1, 255 - float(luma(body)))
    text = whiteness.clip(0, 1) * (_DOWN > -0.22)
    return float(np.sort(_stray(colours - body - text[..., None] * (255 - body))[inside])[-_SPECK])


def _marked_in_white(corners: Mapping[Cell, Floats]) -> set[Cell]:
    """The badges with a white mark: their white is too tall for text, or centred unlike others."""
    inside = (_FROM_BADGE < 0.37) & ((_ACROSS > -0.06) | (_DOWN > -0.06))
    middles, tall = [], set()
    for cell, colours in corners.items():
        light = luma(colours)
        white = light >= 0.4 * np.percentile(light[inside], 20) + 0.6 * light[inside].max()
        is_the_tray = (white | ~inside).all(axis=1, keepdims=True) & (_DOWN > 0.16)
        places = np.stack([_DOWN, _ACROSS])[:, white & inside & ~is_the_tray]
        middles.append((places.min(axis=1, initial=0) + places.max(axis=1, initial=0)) / 2)
        if np.abs(places[0]).max(initial=0) > 0.22:
            tall.add(cell)
    offsets = np.abs(middles - np.median(middles, axis=0)).max(axis=1) if middles else []
    return tall | {cell for cell, offset in zip(corners, offsets, strict=True) if offset > 0.045}
