"""What a player knows at one moment, and the findings that add to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pips_logic.grid import Cell
from pips_logic.model import PartialPlacement, Puzzle
from pips_logic.reasoning import masks
from pips_logic.reasoning.geometry import Area, Geometry, Link
from pips_logic.reasoning.masks import ANY_FACE, ANY_PIPS, DOUBLES, FIRST_IN, SECOND_IN
from pips_logic.rules import PIPS

if TYPE_CHECKING:
    from pips_logic.reasoning.deduction import Inference


class Move(NamedTuple):
    """A domino on an edge, with its pips on the edge's first and second cell."""

    edge: int
    first: int
    second: int


class Finding(NamedTuple):
    """One thing that follows from a state.

    Most findings are never shown, so their sentences are written only on demand. The `words` for a
    move give its reason and stop short of its `answer`, which a hint may hold back.
    """

    cells: Sequence[int]  # Where to look.
    words: Callable[[], str]
    pips: Mapping[int, int] = {}  # Cells, and the pips that they may still show.
    faces: Mapping[int, int] = {}  # Edges, and the faces that they may still take.
    move: Move | None = None
    answer: Callable[[], str] = str
    impossible: bool = False
    what_if: Sequence["Inference"] = ()  # For a trial: its supposition, and on to the dead end.


