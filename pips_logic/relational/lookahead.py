"""Which clauses are worth trying. This drops hopeless moves and picks a cell; it never searches."""

from collections.abc import Sequence
from itertools import product

from unification.utils import transitive_get as walk

from pips_logic.grid import Cell, connected_parts
from pips_logic.model import Domino, Position
from pips_logic.relational.bounds import allowed_pips, halves_agree
from pips_logic.relational.table import Board, Move, Piece, Tray
from pips_logic.relational.terms import State, Term
from pips_logic.rules import PIPS

Candidate = tuple[Piece, Position, Domino]  # A move as a plain tuple, which is quicker to make.


def promising_moves(board: Board, free: frozenset[Cell], tray: Tray, state: State) -> list[Move]:
    """The moves of the cell or the domino that has the fewest. Every solution makes just one."""
    tops = [(pile, [_values(half, state) for half in pile[0].halves]) for pile in tray.piles]
    halves = [half for pile, pair in tops for half in pair * len(pile)]
    allowed = allowed_pips(board, free, halves, state)
    reserved = _reserved_cells(tray)

    one_way = [cells for cells in board.pairs if free.issuperset(cells)]
    either_way = one_way + [(second, first) for first, second in one_way]

    by_cell: dict[Cell, list[Candidate]] = {cell: [] for cell in allowed}
    by_domino = []
    for (piece, *twins), pair in tops:
        moves = [
            (piece, cells, (a, b))
            for a, b in product(*pair)
            for cells in (one_way if a == b else either_way)  # Doubles turn at the end.
            if a in allowed[cells[0]] and b in allowed[cells[1]]
        ]
        if reserved or piece.may_lie_on:
            moves = [move for move in moves if _suits_placement(move, reserved)]
        if not moves:
            return []
        if not twins:
            by_domino.append(moves)
        for move in moves:
            first, second = move[1]
            by_cell[first].append(move)
            by_cell[second].append(move)

    fewest = min([*by_cell.values(), *by_domino], key=len)
    if len(fewest) > 1 and not all(map(_is_balanced, connected_parts(free))):
        return []
    return [move for move in map(Move._make, fewest) if halves_agree(move, board, free, state)]


def _is_balanced(part: list[Cell]) -> bool:
    """On a chessboard, each domino covers one black and one white cell."""
    return 2 * sum((row + column) % 2 for row, column in part) == len(part)


def _values(half: Term, state: State) -> Sequence[int]:
    pips = half if isinstance(half, int) else walk(half, state)
    return (pips,) if isinstance(pips, int) else PIPS


def _reserved_cells(tray: Tray) -> dict[Cell, int]:
    """The cells that the caller's placement has given to a domino, with its number."""
    return {
        min(cells): piece.number
        for piece, *_ in tray.piles
        for cells in piece.may_lie_on or ()
        if len(cells) == 1
    }


def _suits_placement(move: Candidate, reserved: dict[Cell, int]) -> bool:
    piece, (first, second), (a, b) = move
    if piece.may_lie_on:
        for_a, for_b = piece.may_lie_on
        as_laid, turned = first in for_a and second in for_b, second in for_a and first in for_b
        if not (as_laid or (turned and a == b)):
            return False
    return reserved.get(first, piece.number) == reserved.get(second, piece.number) == piece.number
