"""Find the cells that dominoes cover, and pair them into dominoes."""

from functools import cache

import numpy as np

from pips_logic.core.grid import Cell, cell_name, neighbours
from pips_logic.core.model import Position
from pips_logic.screenshot.cells import BOTTOM, RIGHT, Square
from pips_logic.screenshot.pixels import luma
from pips_logic.screenshot.reading import Doubt

# A blank half shows only by its outline and pallor. Between these, the size of the tray decides.
_SURELY_BARE, _SURELY_COVERED = 0.2, 0.33
_CLOSE_PAIRING = 0.12

_Pairing = tuple[float, tuple[Position, ...]]  # A cost, and the dominoes.


def covered_cells(cells: dict[Cell, Square], in_tray: int) -> set[Cell]:
    """The cells under dominoes: as many as the tray lacks, if the picture allows."""
    ranked = sorted(cells, key=lambda cell: -_coveredness(cells[cell]))
    expected = len(cells) - 2 * in_tray
    fewest = sum(square.has_pips for square in cells.values())
    most = sum(_coveredness(square) > _SURELY_BARE for square in cells.values())
    if fewest <= expected <= most:
        return set(ranked[:expected])
    return {cell for cell in cells if _coveredness(cells[cell]) > _SURELY_COVERED}


def pair(
    cells: dict[Cell, Square], covered: set[Cell]
) -> tuple[tuple[Position, ...], list[Doubt]] | None:
    """The dominoes that cross the least outline, or None if the cells cannot be paired."""
    ways = _two_best_pairings(cells, covered)
    if not ways:
        return None
    (cost, laid), *rivals = ways
    doubts = [
        Doubt(f"It is not clear that a blank half lies at {cell_name(cell)}.", (cell,))
        for cell in sorted(covered)
        if _coveredness(cells[cell]) < _SURELY_COVERED
    ]
    for rival_cost, rival in rivals:
        if rival_cost - cost < _CLOSE_PAIRING:
            moved = tuple(sorted(cell for position in {*laid} - {*rival} for cell in position))
            doubts.append(
                Doubt(f"The dominoes at {cell_name(moved[0])} may lie another way.", moved)
            )
    return laid, doubts


def _coveredness(square: Square) -> float:
    return square.has_pips + square.outline + (float(luma(square.face)) - 200) / 250


def _two_best_pairings(cells: dict[Cell, Square], covered: set[Cell]) -> list[_Pairing]:
    @cache
    def outline_between(cell: Cell, side: int) -> float:
        # Dashes come and go, so the brightest stretch of a side speaks for it.
        line = np.percentile(luma(cells[cell].strip(side, -4, 3)).mean(axis=0), 85)
        faces = (float(luma(cells[one].face)) for one in (cell, neighbours(cell)[side]))
        return float(1 - line / min(faces))

    @cache
    def best(left: frozenset[Cell]) -> list[_Pairing]:
        if not left:
            return [(0.0, ())]
        cell = min(left)
        found = [
            (outline_between(cell, side) + cost, ((cell, other), *rest))
            for side in (RIGHT, BOTTOM)
            if (other := neighbours(cell)[side]) in left
            for cost, rest in best(left - {cell, other})
        ]
        return sorted(found)[:2]

    return best(frozenset(covered))
