from collections import Counter

from hypothesis import given, settings

from pips_logic.generator.narrowing import narrowing_rules
from tests.reasoning.support import OPEN_FIELD, board, every_solution
from tests.strategies import puzzles


@settings(max_examples=50)
@given(puzzles(max_dominoes=3, solvable=True))
def test_the_counts_are_right_and_no_total_on_a_free_cell_does_better(p):
    shown = [p.pips_shown(solution) for solution in every_solution(p)]
    found = narrowing_rules(p)
    counts = [narrowing.solutions for narrowing in found]
    assert counts == sorted(counts) == [len(every_solution(n.puzzle)) for n in found]
    assert len(counts) <= 3 and all(0 < count < len(shown) for count in counts)
    free = [cell for kind, _, cells in p.regions if kind == "empty" for cell in cells]
    totals = Counter((cell, pips[cell]) for cell in free for pips in shown)
    rivals = sorted(count for count in totals.values() if count < len(shown))[:3]
    assert len(counts) >= len(rivals)
    assert all(ours <= theirs for ours, theirs in zip(counts, rivals, strict=False))


def test_each_kind_of_suggestion_says_all_that_it_changes():
    def texts(typed):
        return {narrowing.text for narrowing in narrowing_rules(board(typed))}

    assert "total 1 on row 1, column 1 leaves 1" in texts("**;dominoes: 1-2")
    assert "total 1 on region A, in place of '<3', leaves 1" in texts("A*;A: <3;dominoes: 1-2")
    split = "total 1 on row 1, column 1, with total 2 on the rest of region A, leaves 1"
    assert split in texts("AA;A: 3;dominoes: 1-2")


def test_the_time_limit_gives_what_there_is():
    assert narrowing_rules(OPEN_FIELD, timeout=0) == []
