"""The engines against brute force, against each other and against the real archive."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import Puzzle, PuzzleError, check, count, decide, solutions, solve
from pips_logic.solving import ENGINES
from tests.strategies import puzzles
from tests.support import SAMPLE, brute_force, essence, read_large


def tally(p, placements):
    return Counter(essence(p, placement) for placement in placements)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=120)
@given(puzzles())
def test_each_solution_of_brute_force_comes_once(engine, p):
    valid = brute_force(p)
    if engine == "cp" and len(valid) > 60:
        return  # It solves anew for each solution.
    found = list(solutions(p, engine=engine))
    assert set(found) <= set(valid)
    assert tally(p, found) == dict.fromkeys(tally(p, valid), 1)


@settings(max_examples=80)
@given(puzzles(max_dominoes=7))
def test_the_relation_and_the_search_agree_beyond_brute_force(p):
    if count(p, limit=100) < 100:
        assert tally(p, solutions(p, engine="relational")) == tally(p, solutions(p))


@given(puzzles(max_dominoes=7), st.randoms(use_true_random=False))
def test_rotating_the_board_and_shuffling_the_tray_keep_the_count(p, random):
    rotated = [(k, t, [(column, 9 - row) for row, column in cells]) for k, t, cells in p.regions]
    tray = [random.sample(domino, 2) for domino in random.sample(p.dominoes, len(p.dominoes))]
    assert count(Puzzle(rotated[::-1], tray)) == count(p)


@pytest.mark.parametrize("engine", ENGINES)
def test_the_whole_archive_is_solved(archive, engine):
    assert [p.title for p, _ in archive if check(p, solve(p, engine=engine))] == []


@pytest.mark.parametrize("engine", ENGINES)
def test_a_time_limit_is_never_no_solution(data, engine):
    with pytest.raises(TimeoutError):
        list(solutions(read_large(160)[0], engine=engine, timeout=0.3))
    assert decide(SAMPLE, engine=engine, timeout=0).status == "undecided"


def test_an_unknown_engine_is_named():
    with pytest.raises(PuzzleError, match="'quick'; use fast, relational or cp"):
        solve(SAMPLE, engine="quick")
