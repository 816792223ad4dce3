"""A puzzle's geometry, worked out once. Here a cell is its number in reading order."""

from typing import NamedTuple

from pips_logic.core.grid import neighbours
from pips_logic.core.model import Position, Puzzle
from pips_logic.reasoning.masks import mask_of
from pips_logic.rules import holds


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


class Geometry:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.cells = puzzle.cells
        self.number = {cell: number for number, cell in enumerate(self.cells)}
        self.areas = [
            _area(kind, target, tuple(sorted(self.number[cell] for cell in cells)), label)
            for (kind, target, cells), label in zip(puzzle.regions, puzzle.labels, strict=True)
        ]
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
        # The edges on which a whole domino faces under one rule.
        self.inner_edges = {
            edge: area
            for edge, (first, second) in enumerate(self.edges)
            if (area := self.area_of[first]) is self.area_of[second] and area.kind != "empty"
        }
        self.rest_of_region = {
            edge: [cell for cell in area.cells if cell not in self.edges[edge]]
            for edge, area in self.inner_edges.items()
        }


def _area(kind: str, target: int | None, cells: tuple[int, ...], label: str) -> Area:
    reachable = range(6 * len(cells) + 1)
    totals = mask_of(n for n in reachable if target is None or holds(kind, target, [n]))
    return Area(kind, target, cells, label, totals)
