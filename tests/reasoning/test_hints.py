import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pips_logic import PuzzleError, check, explain, hint
from tests.reasoning.support import (
    OPEN_FIELD,
    any_placement,
    board,
    every_solution,
    keeping,
    needing_a_trial,
    part_of,
    pieces,
)
from tests.strategies import puzzles
from tests.support import SAMPLE, SAMPLE_SOLUTION, essence


@pytest.mark.sweep
@given(puzzles(solvable=True), st.data())
def test_the_fewest_dominoes_are_taken_back(p, data):
    placed, found = data.draw(part_of(data.draw(any_placement(p)))), every_solution(p)
    help_ = hint(p, placed)
    assert len(help_.mistakes) == min(len(pieces(p, placed) - essence(p, s)) for s in found)
    kept = [None if index in help_.mistakes else spot for index, spot in enumerate(placed)]
    assert keeping(p, kept, found)
    assert help_.step == next(iter(explain(p, placed)), None)
    assert all(help_.rung(level).text for level in (1, 2, 3))
    assert keeping(p, kept, [help_.rung(4).placed]) and not check(p, help_.rung(4).placed)


@pytest.mark.sweep
@given(puzzles(solvable=True), st.data())
def test_pips_are_right_exactly_when_a_solution_shows_them(p, data):
    whole = p.pips_shown(data.draw(any_placement(p)))
    pips = {cell: value for cell, value in whole.items() if data.draw(st.booleans())}
    answers = [p.pips_shown(solution).items() for solution in every_solution(p)]
    help_ = hint(p, pips)
    assert bool(help_.wrong_cells) != any(pips.items() <= answer for answer in answers)
    kept = {cell: value for cell, value in pips.items() if cell not in help_.wrong_cells}
    solution = help_.rung(4).placed
    assert not check(p, solution) and kept.items() <= p.pips_shown(solution).items()
    assert all(help_.rung(level).text for level in (1, 2, 3))


def test_the_ladder_gives_a_little_more_at_each_level():
    where, why, domino, solution = map(hint(SAMPLE).rung, (1, 2, 3, 4))
    assert where.text.startswith("Look at ") and not re.search(r"\d", where.text)
    assert not any(step.placed or step.candidates for step in where.steps)
    assert not re.search(r"\d-\d", why.text) and not any(why.placed)
    assert len(pieces(SAMPLE, domino.placed)) == 1
    assert essence(SAMPLE, solution.placed) == essence(SAMPLE, SAMPLE_SOLUTION)


def test_a_wrong_domino_in_a_grid_of_pips_is_named():
    found = hint(SAMPLE, {(3, 1): 0, (2, 1): 4, (0, 2): 2, (0, 3): 3})
    assert (found.mistakes, found.wrong_cells, found.step) == ((4,), ((0, 2), (0, 3)), None)
    assert "Take back the 2-3 at row 1, column 3. The rest can stay." in found.rung(1).text
    assert "\nLaying the 2-3 there makes region B all 2s. That leaves no " in found.rung(2).text


@pytest.mark.sweep
@given(puzzles(solvable=True), st.data())
def test_the_reason_for_a_mistake_is_short_and_lays_no_other_domino(p, data):
    placed = data.draw(part_of(data.draw(any_placement(p))))
    if (found := hint(p, placed)).mistakes:
        for reason in found.rung(2).text.split("\n")[1:]:
            assert len(reason.split()) <= 60
            assert not re.search(r"with its|covers? r|: the \d-\d", reason)


