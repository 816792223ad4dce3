"""The rules in `game.py` decide what is an answer. The solver under them only saves time."""

from itertools import combinations, islice

import pytest
from hypothesis import given, settings
from kanren import run, var

from examples.generate_and_test import naive_solution
from pips_logic import Puzzle, fd, pips_solution, solve
from pips_logic.fd import domains, store
from pips_logic.relation.game import engine, game
from tests.strategies import puzzles
from tests.support import SAMPLE, brute_force

S = var()
# Without any one rule, something here has a second way.
ROW = Puzzle(
    [("sum", 1, [(0, 0)]), ("empty", None, [(0, n) for n in range(1, 6)])], [(1, 2), (1, 4), (5, 6)]
)
KNOWN, SHOWS = (var(), ((0, 2), var()), var()), [((0, 4), 5)]


def answers(p):
    return sorted(run(0, S, pips_solution(p.regions, p.dominoes, S)))


def boards():
    """The pips and faces that labelling finds for a query that leans on every rule."""
    tables = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game, "placement_is_read_off", lambda t: tables.append(t) or fd.label([]))
        states = list(islice(pips_solution(ROW.regions, ROW.dominoes, KNOWN, SHOWS)({}), 5))
    return {tuple(state[x] for x in tables[0].unknowns()) for state in states}


@pytest.mark.parametrize("dropped", game.RULES, ids=lambda rule: rule.__name__)
def test_dropping_a_stated_rule_admits_a_wrong_answer(dropped, monkeypatch):
    right = boards()
    assert len(right) == 1
    monkeypatch.setattr(game, "RULES", [rule for rule in game.RULES if rule is not dropped])
    monkeypatch.setattr(game, "IMPLIED", ())
    assert boards() - right


@pytest.mark.parametrize("kept", [(), *combinations(game.IMPLIED, len(game.IMPLIED) - 1)])
@settings(max_examples=15)
@given(puzzles(max_dominoes=3))
def test_dropping_an_implied_rule_changes_nothing(kept, p):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game, "IMPLIED", kept)
        assert answers(p) == sorted(brute_force(p))


@settings(max_examples=15)
@given(puzzles(max_dominoes=2))
def test_the_answers_are_the_same_when_constraints_only_check_bound_values(p):
    posted, label = store._posted, fd.label
    totals = []

    def only_checking(make, slots, repeats):
        def check(values):
            is_bound = all(domains.size(value) == 1 for value in values)
            return None if is_bound and make(slots)(values) != values else values

        return posted(lambda _: check, slots, repeats)._replace(make=make)

    def label_all(xs):
        # Nothing works a total out now, so it has to be guessed like any other variable.
        return label([*xs, *totals])

    def total(xs, t, stock=fd.total):
        totals.append(t)
        return fd.together([fd.within(t, range(25)), stock(xs, t)])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store, "_posted", only_checking)
        patch.setattr(fd, "label", label_all)
        patch.setattr(fd, "total", total)
        assert answers(p) == sorted(brute_force(p))


@settings(max_examples=25)
@given(puzzles(max_dominoes=2))
def test_generate_and_test_gives_a_second_opinion(p):
    placement = tuple(var() for _ in p.dominoes)
    assert sorted(run(0, placement, naive_solution(p.regions, p.dominoes, placement))) == answers(p)


def test_the_relational_engine_runs_these_rules(monkeypatch):
    assert engine.pips_solution is pips_solution
    assert solve(SAMPLE, engine="relational")
    monkeypatch.setattr(game, "RULES", [*game.RULES, lambda _: [fd.less(1, 0)]])
    assert solve(SAMPLE, engine="relational") is None