class State:
    """A position with the player's notes. It never changes: `after` makes the next one."""

    def __init__(
        self,
        board: Geometry,
        placed: PartialPlacement,
        pips: list[int],
        faces: list[int],
        tray: "Tray",
    ) -> None:
        self.board = board
        self.placed = placed
        self.pips = pips  # For each cell, the pips that it may show.
        self.faces = faces  # For each edge, the faces not yet ruled out. With none, it is closed.
        self.tray = tray

    @classmethod
    def at(
        cls,
        puzzle: Puzzle,
        placed: PartialPlacement | None = None,
        shown: Mapping[Cell, int] | None = None,
    ) -> "State":
        """What is plain at a glance, given dominoes `placed` and lone halves `shown`."""
        board = Geometry(puzzle)
        placed = placed or (None,) * len(puzzle.dominoes)
        pips = [ANY_PIPS] * len(board.cells)
        for area in board.areas:
            if len(area.cells) == 1 and area.totals:
                pips[area.cells[0]] = area.totals
        for cell, value in {**(shown or {}), **puzzle.pips_shown(placed)}.items():
            pips[board.number[cell]] = 1 << value
        tray = Tray(board, placed)
        faces = [ANY_FACE if tray.covered.isdisjoint(edge) else 0 for edge in board.edges]
        return cls(board, placed, pips, faces, tray)

    def after(self, finding: Finding) -> "State":
        pips, faces = self.pips.copy(), self.faces.copy()
        for cell, kept in finding.pips.items():
            pips[cell] &= kept
        for edge, kept in finding.faces.items():
            faces[edge] &= kept
        if finding.move is None:
            return State(self.board, self.placed, pips, faces, self.tray)
        edge, *values = finding.move
        for cell, value in zip(self.board.edges[edge], values, strict=True):
            pips[cell] = 1 << value
            for link in self.board.links[cell]:
                faces[link.edge] = 0
        placed = self.placing(finding.move)
        return State(self.board, placed, pips, faces, Tray(self.board, placed))

    def placing(self, move: Move) -> PartialPlacement:
        """The placement with `move` made. Of identical dominoes, the first in the tray is used."""
        first, second = (self.board.cells[cell] for cell in self.board.edges[move.edge])
        index = self.tray.indexes[min(move[1:]), max(move[1:])][0]
        turned = self.board.puzzle.dominoes[index][0] != move.first
        position = (second, first) if turned else (first, second)
        return (*self.placed[:index], position, *self.placed[index + 1 :])

    @cached_property
    def fits(self) -> list[int]:
        """For each edge, the faces of the tray's dominoes that suit its cells and their region."""
        pips, in_tray = self.pips, self.tray.faces
        fits = [
            faces and faces & in_tray & FIRST_IN[pips[first]] & SECOND_IN[pips[second]]
            for faces, (first, second) in zip(self.faces, self.board.edges, strict=True)
        ]
        for edge in self.board.inner_edges:
            if fits[edge]:
                fits[edge] &= self.rule_across(edge)
        return fits

    def rule_across(self, edge: int) -> int:
        """The faces that a region's rule allows to a domino inside it."""
        area = self.board.inner_edges[edge]
        if area.target is None:
            return DOUBLES if area.kind == "equals" else ~DOUBLES
        return masks.faces_totalling(self.totals_across(edge))

    def totals_across(self, edge: int) -> int:
        """What a domino inside a region may total, given the region's other cells."""
        area, pair = self.board.inner_edges[edge], self.board.edges[edge]
        others = tuple([self.pips[cell] for cell in area.cells if cell not in pair])
        return masks.minus(area.totals, masks.sums(others))

    def open_links(self, cell: int) -> list[Link]:
        """The ways in which the cell's domino may still point."""
        return [link for link in self.board.links[cell] if self.faces[link.edge]]

    def moves_on(self, edges: Iterable[int], among: int = ANY_FACE) -> list[Move]:
        return [Move(e, a, b) for e in edges for a, b in masks.pairs(self.fits[e] & among)]

    def moves_at(self, cell: int) -> list[Move]:
        return self.moves_on(link.edge for link in self.board.links[cell])

    def pips_of(self, cells: Iterable[int]) -> tuple[int, ...]:
        return tuple([self.pips[cell] for cell in cells])

    def empty_in(self, area: Area) -> list[int]:
        return [cell for cell in area.cells if cell not in self.tray.covered]

    def unknown_in(self, area: Area) -> list[int]:
        return [cell for cell in area.cells if not masks.is_single(self.pips[cell])]

    def dominoes_at(self, cell: int, pips: int = ANY_PIPS) -> int:
        """The dominoes that fit on a cell with one of `pips` on it, both ways round."""
        faces = 0
        for edge, _, side in self.board.links[cell]:
            faces |= self.fits[edge] & masks.SHOWING[side][pips]
        return masks.either_way(faces)

    def narrowed(self, kept: Iterable[tuple[int, int]]) -> dict[int, int]:
        """Of pairs of a cell and the pips to keep, those that are news."""
        return {cell: self.pips[cell] & pips for cell, pips in kept if self.pips[cell] & ~pips}

    @cached_property
    def spare(self) -> tuple[int, ...]:
        """For 0 to 6 pips, the tray's halves that no empty cell is yet known to need."""
        known = self.pips_of(self.tray.empty)
        return tuple([self.tray.halves[value] - known.count(1 << value) for value in PIPS])


class Tray:
    """The dominoes that are left, and the cells left for them. States share it between moves."""

    def __init__(self, board: Geometry, placed: PartialPlacement) -> None:
        self.indexes: dict[tuple[int, int], list[int]] = {}  # By domino, its smaller half first.
        self.halves = [0] * len(PIPS)
        self.covered: set[int] = set()
        for index, ((a, b), position) in enumerate(zip(board.puzzle.dominoes, placed, strict=True)):
            if position is None:
                self.indexes.setdefault((a, b) if a < b else (b, a), []).append(index)
                self.halves[a] += 1
                self.halves[b] += 1
            else:
                self.covered.update((board.number[position[0]], board.number[position[1]]))
        self.faces = masks.faces_of(self.indexes)
        self.empty = [cell for cell in range(len(board.cells)) if cell not in self.covered]
        self.areas = [area for area in board.areas if not self.covered.issuperset(area.cells)]

    def copies(self, faces: int) -> int:
        """How many dominoes there are of the kinds in `faces`, which must all be in the tray."""
        return sum(len(self.indexes[domino]) for domino in masks.dominoes(faces))

    def count(self, pips: int) -> int:
        """How many halves show one of `pips`."""
        return sum(self.halves[value] for value in masks.members(pips))
