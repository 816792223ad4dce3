"""Solve, list, and say whether an answer is the only one.

A backtracking search runs the techniques at each node, and branches where dead ends have been most
frequent. It needs only the standard library, and is what the browser runs. If it has not finished
after a head start, it shares its time with the SAT solver of `sat.py`.
"""

import math
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pips_logic.core.limits import Deadline
from pips_logic.fillomino.bits import Bits, each_bit
from pips_logic.fillomino.growing import hard_to_join
from pips_logic.fillomino.model import Grid, Rows, as_grid, as_max_number
from pips_logic.fillomino.state import GridState
from pips_logic.fillomino.techniques import settle

# The search has about as long to itself as writing the clauses would take. That is usually enough.
_HEAD_START, _HEAD_START_PER_BLANK = 0.03, 0.0003

# How many dead ends each cell had a part in. Branching there keeps the search on the hard spot.
DeadEnds = Counter[Bits]


class Verdict(NamedTuple):
    """What a search found out in its time."""

    status: str  # unique, multiple, solved (uniqueness undecided), unsolvable or undecided
    grid: Grid | None = None
    other: Grid | None = None  # A second solution or, if `needs_max`, one with a larger number.
    needs_max: bool | None = False  # Is it unique only under `max_number`? None if time ran out.


def solve(
    grid: Rows, *, max_number: int | None = None, timeout: float | None = None
) -> Grid | None:
    """Return a solution, or None if there is none. Raises TimeoutError after `timeout` seconds."""
    return next(solutions(grid, max_number=max_number, timeout=timeout), None)


def solutions(
    grid: Rows, *, max_number: int | None = None, timeout: float | None = None
) -> Iterator[Grid]:
    """Yield each solution once, lazily, in no set order. The time limit runs from this call."""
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


def first_solutions(grid: Grid, cap: int | None, deadline: Deadline, most: int) -> list[Grid]:
    return list(islice(filter(None, attempts(grid, cap, deadline)), most))


def attempts(grid: Grid, max_number: int | None, deadline: Deadline) -> Iterator[Grid | None]:
    """Yield each solution once, with a None after each small amount of fruitless work.

    The search and the SAT solver share the time, until either has been through every solution. The
    search is far better with very large groups, and the solver with large, sparse grids.
    """
    state = GridState(grid, max_number, deadline)
    if max(state.holding, default=0) > state.cap or settle(state):
        return
    seen: set[Grid | None] = set()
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
        yield None if found in seen else found
        seen.add(found)


def _load_and_run_sat(state: GridState) -> Iterator[Grid | None]:
    from pips_logic.fillomino.sat import sat_search

    yield from sat_search(state)


def search(start: GridState) -> Iterator[Grid | None]:
    """Yield each solution once, and None at other nodes, so that the caller can ration work."""
    dead_ends = DeadEnds()
    stack = [start.copy()]
    while stack:
        state = stack.pop()
        if dead_end := settle(state):
            dead_ends.update(each_bit(dead_end.evidence))
            yield None
        elif not state.blank:
            yield state.grid()
        else:
            number, cell = branches(state, dead_ends)[0]
            other = state.copy()
            other.cross_out(number, cell)
            state.fill(number, cell)
            stack += other, state
            yield None


def branches(state: GridState, dead_ends: DeadEnds) -> list[tuple[int, Bits]]:
    """Return the numbers and cells to branch on. Ways out of groups that have few come first."""
    scored, pieces = [], hard_to_join(state)
    for group in state.groups.values():
        exits = state.exits(group)
        # The more pieces a group must join, the less freedom each has, and the more it decides.
        freedom = (exits.bit_count() / pieces.get(group.number, 1)) ** 2
        scored += [
            (freedom / (1 + dead_ends[cell]), group.number, cell) for cell in each_bit(exits)
        ]
    if scored:
        return [(number, cell) for _, number, cell in sorted(scored)]
    cell = state.blank & -state.blank
    return [(next(n for n in range(1, state.cap + 1) if state.open_to(n) & cell), cell)]
