"""Why a puzzle has no solution: the givens that contradict each other."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pips_logic.core.conflicts import shrinking_conflicts
from pips_logic.core.grid import Cell, cell_name, neighbours
from pips_logic.core.limits import Deadline
from pips_logic.core.wording import capital, counted, listed
from pips_logic.errors import PuzzleError
from pips_logic.fillomino import model
from pips_logic.fillomino.checker import check_so_far
from pips_logic.fillomino.model import BLANK, Grid, Rows, numbers_in, with_numbers
from pips_logic.fillomino.solving import attempts, first_solutions
from pips_logic.fillomino.state import DEAD_END, GridState
from pips_logic.fillomino.techniques import deductions, supporting

_MOST_NAMED = 8
_ANSWERS_SAMPLED = 10
_MOST_TURNS = 600  # Turns of the search, after which a given counts as needed.


class Diagnosis(NamedTuple):
    message: str
    cells: tuple[Cell, ...]  # Givens that cannot all be right, whatever the others are.
    suggestions: tuple[str, ...] = ()  # Each names one changed given that leaves one solution.


def diagnose(
    grid: Rows, *, max_number: int | None = None, timeout: float | None = None
) -> Diagnosis:
    """For a puzzle with no solution, name a few givens that cannot hold together.

    If time runs out while they are being narrowed down, more are named than need be.
    """
    givens, cap, deadline = model.as_grid(grid), model.as_max_number(max_number), Deadline(timeout)
    message, cells, _ = _plain_fault(givens, cap) or _clash(givens, cap, deadline)
    suggestions = []
    with suppress(TimeoutError):
        if cap and first_solutions(givens, None, deadline, 1):
            message += " With larger numbers allowed, there is a solution."
        for cell in cells:
            if suggestion := _slip_at(cell, givens, cap, deadline):
                suggestions.append(suggestion)
    return Diagnosis(message, cells, tuple(suggestions))


def _slip_at(cell: Cell, givens: Grid, cap: int | None, deadline: Deadline) -> str | None:
    """Return a sentence that suggests a number for `cell`, if one leaves a single solution."""
    row, column = cell
    turns = islice(attempts(with_numbers(givens, {cell: BLANK}), cap, deadline), _MOST_TURNS)
    answers = islice(filter(None, turns), _ANSWERS_SAMPLED)
    for number in sorted({answer[row][column] for answer in answers}):
        mended = with_numbers(givens, {cell: number})
        if len(first_solutions(mended, cap, deadline, 2)) == 1:
            return f"Did you mean {number} at {cell_name(cell)}, not {givens[row][column]}?"
    return None


def _clash(givens: Grid, cap: int | None, deadline: Deadline) -> Diagnosis:
    if first_solutions(givens, cap, deadline, 1):
        raise PuzzleError("the puzzle has a solution, so there is nothing to diagnose")
    numbers = numbers_in(givens)
    cells = _fewest_givens(givens, cap, deadline)
    names = [f"the {numbers[cell]} at {cell_name(cell)}" for cell in cells[:_MOST_NAMED]]
    if len(cells) > _MOST_NAMED:
        names.append(counted(len(cells) - _MOST_NAMED, "more given"))
    under = f" with no number above {cap}" if cap else ""
    if not cells:
        return Diagnosis(f"No grid of this size can be filled{under}.", ())
    verb = {1: "cannot be right", 2: "cannot both be right"}.get(len(cells), "cannot all be right")
    return Diagnosis(f"{capital(listed(names))} {verb}{under}.", tuple(cells))


def _plain_fault(givens: Grid, cap: int | None) -> Diagnosis | None:
    numbers, area = numbers_in(givens), len(givens) * len(givens[0])
    for cell, number in numbers.items():
        if number > area:
            message = f"The {number} at {cell_name(cell)} is larger than the grid"
            return Diagnosis(f"{message}, which has {counted(area, 'cell')}.", (cell,))
    if cap and (largest := max(map(max, givens))) > cap:
        cell = max(numbers, key=numbers.__getitem__)
        message = f"The largest number allowed is {cap}, but {cell_name(cell)} is given as"
        return Diagnosis(f"{message} {largest}. Raise that limit, or remove it.", (cell,))
    for kind, message, cells in check_so_far(givens):
        walls = {n for cell in cells for n in neighbours(cell) if kind == "too_small"}
        return Diagnosis(f"{capital(message)}.", tuple(sorted({*cells, *walls} & numbers.keys())))
    return None


def _fewest_givens(givens: Grid, cap: int | None, deadline: Deadline) -> list[Cell]:
    """Rub givens out for as long as there is still no solution, or until time runs out."""
    everything = kept = list(numbers_in(givens))

    def still_clash(cells: list[Cell]) -> bool:
        fewer = with_numbers(givens, dict.fromkeys({*everything} - {*cells}, BLANK))
        turns = attempts(fewer, cap, deadline)
        return not any(islice(turns, _MOST_TURNS)) and next(turns, "done") == "done"

    with suppress(TimeoutError):
        suspects = _cells_behind_dead_end(GridState(givens, cap, deadline))
        if suspects and still_clash(narrowed := [cell for cell in kept if cell in suspects]):
            kept = narrowed
        if still_clash([]):
            return []
        for fewer in shrinking_conflicts(kept[::-1], lambda cells: not still_clash(cells)):
            kept = fewer
    return sorted(kept)


def _cells_behind_dead_end(state: GridState) -> set[Cell]:
    """Return the cells on which a dead end rests, where the techniques alone run into one."""
    log = list(deductions(state))
    board, cells = state.board, 0
    for finding in supporting(log, lambda finding: finding.effect == DEAD_END, state):
        cells |= state.with_groups(finding.evidence, state.holding)
    return set(board.cells(cells & board.everywhere))
