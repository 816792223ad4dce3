import json
import random
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import PuzzleError, explain, hint, solutions
from pips_logic.core.checker import broken_rules
from pips_logic.reasoning import Step, pencil_marks
from tests.reasoning.support import (
    agrees,
    board,
    every_step,
    followed,
    keeping,
    needing_a_trial,
    part_of,
    words,
)
from tests.strategies import puzzles
from tests.support import SAMPLE


def through_json(steps):
    return json.loads(json.dumps([step.as_json() for step in steps]))


def as_step(marks):
    return Step("", "", (), tuple(marks.candidates.items()), (), marks.paired)


def test_following_hints_is_reading_the_explanation():
    assert followed(SAMPLE) == explain(SAMPLE)
    p = needing_a_trial()
    trials = [step for step in followed(p, through_json) if step.what_if]
    assert trials == [step for step in explain(p) if step.what_if] != []


@pytest.mark.sweep
def test_following_hints_through_real_puzzles_takes_no_more_reading(archive):
    for p in [p for p, _ in archive if p.difficulty == "hard"][::5]:
        read, explained = (sum(map(words, every_step(s))) for s in (followed(p), explain(p)))
        assert read <= 1.05 * explained, p.title


def test_a_step_is_remembered_after_the_player_lays_a_domino_unaided():
    p = board("*AA*;....;BC..;A: 10;B: 1;C: 2;dominoes: 1-2 4-0 6-6")
    placed = [((2, 0), (2, 1)), None, None]
    rule = Step("region rule", "", ((0, 1), (0, 2)), (((0, 1), (4, 6)), ((0, 2), (4, 6))), ())
    assert pencil_marks(p, told=[rule]).candidates == dict(rule.candidates)
    assert pencil_marks(p, placed, told=[rule]).candidates == dict(rule.candidates)


@pytest.mark.sweep
def test_a_player_who_lays_some_dominoes_unaided_is_told_nothing_twice(archive):
    rng, repeats, steps = random.Random(1), 0, 0
    for p in [p for p, count in archive if p.difficulty == "hard" and count == 1][::4]:
        [solution], placed, told = solutions(p), [None] * len(p.dominoes), []
        while not all(placed):
            found = hint(p, placed, told=told)
            known = {(step.technique, step.cells, step.candidates) for step in told}
            repeats += sum((s.technique, s.cells, s.candidates) in known for s in found.steps)
            told, steps, placed = [*told, *found.steps], steps + 1, list(found.rung(3).placed)
            own = rng.randrange(len(placed))
            if solution[own][0] not in p.pips_shown(placed):
                placed[own] = placed[own] or solution[own]
    assert steps > 100 and not repeats


def test_a_nudge_tells_nothing():
    for p in (SAMPLE, needing_a_trial()):
        assert hint(p, told=hint(p).rung(1).steps).steps == hint(p).steps


def test_what_rested_on_a_domino_goes_with_it():
    p = board("*AA*;A: 7;dominoes: 0-3 4-6")
    placed = [((0, 0), (0, 1)), None]
    told = hint(p, placed).steps
    assert pencil_marks(p, placed, told=told).candidates == {(0, 2): (4,)}
    assert pencil_marks(p, None, told=told).candidates == {}
    assert hint(p, told=told).steps == hint(p).steps


def test_what_rested_on_a_choice_goes_if_the_player_chooses_otherwise():
    p = board("*AA*;A: 7;dominoes: 0-3 4-6")
    told = explain(p)
    assert told[0].technique == "choice"
    [other] = [s for s in solutions(p) if not agrees(p, s, told[0])]
    for placed in ([None, None], [other[0], None], [None, other[1]]):
        marks = pencil_marks(p, placed, told=told)
        assert all(agrees(p, s, as_step(marks)) for s in keeping(p, placed, solutions(p)))
        assert hint(p, placed, told=told).steps == hint(p, placed).steps


@pytest.mark.sweep
@settings(max_examples=60)
@given(puzzles(max_dominoes=6, solvable=True), puzzles(solvable=True), st.randoms(), st.data())
def test_no_steps_told_can_make_a_hint_or_a_mark_false(p, other, rng: random.Random, data):
    found = list(islice(solutions(p), 300))
    real = explain(p, data.draw(part_of(rng.choice(found))))
    pool = every_step([*real, *explain(other)]) or [Step("", "", (), (), ())]
    forged = [Step(*(rng.choice(pool)[i] for i in range(7))) for _ in range(10)]
    told = rng.sample([*pool, *forged], len(pool) + 5) + real
    placed = data.draw(part_of(rng.choice(found)))
    claims = [*hint(p, placed, told=told).steps, as_step(pencil_marks(p, placed, told=told))]
    for step in (step for step in claims if step.technique != "choice"):
        assert all(agrees(p, solution, step) for solution in keeping(p, placed, found)), step


def test_false_and_malformed_steps_are_dropped():
    rule, last = hint(SAMPLE).steps
    endless = rule.as_json()
    endless["what_if"].append(endless)
    told = [
        rule._replace(candidates=(((2, 1), (5,)),)),
        rule._replace(candidates=(((2, 1), (4,)),)),  # True, but not for that reason.
        rule._replace(paired=(((2, 1), (2, 2)),)),
        rule._replace(cells=((9, 9),)),
        rule._replace(text=None),
        rule._replace(what_if=7),
        last._replace(placed=((99, ((0, 0), (0, 1))),)),
        {"technique": "region rule"},
        endless,
        "a step",
        None,
    ]
    assert hint(SAMPLE, told=told).steps == (rule, last)
    assert pencil_marks(SAMPLE, told=told).candidates == {}
    with pytest.raises(PuzzleError, match="a list of steps, not 3"):
        hint(SAMPLE, told=3)
    for unlisted in (rule, rule.as_json(), json.dumps([rule.as_json()])):
        with pytest.raises(PuzzleError, match="a list of steps, not "):
            hint(SAMPLE, told=unlisted)


def test_marks_are_given_for_a_wrong_position_too():
    told = explain(SAMPLE)[:1]
    wrong = [None, None, None, None, ((0, 2), (0, 3)), None]
    assert pencil_marks(SAMPLE, wrong, told=told).candidates == dict(told[0].candidates)
    assert pencil_marks(SAMPLE, [((7, 7), (7, 8)), *wrong[1:]], told=told).candidates == {}


@pytest.mark.sweep
@given(puzzles(max_dominoes=6, solvable=True))
def test_marks_show_only_what_the_cells_own_rule_allows(p):
    placed, steps = [None] * len(p.dominoes), explain(p)
    for count, step in enumerate(steps, 1):
        placed = [dict(step.placed).get(index, spot) for index, spot in enumerate(placed)]
        marks = pencil_marks(p, placed, told=steps[:count]).candidates
        for cell, values in (*step.candidates, *marks.items()):
            assert not any(broken_rules(p, p.pips_shown(placed) | {cell: v}) for v in values)
