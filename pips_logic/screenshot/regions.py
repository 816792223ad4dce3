"""Group the cells into regions, one for each badge.

Neighbours are joined from the most alike to the least, as in Kruskal's algorithm, but never so that
a region has two badges. Having no rule counts as one more badge, which beige cells are joined to.
"""

from collections.abc import Set
from typing import NamedTuple

import numpy as np

from pips_logic.core.grid import Cell, neighbours
from pips_logic.screenshot.cells import BOTTOM, MARGIN, RIGHT, Square, Squares, between_badges
from pips_logic.screenshot.pixels import Floats, blurred, difference, luma

# A region's tint lies over a bare cell or a domino, and lets this much of it through.
_SHOWS_THROUGH = 0.7
DOMINO = np.array([246, 246, 246])
_BARE, _BARE_IN_THE_DARK = np.array([223, 203, 197]), np.array([181, 161, 152])

_BETWEEN_PIPS = (slice(MARGIN + 8, MARGIN + 42, 11),) * 2
_NO_RULE = (10**6, 10**6)  # It comes after every cell in reading order, as a region's badge does.
# A cost of 1 is halfway between clearly alike and clearly unlike.
_DOUBTFUL, _IMPOSSIBLE = 1.0, 2.5


class Grouping(NamedTuple):
    regions: list[list[Cell]]  # The last cell of each is where its badge is, or should be.
    unruled: list[Cell]
    unsure: list[Cell]


def group(
    squares: Squares, board: Set[Cell], badged: Set[Cell], laid: Set[Cell], stained: Set[Cell]
) -> Grouping:
    cells = {cell: squares[cell] for cell in sorted(board)}
    bare = _BARE_IN_THE_DARK if squares.page.paper.max() < 200 else _BARE
    groups = {cell: [cell] for cell in (*cells, _NO_RULE)}
    anchors = {*badged, _NO_RULE}
    unsure: set[Cell] = set()
    for cost, cell, other in sorted(_links(cells, badged, laid, stained, bare)):
        one, two = groups[cell], groups[other]
        if one is two or cost > _IMPOSSIBLE:
            continue
        joined = one + two
        held = anchors.intersection(joined)
        if held <= {max(joined)}:
            if cost > _DOUBTFUL:
                unsure.update(*(part for part in (one, two) if anchors.isdisjoint(part)))
            groups.update(dict.fromkeys(joined, joined))
        elif cost < 0.5 * _DOUBTFUL:
            unsure.update({cell, other} - anchors)
    regions = {max(groups[cell]): sorted(groups[cell]) for cell in sorted(groups)}
    unruled = regions.pop(_NO_RULE)[:-1]
    return Grouping(list(regions.values()), unruled, sorted(unsure))


def _links(
    cells: dict[Cell, Square], badged: Set[Cell], laid: Set[Cell], stained: Set[Cell], bare: Floats
) -> list[tuple[float, Cell, Cell]]:
    under = {cell: DOMINO if cell in laid else bare for cell in cells}
    # Any part of a stained cell may be the one that shows its own colour.
    faces = {cell: square.face[None] for cell, square in cells.items()}
    faces |= {cell: blurred(cells[cell].colours)[_BETWEEN_PIPS].reshape(-1, 3) for cell in stained}
    tints = {cell: faces[cell] - _SHOWS_THROUGH * under[cell] for cell in cells}
    links = []
    for cell, square in cells.items():
        cost = _tintedness(faces[cell], under[cell])
        links.append((0.4 + 4 * cost if cell in stained else cost, cell, _NO_RULE))
        for side in RIGHT, BOTTOM:
            if (other := neighbours(cell)[side]) not in cells:
                continue
            gaps = tints[cell][:, None] - tints[other]
            if (cell in laid) != (other in laid):
                # The colours under the tints are only roughly known, above all in brightness.
                cost = 0.3 + float(difference(gaps, 0.7 * gaps.mean(2, keepdims=True)).min()) / 20
            else:
                cost = float(np.abs(gaps).max(axis=2).min()) / 10
            seam = square.strip(side, -4, 4)[:, between_badges(cell, side, badged, 13, 4)]
            cost += _dashes(seam, square, {cell, other} & laid)
            if {cell, other} & stained:
                cost = 0.2 + min(cost, 2 + cost / 100)
            links.append((cost, cell, other))
    return links


def _tintedness(faces: Floats, under: Floats) -> float:
    """How far a face's hue is from the one beneath, which a screen may show duller or richer."""
    hues, plain = (np.diff(c) / np.maximum(luma(c), 1)[..., None] for c in (faces, under))
    gaps = hues[:, None] - np.outer(np.linspace(0.7, 2, 9), plain)
    return float(np.hypot(*gaps.T).min()) / 0.07


def _dashes(strip: Floats, square: Square, laid: set[Cell]) -> float:
    """From 0 to 0.8, how surely dashes run along a side. They part two regions of one hue."""
    if laid:
        # An outline may run here too, but it is even along its length.
        return float(min(0.8, strip.std(axis=1).max() / 30))
    darkening = luma(square.face) - luma(strip).mean(axis=1).min()
    return float(np.clip((darkening - 8) / 20, 0, 0.8))
