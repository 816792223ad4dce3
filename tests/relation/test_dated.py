import json

import pytest
from kanren import eq, membero, run, var

from pips_logic import PuzzleError, facts, pips_solution, pips_solution_fast, puzzle
from tests.facts.samples import DAY, fact, other_fact

R, D, S, X = var(), var(), var(), var()


@pytest.fixture(autouse=True)
def own_facts(pips_home):
    facts.add([fact(), other_fact(difficulty="hard"), fact(1)])


def test_every_argument_may_be_unbound():
    date, level = var(), var()
    found = run(0, (date, level, R, D, S), puzzle(date, level, R, D, S))
    assert list(found) == [
        (int(f"{p.date:%Y%m%d}"), p.difficulty, p.regions, p.dominoes, p.solution)
        for p in facts.find()
    ]


@pytest.mark.parametrize("date", [20300101, "20300101", "2030-01-01", DAY])
def test_a_date_is_written_in_any_form_but_is_an_integer_through_a_variable(date):
    assert run(0, X, puzzle(date, X, R, D, S)) == ("easy", "hard")
    when, expected = var(), ("easy", "hard") if date == 20300101 else ()
    assert run(0, X, eq(when, date), puzzle(when, X, R, D, S)) == expected
    assert run(0, X, puzzle(when, X, R, D, S), eq(when, date)) == expected


def test_it_follows_a_users_own_choices():
    days = membero(X, (20300102, 19990101, 20300101))
    assert set(run(0, X, days, puzzle(X, "easy", R, D, S))) == {20300101, 20300102}


def test_lists_and_partly_bound_terms_match():
    p = fact()
    regions, dominoes, placement = json.loads(json.dumps([p.regions, p.dominoes, p.solution]))
    assert run(0, X, puzzle(X, "easy", regions, dominoes, placement)) == (20300101, 20300102)
    assert run(0, X, puzzle(DAY, "easy", R, D, S), eq(D, dominoes), eq(X, 1)) == (1,)
    half, target = dominoes[5][0], regions[4][1] = var(), var()
    assert run(0, (half, target), puzzle(DAY, var(), regions, dominoes, S)) == ((5, 4),)


@pytest.mark.parametrize("difficulty", ["medium", "tricky", None, ["easy"]])
def test_what_the_base_does_not_hold_has_no_answers(difficulty):
    assert run(0, R, puzzle(DAY, difficulty, R, D, S)) == ()


def test_a_malformed_date_is_an_error():
    with pytest.raises(PuzzleError, match="not a date"):
        run(0, R, puzzle("soon", "easy", R, D, S))


def test_a_malformed_date_from_another_goal_is_no_answer():
    goals = membero(X, ("soon", 20301301, 20300102)), puzzle(X, "easy", R, D, S)
    assert run(0, True, *goals) == run(0, True, *goals[::-1]) == (True,)


def test_other_peoples_dates_unify_as_before():
    assert run(0, True, eq(DAY, 20300101)) == run(0, True, eq("2030-01-01", DAY)) == ()


@pytest.mark.parametrize("solves", [pips_solution, pips_solution_fast])
def test_it_feeds_the_solving_goals(solves):
    assert run(1, True, puzzle(20250101, "easy", R, D, S), solves(R, D, S)) == (True,)
    assert len(run(1, S, puzzle(20250101, "easy", R, D, var()), solves(R, D, S))) == 1


def test_a_new_fact_is_seen_by_a_goal_made_before_it():
    goals = membero(X, (20300101, 20300102, 20300103)), puzzle(X, "easy", R, D, S)
    assert len(run(0, X, *goals)) == 2
    facts.add([fact(2)])
    assert len(run(0, X, *goals)) == 3
