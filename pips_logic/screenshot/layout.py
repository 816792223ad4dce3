"""Settle which squares are cells and which of those lie under dominoes, and pair them.

Two cells are bare for each domino in the tray. Where the likeliest answers do not add up to that,
the squares that the picture leaves unexplained may be taken another way.
"""

from collections.abc import Set
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.matching import largest_matching
from pips_logic.core.model import Position
from pips_logic.screenshot.cells import Square, Squares
from pips_logic.screenshot.checking import Flaws
from pips_logic.screenshot.choosing import cheapest_first, ranked
from pips_logic.screenshot.pixels import luma

# A blank half shows only by its outline and pallor. Between these, the size of the tray decides.
_SURELY_BARE, _SURELY_LAID = 0.2, 0.33
_CLOSE_PAIRING = 0.12
_MOST_LAYOUTS = 1500

_Pairing = tuple[float, tuple[Position, ...]]  # A cost, and the dominoes.


class Layout(NamedTuple):
    cells: Set[Cell]
    laid: Set[Cell]
    unsure: Set[Cell] = frozenset()  # Bare or laid by the tray's count, against their look.


def likeliest(squares: Squares, cells: Set[Cell]) -> Layout:
    return Layout(cells, {cell for cell in cells if _laidness(squares[cell]) > _SURELY_LAID})


def settle(squares: Squares, seen: Layout, flaws: Flaws, in_tray: int) -> Layout | None:
    """The layout nearest to the one seen that fits the tray, or None if none is near."""
    suspects = flaws.faces.union(*flaws.gaps)
    for _ in range(2):
        beside = {other for cell in suspects | seen.cells for other in neighbours(cell)}
        suspects |= {cell for cell in beside - seen.cells if _may_be_hidden(squares[cell])}
    places = sorted({*seen.cells, *(cell for cell in suspects if squares.shows(cell, -0.06))})
    options = [ranked(_costs(squares, cell, seen, cell in suspects, flaws)) for cell in places]
    for picks in islice(cheapest_first(options), _MOST_LAYOUTS):
        states = {cell: each[n][0] for cell, each, n in zip(places, options, picks, strict=True)}
        cells = {cell for cell in places if states[cell] != "page"}
        laid = {cell for cell in cells if states[cell] == "laid"}
        adds_up = cells and len(cells) - len(laid) == 2 * in_tray and _can_be_tiled(laid)
        if adds_up and (cells == seen.cells or _can_be_tiled(cells)):
            dotted = {cell for cell in cells - laid if squares[cell].half.number}
            return Layout(cells, laid, (laid - seen.laid) | (dotted & seen.laid))
    return None


def _may_be_hidden(square: Square) -> bool:
    """A cover of the page's own colour may still leave a cell's rim."""
    return not square.is_like_the_page or any(square.rim(side).mean() > 0.5 for side in range(4))


def _costs(
    squares: Squares, cell: Cell, seen: Layout, is_suspect: bool, flaws: Flaws
) -> dict[str, float]:
    """How unlikely each thing is that a square may be."""
    laidness = _laidness(squares[cell])
    lead = 10 * (laidness - _SURELY_LAID)
    if cell not in seen.cells or cell in flaws.faces:
        is_begun = bool(seen.laid - flaws.faces)
        costs = {"bare": min(1.0, max(-1.0, lead)), "laid": 0 if is_begun else 3}
    elif laidness > _SURELY_BARE:
        costs = {"bare": max(0, 2 * lead), "laid": max(0, -2 * lead)}
    else:
        costs = {"bare": 0}
    if is_suspect:
        costs["page"] = _signs_of_a_cell(squares, cell, seen)
    return costs


def _signs_of_a_cell(squares: Squares, cell: Cell, seen: Layout) -> float:
    """Above 0 if the rim goes round a square, and below 0 if it runs between it and the board."""
    total = 1.5 if cell in seen.cells else -1.5
    for side, other in enumerate(neighbours(cell)):
        if other in seen.cells:
            total += 0.7 - 4 * float(squares[other].rim(3 - side).mean())
        else:
            total += 3 * float(squares[cell].rim(side).mean())
    return total


def _can_be_tiled(cells: Set[Cell]) -> bool:
    partners = largest_matching(cells, lambda cell: cells & {*neighbours(cell)})
    return len(partners) == len(cells)


def _laidness(square: Square) -> float:
    return 0.35 * (square.half.number > 0) + square.outline + (float(luma(square.face)) - 200) / 250


def pair(squares: Squares, laid: Set[Cell]) -> tuple[tuple[Position, ...], set[Cell]]:
    """The dominoes that cross the least outline, and the cells that may pair another way."""

    @cache
    def outline_between(cell: Cell, other: Cell) -> float:
        side = neighbours(cell).index(other)
        # Dashes come and go, so the brightest stretch of a side speaks for it.
        line = np.sort(luma(squares[cell].strip(side, -4, 3)).mean(axis=0))[-5]
        faces = (float(luma(squares[one].face)) for one in (cell, other))
        return float(1 - line / max(1, min(faces)))

    @cache
    def best(left: frozenset[Cell]) -> list[_Pairing]:
        if not left:
            return [(0.0, ())]
        cell = min(left)
        found = [
            (outline_between(cell, other) + cost, ((cell, other), *rest))
            for other in left.intersection(neighbours(cell))
            for cost, rest in best(left - {cell, other})
        ]
        return sorted(found)[:2]

    ways = best(frozenset(laid))
    (cost, dominoes), (rival_cost, rival) = ways[0], ways[-1]
    moved = {*dominoes} - {*rival}
    # A pen line across two dominoes can look more like an outline than their own outlines do.
    is_close = rival_cost - cost < _CLOSE_PAIRING or all(outline_between(*at) > 0.2 for at in moved)
    return dominoes, {cell for at in moved for cell in at if is_close}
