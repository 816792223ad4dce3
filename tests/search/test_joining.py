"""Boards full of = regions, on which the search chooses the tiling before the pips."""

import pytest

from benchmarks.boards import equal_board
from pips_logic import check, count, solutions
from tests.support import essence


@pytest.mark.parametrize("dominoes", [8, 10, 12])
@pytest.mark.sweep
def test_listing_with_joins_agrees_with_counting_without(dominoes):
    totals = []
    for seed in range(60):
        p = equal_board(dominoes, seed)
        totals.append(count(p))
        if totals[-1] < 3000:
            found = list(solutions(p))
            assert len(found) == len({essence(p, x) for x in found}) == totals[-1]
            assert not any(check(p, x) for x in found[:5])
    assert min(totals) == 0 and max(totals) > 8


@pytest.mark.parametrize("engine", ["cp"])
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.sweep
def test_cp_agrees_on_whether_there_is_a_solution(seed, engine):
    p = equal_board(10, seed)
    assert count(p, limit=1) == (next(solutions(p, engine=engine), None) is not None)
