"""Solve, list and count with any engine, and check an answer in any form."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from threading import RLock
from typing import NamedTuple

from pips_logic import search
from pips_logic.core.checker import Violation, broken_rules, check, check_so_far, check_unfinished
from pips_logic.core.copies import givens
from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.limits import Deadline
from pips_logic.core.model import (
    PartialPlacement,
    Placement,
    Puzzle,
    as_partial_placement,
    as_placement,
    require_puzzle,
)
from pips_logic.core.wording import counted, listed, quoted
from pips_logic.errors import PuzzleError

ENGINES = ("fast", "relational", "cp")
_MOST_COMPARED = 500

Answer = PartialPlacement | Mapping[Cell, int]  # Dominoes, or the bare pips on each cell.


class Verdict(NamedTuple):
    """What a search found out in its time."""

    status: str  # unique, multiple, solved (uniqueness undecided), unsolvable or undecided
    placement: Placement | None = None
    other: Placement | None = None  # A second solution, where the status is "multiple".


class Differences(NamedTuple):
    """How a puzzle's solutions differ: all of them where they are few, or else a sample."""

    compared: int
    is_all: bool
    cells: list[Cell]
    in_pips: bool  # If not, they differ only in how the pips are paired into dominoes.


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
        return _relational_solutions
    if engine == "cp":
        from pips_logic.cp import cp_solutions

        return cp_solutions
    raise PuzzleError(f"there is no engine {quoted(engine)}; use {listed(ENGINES, 'or')}")


def _relational_solutions(p: Puzzle, deadline: Deadline) -> Iterator[Placement]:
    from kanren import run, var

    from pips_logic.relation.game import pips_solution

    placement, timeout = var(), deadline.remaining()
    solved = pips_solution(p.regions, p.dominoes, placement, distinct=True, timeout=timeout)
    for found in run(None, placement, solved):
        yield as_placement(found)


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


def differences(p: Puzzle, known: Sequence[Placement], *, timeout: float) -> Differences:
    """Compare the `known` solutions, and as many others as are found in time, up to 500."""
    sample, is_all = [], False
    with suppress(TimeoutError):
        for placement in islice(solutions(p, timeout=timeout), _MOST_COMPARED + 1):
            sample.append(placement)
        is_all = len(sample) <= _MOST_COMPARED
    in_pips = any(p.pips_shown(each) != p.pips_shown(known[0]) for each in (*known, *sample))
    cells = differing_cells(p, [*known, *sample])
    return Differences(max(len(known), len(sample)), is_all, cells, in_pips)


def differing_cells(p: Puzzle, placements: Sequence[Placement]) -> list[Cell]:
    """The cells whose pips, or whose domino's direction, are not the same in all `placements`."""
    seen: dict[Cell, set[tuple[int, Cell]]] = {cell: set() for cell in p.cells}
    for placement in placements:
        for (a, b), (first, second) in zip(p.dominoes, placement, strict=True):
            seen[first].add((a, second))
            seen[second].add((b, first))
    return [cell for cell, ways in seen.items() if len(ways) > 1]


def check_answer(
    p: Puzzle, answer: Answer, *, timeout: float | None = None
) -> tuple[list[Violation], Answer]:
    """What keeps an answer from being a solution, and the answer as dominoes if it can be.

    Bare pips have one more kind of violation, "tray": the dominoes cannot make them.
    """
    if not isinstance(answer, Mapping):
        laid = [position for position in answer if position is not None]
        return (check(p, laid) if len(laid) == len(answer) else check_unfinished(p, answer)), answer
    pips = answer
    board = set(p.cells)
    misplaced = [
        Violation("off_board", f"{cell_name(cell)} shows pips, but is not on the board", (cell,))
        for cell in sorted(pips.keys() - board)
    ] + [
        Violation("uncovered", f"{cell_name(cell)} is not covered", (cell,))
        for cell in sorted(board - pips.keys())
    ]
    broken = broken_rules(p, pips)
    if misplaced:
        return misplaced + broken, pips
    if placement := solve(Puzzle(givens(pips), p.dominoes), timeout=timeout):
        return broken, placement
    reason, cells = _why_not_from_the_tray(p, pips)
    opening = "" if broken else "every rule holds, but "
    message = f"{opening}these pips cannot be made from the tray: {reason}"
    return [*broken, Violation("tray", message, cells)], pips


def _why_not_from_the_tray(p: Puzzle, pips: Mapping[Cell, int]) -> tuple[str, tuple[Cell, ...]]:
    halves = Counter(half for domino in p.dominoes for half in domino)
    shown = Counter(pips.values())
    if surplus := sorted(shown - halves):
        reasons = (
            f"{value} shows on {counted(shown[value], 'cell')}, and the tray has "
            f"{'only ' + str(halves[value]) if halves[value] else 'none'}"
            for value in surplus
        )
        return "; ".join(reasons), tuple(cell for cell in p.cells if pips[cell] in surplus)
    return "the numbers are all there, but they do not pair up into its dominoes", p.cells
