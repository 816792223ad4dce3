"""What a player knows at one moment, and the inferences that add to it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from operator import add, attrgetter, sub
from typing import Any, NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.model import Domino, PartialPlacement, Puzzle
from pips_logic.reasoning import masks
from pips_logic.reasoning.board import Area, Board, Link, Move, allowed_pips, still_needed
from pips_logic.reasoning.masks import ANY_FACE, ANY_PIPS, DOUBLES, FIRST_IN, SECOND_IN
from pips_logic.rules import PIPS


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


class Technique(NamedTuple):
    name: str
    apply: Callable[["State", Any], Finding | None]
    # What to think about, for a hint that gives nothing away. It may depend on the subject.
    nudge: str | Callable[["State", Any], str]
    subjects: Callable[["State"], Iterable[Any]] = lambda _: ()
    effort: int = 0  # How hard it is to spot, from 0 to 4. Grades are built on this.
    reads: Callable[["State"], object] = attrgetter("tray", "pips", "faces")  # All that it reads.

    def infer(self, subject: Any, state: "State") -> "Inference | None":
        finding = self.apply(state, subject)
        return finding and Inference(self, subject, state, finding, state.after(finding))


class Inference(NamedTuple):
    """A technique at work on one subject: enough to tell it, or to try it in another state."""

    technique: Technique
    subject: Any
    before: "State"
    finding: Finding
    after: "State"


class State:
    """A position with the player's notes. It never changes: `after` makes the next one."""

    def __init__(self, tray: "Tray", pips: list[int], faces: list[int]) -> None:
        self.tray, self.board, self.placed = tray, tray.board, tray.placed
        self.pips = pips  # For each cell, the pips that it may show.
        self.faces = faces  # For each edge, the faces not yet ruled out. With none, it is closed.

    @classmethod
    def at(
        cls, puzzle: Puzzle, placed: PartialPlacement | None = None, shown: Mapping[Cell, int] = {}
    ) -> "State":
        """What is plain at a glance, given dominoes `placed` and lone halves `shown`."""
        board = Board(puzzle)
        placed = placed or (None,) * len(puzzle.dominoes)
        pips = [_at_a_glance(board.area_of[cell]) for cell in range(len(board.cells))]
        for cell, value in {**shown, **puzzle.pips_shown(placed)}.items():
            pips[board.number[cell]] = 1 << value
        tray = Tray(board, placed)
        faces = [ANY_FACE if tray.covered.keys().isdisjoint(edge) else 0 for edge in board.edges]
        return cls(tray, pips, faces)

    def after(self, finding: Finding) -> "State":
        pips, faces = self.pips.copy(), self.faces.copy()
        for cell, kept in finding.pips.items():
            pips[cell] &= kept
        for edge, kept in finding.faces.items():
            faces[edge] &= kept
        if finding.move is None:
            return State(self.tray, pips, faces)
        edge, *values = finding.move
        for cell, value in zip(self.board.edges[edge], values, strict=True):
            pips[cell] = 1 << value
            for link in self.board.links[cell]:
                faces[link.edge] = 0
        return State(_tray(self.board, self.placing(finding.move)), pips, faces)

    def laying(self, move: Move) -> "State":
        return self.after(Finding((), str, move=move))

    def settled_by(self, move: Move) -> dict[int, int]:
        """The cells that a move plainly settles: the rest of an equal region, or a sum's last."""
        laid = {end: 1 << v for end, v in zip(self.board.edges[move.edge], move[1:], strict=True)}
        settled: dict[int, int] = {}
        for area in map(self.board.area_of.__getitem__, laid):
            rest = [cell for cell in self.empty_in(area) if cell not in laid]
            if area.kind == "equals" or (area.kind == "sum" and len(rest) == 1):
                notes = tuple(laid.get(cell, self.pips[cell]) for cell in area.cells)
                if all(allowed := allowed_pips(area.kind, area.totals, notes)):
                    settled |= self.narrowed((c, allowed[area.cells.index(c)]) for c in rest)
        return settled

    def placing(self, move: Move) -> PartialPlacement:
        """The placement with `move` made. Of identical dominoes, the first in the tray is used."""
        first, second = self.board.position(move.edge)
        index = self.tray.indexes[min(move[1:]), max(move[1:])][0]
        turned = self.board.puzzle.dominoes[index][0] != move.first
        position = (second, first) if turned else (first, second)
        return (*self.placed[:index], position, *self.placed[index + 1 :])

    def moves_to(self, placed: PartialPlacement) -> frozenset[Move]:
        """The moves that take this position to a later one."""
        board = self.board
        return frozenset(
            board.move(domino, position)
            for domino, position in zip(board.puzzle.dominoes, placed, strict=True)
            if position and board.number[position[0]] not in self.tray.covered
        )

    def marks(self, cell: int) -> int:
        """The cell's pips, less those that its rule forbids, given the dominoes in its region."""
        area, covered = self.board.area_of[cell], self.tray.covered
        laid = tuple(1 << covered[c] if c in covered else ANY_PIPS for c in area.cells)
        allowed = allowed_pips(area.kind, area.totals, laid)[area.cells.index(cell)]
        return self.pips[cell] & allowed

    def pairs(self) -> set[int]:
        """The edges between two empty cells that have only each other left."""
        return {
            edge
            for edge, (first, second) in enumerate(self.board.edges)
            if self.faces[edge] and len(self.open_links(first)) == len(self.open_links(second)) == 1
        }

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
        others = tuple(map(self.pips.__getitem__, self.board.rest_of_region[edge]))
        return masks.shortfalls(self.board.inner_edges[edge].totals, others)

    def open_links(self, cell: int) -> list[Link]:
        """The ways in which the cell's domino may still point."""
        return [link for link in self.board.links[cell] if self.faces[link.edge]]

    def moves_on(self, edges: Iterable[int], among: int = ANY_FACE) -> list[Move]:
        return [Move(e, a, b) for e in edges for a, b in masks.pairs(self.fits[e] & among)]

    def moves_at(self, cell: int) -> list[Move]:
        return self.moves_on(link.edge for link in self.board.links[cell])

    def moves_of(self, domino: Domino) -> list[Move]:
        return self.moves_on(range(len(self.faces)), masks.both_faces(domino))

    def allows(self, move: Move) -> bool:
        return bool(self.fits[move.edge] & move.face)

    @cached_property
    def possible(self) -> list[int]:
        """Each cell's pips, less the numbers that the tray lacks, which are never noted."""
        in_tray = self.tray.pips
        if in_tray == ANY_PIPS:
            return self.pips
        # A covered cell has a single number, and keeps it either way.
        return [pips & in_tray or pips for pips in self.pips]

    def pips_of(self, cells: Iterable[int]) -> tuple[int, ...]:
        return tuple(map(self.possible.__getitem__, cells))

    def empty_in(self, area: Area) -> list[int]:
        return self.tray.empty_by_region.get(area.cells[0], [])

    def unknown_in(self, area: Area) -> list[int]:
        return [cell for cell in area.cells if self.pips[cell].bit_count() != 1]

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
        known = [self.pips[cell] for cell in self.tray.empty]
        return tuple([self.tray.halves[value] - known.count(1 << value) for value in PIPS])

    @cached_property
    def needs(self) -> list[tuple[Area, Sequence[int]]]:
        """For each region with an empty cell, how many more 0s to 6s its rule calls for."""
        pips_at = self.possible.__getitem__
        return [
            (area, still_needed(area.kind, area.totals, tuple(map(pips_at, area.cells)), laid))
            for area, laid in self.tray.laid
        ]

    @cached_property
    def unclaimed(self) -> list[int]:
        """For 0 to 6 pips, the tray's halves that no rule calls for. Below 0, there are too few."""
        claimed = map(sum, zip([0] * len(PIPS), *[each for _, each in self.needs], strict=True))
        return list(map(sub, self.tray.halves, claimed))

    def spare_for(self, area: Area) -> list[int]:
        """For 0 to 6 pips, the halves for a region's open cells once other regions have theirs."""
        pips = self.pips_of(area.cells)
        laid = tuple([self.tray.covered[c] for c in area.cells if c in self.tray.covered])
        spare = list(map(add, self.unclaimed, still_needed(area.kind, area.totals, pips, laid)))
        for cell in self.empty_in(area):
            if self.pips[cell].bit_count() == 1:
                spare[self.pips[cell].bit_length() - 1] -= 1
        return spare

    def takers(self, pips: int, besides: Area, *, by_rule: bool) -> list[Area]:
        """The other regions with a cell known to show one of `pips`, or whose rule needs one."""
        return [
            area
            for area, each in self.needs
            if area is not besides
            for known in [[self.pips[cell] for cell in self.empty_in(area)]]
            if any(each[v] if by_rule else 1 << v in known for v in masks.members(pips))
        ]


