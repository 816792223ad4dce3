import os
import subprocess
import sys
from itertools import islice
from statistics import median, quantiles

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import Puzzle, PuzzleError, explain, solutions
from pips_logic.reasoning import assess, lookahead, trials
from pips_logic.reasoning.steps import Notes, frames
from pips_logic.rules import PIPS
from tests.reasoning.support import (
    OPEN_FIELD,
    assert_true,
    board,
    chooses_early,
    every_solution,
    every_step,
    longest_wait,
    part_of,
    words,
)
from tests.strategies import puzzles
from tests.support import ROOT, SAMPLE, SAMPLE_SOLUTION, read_large


@pytest.fixture(scope="module")
def explained(archive):
    """The hard real puzzles, each with its steps and, where they are few, all its solutions."""
    hard = [(p, count) for p, count in archive if p.difficulty == "hard"]
    return [(p, explain(p), list(solutions(p)) if count <= 400 else []) for p, count in hard]


@pytest.mark.sweep
def test_every_step_is_true_of_the_real_puzzles(explained):
    for p, steps, found in explained:
        if found:
            assert_true(p, steps, found)


@pytest.mark.sweep
def test_real_puzzles_are_reasoned_out_briefly(explained):
    lengths = [sum(map(words, every_step(steps))) for _, steps, _ in explained]
    assert median(lengths) <= 420 and max(lengths) <= 1400
    told = [{step.technique for step in steps} for _, steps, found in explained if len(found) == 1]
    assert len(told) == 62 and not any({"choice", "search"} & used for used in told)
    assert sum("trial" not in used for used in told) >= 0.85 * len(told)
    assert sum(not assess(p).trials for p, _, found in explained if len(found) == 1) >= 0.92 * 62
    assert quantiles([longest_wait(steps) for _, steps, _ in explained], n=10)[-1] <= 200


@pytest.mark.sweep
def test_no_choice_is_made_while_a_domino_is_forced(explained):
    assert not [
        p.title for p, steps, found in explained if found and chooses_early(p, steps, found)
    ]


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        (
            "AA;A: 3;dominoes: 1-2",
            "One domino works either way round on r1c1 and r1c2: the 1-2. "
            "It makes no difference to any other domino. Put its 1 on r1c1.",
        ),
        (
            "AA;AB;A: =;B: 0;dominoes: 1-1 1-0",
            "Two ways to cover r1c1 lead to a solution: the 1-1 on r1c1 and r1c2, or the 1-1 on "
            "r1c1 and r2c1. It makes no difference to the pips on the finished board. "
            "Take the first. Then region A is all 1s.",
        ),
    ],
)
def test_a_choice_names_the_ways_and_says_what_they_leave_alone(typed, sentence):
    assert [step.text for step in explain(board(typed)) if step.technique == "choice"] == [sentence]


@pytest.mark.sweep
def test_no_step_calls_a_cell_open_that_its_equal_region_has_settled(explained):
    for p, steps, _ in explained:
        equal = [region.cells for region in p.regions if region.kind == "equals"]
        for frame, step in zip(frames(steps, Notes(())), every_step(steps)[1:], strict=False):
            notes = frame.notes.candidates
            if len(frame.number) == 1 and not frame.step.what_if and "must pair" in step.text:
                for cells in equal:
                    sizes = {cell: len(notes.get(cell, PIPS)) for cell in cells}
                    quoted = [cell for cell in cells if cell in step.cells and cell in notes]
                    is_settled = 1 in sizes.values() and step.technique == "only domino"
                    assert not (is_settled and any(sizes[cell] > 1 for cell in quoted)), step


@pytest.mark.sweep
@settings(max_examples=100)
@given(puzzles())
def test_every_step_is_true_by_brute_force(p):
    found = every_solution(p)
    if found:
        assert_true(p, explain(p), found)
    else:
        assert explain(p) == []


@pytest.mark.sweep
@settings(max_examples=100)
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


@pytest.mark.sweep
def test_what_no_trial_settles_is_a_search_and_not_a_choice(explained, monkeypatch):
    p = next(p for p, steps, found in explained if len(found) == 1 and every_step(steps) != steps)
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


@pytest.mark.sweep
def test_steps_do_not_depend_on_hashing():
    program = "from pips_logic import explain; from tests.support import *; print(explain(SAMPLE))"
    for seed in "12":
        printed = subprocess.check_output(
            [sys.executable, "-c", program], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        assert printed.decode().strip() == str(explain(SAMPLE))


@pytest.mark.sweep
def test_a_large_board_is_explained(data):
    p = read_large(22)[0]
    assert len([pair for step in explain(p) for pair in step.placed]) == 22


def test_the_time_limit_is_kept():
    with pytest.raises(TimeoutError):
        explain(OPEN_FIELD, timeout=0.05)
