"""The relation's nouns, and how its three arguments are laid out as a board and a tray."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from unification import Var, isvar, var

from pips_logic.errors import PuzzleError
from pips_logic.grid import Cell, neighbours
from pips_logic.model import Domino, Position, Puzzle
from pips_logic.relational.terms import Goal, Term, all_of, project, same
from pips_logic.wording import quoted

CellsForHalves = tuple[frozenset[Cell], frozenset[Cell]]


class Board(NamedTuple):
    regions: list[tuple[str, Term, tuple[Cell, ...]]]
    shows: dict[Cell, Term]  # For each cell, a variable for its pips.
    pairs: list[Position]  # Each two cells that share a side, once.


class Piece(NamedTuple):
    """A domino of the tray."""

    number: int
    halves: tuple[Term, Term]
    position: tuple[Term, Term]  # Its entry in the caller's placement.
    may_lie_on: CellsForHalves | None  # What that entry leaves each half.
    spot: tuple[Term, Term]  # The two cells on which the search lays it.
    owner: Term  # The number of the domino, itself or a twin, whose position that spot is.


class Tray(NamedTuple):
    """Twins share a pile, and the search takes only the top one, so it never tries them twice."""

    piles: tuple[tuple[Piece, ...], ...]

    def without(self, top: Piece) -> "Tray":
        piles = (pile[1:] if pile[0] is top else pile for pile in self.piles)
        return Tray(tuple(pile for pile in piles if pile))


class Move(NamedTuple):
    piece: Piece
    cells: Position
    pips: Domino


def on_the_table(
    regions: Term, dominoes: Term, placement: Term, play: Callable[[Board, Tray], Goal]
) -> Goal:
    """Give the tray and the placement a pair for each domino, and then `play`."""

    def lay_out(known: Term) -> Goal:
        board = _board(*known)
        size = len(board.shows) // 2
        halves, positions = _halves(known[1], size), unknown_pairs(size)
        return all_of(
            same(dominoes, halves),
            same(placement, positions),
            project(positions, lambda given: play(board, _tray(board, halves, given))),
        )

    return project((regions, dominoes), lay_out)


def unknown_pairs(count: int) -> list[tuple[Term, Term]]:
    return [(var(), var()) for _ in range(count)]


def _halves(dominoes: Term, count: int) -> list[Term]:
    if isvar(dominoes):
        return unknown_pairs(count)
    return [(var(), var()) if isvar(domino) else tuple(domino) for domino in dominoes]


def _board(regions: Term, dominoes: Term) -> Board:
    """Validate as `Puzzle` does, with a stand-in for each thing that may be unknown."""
    stand_ins = [_known_region(region) for region in _known(regions, "the regions")]
    if isvar(dominoes):
        dominoes = [dominoes] * (sum(len(cells) for _, _, cells in stand_ins) // 2)
    checked = Puzzle(stand_ins, [_known_domino(domino) for domino in _known(dominoes, "the tray")])
    shows = {cell: var() for cell in checked.cells}
    return Board(
        [
            (kind, given[1], cells)
            for (kind, _, cells), given in zip(checked.regions, regions, strict=True)
        ],
        shows,
        [(a, b) for a in shows for b in neighbours(a) if a < b and b in shows],
    )


def _known(term: Term, what: str) -> Term:
    if not isinstance(term, list | tuple):
        advice = ": put the goal that binds it first" if isvar(term) else ""
        raise PuzzleError(f"pips_solution needs a list for {what}, not {quoted(term)}{advice}")
    return term


def _known_region(region: Term) -> Term:
    if len(_known(region, "each region")) != 3:
        raise PuzzleError(f"a region is (kind, target, cells), not {quoted(region)}")
    kind, target, cells = region
    if kind == "sum" and isvar(target):
        target = 0
    if Var in map(type, (kind, target, *_known(cells, "a region's cells"))):
        raise PuzzleError(f"in a region only a sum's target may be unknown: {quoted(region)}")
    return kind, target, cells


def _known_domino(domino: Term) -> Term:
    if isvar(domino):
        return 0, 0
    return [0 if isvar(half) else half for half in _known(domino, "each domino")]


def _tray(board: Board, all_halves: list[Term], positions: list[Term]) -> Tray:
    piles: dict[object, list[Piece]] = {}
    for number, (halves, position) in enumerate(zip(all_halves, positions, strict=True)):
        may_lie_on = cells_left_open(position, board.shows)
        # A domino that the caller has said something about is no longer anyone's twin.
        alike = number if may_lie_on or Var in map(type, halves) else frozenset(halves)
        piece = Piece(number, halves, tuple(position), may_lie_on, (var(), var()), var())
        piles.setdefault(alike, []).append(piece)
    return Tray(tuple(map(tuple, piles.values())))


def cells_left_open(position: Term, board: Collection[Cell]) -> CellsForHalves | None:
    """The cells that an entry of a placement leaves to each half, or None if it says nothing."""
    if type(position[0]) is type(position[1]) is Var:
        return None
    return _cells_like(position[0], board), _cells_like(position[1], board)


def _cells_like(term: Term, board: Collection[Cell]) -> frozenset[Cell]:
    if isvar(term):
        return frozenset(board)
    if not isinstance(term, list | tuple) or len(term) != 2:
        return frozenset()
    cells = list(board)
    for axis, known in enumerate(term):
        if not isvar(known):
            # True and 1.0 would unify with 1, and the checker takes neither.
            cells = [cell for cell in cells if cell[axis] == known and type(known) is int]
    return frozenset(cells)
