import json
import math
import operator
import pickle
import time
from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from kanren import eq, membero, run, var

from pips_logic import Puzzle, PuzzleError, check, dif, fd, pips_solution, pips_solution_fast
from tests.strategies import puzzles
from tests.support import SAMPLE, SAMPLE_SOLUTION, brute_force, essence, read_large

both_goals = pytest.mark.parametrize("goal", [pips_solution, pips_solution_fast])
REGIONS, TRAY, S = SAMPLE.regions, SAMPLE.dominoes, var()


def as_lists(value):
    return json.loads(json.dumps(value))


def with_unknowns(term, draw):
    """The term with some of its parts, at any depth, replaced by variables."""
    if draw(st.integers(0, 3)) == 0:
        return var()
    return tuple(with_unknowns(part, draw) for part in term) if isinstance(term, tuple) else term


def matching(pattern, placements):
    return [placement for placement in placements if run(1, True, eq(pattern, placement))]


@both_goals
@given(puzzles())
def test_it_generates_every_valid_placement_once(goal, p):
    assert sorted(run(0, S, goal(p.regions, p.dominoes, S))) == sorted(brute_force(p))


@both_goals
@given(puzzles(solvable=True), st.data())
def test_it_agrees_with_the_checker_on_damaged_placements(goal, p, data):
    placement = as_lists(data.draw(st.sampled_from(brute_force(p))))
    victim = data.draw(st.sampled_from(placement))
    match data.draw(st.sampled_from(["none", "turn", "shuffle", "shift", "drop", "repeat"])):
        case "turn":
            victim.reverse()
        case "shuffle":
            placement = data.draw(st.permutations(placement))
        case "shift":
            victim[0][data.draw(st.integers(0, 1))] += data.draw(st.sampled_from([-2, -1, 1]))
        case "drop":
            placement.remove(victim)
        case "repeat":
            placement.append(victim)
    expected = () if check(p, placement) else (True,)
    assert run(0, True, goal(p.regions, p.dominoes, placement)) == expected


@pytest.mark.sweep
@both_goals
@given(puzzles(solvable=True), st.data())
def test_it_completes_a_partly_bound_placement(goal, p, data):
    valid = brute_force(p)
    pattern = with_unknowns(data.draw(st.sampled_from(valid)), data.draw)
    expected = matching(pattern, valid)
    assert sorted(run(0, pattern, goal(p.regions, p.dominoes, pattern))) == sorted(expected)
    distinct = run(0, pattern, goal(p.regions, p.dominoes, pattern, distinct=True))
    assert set(distinct) <= set(expected)
    assert Counter(essence(p, x) for x in distinct) == {essence(p, x): 1 for x in expected}


@pytest.mark.sweep
@settings(max_examples=20)
@given(puzzles(max_dominoes=3), st.booleans())
def test_it_finds_unknown_halves(p, shared):
    x = var()
    y = x if shared else var()

    def tray(first, last):
        halves = [half for domino in p.dominoes for half in domino]
        halves[0], halves[-1] = first, last
        return list(zip(halves[::2], halves[1::2], strict=True))

    expected = [
        (a, b, placement)
        for a, b in product(range(7), repeat=2)
        if a == b or not shared
        for placement in brute_force(Puzzle(p.regions, tray(a, b)))
    ]
    assert sorted(run(0, (x, y, S), pips_solution(p.regions, tray(x, y), S))) == sorted(expected)


@pytest.mark.sweep
def test_it_finds_a_whole_tray(archive):
    tray = var()
    for p, _ in archive[::5]:
        [found] = run(1, tray, pips_solution(p.regions, tray, p.solution))
        assert check(Puzzle(p.regions, found), p.solution) == []


@both_goals
@pytest.mark.parametrize("known", [SAMPLE_SOLUTION, as_lists(SAMPLE_SOLUTION)])
def test_eq_gives_the_same_answer_before_or_after(goal, known):
    solved = goal(as_lists(REGIONS), as_lists(TRAY), S)
    assert run(0, True, eq(S, known), solved) == run(0, True, solved, eq(S, known)) == (True,)


