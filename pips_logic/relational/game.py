"""The rules of Pips, as a relation.

A *goal* takes a state, which says what the logic variables are bound to, and yields each state in
which it holds. `eq` and `same` bind variables, `all_of` is "and", and `one_of` is "or".
The nouns are in `table.py`. `lookahead.py` only saves time, by choosing what to try.
"""

from kanren import eq

from pips_logic.grid import Cell
from pips_logic.relational.lookahead import promising_moves
from pips_logic.relational.table import Board, Move, Piece, Tray, on_the_table
from pips_logic.relational.terms import (
    Goal,
    Term,
    all_of,
    one_of,
    project,
    same,
    succeed,
    true,
    with_state,
)


def pips_solution(regions: Term, dominoes: Term, placement: Term) -> Goal:
    """`placement` lays `dominoes` on `regions` so that the puzzle is solved.

    Whatever is known is checked and whatever is a variable is found: the placement or any part of
    it, a domino or one of its halves, the target of a sum. Each answer comes once.
    """

    def solved(board: Board, tray: Tray) -> Goal:
        return all_of(
            every_cell_is_covered(board, tray),
            every_rule_holds(board),
            every_domino_is_placed(tray),
        )

    return on_the_table(regions, dominoes, placement, solved)


def every_cell_is_covered(board: Board, tray: Tray) -> Goal:
    """Some domino covers a free cell and its neighbour, and the other dominoes cover the rest."""

    def covered(free: frozenset[Cell], left: Tray) -> Goal:
        if not free:
            return succeed
        return with_state(
            lambda state: one_of(
                all_of(is_made(move), covered(free - set(move.cells), left.without(move.piece)))
                for move in promising_moves(board, free, left, state)
            )
        )

    def is_made(move: Move) -> Goal:
        first, second = move.cells
        return all_of(
            same(move.piece.spot, move.cells),
            eq(move.piece.halves, move.pips),
            eq((board.shows[first], board.shows[second]), move.pips),
        )

    return covered(frozenset(board.shows), tray)


def every_rule_holds(board: Board) -> Goal:
    return all_of(
        *(
            rule_holds(kind, target, [board.shows[cell] for cell in cells])
            for kind, target, cells in board.regions
        )
    )


def rule_holds(kind: str, target: Term, shown: list[Term]) -> Goal:
    match kind:
        case "equals":
            return all_of(*(eq(shown[0], other) for other in shown[1:]))
        case "unequal":
            return project(shown, lambda pips: true(len(set(pips)) == len(pips)))
        case "sum":
            return project(shown, lambda pips: eq(target, sum(pips)))
        case "less":
            return project(shown, lambda pips: true(sum(pips) < target))
        case "greater":
            return project(shown, lambda pips: true(sum(pips) > target))
        case _:
            return succeed


def every_domino_is_placed(tray: Tray) -> Goal:
    """Each domino takes a spot that shows its pips, and no spot has two owners.

    This is where a double turns round and twins change places. Neither can save a failing search,
    so both wait until the board is solved.
    """

    def takes(piece: Piece, laid: Piece, way: slice) -> Goal:
        return all_of(
            eq(piece.halves, laid.halves[way]),
            eq(laid.owner, piece.number),
            eq(piece.position, laid.spot[way]),
        )

    forwards, backwards = slice(None), slice(None, None, -1)
    return all_of(
        *(
            one_of(takes(piece, laid, way) for laid in pile for way in (forwards, backwards))
            for pile in tray.piles
            for piece in pile
        )
    )
