"""Explain a puzzle step by step, or give a stuck player the next step."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pips_logic.errors import PuzzleError
from pips_logic.fillomino.finding import FILL, Finding
from pips_logic.fillomino.model import (
    Grid,
    Rows,
    as_filled,
    as_grid,
    as_max_number,
    differing_cells,
    numbers_in,
    with_numbers,
)
from pips_logic.fillomino.position import Position
from pips_logic.fillomino.solving import solutions, solve
from pips_logic.fillomino.steps import Entry, Step, as_step, just_in_time, logged
from pips_logic.fillomino.trials import trials
from pips_logic.grid import Cell
from pips_logic.limits import Deadline


class Hint(NamedTuple):
    mistakes: tuple[Cell, ...]  # The entries to rub out. If there are any, there is no step.
    step: Step | None  # The next step that fills a cell in. None also when the grid is finished.
    lead_up: tuple[Step, ...] = ()  # The crossings-out that `step` rests on, in order.


def explain(
    grid: Rows,
    placed: Rows | None = None,
    *,
    max_number: int | None = None,
    timeout: float | None = None,
) -> list[Step]:
    """The steps from `placed`, a partly filled copy of the grid, to a solution."""
    givens = as_grid(grid)
    position = Position(as_filled(placed, givens), as_max_number(max_number), Deadline(timeout))
    log = list(_reason(position))
    return [as_step(entry, position.board) for entry in just_in_time(log, position)]


def hint(
    grid: Rows,
    placed: Rows | None = None,
    *,
    max_number: int | None = None,
    timeout: float | None = None,
) -> Hint:
    """The wrong entries in `placed`, a partly filled copy of the grid, or else the next step."""
    givens, deadline = as_grid(grid), Deadline(timeout)
    filled = as_filled(placed, givens)
    if mistakes := _mistakes(givens, filled, max_number, deadline):
        return Hint(mistakes, None)
    position = Position(filled, as_max_number(max_number), deadline)
    log = []
    for entry in _reason(position):
        log.append(entry)
        if entry.finding.effect is FILL:
            *lead_up, step = (as_step(e, position.board) for e in just_in_time(log, position))
            return Hint((), step, tuple(lead_up))
    return Hint((), None)


def _mistakes(
    givens: Grid, filled: Grid, max_number: int | None, deadline: Deadline
) -> tuple[Cell, ...]:
    """Entries without which the rest lead to a solution, and of which none could be kept."""

    def solve_with(entries: dict[Cell, int]) -> Grid | None:
        grid = with_numbers(givens, entries)
        return solve(grid, max_number=max_number, timeout=deadline.remaining())

    entries = {(r, c): n for (r, c), n in numbers_in(filled).items() if not givens[r][c]}
    answer = solve_with(entries) or solve_with({})
    if answer is None:
        raise PuzzleError("the puzzle has no solution")
    for cell, number in entries.items():
        if answer[cell[0]][cell[1]] != number:
            kept = {(r, c): n for (r, c), n in entries.items() if answer[r][c] == n}
            answer = solve_with({**kept, cell: number}) or answer
    return tuple((r, c) for r, c in differing_cells(filled, answer) if filled[r][c])


def _reason(position: Position) -> Iterator[Entry]:
    """Take `position` to a solution, by the easiest means at each point."""
    answers = _two_answers(position)
    if not answers:
        raise PuzzleError("the puzzle has no solution")
    untold: list[Entry] = []
    while True:
        blank = position.blank
        yield from logged(position, in_order=True)
        if not position.blank:
            return
        if position.blank != blank or not untold:
            untold = trials(position, position.board.holding(answers[0]))
        if untold:
            entry = untold.pop(0)
            if not entry.finding.cells & position.open_to(entry.finding.number):
                continue
        elif len(answers) > 1:
            entry = _choice(position, *answers)
        else:
            raise NotImplementedError
        entry.finding.apply(position)
        if entry.finding.effect is FILL:
            untold = []
        if entry.technique == "choice":
            answers = _two_answers(position)
        yield entry


def _two_answers(position: Position) -> list[Grid]:
    timeout = position.deadline.remaining()
    return list(islice(solutions(position.grid(), max_number=position.cap, timeout=timeout), 2))


def _choice(position: Position, answer: Grid, other: Grid) -> Entry:
    row, column = differing_cells(answer, other)[0]
    cell = position.board.bit((row, column))
    why = (
        f"more than one solution is open: {{cells}} can be {{number}} or {other[row][column]}. "
        "Take {number}"
    )
    return Entry("choice", Finding(FILL, answer[row][column], cell, cell, 0, why), position.blank)
