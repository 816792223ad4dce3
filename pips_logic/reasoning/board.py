"""A puzzle's geometry, worked out once, and what each rule leaves to its region's cells.

Here a cell is its number in reading order, and an edge is the number of a pair of neighbours.
"""

from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from pips_logic.core.grid import neighbours
from pips_logic.core.model import Domino, Position, Puzzle
from pips_logic.reasoning import masks
from pips_logic.reasoning.masks import cached, is_single, mask_of, members
from pips_logic.rules import PIPS, allowed_totals


class Area(NamedTuple):
    """A region, with numbered cells."""

    kind: str
    target: int | None
    cells: tuple[int, ...]
    label: str
    totals: int  # The totals that its target allows: any, if it has none.


class Link(NamedTuple):
    """An edge, as seen from one of its two cells."""

    edge: int
    other: int
    side: int  # 0 from the edge's first cell, 1 from its second.


class Move(NamedTuple):
    """A domino on an edge, with its pips on the edge's first and second cell."""

    edge: int
    first: int
    second: int

    @property
    def face(self) -> int:
        """Its face, as a set of one."""
        return 1 << 8 * self.first + self.second


class Board:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.cells = puzzle.cells
        self.number = {cell: number for number, cell in enumerate(self.cells)}
        self.areas: list[Area] = []
        for (kind, target, cells), label in zip(puzzle.regions, puzzle.labels, strict=True):
            numbers = tuple(sorted(self.number[cell] for cell in cells))
            totals = mask_of(allowed_totals(kind, target, len(cells)))
            self.areas.append(Area(kind, target, numbers, label, totals))
        self.ruled = [area for area in self.areas if area.kind != "empty"]
        self.area_of = {cell: area for area in self.areas for cell in area.cells}
        self.edges = [
            (self.number[cell], self.number[other])
            for cell in self.cells
            for other in neighbours(cell)
            if other > cell and other in self.number
        ]
        self.links: list[list[Link]] = [[] for _ in self.cells]
        self.edge_between: dict[Position, int] = {}
        for edge, (first, second) in enumerate(self.edges):
            ends = self.cells[first], self.cells[second]
            self.edge_between[ends] = self.edge_between[ends[::-1]] = edge
            self.links[first].append(Link(edge, second, 0))
            self.links[second].append(Link(edge, first, 1))
        # The edges that lie inside a region with a rule.
        self.inner_edges = {
            edge: area
            for edge, (first, second) in enumerate(self.edges)
            if (area := self.area_of[first]) is self.area_of[second] and area.kind != "empty"
        }
        self.rest_of_region = {
            edge: [cell for cell in area.cells if cell not in self.edges[edge]]
            for edge, area in self.inner_edges.items()
        }

    def position(self, edge: int) -> Position:
        first, second = self.edges[edge]
        return self.cells[first], self.cells[second]

    def move(self, domino: Domino, position: Position) -> Move:
        (a, b), (start, end) = domino, position
        edge = self.edge_between[position]
        return Move(edge, a, b) if start < end else Move(edge, b, a)


@cached
def allowed_pips(kind: str, totals: int, pips: tuple[int, ...]) -> tuple[int, ...]:
    """What a rule leaves of each cell's pips. Some cell is left none if it cannot hold."""
    if kind == "equals":
        common = reduce(and_, pips) & mask_of(v for v in PIPS if totals >> v * len(pips) & 1)
        return (common,) * len(pips)
    if kind == "unequal":
        if reduce(or_, pips).bit_count() < len(pips):
            return (0,) * len(pips)
        pips = tuple(
            mine & ~reduce(or_, filter(is_single, _without(pips, index)), 0)
            for index, mine in enumerate(pips)
        )
    kept = {
        mine: mine & masks.minus(totals, masks.sums(_without(pips, pips.index(mine))))
        for mine in set(pips)
    }
    return tuple(kept[mine] for mine in pips)


def _without(pips: tuple[int, ...], index: int) -> tuple[int, ...]:
    return pips[:index] + pips[index + 1 :]


@cached
def fewest(kind: str, totals: int, cells: tuple[int, ...], pips: int) -> int:
    """The fewest cells that show one of `pips`, however the region keeps its rule."""
    certain = sum(not mask & ~pips for mask in cells)
    if kind == "unequal":
        others = mask_of(value for mask in cells for value in members(mask & ~pips))
        return max(certain, len(cells) - others.bit_count())
    if kind in ("empty", "equals") or masks.sums(tuple(m & ~pips or m for m in cells)) & totals:
        return certain
    reach = [1]  # For each number of cells that show one of `pips`, the totals so far.
    for mask in cells:
        reach = [
            masks.plus(same, mask & ~pips) | masks.plus(fewer, mask & pips)
            for same, fewer in zip([*reach, 0], [0, *reach], strict=True)
        ]
    return next((count for count, made in enumerate(reach) if made & totals), certain)


@cached
def still_needed(
    kind: str, totals: int, cells: tuple[int, ...], laid: tuple[int, ...]
) -> tuple[int, ...]:
    """`fewest`, for each of 0 to 6 pips, less those already `laid` in the region."""
    return tuple([max(0, fewest(kind, totals, cells, 1 << v) - laid.count(v)) for v in PIPS])