def _at_a_glance(area: Area) -> int:
    """What a cell may show, with no step to say so: its own rule, or no more than its total."""
    if len(area.cells) == 1:
        return area.totals or ANY_PIPS
    return ANY_PIPS & (1 << area.totals.bit_length()) - 1 or ANY_PIPS


class Tray:
    """The dominoes that are left, and the cells left for them. States share it between moves."""

    def __init__(self, board: Board, placed: PartialPlacement) -> None:
        self.board, self.placed = board, placed
        self.indexes: dict[tuple[int, int], list[int]] = {}  # By domino, its smaller half first.
        self.halves = [0] * len(PIPS)
        self.covered: dict[int, int] = {}  # Cells, and the number that lies on each.
        for index, ((a, b), position) in enumerate(zip(board.puzzle.dominoes, placed, strict=True)):
            if position is None:
                self.indexes.setdefault((a, b) if a < b else (b, a), []).append(index)
                self.halves[a] += 1
                self.halves[b] += 1
            else:
                self.covered[board.number[position[0]]] = a
                self.covered[board.number[position[1]]] = b
        self.faces = masks.faces_of(self.indexes)
        self.empty = [cell for cell in range(len(board.cells)) if cell not in self.covered]
        self.empty_by_region: dict[int, list[int]] = {}  # A region goes by its first cell.
        for cell in self.empty:
            self.empty_by_region.setdefault(board.area_of[cell].cells[0], []).append(cell)
        self.areas = [area for area in board.areas if area.cells[0] in self.empty_by_region]
        self.equal_areas = [a for a in self.areas if a.kind == "equals" and len(a.cells) > 1]
        self.laid = [
            (a, tuple([self.covered[c] for c in a.cells if c in self.covered])) for a in self.areas
        ]
        self.pips = masks.mask_of([value for value in PIPS if self.halves[value]])

    def copies(self, faces: int) -> int:
        """How many dominoes there are of the kinds in `faces`, which must all be in the tray."""
        return sum(len(self.indexes[domino]) for domino in masks.dominoes(faces))

    def count(self, pips: int) -> int:
        """How many halves show one of `pips`."""
        return sum(self.halves[value] for value in masks.members(pips))


# Trials and replays come back to the same placements again and again.
_tray = lru_cache(maxsize=512)(Tray)
