from itertools import combinations_with_replacement, product

import pytest

from pips_logic import Puzzle, explain, facts, grade
from pips_logic.reasoning import assess
from tests.reasoning.support import OPEN_FIELD, board
from tests.support import SAMPLE


@pytest.mark.sweep
def test_grades_agree_with_the_labels_more_often_than_size_can(archive):
    puzzles = [p for p, _ in archive]
    by_size = max(
        sum(
            p.difficulty == ("easy" if size < medium else "medium" if size < hard else "hard")
            for p in puzzles
            for size in [len(p.dominoes)]
        )
        for medium in range(4, 9)
        for hard in range(medium, 13)
    )
    assert sum(grade(p) == p.difficulty for p in puzzles) > by_size


@pytest.mark.sweep
def test_an_assessment_foretells_trials_and_choices(archive):
    for p in [p for p, count in archive if p.difficulty == "medium"][::2]:
        needs, used = assess(p), {step.technique for step in explain(p)}
        assert bool(needs.choices) == ("choice" in used)
        assert needs.choices or bool(needs.trials) == ("trial" in used)


@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (4, 7)])
@pytest.mark.parametrize("rule", [("empty", None), ("greater", 3)])
def test_a_board_on_which_little_can_go_wrong_is_easy(rows, columns, rule):
    cells = list(product(range(rows), range(columns)))
    tray = list(combinations_with_replacement(range(7), 2))[-len(cells) // 2 :]
    assert grade(Puzzle([(*rule, cells[:3]), ("empty", None, cells[3:])], tray)) == "easy"


@pytest.mark.sweep
def test_the_bundled_puzzles_keep_their_grades():
    assert all(grade(p) == p.difficulty for p in list(facts.bundled())[::7])


def test_the_label_is_not_consulted():
    assert grade(Puzzle(SAMPLE.regions, SAMPLE.dominoes, difficulty="hard")) == "easy"


def test_a_puzzle_with_no_solution_is_graded_by_size():
    assert grade(board("AA;A: 9;dominoes: 1-2")) == "easy"


def test_the_time_limit_is_kept():
    with pytest.raises(TimeoutError):
        grade(OPEN_FIELD, timeout=0.05)
