import pytest
from kanren import membero, run, var

from pips_logic import PuzzleError, pips_solution, pips_solution_fast

PAIR = [(0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("target", "domino", "words"),
    [
        (3, (0, var()), "let pips_solution find"),
        (var(), (0, 3), "let pips_solution find"),
        (3, (0, 7), "pips run from 0 to 6"),
    ],
)
def test_an_unknown_is_told_from_a_mistake(target, domino, words):
    with pytest.raises(PuzzleError, match=words):
        run(1, True, pips_solution_fast([("sum", target, PAIR)], [domino], var()))


@pytest.mark.parametrize("solves", [pips_solution, pips_solution_fast])
@pytest.mark.parametrize("collect", [iter, set, lambda items: dict.fromkeys(items).keys()])
def test_any_iterable_is_a_list_however_often_the_goal_runs(solves, collect):
    n, tray = var(), collect([(0, 3)])
    regions = iter([("sum", 3, collect(PAIR))])
    assert sorted(run(0, n, membero(n, (1, 2)), solves(regions, tray, [PAIR]))) == [1, 2]
