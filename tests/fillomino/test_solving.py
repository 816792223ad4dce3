import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given, settings

from pips_logic import PuzzleError
from pips_logic.core.limits import Deadline
from pips_logic.fillomino import Verdict, check, decide, solutions, solve, solving
from pips_logic.fillomino.sat import sat_search
from pips_logic.fillomino.solving import search
from pips_logic.fillomino.state import GridState
from pips_logic.fillomino.techniques import settle
from tests.fillomino.support import (
    TINY,
    TINY_ANSWER,
    brute_force,
    caps,
    empty,
    example,
    read_puzzles,
    small_grids,
)
from tests.support import ROOT


def found_by(engine, grid, max_number=None):
    state = GridState(grid, max_number, Deadline(None))
    return [] if settle(state) else sorted(filter(None, engine(state)))


@pytest.mark.parametrize(
    ("rows", "columns", "total"), [(1, 1, 1), (1, 2, 1), (2, 2, 5), (2, 3, 33), (3, 3, 445)]
)
@pytest.mark.parametrize("engine", [search, sat_search])
def test_counts_of_empty_grids(engine, rows, columns, total):
    assert len(found_by(engine, empty(rows, columns))) == total


@pytest.mark.sweep
def test_two_engines_in_a_race_give_each_solution_once():
    found = sorted(solutions(empty(3, 4)))
    assert len(found) == 6426
    assert found == brute_force(empty(3, 4))


@pytest.mark.sweep
@settings(max_examples=100)
@given(small_grids(), caps)
def test_agrees_with_brute_force(grid, cap):
    expected = brute_force(grid, cap)
    assert sorted(solutions(grid, max_number=cap)) == expected
    if cap is None or max(map(max, grid)) <= cap:
        assert found_by(sat_search, grid, cap) == expected


@pytest.mark.parametrize("engine", [search, sat_search])
def test_a_group_with_no_given_may_be_of_any_size(engine):
    row = (1, *[0] * 11)
    assert found_by(engine, (row,))[-1] == ((1, *[11] * 11),)


@pytest.mark.sweep
def test_one_group_may_fill_the_board():
    grid = [[0] * 30 for _ in range(30)]
    grid[7][7] = 900
    assert decide(grid) == Verdict("unique", ((900,) * 30,) * 30)


def test_verdicts():
    assert decide(TINY) == Verdict("unique", TINY_ANSWER)
    assert decide(TINY, max_number=3) == Verdict("unique", TINY_ANSWER)
    assert decide(TINY, max_number=2) == decide([[2]]) == Verdict("unsolvable")
    assert decide(TINY, timeout=0) == Verdict("undecided")
    status, first, other, _ = decide(empty(2, 2))
    assert status == "multiple" and first != other


def test_unique_only_under_the_cap():
    grid = example("needs-max.txt")
    verdict = decide(grid, max_number=3)
    assert verdict.status == "unique" and verdict.needs_max
    assert [v.kind for v in check(grid, verdict.other, max_number=3)] == ["over_max"]


@pytest.mark.parametrize(
    ("cap", "verdict"),
    [(None, Verdict("solved", TINY_ANSWER)), (3, Verdict("unique", TINY_ANSWER, None, None))],
)
def test_time_running_out_keeps_what_is_known(monkeypatch, cap, verdict):
    def attempts(grid, max_number, deadline):
        yield TINY_ANSWER
        if max_number is None:
            raise TimeoutError

    monkeypatch.setattr(solving, "attempts", attempts)
    assert decide(TINY, max_number=cap) == verdict


@pytest.mark.sweep
@pytest.mark.parametrize("engine", [search, sat_search])
def test_each_engine_stops_at_the_time_limit(engine):
    with pytest.raises(TimeoutError):
        list(engine(GridState(empty(100, 100), None, Deadline(0.2))))


def test_solutions_are_lazy():
    found = list(islice(solutions(empty(12, 12)), 5))
    assert len(set(found)) == 5
    assert not any(check(empty(12, 12), answer) for answer in found)


@pytest.mark.parametrize(
    "grid", ["1..", [], [[]], [[1], [1, 2]], [[-1]], [[True]], [[1.0]], [[0] * 101], [1], None]
)
def test_a_bad_grid_is_refused_at_the_call(grid):
    with pytest.raises(PuzzleError):
        solutions(grid)


@pytest.mark.parametrize("cap", [0, -1, True, "9"])
def test_a_bad_cap_is_refused(cap):
    with pytest.raises(PuzzleError, match="largest number"):
        solve(TINY, max_number=cap)


@pytest.mark.sweep
@pytest.mark.parametrize("name", ["janko", "tatham"])
def test_real_puzzles_are_proved_unique(data, name):
    for grid, answer in read_puzzles(name, most_cells=400):
        assert decide(grid) == Verdict("unique", answer)
        assert not check(grid, answer)


@pytest.mark.sweep
def test_the_sat_solver_alone_solves_real_puzzles(data):
    for grid, answer in read_puzzles("janko")[::20]:
        assert found_by(sat_search, grid) == [answer]


@pytest.mark.sweep
def test_the_standard_library_is_enough():
    program = (
        "from pips_logic import fillomino as f;"
        "print(len(list(f.solutions(f.parse('3x3:i')))), len(f.explain(f.parse('3x2:1d2'))) > 0)"
    )
    run = subprocess.run([sys.executable, "-S", "-c", program], cwd=ROOT, capture_output=True)
    assert run.stdout.split() == [b"445", b"True"], run.stderr
