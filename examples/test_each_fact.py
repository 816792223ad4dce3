"""A pytest test for each fact in the base: pytest examples/test_each_fact.py -k easy"""

import pytest

from pips_logic import check, facts, solve  # Put your own solver in the place of `solve`.


@pytest.mark.parametrize("fact", facts.find(), ids=lambda fact: f"{fact.date}-{fact.difficulty}")
def test_the_answer_is_valid(fact):
    placement = solve(fact, timeout=10)
    assert placement is not None, "the solver finds no solution"
    assert [violation.message for violation in check(fact, placement)] == []