def test_a_goal_of_ones_own_works_before_or_after():
    half = var()
    solved, odd = pips_solution(REGIONS, [*TRAY[:-1], (5, half)], S), membero(half, (1, 3, 5))
    before = run(0, (half, S), odd, solved)
    assert before and sorted(before) == sorted(run(0, (half, S), solved, odd))


@both_goals
def test_arguments_may_be_bound_by_an_earlier_goal(goal):
    regions, tray = var(), var()
    [found] = run(1, S, eq((regions, tray), (REGIONS, TRAY)), goal(regions, tray, S))
    assert check(SAMPLE, found) == []


@both_goals
@pytest.mark.parametrize("regions", [var(), [var()], [("sum", 1, var())], [], 7])
def test_where_it_cannot_run_it_says_so(goal, regions):
    with pytest.raises(PuzzleError):
        run(1, S, goal(regions, [(1, 2)], S))


@pytest.mark.sweep
@both_goals
def test_it_is_lazy_and_does_not_overflow_the_stack_at_the_size_limit(goal):
    cells = [(row, column) for row in range(100) for column in range(4)]
    p = Puzzle([("empty", None, cells)], [(n % 3, n % 2) for n in range(200)])
    assert check(p, next(run(None, S, goal(p.regions, p.dominoes, S)))) == []


@pytest.mark.sweep
def test_it_checks_and_solves_boards_of_fifty_dominoes(data):
    for p in read_large(50)[:3]:
        assert run(0, True, pips_solution(p.regions, p.dominoes, p.solution)) == (True,)
        assert check(p, run(1, S, pips_solution(p.regions, p.dominoes, S))[0]) == []


def test_thousands_of_answers_come_out():
    row = [("empty", None, [(0, column) for column in range(10)])]
    answers = run(0, S, pips_solution(row, [(0, n) for n in range(5)], S))
    assert len(answers) == len(set(answers)) == math.factorial(5) * 2**5


@pytest.mark.sweep
@both_goals
def test_the_whole_archive_is_checked_and_solved(archive, goal):
    for p, _ in archive:
        assert run(0, True, goal(p.regions, p.dominoes, p.solution)) == (True,)
        assert check(p, run(1, S, goal(p.regions, p.dominoes, S))[0]) == []


@pytest.mark.sweep
@both_goals
def test_the_clock_starts_when_the_goal_runs_and_stops_with_it(goal):
    row = [("empty", None, [(0, column) for column in range(28)])]
    endless = goal(row, [(n % 7, n // 7) for n in range(14)], S, timeout=0.3)
    time.sleep(0.35)
    assert run(1, S, endless)
    with pytest.raises(TimeoutError):
        run(0, True, endless)

    def slowly(state):
        time.sleep(0.35)
        yield state

    x = var()
    later = slowly, fd.within(x, range(2)), fd.label([x])
    assert run(1, x, goal(REGIONS, TRAY, SAMPLE_SOLUTION, timeout=0.3), *later) == (0,)


@pytest.mark.sweep
@both_goals
@pytest.mark.parametrize("says", [dif, fd.less, eq])
def test_conditions_on_positions_steer_the_search(goal, says, data):
    """Generating and testing would try millions of placements first."""
    p = read_large(22)[0]
    loose = [("empty", None, cells) for _, _, cells in p.regions[::2]] + list(p.regions[1::2])
    placement = [((var(), var()), (var(), var())) for _ in p.dominoes]
    holds = {dif: operator.ne, fd.less: operator.lt, eq: operator.eq}[says]
    stated = [n for n, (a, b) in enumerate(p.solution) if holds(a[0], b[0])][:10]
    conditions = [says(placement[n][0][0], placement[n][1][0]) for n in stated]
    [found] = run(1, placement, *conditions, goal(loose, p.dominoes, placement, timeout=60))
    assert check(Puzzle(loose, p.dominoes), found) == []
    assert all(holds(found[n][0][0], found[n][1][0]) for n in stated)


def test_an_answer_is_saved_as_a_plain_tuple():
    [found] = run(1, S, pips_solution(REGIONS, TRAY, S))
    assert b"pips_logic" not in pickle.dumps(found)
    assert pickle.loads(pickle.dumps(found)) == found
