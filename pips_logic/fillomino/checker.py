"""The one definition of "solved". It shares no code with the solvers, so it can judge them."""

from collections.abc import Iterator

from pips_logic.core.checker import Violation
from pips_logic.core.grid import Cell, cell_name, neighbours, reachable
from pips_logic.core.wording import counted
from pips_logic.fillomino.model import (
    BLANK,
    Grid,
    Rows,
    as_filled,
    as_grid,
    as_max_number,
    groups_in,
    numbers_in,
    size_name,
)


def check(grid: Rows, answer: Rows, *, max_number: int | None = None) -> list[Violation]:
    """Return everything that keeps `answer` from solving the puzzle.

    The kinds are size, blank, given, over_max, too_big and too_small.
    """
    givens, filled = as_grid(grid), as_grid(answer)
    if size_name(filled) != size_name(givens):
        message = f"the puzzle has {size_name(givens)}, but the answer has {size_name(filled)}"
        return [Violation("size", message, ())]
    blanks = [
        Violation("blank", f"{cell_name((r, c))} is blank", ((r, c),))
        for r, row in enumerate(filled)
        for c, number in enumerate(row)
        if number == BLANK
    ]
    return blanks + check_so_far(givens, filled, max_number=max_number)


def check_so_far(
    grid: Rows, placed: Rows | None = None, *, max_number: int | None = None
) -> list[Violation]:
    """Return what is plainly wrong in an unfinished game, or in the givens alone."""
    givens = as_grid(grid)
    filled = as_filled(placed, givens)
    return [*_changed_givens(givens, filled), *_broken_groups(filled, as_max_number(max_number))]


def can_stand(grid: Rows, cell: Cell, number: int, *, max_number: int | None = None) -> bool:
    """Whether `number` is allowed, and has enough blanks and like givens in reach of `cell`."""
    rows = enumerate(as_grid(grid))
    room = {(r, c) for r, row in rows for c, given in enumerate(row) if given in (BLANK, number)}
    size = len(reachable(cell, lambda here: room.intersection(neighbours(here))))
    return 1 <= number <= min(size, as_max_number(max_number) or size)


def _changed_givens(givens: Grid, filled: Grid) -> Iterator[Violation]:
    for (r, c), given in numbers_in(givens).items():
        if filled[r][c] != given:
            message = f"{cell_name((r, c))} is given as {given}, not {filled[r][c]}"
            yield Violation("given", message, ((r, c),))


def _broken_groups(filled: Grid, max_number: int | None) -> Iterator[Violation]:
    blanks = {(r, c) for r, row in enumerate(filled) for c, n in enumerate(row) if n == BLANK}
    for number, cells in groups_in(filled):
        name, size = f"the {number} at {cell_name(cells[0])}", counted(len(cells), "cell")
        if max_number is not None and number > max_number:
            message = f"{name} is above the largest number allowed, {max_number}"
            yield Violation("over_max", message, tuple(cells))
        if len(cells) > number:
            yield Violation("too_big", f"{name} is in a group of {size}", tuple(cells))
        elif len(cells) < number and all(blanks.isdisjoint(neighbours(cell)) for cell in cells):
            yield Violation("too_small", f"{name} is shut in with only {size}", tuple(cells))
