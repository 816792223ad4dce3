"""A technique for large numbers: with no room for a second group, all of one number must join."""

from collections.abc import Iterator

from pips_logic.core.wording import counted
from pips_logic.fillomino.board import BitGrid, Bits
from pips_logic.fillomino.finding import CROSS_OUT, DEAD_END, Finding
from pips_logic.fillomino.state import State

# The other techniques cope with smaller groups, by reasons that are easier to follow.
SMALLEST_NUMBER = 10
# With more cells than this to stray with, the pieces can join in too many ways to try first.
_FEW_TO_STRAY_WITH = 3


def must_join(state: State) -> Iterator[Finding]:
    """Pieces that must join spend their cells on the gaps, and have few left to stray with."""
    board = state.board
    for number, pieces in _pieces_to_join(state).items():
        cells, open_cells = sum(pieces), state.open_to(number)
        missing = number - cells.bit_count()
        gaps, least = _gaps(board, pieces, open_cells, missing)
        why = (
            f"the numbers on the board leave {counted(max(_spare_cells(state), 0), 'cell')} to "
            "spare, too few for another group of {number}, so the unfinished {number}s are one "
            "group. It needs {missing}, and joining its pieces takes "
        )
        if least > missing:
            why += "more than that"
            yield Finding(DEAD_END, number, cells, cells, board.everywhere, why, (number,))
        elif lost := open_cells & ~board.near(gaps, gaps | open_cells, missing - least):
            why += f"at least {least}, which leaves too few to get to {{cells}}"
            why += ", so {number} is crossed out there"
            yield Finding(CROSS_OUT, number, lost, cells, board.everywhere, why, (number,))


def hard_to_join(state: State) -> dict[int, int]:
    """For each number that must spend nearly all its cells on joining, how many pieces it has."""
    found = {}
    for number, pieces in _pieces_to_join(state).items():
        missing = number - sum(pieces).bit_count()
        _, least = _gaps(state.board, pieces, state.open_to(number), missing)
        if missing - least <= _FEW_TO_STRAY_WITH:
            found[number] = len(pieces)
    return found


def _pieces_to_join(state: State) -> dict[int, list[Bits]]:
    """For each large number whose unfinished groups must all become one, those groups."""
    pieces: dict[int, list[Bits]] = {}
    for group in state.groups.values():
        if group.number >= SMALLEST_NUMBER:
            pieces.setdefault(group.number, []).append(group.cells)
    return {
        number: some
        for number, some in pieces.items()
        if len(some) > 1 and sum(some).bit_count() <= number and number > _spare_cells(state)
    }


def _spare_cells(state: State) -> int:
    """The blanks that are left when each number on the board has as few groups as it can."""
    missing = sum(-cells.bit_count() % number for number, cells in state.holding.items())
    return state.blank.bit_count() - missing


def _gaps(board: BitGrid, pieces: list[Bits], open_cells: Bits, most: int) -> tuple[Bits, int]:
    """The pieces with rings of cells round them until they meet, and how many rings that took.

    Each ring cuts a piece off from another, and no two share a cell, so joining the pieces takes a
    cell from each. Counting stops just above `most`.
    """
    covered, rings = sum(pieces), 0
    while len(pieces) > 1 and rings <= most:
        rims = (board.spread(piece) & open_cells & ~covered for piece in pieces)
        covered |= min(rims, key=int.bit_count)
        rings += 1
        pieces = list(board.parts(covered))
    return covered, rings
