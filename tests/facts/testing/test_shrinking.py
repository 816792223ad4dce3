import json
import shlex
import sys

import pytest

from pips_logic import Puzzle, check, count, facts, formats, solve
from pips_logic.facts.testing import Case, edge_cases
from pips_logic.facts.testing.running import Run
from pips_logic.facts.testing.shrinking import MOST_RUNS
from tests.cli.running import pips, records
from tests.facts.testing import wrong_solvers
from tests.facts.testing.wrong_solvers import WRONG_COUNTERS, WRONG_SOLVERS, function

MEDIUM = facts.find(difficulty="medium")[:12]


def shrunk(answer, puzzles, counting=False):
    run = Run({"wrong": lambda p, timeout: answer(p)}, None, None, counting, True, timeout=60)
    with run.results([Case("", p) for p in puzzles], jobs=1) as results:
        failures = [each["wrong"] for each in results if each["wrong"].status == "failed"]
    assert failures
    return failures


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "most_dominoes"),
    [
        ("less is at most", 2),
        ("greater is tested early", 2),
        ("a sum may fall short", 2),
        ("never turns", 2),
        ("skips doubles", 1),
        ("answers as laid", 3),
    ],
)
def test_a_failure_shrinks_to_a_small_puzzle_that_fails_in_the_same_way(name, most_dominoes):
    wrong = function("solve", *WRONG_SOLVERS[name][:2])
    for failure in shrunk(wrong, MEDIUM):
        small = failure.smallest.puzzle
        assert len(small.dominoes) <= most_dominoes
        assert sum(region.kind != "empty" for region in small.regions) <= 2
        if (answer := wrong(failure.puzzle)) is None:
            assert wrong(small) is None and count(small)
        else:
            assert check(small, wrong(small))[0].kind == check(failure.puzzle, answer)[0].kind


def test_a_wrong_count_shrinks_to_its_cause():
    wrong = function("count", *WRONG_COUNTERS["turns doubles"][:2])
    for failure in shrunk(wrong, MEDIUM[:3], counting=True):
        [(a, b)] = failure.smallest.puzzle.dominoes
        assert a == b


def test_a_puzzle_that_cannot_shrink_is_shown_once():
    [p] = [case.puzzle for case in edge_cases() if case.name == "less-at-its-limit"]
    [failure] = shrunk(function("solve", *WRONG_SOLVERS["less is at most"][:2]), [p])
    assert failure.smallest.puzzle.regions == p.regions
    assert failure.report().count('"dominoes"') == 1


def test_a_puzzle_with_no_solution_shrinks():
    p = MEDIUM[0]
    hopeless = Puzzle([(k, t and 99, cells) for k, t, cells in p.regions], p.dominoes)
    [failure] = shrunk(function("solve", *WRONG_SOLVERS["never says no"][:2]), [hopeless])
    assert len(failure.smallest.puzzle.dominoes) == 1 and not count(failure.smallest.puzzle)


@pytest.mark.sweep
def test_a_limit_of_size_is_found_within_the_budget():
    asked = []

    def up_to_forty(p):
        asked.append(p)
        return solve(p) if len(p.dominoes) <= 40 else None

    [p] = [case.puzzle for case in edge_cases() if case.name == "past-64-dominoes"]
    [failure] = shrunk(up_to_forty, [p])
    assert len(failure.smallest.puzzle.dominoes) == 41
    assert sum(len(q.dominoes) > 1 for q in asked) <= 1 + MOST_RUNS


def test_a_failure_that_does_not_come_again_is_not_shrunk():
    answers = [None]
    [failure] = shrunk(lambda p: answers.pop() if p.date else solve(p), MEDIUM[:1])
    assert failure.smallest is None and "not shrunk" in failure.problems[-1]


@pytest.mark.sweep
def test_a_program_is_shrunk_from_the_command_line():
    command = shlex.join([sys.executable, "-S", wrong_solvers.__file__, "skips doubles"])
    day = next(p.date for p in MEDIUM if any(a == b for a, b in p.dominoes))
    arguments = "kb", "test", day, "medium", "--solver", command, "--shrink"
    [record] = records(pips(*arguments, "--json"))
    line = json.dumps(record["smallest"])
    [small] = formats.parse(line)
    assert len(small.dominoes) == 1
    assert pips("show", "-", "--json", input=line).stdout == f"{line}\n"
    told = pips(*arguments).stdout
    assert "Shrunk to 1 domino: the solver finds no solution" in told and line in told
