import itertools
import time

from pips_logic.screenshot import Doubt
from pips_logic.screenshot.choosing import assemble, question, rule_question

CELLS = ((0, 0), (0, 1))


def assembled(badge, first_half):
    halves = [question(Doubt("A half", (), (0,)), costs, False) for costs in (first_half, {5: 0})]
    return assemble([rule_question(list(CELLS), badge, False)], [], halves)


def test_a_close_rule_is_taken_if_only_it_gives_a_solution():
    puzzle, (doubt,) = assembled({("sum", 3): 0, ("sum", 8): 4}, {3: 0})
    assert puzzle.regions[0].target == 8
    assert doubt.cells == CELLS
    assert "looks like 3, but was read as 8" in doubt.message


def test_the_cheaper_of_two_repairs_is_taken():
    puzzle, (doubt,) = assembled({("sum", 9): 0, ("sum", 8): 5}, {3: 0, 4: 4})
    assert puzzle.dominoes == ((4, 5),)
    assert (doubt.cells, doubt.dominoes) == ((), (0,))


def test_a_slow_machine_makes_the_same_choice(monkeypatch):
    monkeypatch.setattr(time, "monotonic", itertools.count(step=3600).__next__)
    puzzle, _ = assembled({("sum", 3): 0, ("sum", 8): 4}, {3: 0})
    assert puzzle.regions[0].target == 8


def test_a_distant_rule_is_never_taken():
    puzzle, (doubt,) = assembled({("sum", 3): 0, ("sum", 8): 20}, {3: 0})
    assert puzzle.regions[0].target == 3
    assert "no solution" in doubt.message


def test_a_weak_reading_is_reported_though_it_gives_a_solution():
    _, (doubt,) = assembled({("greater", 3): 0, ("greater", 5): 1}, {3: 0})
    assert "was read as >3, but may be >5" in doubt.message
