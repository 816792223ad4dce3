"""The rules in `game.py` decide what is an answer. The solver under them only saves time."""

from itertools import combinations, islice

import pytest
from hypothesis import given, settings
from kanren import reify, run, var

from examples.generate_and_test import naive_solution
from pips_logic import Puzzle, fd, pips_solution, solve
from pips_logic.relation import game
from tests.strategies import puzzles
from tests.support import SAMPLE, brute_force

S = var()
# Without any one rule, something here has a second way.
ROW = Puzzle(
    [("sum", 1, [(0, 0)]), ("empty", None, [(0, n) for n in range(1, 6)])], [(1, 2), (1, 4), (5, 6)]
)
KNOWN, SHOWS = (var(), ((0, 2), (0, 3)), var()), [((0, 4), 5)]


def answers(p):
    return sorted(run(0, S, pips_solution(p.regions, p.dominoes, S)))


def boards(monkeypatch):
    """The pips and faces that labelling finds for a query that leans on every rule."""
    tables = []
    monkeypatch.setattr(game, "placement_is_read_off", lambda t: tables.append(t) or fd.label([]))
    states = list(islice(pips_solution(ROW.regions, ROW.dominoes, KNOWN, SHOWS)({}), 5))
    return {reify(tuple(tables[0].unknowns()), state) for state in states}


@pytest.mark.parametrize("dropped", game.RULES, ids=lambda rule: rule.__name__)
def test_dropping_a_stated_rule_admits_a_wrong_answer(dropped, monkeypatch):
    right = boards(monkeypatch)
    assert len(right) == 1
    monkeypatch.setattr(game, "RULES", [rule for rule in game.RULES if rule is not dropped])
    monkeypatch.setattr(game, "IMPLIED", ())
    assert boards(monkeypatch) - right


@pytest.mark.parametrize("kept", [(), *combinations(game.IMPLIED, len(game.IMPLIED) - 1)])
@settings(max_examples=15)
@given(puzzles(max_dominoes=3))
def test_dropping_an_implied_rule_changes_nothing(kept, p):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game, "IMPLIED", kept)
        assert answers(p) == sorted(brute_force(p))


@settings(max_examples=25)
@given(puzzles(max_dominoes=2))
def test_generate_and_test_gives_a_second_opinion(p):
    placement = tuple(var() for _ in p.dominoes)
    assert sorted(run(0, placement, naive_solution(p.regions, p.dominoes, placement))) == answers(p)


def test_the_relational_engine_runs_these_rules(monkeypatch):
    assert solve(SAMPLE, engine="relational")
    monkeypatch.setattr(game, "RULES", [*game.RULES, lambda _: [fd.less(1, 0)]])
    assert solve(SAMPLE, engine="relational") is None
