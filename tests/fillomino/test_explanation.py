import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import PuzzleError
from pips_logic.fillomino import Hint, check, explain, hint
from pips_logic.fillomino.model import numbers_in, with_numbers
from tests.fillomino.support import (
    TINY,
    TINY_ANSWER,
    brute_force,
    caps,
    empty,
    example,
    read_puzzles,
    replay,
    small_grids,
)


def after(grid, steps):
    return with_numbers(grid, dict(pair for step in steps for pair in step.placed))


@pytest.mark.sweep
@settings(max_examples=150)
@given(small_grids(), caps)
def test_steps_lead_to_a_solution_and_choose_only_among_several(grid, cap):
    answers, steps = brute_force(grid, cap), explain(grid, max_number=cap)
    if not answers:
        assert steps == []
        return
    assert after(grid, steps) in answers
    replay(grid, steps, after(grid, steps))
    assert any(step.technique == "choice" for step in steps) == (len(answers) > 1)


@pytest.mark.sweep
def test_tathams_puzzles_need_no_trial(data):
    for grid, answer in read_puzzles("tatham"):
        steps = explain(grid)
        replay(grid, steps, answer)
        assert "trial" not in {step.technique for step in steps}


@pytest.mark.sweep
def test_real_puzzles_are_explained(data):
    for grid, answer in read_puzzles("janko", most_cells=100)[::5]:
        replay(grid, explain(grid), answer)


@pytest.mark.sweep
def test_a_puzzle_of_very_large_groups_takes_trials_inside_trials(data):
    hardest = [pair for pair in read_puzzles("janko", 100) if max(map(max, pair[0])) > 50]
    inner = []
    for grid, answer in hardest:
        steps = explain(grid)
        replay(grid, steps, answer)
        inner += [inside.technique for step in steps for inside in step.what_if]
    assert "trial" in inner


def test_a_trial_shows_its_dead_end():
    trial = next(step for step in explain(example("daily.txt")) if step.technique == "trial")
    supposition, *_, dead_end = trial.what_if
    assert trial.text.startswith(supposition.text)
    assert dead_end.text[1:] in trial.text
    assert supposition.placed == trial.crossed_out and supposition.crossed_out == trial.placed
    assert not dead_end.placed and not dead_end.crossed_out


def test_following_hints_finishes_the_grid():
    grid = placed = example("daily.txt")
    while steps := hint(grid, placed).steps:
        assert steps[-1].placed and not any(step.placed for step in steps[:-1])
        placed = after(placed, steps)
    assert not check(grid, placed)
    assert hint(grid, placed) == Hint()


@pytest.mark.sweep
@given(small_grids(), st.data())
def test_mistakes_are_enough_to_rub_out_and_all_needed(grid, data):
    blanks = sorted({*numbers_in([[not n for n in row] for row in grid])})
    entries = {cell: data.draw(st.integers(0, 4)) for cell in blanks[:4]}
    placed = with_numbers(grid, entries)
    found = hint(grid, placed)
    assert found.solvable == bool(brute_force(grid))
    if found.solvable:
        rubbed = with_numbers(placed, dict.fromkeys(found.mistakes, 0))
        assert brute_force(rubbed)
        for cell in found.mistakes:
            assert not brute_force(with_numbers(rubbed, {cell: entries[cell]}))


def test_a_hint_says_when_it_is_a_choice():
    assert hint(empty(2, 2)).step.text.startswith("This is a choice, not a deduction.")


def test_a_changed_given_is_a_mistake():
    assert hint(TINY, [[4, 0, 0], [0, 0, 0]]) == Hint(mistakes=((0, 0),))
    assert explain(TINY, [[4, 0, 0], [0, 0, 0]]) == []


def test_explaining_from_a_partly_filled_grid():
    placed = ((1, 3, 0), (0, 0, 2))
    replay(placed, explain(TINY, placed), TINY_ANSWER)
    with pytest.raises(PuzzleError, match="the filled grid has 1 row and 3 columns"):
        explain(TINY, placed[:1])


@pytest.mark.parametrize("function", [explain, hint])
def test_the_time_limit(function):
    with pytest.raises(TimeoutError):
        function(empty(100, 100), timeout=0.1)
