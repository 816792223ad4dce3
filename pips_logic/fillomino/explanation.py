"""Explain a puzzle step by step, or give a stuck player the next step."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.fillomino.checker import check_so_far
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
from pips_logic.fillomino.solving import DeadEnds, solutions, solve
from pips_logic.fillomino.state import FILL, Finding, GridState
from pips_logic.fillomino.steps import Entry, Step, as_step, in_telling_order, logged
from pips_logic.fillomino.trials import Question, deep_trial, simple_trials

_SECONDS_TO_WRITE_UP = 1.0  # What was found before a time limit.


class Hint(NamedTuple):
    """What to rub out or, if nothing, the way to the next number.

    The last of `steps` fills a cell in, and those before it cross out what it needs. There are
    none if the grid is full, something is wrong, or the puzzle is not `solvable`.
    """

    mistakes: tuple[Cell, ...] = ()
    steps: tuple[Step, ...] = ()
    solvable: bool = True

    @property
    def step(self) -> Step | None:
        return self.steps[0] if self.steps else None


def explain(
    grid: Rows,
    placed: Rows | None = None,
    *,
    max_number: int | None = None,
    timeout: float | None = None,
) -> list[Step]:
    """Return the steps from `placed`, a partly filled copy of the grid, to a solution.

    There are none if no solution keeps `placed`.
    """
    return list(each_step(grid, placed, max_number=max_number, timeout=timeout))


def each_step(
    grid: Rows,
    placed: Rows | None = None,
    *,
    max_number: int | None = None,
    timeout: float | None = None,
) -> Iterator[Step]:
    """Yield the steps of `explain`. At a time limit, those found so far come before the error."""
    givens = as_grid(grid)
    filled = as_filled(placed, givens)
    state = GridState(filled, as_max_number(max_number), Deadline(timeout))
    if check_so_far(givens, filled, max_number=max_number):
        return
    log: list[Entry] = []
    try:
        log.extend(_reason(state))
    except TimeoutError:
        state.deadline = Deadline(_SECONDS_TO_WRITE_UP)
        yield from _as_steps(log, state)
        raise
    yield from _as_steps(log, state)


def hint(
    grid: Rows,
    placed: Rows | None = None,
    *,
    max_number: int | None = None,
    timeout: float | None = None,
) -> Hint:
    """Return the wrong entries in `placed`, a partly filled grid, or else the next steps."""
    givens, deadline = as_grid(grid), Deadline(timeout)
    filled = as_filled(placed, givens)
    answer = _nearest_solution(givens, filled, max_number, deadline)
    if answer is None:
        return Hint(solvable=False)
    if mistakes := tuple((r, c) for r, c in differing_cells(filled, answer) if filled[r][c]):
        return Hint(mistakes)
    state = GridState(filled, as_max_number(max_number), deadline)
    log = []
    for entry in _reason(state):
        log.append(entry)
        if entry.finding.effect is FILL:
            break
    return Hint(steps=tuple(_as_steps(log, state)))


def _as_steps(log: list[Entry], state: GridState) -> Iterator[Step]:
    return (as_step(entry, state.board) for entry in in_telling_order(log, state))


def _nearest_solution(
    givens: Grid, filled: Grid, max_number: int | None, deadline: Deadline
) -> Grid | None:
    """Return a solution that keeps entries of `filled`, to which no further one can be added."""

    def solve_with(entries: dict[Cell, int]) -> Grid | None:
        grid = with_numbers(givens, entries)
        return solve(grid, max_number=max_number, timeout=deadline.remaining())

    entries = {(r, c): n for (r, c), n in numbers_in(filled).items() if not givens[r][c]}
    answer = solve_with(entries) or solve_with({})
    for (row, column), number in entries.items():
        if answer and answer[row][column] != number:
            kept = {(r, c): n for (r, c), n in entries.items() if answer[r][c] == n}
            answer = solve_with({**kept, (row, column): number}) or answer
    return answer


def _reason(state: GridState) -> Iterator[Entry]:
    """Take `state` to a solution, if it has one, by the easiest means at each point."""
    answers = _two_answers(state)
    dead_ends, fruitless = DeadEnds(), Counter[Question]()
    trials: list[Entry] = []  # Those found with the same cells blank, and not yet used.
    while answers:
        yield from logged(state, in_order=True)
        if not state.blank:
            return
        solution = state.board.holding(answers[0])
        trials = [trial for trial in trials if _is_current(trial, state)]
        trials = trials or simple_trials(state, solution, dead_ends, fruitless)
        if trials:
            entry = trials.pop(0)
        elif len(answers) == 1:
            entry = deep_trial(state, solution, dead_ends)
        else:
            entry = _choice(state, *answers)
        entry.finding.apply(state)
        yield entry
        if entry.technique == "choice":
            answers = _two_answers(state)


def _is_current(trial: Entry, state: GridState) -> bool:
    still_open = trial.finding.cells & state.open_to(trial.finding.number)
    return trial.blank == state.blank and bool(still_open)


def _two_answers(state: GridState) -> list[Grid]:
    timeout = state.deadline.remaining()
    return list(islice(solutions(state.grid(), max_number=state.cap, timeout=timeout), 2))


def _choice(state: GridState, answer: Grid, other: Grid) -> Entry:
    row, column = differing_cells(answer, other)[0]
    cell = state.board.bit((row, column))
    why = (
        "this is a choice, not a deduction. More than one solution is open, so {cells} can be "
        f"{{number}} or {other[row][column]}. Take {{number}}"
    )
    return Entry("choice", Finding(FILL, answer[row][column], cell, cell, 0, why), state.blank)
