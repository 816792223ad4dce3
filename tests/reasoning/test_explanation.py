import os
import subprocess
import sys
from itertools import islice
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import Puzzle, PuzzleError, explain, solutions
from pips_logic.reasoning import lookahead, trials
from tests.reasoning.support import OPEN_FIELD, assert_true, board, every_solution, part_of
from tests.strategies import puzzles
from tests.support import ROOT, SAMPLE, SAMPLE_SOLUTION, read_large


@pytest.fixture(scope="module")
def explained(archive):
    return [(p, count, explain(p)) for p, count in archive if count <= 8]


def test_every_step_is_true_of_the_real_puzzles(explained):
    for p, _, steps in explained:
        assert_true(p, steps, list(solutions(p)))


def test_real_puzzles_with_one_solution_are_reasoned_out_briefly(explained):
    told = [(p, [step.technique for step in steps]) for p, count, steps in explained if count == 1]
    assert len(told) == 214
    assert not any({"choice", "search"} & set(used) for _, used in told)
    assert sum("trial" not in used for _, used in told) >= 0.9 * len(told)
    assert median(len(used) / len(p.dominoes) for p, used in told) <= 3


@settings(max_examples=150)
@given(puzzles())
def test_every_step_is_true_by_brute_force(p):
    found = every_solution(p)
    if found:
        assert_true(p, explain(p), found)
    else:
        assert explain(p) == []


@settings(max_examples=150)
@given(puzzles(max_dominoes=7, solvable=True), st.data())
def test_every_step_is_true_from_a_position(p, data):
    found = list(islice(solutions(p), 300))
    if len(found) < 300:
        placed = data.draw(part_of(data.draw(st.sampled_from(found))))
        assert_true(p, explain(p, placed), found, placed)


def test_a_full_board_and_a_hopeless_position_have_no_steps():
    assert explain(SAMPLE, SAMPLE_SOLUTION) == []
    assert explain(SAMPLE, [((2, 1), (3, 1)), *[None] * 5]) == []


def test_a_placement_of_the_wrong_length_is_refused():
    with pytest.raises(PuzzleError, match="the tray has 6 dominoes"):
        explain(SAMPLE, [None])


def test_a_stored_solution_is_not_consulted():
    misleading = Puzzle(
        SAMPLE.regions, SAMPLE.dominoes, SAMPLE_SOLUTION[::-1], labels=SAMPLE.labels
    )
    assert explain(misleading) == explain(SAMPLE)


def test_what_no_trial_settles_is_a_search_and_not_a_choice(explained, monkeypatch):
    p = next(p for p, n, steps in explained if n == 1 and "trial" in [s.technique for s in steps])
    monkeypatch.setattr(trials, "MOST_FOLLOWED", 0)
    steps = explain(p)
    assert "search" in [step.technique for step in steps]
    assert_true(p, steps, list(solutions(p)))


def test_choices_do_not_depend_on_the_order_of_the_search(monkeypatch):
    p = board("AAB;AAB;A: >8;B: !=;dominoes: 1-2 3-4 5-5")
    steps, in_order = explain(p), lookahead.completions
    assert "choice" in [step.technique for step in steps]
    monkeypatch.setattr(lookahead, "completions", lambda *a, **k: reversed([*in_order(*a, **k)]))
    assert explain(p) == steps


def test_steps_do_not_depend_on_hashing():
    program = "from pips_logic import explain; from tests.support import *; print(explain(SAMPLE))"
    for seed in "12":
        printed = subprocess.check_output(
            [sys.executable, "-c", program], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        assert printed.decode().strip() == str(explain(SAMPLE))


def test_a_large_board_is_explained(data):
    p = read_large(22)[0]
    assert len([pair for step in explain(p) for pair in step.placed]) == 22


def test_the_time_limit_is_kept():
    with pytest.raises(TimeoutError):
        explain(OPEN_FIELD, timeout=0.05)
