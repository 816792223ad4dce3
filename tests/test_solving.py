from hypothesis import given
from hypothesis import strategies as st

from pips_logic import Puzzle, check
from pips_logic.formats.answers import parse_answer
from pips_logic.solving import check_answer
from tests import strategies
from tests.formats.samples import INPUTS
from tests.support import SAMPLE, SAMPLE_SOLUTION, brute_force

PIPS = SAMPLE.pips_shown(SAMPLE_SOLUTION)


def test_right_pips_give_their_placement():
    violations, placement = check_answer(SAMPLE, PIPS)
    assert violations == check(SAMPLE, placement) == []


def test_pips_that_keep_the_rules_but_are_not_in_the_tray():
    pips = parse_answer((INPUTS / "answers" / "wrong-not-the-tray.txt").read_bytes(), SAMPLE)
    (violation,), placement = check_answer(SAMPLE, pips)
    assert violation.message.startswith("every rule holds, but these pips cannot be made from")
    assert (violation.cells, placement) == (((0, 3),), pips)


def test_the_right_numbers_in_the_wrong_pairs():
    row = Puzzle([("empty", None, [(0, column) for column in range(4)])], [(1, 2), (3, 4)])
    (violation,), _ = check_answer(row, dict(zip(row.cells, [1, 3, 2, 4], strict=True)))
    assert "do not pair up" in violation.message


def test_cells_that_are_missing_or_off_the_board():
    pips = {cell: shown for cell, shown in PIPS.items() if cell != (0, 3)} | {(1, 1): 2}
    violations, _ = check_answer(SAMPLE, pips)
    assert [(v.kind, *v.cells) for v in violations] == [
        ("off_board", (1, 1)),
        ("uncovered", (0, 3)),
    ]


@given(strategies.puzzles(max_dominoes=3), st.data())
def test_pips_are_valid_exactly_when_some_solution_shows_them(p, data):
    halves = data.draw(st.permutations([half for domino in p.dominoes for half in domino]))
    pips = dict(zip(p.cells, halves, strict=True))
    violations, placement = check_answer(p, pips)
    assert (not violations) == any(p.pips_shown(found) == pips for found in brute_force(p))
    assert placement is pips or p.pips_shown(placement) == pips
