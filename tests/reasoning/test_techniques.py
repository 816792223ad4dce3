"""Each technique on its own, in any order, and whether or not an explanation would keep it."""

import re
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic.core.limits import Deadline
from pips_logic.reasoning.deduction import refutation, replay
from pips_logic.reasoning.state import State
from pips_logic.reasoning.steps import as_steps
from pips_logic.reasoning.techniques import BY_NAME, TECHNIQUES
from pips_logic.reasoning.trials.suppositions import forks
from tests.reasoning.support import board, every_solution, pieces
from tests.strategies import puzzles
from tests.support import essence


def narrate(line):
    return " ".join(step.text for step in as_steps(line))


def allows(state, solution):
    p, cells = state.board.puzzle, state.board.cells
    pips, laid = p.pips_shown(solution), pieces(p, state.placed)
    edges = {frozenset(cells[end] for end in ends): e for e, ends in enumerate(state.board.edges)}
    for piece in essence(p, solution) - laid:
        (first, a), (second, b) = sorted(piece)
        if not state.fits[edges[frozenset((first, second))]] >> 8 * a + b & 1:
            return False
    notes = zip(cells, state.pips, strict=True)
    return laid <= essence(p, solution) and all(mask >> pips[cell] & 1 for cell, mask in notes)


@pytest.mark.sweep
@settings(max_examples=250)
@given(puzzles(), st.permutations(TECHNIQUES), st.data())
def test_no_finding_loses_a_solution_and_each_has_a_sentence(p, order, data):
    """A real trial supposes what no solution has. Here a supposition may be true, or absent."""
    state, found = State.at(p), every_solution(p)
    if case := data.draw(st.none() | st.sampled_from([None, *chain(*forks(state))])):
        if_false, state = state.after(case.if_false(state)), state.after(case.if_true(state))
        before = [solution for solution in found if not allows(if_false, solution)]
        found = [solution for solution in found if allows(state, solution)]
        assert found == before
    for technique in order * 2:
        for subject in list(technique.subjects(state)):
            if inference := technique.infer(subject, state):
                text = narrate([inference])
                assert re.fullmatch(r"[A-Z].*\w\)?\.", text) and not re.search(r" [ ,.]", text)
                assert len(text.split()) <= 60, text
                if inference.finding.impossible:
                    assert not found, text
                    return
                state = inference.after
                assert all(allows(state, solution) for solution in found), text


@given(puzzles(max_dominoes=6))
def test_a_refutation_has_nothing_to_spare(p):
    start = State.at(p)
    line = refutation(start, Deadline(None))
    assert not line or replay(line, start, None)
    for index in range(len(line)):
        assert replay(line[:index] + line[index + 1 :], start, None) is None


@pytest.mark.parametrize(
    ("name", "typed", "sentence"),
    [
        (
            "only domino",
            "AB**;A: 4;B: <2;dominoes: 4-1 4-5",
            "Cell r1c1 is 4 and can pair only with r1c2, which is 0 or 1. "
            "Only one domino fits: the 4-1.",
        ),
        (
            "region rule",
            "AA**;A: 10;dominoes: 4-1 6-5",
            "Region A must total 10 in two cells, so each cell is 4, 5 or 6.",
        ),
        (
            "dead end",
            "A***;A: 1;dominoes: 4-1 6-5",
            "Cell r1c1 can pair only with r1c2.",
        ),
        (
            "enough alike",
            "AAA*;A: =;dominoes: 2-2 2-5",
            "Region A needs three equal halves. Only the 2s are plentiful enough, so they fill it.",
        ),
        (
            "no domino fits",
            "AA;**;A: =;dominoes: 2-1 2-5",
            "The tray has no double for region A, so r1c1 and r1c2 do not pair.",
        ),
        (
            "cut off",
            "**..;****;..**;dominoes: 1-2 3-4 5-6 0-0",
            "A domino on r2c2 and r2c3 would leave three cells, an odd number, shut in around "
            "r1c1, so they do not pair.",
        ),
        (
            "only place",
            "AB;CD;A: 1;B: 2;C: 3;D: 4;dominoes: 1-2 3-4",
            "The 1-2 fits in only one place: with its 1 on r1c1 and its 2 on r1c2.",
        ),
        (
            "ways to total",
            "AA**;A: 7;dominoes: 1-6 0-0",
            "Region A must total 7 in two cells. "
            "From the tray, only 1+6 can do that, so each cell is 1 or 6.",
        ),
        (
            "tray total",
            "AAAB;A: 9;B: <6;dominoes: 1-6 2-2",
            "The tray holds 11 pips. Known totals take 9. That leaves 2 for r1c4.",
        ),
        (
            "greedy region",
            "AABB;A: =;B: <5;dominoes: 6-6 1-1",
            "If region A were all 1s, with none to spare, no domino would be left to fit r1c3. "
            "So region A cannot be 1s.",
        ),
    ],
)
def test_sentences(name, typed, sentence):
    state, technique = State.at(board(typed)), BY_NAME[name]
    found = (technique.infer(subject, state) for subject in technique.subjects(state))
    assert narrate([next(filter(None, found))]) == sentence


@pytest.mark.parametrize(
    ("typed", "names", "ending"),
    [
        (
            "*A;AA;**;A: 18;dominoes: 6-1 6-2 6-3",
            [("region rule", 0), ("used up", 6)],
            "must total 18 in three cells, so all are 6s. That uses every 6 in the tray.",
        ),
        (
            "AA;BB;**;A: =;B: =;dominoes: 1-2 1-2 3-4",
            [("enough alike", 0), ("enough alike", 1)],
            "are plentiful enough. The same goes for region B.",
        ),
        (
            "*AAB;A: 7;B: 0;dominoes: 0-1 6-2",
            [("fitting dominoes", 2), ("region rule", 0)],
            "Then for region A to total 7, r1c2 is 6.",
        ),
        (
            "AA;**;A: =;dominoes: 2-1 2-5",
            [("no domino fits", 0), ("dead end", 0)],
            "The tray has no double for region A, so r1c1 pairs with r2c1, not r1c2.",
        ),
        (
            "AAAABB;A: =;B: =;dominoes: 0-2 0-2 0-0",
            [("tray total", 0), ("tray total", 0)],
            "By the same sum, region B is all 2s.",
        ),
    ],
)
def test_inferences_that_belong_together_are_one_step(typed, names, ending):
    state, line = State.at(board(typed)), []
    for name, number in names:
        line.append(BY_NAME[name].infer(BY_NAME[name].subjects(state)[number], state))
        state = line[-1].after
    [step] = as_steps(line)
    assert step.text.endswith(ending)