@pytest.mark.parametrize(
    ("typed", "placed", "reason", "failing"),
    [
        (
            "AA*;***;A: 12;dominoes: 6-1 6-2 3-4",
            [((1, 2), (0, 2)), None, None],
            "Laying the 6-1 there uses up a 6. Two 6s must go to region A (for the total), but "
            "the tray has only one.",
            (0, 0),
        ),
        (
            "*AA*;A: 7;dominoes: 1-3 2-4",
            [((0, 1), (0, 0)), None],
            "Laying the 1-3 there puts a 1 in region A. Region A must total 7 and has 1, which is "
            "impossible when the tray has no 6s.",
            (0, 2),
        ),
        (
            "A***;A: 1;dominoes: 1-2 3-4",
            [None, ((0, 1), (0, 2))],
            "Laying the 3-4 there cuts off r1c1 from all its neighbours.",
            (0, 0),
        ),
        (
            "*AA*;A: =;dominoes: 1-2 2-3",
            [((0, 1), (0, 0)), None],
            "Laying the 1-2 there makes region A all 1s and uses up the last 1. That leaves no "
            "way to fill region A.",
            (0, 2),
        ),
    ],
)
def test_the_reason_says_what_a_domino_uses_up_or_cuts_off(typed, placed, reason, failing):
    found = hint(board(typed), placed)
    assert found.rung(2).text.split("\n")[1:] == [reason]
    assert failing in set(found.rung(2).cells) - set(found.rung(1).cells)


def test_the_nudge_points_at_the_crux():
    p = needing_a_trial()
    found = hint(p)
    [nudge] = found.rung(1).steps
    trial = next(step for step in found.steps if step.what_if)
    assert (nudge.technique, nudge.cells) == ("trial", trial.cells) and not nudge.what_if


@pytest.mark.sweep
def test_no_nudge_points_at_a_dead_end(archive):
    hints = [hint(p) for p, _ in archive[2::6]]
    passed_over = [found for found in hints if found.step.technique == "dead end"]
    assert passed_over and all(h.rung(1).steps[0].technique != "dead end" for h in passed_over)


def test_level_2_tells_one_deduction_and_level_3_leads_with_the_domino():
    found = hint(SAMPLE)
    first, last = found.rung(2), found.rung(2, step=2)
    assert (first.text, first.steps) == (found.steps[0].text, found.steps[:1])
    assert last.text.endswith("Only one domino fits.") and not last.steps[-1].placed
    assert found.rung(3).text.startswith("Place the 0-4 with its 4 on r3c2 and its 0 on r4c2.")


def test_a_lone_half_is_judged_and_used():
    assert "the 5 at row 3, column 3 is right" in hint(SAMPLE, {(2, 2): 5}).rung().text.lower()
    wrong = hint(SAMPLE, {(2, 2): 4})
    assert (wrong.mistakes, wrong.wrong_cells) == ((), ((2, 2),))


def test_pips_that_pair_in_two_ways_are_read_in_the_way_that_works():
    p = board("**.A;**.B;....;CD..;A: 1;B: 2;C: 3;D: 4;dominoes: 1-2 3-4 1-3 2-4")
    rung = hint(p, {(0, 0): 1, (0, 1): 2, (1, 0): 3, (1, 1): 4}).rung()
    assert "read as the 1-3 at row 1, column 1 and the 2-4 at row 1, column 2" in rung.text


def test_dominoes_off_the_board_or_on_top_of_each_other_are_mistakes():
    placed = [SAMPLE_SOLUTION[0], ((2, 1), (2, 0)), ((7, 7), (7, 8)), None, None, None]
    found = hint(SAMPLE, placed)
    assert found.mistakes == (1, 2)
    assert "off the board" in found.rung(2).text


def test_a_solved_and_an_unsolvable_puzzle_have_no_step():
    solved, hopeless = hint(SAMPLE, SAMPLE_SOLUTION), hint(board("AA;A: 9;dominoes: 1-2"))
    assert (solved.step, solved.mistakes, solved.rung().text) == (None, (), "The puzzle is solved.")
    assert (hopeless.step, hopeless.mistakes, hopeless.solvable) == (None, (), False)


@pytest.mark.parametrize(
    ("pips", "message"),
    [({(1, 1): 2}, "row 2, column 2 is not on"), ({(0, 0): 7}, "0 to 6"), ({"a": 1}, "'a' is not")],
)
def test_bad_pips_are_refused(pips, message):
    with pytest.raises(PuzzleError, match=message):
        hint(SAMPLE, pips)


def test_a_bad_level_is_refused():
    with pytest.raises(PuzzleError, match="1, 2, 3 or 4"):
        hint(SAMPLE).rung(5)


def test_the_time_limit_is_kept():
    with pytest.raises(TimeoutError):
        hint(OPEN_FIELD, timeout=0)
