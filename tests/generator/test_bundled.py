"""The bundled base is data that never changes, whatever happens to the generator or the grades."""

import datetime

import pytest

from pips_logic import facts, solutions
from pips_logic.core.model import DIFFICULTIES

BASE = facts.bundled()


def test_it_has_three_different_puzzles_a_day_for_120_days():
    days = [datetime.date(2025, 1, 1) + datetime.timedelta(n) for n in range(120)]
    assert [(p.date, p.difficulty) for p in BASE] == [(d, x) for d in days for x in DIFFICULTIES]
    assert len({(p.regions, p.dominoes) for p in BASE}) == 360


@pytest.mark.sweep
def test_an_engine_that_the_generator_never_uses_finds_one_solution():
    for p in BASE:
        assert len(list(solutions(p, engine="relational"))) == 1, p.title
