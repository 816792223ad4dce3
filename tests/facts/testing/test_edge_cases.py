"""The bundled suite: its answers are right, sound solvers pass it, and wrong ones do not."""

import shlex
import sys
from functools import partial
from itertools import islice, product

import pytest

from pips_logic import Puzzle, count, solutions, solve
from pips_logic.core.grid import neighbours
from pips_logic.facts.testing import assert_passes, edge_cases
from pips_logic.facts.testing.running import Run
from pips_logic.solving import ENGINES
from tests.facts.testing.wrong_solvers import WRONG_COUNTERS, WRONG_SOLVERS, function

CASES = edge_cases()
EACH_ENGINE = [pytest.param(e, marks=[] if e == "fast" else pytest.mark.sweep) for e in ENGINES]


def test_each_case_has_a_name_and_a_trap_of_its_own_and_builds_on_earlier_ones():
    assert len({case.name for case in CASES}) == len({case.puzzle for case in CASES}) == len(CASES)
    for index, case in enumerate(CASES):
        assert case.trap or case.counting_trap
        assert set(case.has) <= {earlier.about for earlier in CASES[:index]}


def test_plain_backtracking_confirms_every_answer_and_count():
    plain_solve, plain_count = function("solve"), function("count")
    for case in CASES:
        assert plain_count(case.puzzle) == case.count, case
        assert_passes(plain_solve, case)


def placements(p, by_cell, laid=()):
    """Every way to cover the board, with no look at the rules or at twins."""
    free = sorted(set(p.cells).difference(*(at for _, at in laid)))
    tray = [index for index in range(len(p.dominoes)) if index not in dict(laid)]
    if not free:
        yield [at for _, at in sorted(laid)]
    for a in free[:1] if by_cell else free:
        for b in [b for b in neighbours(a) if b in free]:
            for move in product(tray, [(a, b), (b, a)]) if by_cell else [(tray[0], (a, b))]:
                yield from placements(p, by_cell, (*laid, move))


@pytest.mark.parametrize("by_cell", [True, False])
def test_brute_force_solves_each_large_board_at_its_first_try(by_cell):
    large = [case for case in CASES if len(case.puzzle.dominoes) > 5]
    assert len(large) == 8 and large == [case for case in CASES if case.is_large]
    for case in large:
        assert_passes(lambda p: next(placements(p, by_cell)), case)


@pytest.mark.parametrize(("counting", "statuses"), [(True, []), (False, ["undecided"])])
def test_only_a_counter_may_be_too_slow_for_a_large_board(counting, statuses):
    never_answers = shlex.join([sys.executable, "-S", "-c", "import sys; sys.stdin.read()"])
    run = Run({}, never_answers, None, counting, shrinking=False, timeout=0.05)
    with run.results([CASES[0], next(case for case in CASES if case.is_large)], jobs=1) as results:
        small, large = ([result.status for result in each.values()] for each in results)
    assert (small, large) == (["undecided"], statuses)


@pytest.mark.parametrize("engine", EACH_ENGINE)
def test_our_engines_pass(engine):
    for case in CASES:
        assert_passes(partial(solve, engine=engine), case)
        listed = list(solutions(case.puzzle, engine=engine))
        assert len(listed) == count(case.puzzle) == case.count, case


def failures(answer, counting):
    """The problems of each case that the function fails. A crash is no answer."""

    def engine(p, timeout):
        try:
            return answer(p)
        except (KeyError, RecursionError):
            return "a crash"

    run = Run({"wrong": engine}, None, None, counting, shrinking=False, timeout=60)
    with run.results(CASES, jobs=1) as results:
        for case, each in zip(CASES, results, strict=True):
            if each["wrong"].status != "passed":
                yield case, each["wrong"].problems


@pytest.mark.parametrize("name", [*WRONG_SOLVERS, *WRONG_COUNTERS])
def test_a_wrong_solver_falls_first_into_its_own_trap(name):
    counting = name in WRONG_COUNTERS
    old, new, trap = (WRONG_SOLVERS | WRONG_COUNTERS)[name]
    case, problems = next(failures(function("count" if counting else "solve", old, new), counting))
    assert case.name == trap
    assert "it probably " in problems[-1] or " as if " in problems[-1]


@pytest.mark.parametrize("name", ["never says no", "never turns", "less is at most", "only across"])
def test_later_failures_are_put_down_to_the_first(name):
    old, new, trap = WRONG_SOLVERS[name]
    _, *later = islice(failures(function("solve", old, new), counting=False), 20)
    assert len(later) > 4
    assert all(problems[-1].endswith(f"(see {trap})") for _, problems in later)


@pytest.mark.parametrize(
    ("tray", "factor", "cause"),
    [
        ([(1, 1), (2, 2), (1, 2)], 4, "as if turning a double round made"),
        ([(1, 2), (2, 1), (1, 2)], 6, r"as if swapping twins \(identical dominoes\) made"),
        ([(1, 2), (2, 1), (1, 2)], 3, "as if swapping twins that are written both ways round"),
        ([(1, 1), (1, 1), (1, 2)], 8, "as if turning a double round or swapping twins made"),
        ([(1, 1), (1, 2), (1, 2)], 2, "as if turning a double round or swapping twins made"),
        ([(1, 1), (2, 2), (1, 2)], 3, "counts 36 solutions, not 12\n"),
    ],
)
def test_a_count_that_is_off_by_doubles_or_twins_says_so(tray, factor, cause):
    p = Puzzle([("empty", None, [(0, column) for column in range(6)])], tray)
    assert_passes(count, p, count=True)
    with pytest.raises(AssertionError, match=cause):
        assert_passes(lambda p: factor * count(p), p, count=True)


def test_a_count_in_the_wrong_form_is_not_put_down_to_a_trap():
    _, [problem] = next(failures(lambda p: str(count(p)), counting=True))
    assert "'2' is not an integer" in problem


def test_a_failed_assertion_shows_the_trap_the_board_and_the_line():
    [case] = [case for case in CASES if case.name == "less-at-its-limit"]
    with pytest.raises(AssertionError, match=r'(?s)"at most 3".*\[3\].*"dominoes": \[\[3, 5\]\]'):
        assert_passes(function("solve", *WRONG_SOLVERS["less is at most"][:2]), case)


def test_a_search_that_never_gives_up_is_told_so():
    def endless(p):
        if placement := solve(p):
            return placement
        raise TimeoutError

    (case, first), (_, second) = islice(failures(endless, counting=False), 2)
    assert case.name == "no-solution" and "an endless search" in first[-1]
    assert second[-1].endswith("(see no-solution)")
