"""A pytest test for each edge case and each fact: pytest examples/test_each_fact.py -k easy"""

import pytest

from pips_logic import facts, solve  # Put your own solver in the place of `solve`.
from pips_logic.facts.testing import assert_passes, edge_cases


@pytest.mark.parametrize("case", edge_cases(), ids=str)
def test_edge_case(case):
    assert_passes(solve, case)


@pytest.mark.parametrize("fact", facts.find(), ids=lambda fact: f"{fact.date}-{fact.difficulty}")
def test_fact(fact):
    assert_passes(solve, fact)
