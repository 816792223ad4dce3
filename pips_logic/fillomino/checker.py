"""The one definition of "solved". It shares no code with the solvers, so it can judge them."""

from pips_logic.core.checker import Violation
from pips_logic.core.grid import Cell, cell_name, neighbours, reachable
from pips_logic.core.wording import counted
from pips_logic.fillomino import model
from pips_logic.fillomino.model import BLANK, Rows, as_grid, as_max_number, cells_in, size_name


def check(grid: Rows, answer: Rows, *, max_number: int | None = None) -> list[Violation]:
    """Return everything that keeps `answer` from solving the puzzle.

    The kinds are size, blank, given, over_max, too_big and too_small.
    """
    givens, filled = as_grid(grid), as_grid(answer)
    if size_name(filled) != size_name(givens):
        message = f"the puzzle has {size_name(givens)}, but the answer has {size_name(filled)}"
        return [Violation("size", message, ())]
    blanks = [cell for cell, number in cells_in(filled).items() if number == BLANK]
    unfilled = [Violation("blank", f"{cell_name(cell)} is blank", (cell,)) for cell in blanks]
    return unfilled + check_so_far(givens, filled, max_number=max_number)


def check_so_far(
    grid: Rows, placed: Rows | None = None, *, max_number: int | None = None
) -> list[Violation]:
    """Return what is plainly wrong in an unfinished game, or in the givens alone."""
    filled = model.as_filled(placed, givens := as_grid(grid))
    numbers, cap, found = cells_in(filled), as_max_number(max_number), []
    for cell, given in model.numbers_in(givens).items():
        if numbers[cell] != given:
            message = f"{cell_name(cell)} is given as {given}, not {numbers[cell]}"
            found.append(Violation("given", message, (cell,)))
    for number, cells in model.groups_in(filled):
        name, size = f"the {number} at {cell_name(cells[0])}", counted(len(cells), "cell")
        can_grow = any(numbers.get(near) == BLANK for cell in cells for near in neighbours(cell))
        if cap and number > cap:
            message = f"{name} is above the largest number allowed, {cap}"
            found.append(Violation("over_max", message, tuple(cells)))
        if len(cells) > number:
            found.append(Violation("too_big", f"{name} is in a group of {size}", tuple(cells)))
        elif len(cells) < number and not can_grow:
            message = f"{name} is shut in with only {size}"
            found.append(Violation("too_small", message, tuple(cells)))
    return found


def can_stand(grid: Rows, cell: Cell, number: int, *, max_number: int | None = None) -> bool:
    """Whether `number` is allowed, and has enough blanks and like givens in reach of `cell`."""
    room = {other for other, given in cells_in(as_grid(grid)).items() if given in (BLANK, number)}
    size = len(reachable(cell, lambda here: room.intersection(neighbours(here))))
    return 1 <= number <= min(size, as_max_number(max_number) or size)
