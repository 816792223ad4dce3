from unittest.mock import patch

import pytest
from hypothesis import given, settings

from pips_logic.core.limits import Deadline
from pips_logic.core.wording import opening
from pips_logic.fillomino import growing, parse
from pips_logic.fillomino.state import DEAD_END, FILL, GridState
from pips_logic.fillomino.techniques import TECHNIQUES, deductions
from tests.fillomino.support import brute_force, caps, small_grids

# For each technique: a grid, the technique that must go first, and part of what it then says.
CASES = {
    "finished group": ("1..", None, "is finished, so r1c2 beside it cannot be 1."),
    "one way out": ("3..", None, "needs 2 more cells and has one way out, so r1c2 is 3"),
    "no room": ("22..", "finished group", "open to 2 at r1c4 has only 1 cell"),
    "too big": ("2.2", None, "Writing 2 in r1c2 would make a group of 3 cells"),
    "needed cell": (".4...", None, "could reach only 1 without r1c3, so that cell is 4"),
    "out of reach": ("..3...", "needed cell", "No 3 on the board can reach r1c6"),
    "one number left": (".22", "finished group", "r1c1 is a lone blank, so it is 1"),
    "closed pocket": ("..333", "finished group", "the only way to fill it with new groups puts 2"),
    "overcrowded": ("3.4 ...", None, "need at least 5 more cells between them, and can reach only"),
    "must join": ("[[10,0,0,0,0,0,0,0,0,0,10]]", None, "joining its pieces takes more than that"),
}


@pytest.mark.parametrize("technique", TECHNIQUES)
def test_each_technique_says_why(technique):
    rows, first, expected = CASES[technique]
    state = GridState(parse(rows.replace(" ", "\n")), None, Deadline(None))
    table = {name: TECHNIQUES[name] for name in (first, technique) if name}
    found = deductions(state, table, in_order=True)
    said = [f"{opening(f.clause(state.board))}." for f in found if f.technique != first]
    assert any(expected in sentence for sentence in said), said


@pytest.mark.sweep
@settings(max_examples=200)
@given(small_grids(), caps)
def test_every_finding_holds_in_every_solution(grid, cap):
    answers = brute_force(grid, cap)
    state = GridState(grid, cap, Deadline(None))
    for f in deductions(state, in_order=True):
        assert f.effect != DEAD_END or not answers
        for r, c in state.board.cells(f.cells):
            assert all((answer[r][c] == f.number) == (f.effect == FILL) for answer in answers)


@pytest.mark.sweep
@settings(max_examples=300)
@given(small_grids())
def test_joining_holds_in_every_solution_for_numbers_of_any_size(grid):
    answers, state = brute_force(grid), GridState(grid, None, Deadline(None))
    with patch.object(growing, "SMALLEST_TO_JOIN", 2):
        for f in growing.must_join(state):
            assert f.effect != DEAD_END or not answers
            assert all(a[r][c] != f.number for a in answers for r, c in state.board.cells(f.cells))
