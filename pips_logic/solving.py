"""Solve, list and count, with any engine."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from threading import RLock
from typing import NamedTuple

from pips_logic import search
from pips_logic.core.checker import check_so_far
from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle, as_partial_placement, require_puzzle
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError

ENGINES = ("fast", "relational", "cp")


class Verdict(NamedTuple):
    """What a search found out in its time."""

    status: str  # unique, multiple, solved (uniqueness undecided), unsolvable or undecided
    placement: Placement | None = None
    other: Placement | None = None  # A second solution, where the status is "multiple".


class _Listing(Iterator[Placement]):
    """An engine's solutions, made safe to share among threads and to use after an exception.

    A search that was broken off cannot be trusted, and to end there would say "no more solutions".
    Engines always keep the same order, so a new search starts, and skips what has been given.
    """

    def __init__(self, start: Callable[[], Iterator[Placement]]) -> None:
        self._start = start
        self._rest: Iterator[Placement] | None = start()
        self._given = 0
        self._lock = RLock()
        self._is_running = False

    def __next__(self) -> Placement:
        with self._lock:
            if self._is_running:  # The lock lets in a signal handler, which shares its thread.
                raise ValueError("this iterator of solutions is already running")
            try:
                self._is_running = True
                rest, self._rest = self._rest, None
                rest = rest or islice(self._start(), self._given, None)
                placement = next(rest, None)
                self._rest, self._given = rest, self._given + 1
            finally:
                self._is_running = False
        if placement is None:
            raise StopIteration
        return placement


def solve(p: Puzzle, *, engine: str = "fast", timeout: float | None = None) -> Placement | None:
    """A solution, or None if there is none. Raises TimeoutError after `timeout` seconds."""
    require_puzzle(p)
    return next(_engine(engine)(p, Deadline(timeout)), None)


def solutions(
    p: Puzzle, *, engine: str = "fast", timeout: float | None = None
) -> Iterator[Placement]:
    """Each solution once, lazily. The time limit runs from this call."""
    require_puzzle(p)
    deadline = Deadline(timeout)
    return _Listing(partial(_engine(engine), p, deadline))


def _engine(engine: str) -> Callable[[Puzzle, Deadline], Iterator[Placement]]:
    if engine == "fast":
        return search.solutions
    if engine == "relational":
        from pips_logic.relation.engine import relational_solutions

        return relational_solutions
    if engine == "cp":
        from pips_logic.cp import cp_solutions

        return cp_solutions
    raise PuzzleError(f"there is no engine {quoted(engine)}; use {listed(ENGINES, 'or')}")


def completions(
    p: Puzzle,
    placed: Sequence[Sequence[Sequence[int]] | None] | None,
    *,
    timeout: float | None = None,
) -> Iterator[Placement]:
    """Each solution that keeps the dominoes of `placed`, where None is one still in the tray."""
    deadline = Deadline(timeout)
    if check_so_far(p, placed):
        return iter(())
    return _Listing(partial(search.completions, p, as_partial_placement(placed, p), deadline))


def count(p: Puzzle, *, limit: int | None = None, timeout: float | None = None) -> int:
    """The number of solutions, or `limit` if there are at least that many."""
    require_puzzle(p)
    if limit is not None and (type(limit) is not int or limit < 0):
        raise PuzzleError(f"a limit is a whole number, 0 or more, not {quoted(limit)}")
    return search.count(p, Deadline(timeout), limit)


def decide(p: Puzzle, *, engine: str = "fast", timeout: float | None = None) -> Verdict:
    """Solve, and say whether the answer is the only one. A time limit is a status, not an error."""
    require_puzzle(p)
    first = None
    try:
        found = _engine(engine)(p, Deadline(timeout))
        first = next(found, None)
        second = next(found, None)
    except TimeoutError:
        return Verdict("undecided" if first is None else "solved", first)
    if first is None:
        return Verdict("unsolvable")
    return Verdict("unique" if second is None else "multiple", first, second)


def differing_cells(p: Puzzle, placements: Sequence[Placement]) -> list[Cell]:
    """The cells whose pips, or whose domino's direction, are not the same in all `placements`."""
    seen: dict[Cell, set[tuple[int, Cell]]] = {cell: set() for cell in p.cells}
    for placement in placements:
        for (a, b), (first, second) in zip(p.dominoes, placement, strict=True):
            seen[first].add((a, second))
            seen[second].add((b, first))
    return [cell for cell, ways in seen.items() if len(ways) > 1]
