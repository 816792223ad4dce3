"""Solve, list, and say whether an answer is the only one."""

import math
import time
from collections.abc import Iterator
from typing import NamedTuple

from pips_logic.core.limits import Deadline
from pips_logic.fillomino.model import Grid, Rows, as_grid, as_max_number
from pips_logic.fillomino.search import search
from pips_logic.fillomino.state import State
from pips_logic.fillomino.techniques import settle

# The search has about as long to itself as writing the clauses would take. That is usually enough.
_HEAD_START, _HEAD_START_PER_BLANK = 0.03, 0.0003


class Verdict(NamedTuple):
    """What a search found out in its time."""

    status: str  # unique, multiple, solved (uniqueness undecided), unsolvable or undecided
    grid: Grid | None = None
    other: Grid | None = None  # A second solution or, if `needs_max`, one with a larger number.
    needs_max: bool | None = False  # Is it unique only under `max_number`? None if time ran out.


def solve(
    grid: Rows, *, max_number: int | None = None, timeout: float | None = None
) -> Grid | None:
    """A solution, or None if there is none. Raises TimeoutError after `timeout` seconds."""
    return next(solutions(grid, max_number=max_number, timeout=timeout), None)


def solutions(
    grid: Rows, *, max_number: int | None = None, timeout: float | None = None
) -> Iterator[Grid]:
    """Each solution once, lazily, in no set order. The time limit runs from this call."""
    return filter(None, attempts(as_grid(grid), as_max_number(max_number), Deadline(timeout)))


def decide(grid: Rows, *, max_number: int | None = None, timeout: float | None = None) -> Verdict:
    """Solve, and say whether the answer is the only one. A time limit is a status, not an error."""
    givens, deadline = as_grid(grid), Deadline(timeout)
    verdict = Verdict("undecided")
    try:
        found = solutions(givens, max_number=max_number, timeout=deadline.remaining())
        if (first := next(found, None)) is None:
            return Verdict("unsolvable")
        verdict = Verdict("solved", first)
        if second := next(found, None):
            return Verdict("multiple", first, second)
        if max_number is None:
            return Verdict("unique", first)
        verdict = Verdict("unique", first, needs_max=None)
        uncapped = solutions(givens, timeout=deadline.remaining())
        other = next((answer for answer in uncapped if answer != first), None)
        return Verdict("unique", first, other, needs_max=other is not None)
    except TimeoutError:
        return verdict


def attempts(grid: Grid, max_number: int | None, deadline: Deadline) -> Iterator[Grid | None]:
    """Each solution once, with a None after each small amount of fruitless work."""
    state = State(grid, max_number, deadline)
    if max(state.holding, default=0) > state.cap or settle(state):
        return
    seen: set[Grid | None] = {None}
    for found in _race(state):
        yield None if found in seen else found
        seen.add(found)


def _race(state: State) -> Iterator[Grid | None]:
    """The search and the SAT solver share the time, until either has been through every solution.

    The search is far better with very large groups, and the solver with large, sparse grids.
    """
    engines = [search(state), _load_and_run_sat(state)]
    spent = [0.0, _HEAD_START + _HEAD_START_PER_BLANK * state.blank.bit_count()]
    while True:
        behind = spent.index(min(spent))
        start = time.perf_counter()
        try:
            found = next(engines[behind])
        except StopIteration:
            return
        except ImportError:  # As in a browser.
            found, spent[behind] = None, math.inf
        spent[behind] += time.perf_counter() - start
        yield found


def _load_and_run_sat(state: State) -> Iterator[Grid | None]:
    from pips_logic.fillomino.sat import sat_search

    yield from sat_search(state)
