"""Solve, list, and say whether an answer is the only one."""

from collections.abc import Iterator
from typing import NamedTuple

from pips_logic.fillomino.model import Grid, Rows, as_grid, as_max_number
from pips_logic.fillomino.position import Position
from pips_logic.fillomino.search import search
from pips_logic.fillomino.techniques import settle
from pips_logic.limits import Deadline

_HEAD_START = 100  # Most puzzles take the search fewer turns, which cost less than writing clauses.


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
    """Each solution once, lazily. The time limit runs from this call."""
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
    position = Position(grid, max_number, deadline)
    if max(position.holding, default=0) > position.cap or settle(position):
        return
    seen: set[Grid | None] = {None}
    for found in _race(position):
        yield None if found in seen else found
        seen.add(found)


def _race(position: Position) -> Iterator[Grid | None]:
    """The search and the SAT solver take turns, until either has been through every solution.

    The search is far better with very large groups, and the solver with large, sparse grids.
    """
    searching = search(position)
    for turn, found in enumerate(searching):
        yield found
        if turn == _HEAD_START:
            break
    else:
        return
    try:
        from pips_logic.fillomino.sat import sat_search
    except ImportError:  # As in a browser.
        yield from searching
    else:
        for pair in zip(searching, sat_search(position), strict=False):
            yield from pair
