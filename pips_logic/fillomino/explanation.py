"""Explain a puzzle step by step, or give a stuck player the next step."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.wording import opening
from pips_logic.fillomino import model
from pips_logic.fillomino.bits import BitGrid
from pips_logic.fillomino.checker import check_so_far
from pips_logic.fillomino.model import Grid, Rows
from pips_logic.fillomino.solving import DeadEnds, first_solutions
from pips_logic.fillomino.state import CROSS_OUT, FILL, Finding, GridState
from pips_logic.fillomino.techniques import deductions, supporting
from pips_logic.fillomino.trials import Question, deep_trial, simple_trials

_SECONDS_TO_WRITE_UP = 1.0  # What was found before a time limit.


class Step(NamedTuple):
    """One deduction. It fills cells in or crosses numbers out, and says why."""

    technique: str
    text: str
    cells: tuple[Cell, ...]  # To highlight.
    placed: tuple[tuple[Cell, int], ...]
    crossed_out: tuple[tuple[Cell, int], ...]
    # For a trial: the supposition, what would follow from it, and the dead end. None of it is true.
    what_if: tuple["Step", ...] = ()

    def as_json(self) -> dict[str, object]:
        return self._asdict() | {"what_if": [inner.as_json() for inner in self.what_if]}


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
    filled = model.as_filled(placed, givens := model.as_grid(grid))
    state = GridState(filled, model.as_max_number(max_number), Deadline(timeout))
    if check_so_far(givens, filled, max_number=max_number):
        return
    log: list[Finding] = []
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
    filled = model.as_filled(placed, givens := model.as_grid(grid))
    cap, deadline = model.as_max_number(max_number), Deadline(timeout)
    answer = _nearest_solution(givens, filled, cap, deadline)
    if answer is None:
        return Hint(solvable=False)
    if mistakes := tuple((r, c) for r, c in model.differing_cells(filled, answer) if filled[r][c]):
        return Hint(mistakes)
    state, log = GridState(filled, cap, deadline), []
    for finding in _reason(state):
        log.append(finding)
        if finding.effect == FILL:
            break
    return Hint(steps=tuple(_as_steps(log, state)))


def _nearest_solution(
    givens: Grid, filled: Grid, cap: int | None, deadline: Deadline
) -> Grid | None:
    """Return a solution that keeps entries of `filled`, to which no further one can be added."""

    def solve_with(entries: dict[Cell, int]) -> Grid | None:
        found = first_solutions(model.with_numbers(givens, entries), cap, deadline, 1)
        return found[0] if found else None

    entries = {(r, c): n for (r, c), n in model.numbers_in(filled).items() if not givens[r][c]}
    answer = solve_with(entries) or solve_with({})
    for (row, column), number in entries.items():
        if answer and answer[row][column] != number:
            kept = {(r, c): n for (r, c), n in entries.items() if answer[r][c] == n}
            answer = solve_with({**kept, (row, column): number}) or answer
    return answer


def _reason(state: GridState) -> Iterator[Finding]:
    """Take `state` to a solution, if it has one, by the easiest means at each point."""
    dead_ends, fruitless = DeadEnds(), Counter[Question]()
    trials: list[Finding] = []  # Those found with the same cells blank, and not yet used.
    answers = first_solutions(state.grid(), state.cap, state.deadline, 2)
    while answers:
        yield from deductions(state, in_order=True)
        if not state.blank:
            return
        solution = state.board.holding(answers[0])
        trials = [t for t in trials if t.blank == state.blank and t.cells & state.open_to(t.number)]
        trials = trials or simple_trials(state, solution, dead_ends, fruitless)
        if trials:
            finding = trials.pop(0)
        elif len(answers) == 1:
            finding = deep_trial(state, solution, dead_ends)
        else:
            finding = _choice(state, *answers)
        finding.apply(state)
        yield finding
        if finding.technique == "choice":
            answers = first_solutions(state.grid(), state.cap, state.deadline, 2)


def _choice(state: GridState, answer: Grid, other: Grid) -> Finding:
    row, column = model.differing_cells(answer, other)[0]
    cell = state.board.bit((row, column))
    why = (
        "this is a choice, not a deduction. More than one solution is open, so {cells} can be "
        f"{{number}} or {other[row][column]}. Take {{number}}"
    )
    return Finding(FILL, answer[row][column], cell, cell, 0, why, technique="choice")


def _as_steps(log: list[Finding], state: GridState) -> Iterator[Step]:
    """Yield the findings that fill cells, each after the crossings-out that it needs.

    A crossing-out waits until it is used, unless its sentence would be out of date by then.
    """
    waiting: list[Finding] = []
    for finding in supporting(log, lambda f: f.effect == FILL, state):
        waiting.append(finding)
        if finding.effect == FILL:
            state.deadline.check()
            due = supporting(waiting, lambda f: waiting[-1].cells & (f.cells | f.evidence), state)
            yield from (_as_step(each, state.board) for each in due)
            waiting[:] = [other for other in waiting if other not in due]


def _as_step(finding: Finding, board: BitGrid) -> Step:
    pairs = tuple((cell, finding.number) for cell in board.cells(finding.cells))
    return Step(
        finding.technique,
        f"{opening(finding.clause(board))}.",
        board.cells(finding.cells | finding.subject),
        placed=pairs if finding.effect == FILL else (),
        crossed_out=pairs if finding.effect == CROSS_OUT else (),
        what_if=tuple(_as_step(inner, board) for inner in finding.what_if),
    )
