"""No use of a search from Python may crash the interpreter, or lose or repeat a solution."""

import copy
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from pips_logic import Puzzle, PuzzleError, completions, count, solutions, solve
from pips_logic.core.limits import Deadline
from pips_logic.solving import ENGINES
from tests.support import SAMPLE

CELLS = [(row, column) for row in range(2) for column in range(5)]
LOOSE = Puzzle([("empty", None, CELLS)], [(0, 1), (0, 2), (0, 3), (4, 4), (4, 4)])
SOLUTIONS = 8 * 60 * 2**3  # Tilings, orders of the dominoes, and ways to turn them.
LISTINGS = [solutions, lambda p: completions(p, None)]


def at_clock_check(monkeypatch, number, action):
    """Run `action` inside the search, where the compiled form lets a signal handler run."""
    checks = iter(range(1, 10**9))
    monkeypatch.setattr(Deadline, "check", lambda _: next(checks) == number and action())


@pytest.mark.parametrize("listing", LISTINGS)
def test_threads_that_share_an_iterator_get_each_solution_once(listing):
    found, interval = listing(LOOSE), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as threads:
            shares = list(threads.map(list, [found] * 8))
    finally:
        sys.setswitchinterval(interval)
    together = [placement for share in shares for placement in share]
    assert len(together) == len(set(together)) == SOLUTIONS


@pytest.mark.parametrize("listing", LISTINGS)
def test_a_signal_handler_cannot_enter_a_running_search(listing, monkeypatch):
    expected, found, refusals = list(listing(LOOSE)), listing(LOOSE), []

    def handler(*_):
        with pytest.raises(ValueError, match="already running") as refusal:
            next(found)
        refusals.append(refusal)

    at_clock_check(monkeypatch, 3, lambda: signal.raise_signal(signal.SIGINT))
    previous = signal.signal(signal.SIGINT, handler)
    try:
        assert list(found) == expected
    finally:
        signal.signal(signal.SIGINT, previous)
    assert len(refusals) == 1


@pytest.mark.parametrize("listing", LISTINGS)
def test_nothing_is_lost_after_ctrl_c(listing, monkeypatch):
    expected, found, given = list(listing(LOOSE)), listing(LOOSE), []
    at_clock_check(monkeypatch, 3, lambda: signal.default_int_handler(signal.SIGINT, None))
    with pytest.raises(KeyboardInterrupt):
        given.extend(found)
    assert 0 < len(given) < SOLUTIONS
    assert [*given, *found] == expected
    assert list(found) == []


@pytest.mark.parametrize("engine", ENGINES)
def test_a_time_out_never_turns_into_the_end_of_the_solutions(engine):
    found = solutions(SAMPLE, engine=engine, timeout=0)
    for _ in range(3):
        with pytest.raises(TimeoutError):
            list(islice(found, 1))


@pytest.mark.parametrize(
    "change",
    [
        {"dominoes": ((0, 99),) * 5},
        {"dominoes": ((0, 1),)},
        {"dominoes": ((0, 1),) * 9},
        {"regions": ()},
        {"regions": (("empty", None, ((0, 0),) * 10),)},
        {"regions": (("empty", None, tuple((-9, n) for n in range(10))),)},
    ],
)
@pytest.mark.parametrize("call", [solve, count])
def test_a_puzzle_changed_by_force_is_refused(call, change):
    p = copy.copy(LOOSE)
    vars(p).update(change)
    with pytest.raises(PuzzleError, match="changed after it was validated"):
        call(p)
