from collections import Counter

import pytest
from hypothesis import given, settings

from pips_logic import check
from pips_logic.search.narrowing import narrowing_rules
from tests.reasoning.support import OPEN_FIELD, board, every_solution
from tests.strategies import puzzles


@settings(max_examples=50)
@given(puzzles(max_dominoes=3, solvable=True))
def test_the_counts_are_right_and_no_total_on_a_free_cell_does_better(p):
    shown = [p.pips_shown(solution) for solution in every_solution(p)]
    found = narrowing_rules(p)
    counts = [suggestion.solutions for suggestion in found]
    assert len(counts) <= 3 and counts == sorted(counts)
    for suggestion in found:
        left = every_solution(suggestion.puzzle)
        assert 0 < len(left) == suggestion.solutions < len(shown)
        assert not any(check(p, solution) for solution in left)
    free = [cell for kind, _, cells in p.regions if kind == "empty" for cell in cells]
    totals = Counter((cell, pips[cell]) for cell in free for pips in shown)
    useful = {(cell, pips[cell]) for cell in free for pips in shown if shown.count(pips) == 1}
    rivals = sorted(totals[rule] for rule in useful if totals[rule] < len(shown))[:3]
    assert len(counts) >= len(rivals)
    assert all(ours <= theirs for ours, theirs in zip(counts, rivals, strict=False))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("**;dominoes: 1-2", "Add a region: total less than 2 on r1c1"),
        ("A*;A: <3;dominoes: 1-2", "Tighten A (total less than 3): total 2 on r1c1"),
        ("AA;A: 3;dominoes: 1-2", "Split A (total 3): total 1 on r1c1; total 2 on r1c2"),
    ],
)
def test_each_kind_of_suggestion_names_its_cells_and_all_that_it_changes(typed, words):
    texts = [suggestion.text for suggestion in narrowing_rules(board(typed))]
    assert f"{words}. That leaves 1 solution" in texts


def test_the_time_limit_gives_what_there_is():
    assert narrowing_rules(OPEN_FIELD, timeout=0) == []
