from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from pips_logic.core.grid import neighbours
from pips_logic.generator.dice import Dice
from pips_logic.generator.tiling import random_tiling

SQUARES = set(product(range(4), repeat=2))


def can_be_tiled(cells):
    if not cells:
        return True
    first = min(cells)
    return any(can_be_tiled(cells - {first, other}) for other in cells & set(neighbours(first)))


@given(st.sets(st.sampled_from(sorted(SQUARES)), max_size=8))
def test_a_tiling_is_found_exactly_where_brute_force_finds_one(holes):
    cells = SQUARES - holes
    tiling = random_tiling(cells, Dice("any"))
    assert (tiling is not None) == can_be_tiled(cells)
    if tiling:
        assert sorted(cell for position in tiling for cell in position) == sorted(cells)
        assert all(second in neighbours(first) for first, second in tiling)


def test_every_tiling_comes_up():
    dice, cells = Dice("all"), set(product(range(2), range(4)))
    assert len({tuple(random_tiling(cells, dice)) for _ in range(100)}) == 5
