from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.generator import has_hole, is_symmetric
from pips_logic import Puzzle
from pips_logic.core.grid import connected_parts, neighbours
from pips_logic.generator.given_shapes import as_shape
from pips_logic.generator.seeded import SeededRandom
from pips_logic.generator.shapes import LETTERS, PICTURES, at_origin, random_shape, random_tiling


@pytest.mark.parametrize("dominoes", range(1, 29))
def test_every_size_has_shapes_that_can_be_tiled(dominoes):
    rng = SeededRandom(str(dominoes))
    for _ in range(3):
        shape = random_shape(dominoes, rng)
        assert len(shape) == 2 * dominoes
        assert as_shape(shape) == shape == at_origin(shape)


def test_shapes_are_varied_and_often_symmetric():
    rng = SeededRandom("variety")
    shapes = [random_shape(12, rng) for _ in range(100)]
    boards = [Puzzle([("empty", None, sorted(shape))], [(0, 0)] * 12) for shape in shapes]
    assert len(set(shapes)) > 65
    assert 50 < sum(map(is_symmetric, boards)) < 100
    assert sum(map(has_hole, boards)) > 15
    assert sum(len(connected_parts(shape)) > 1 for shape in shapes) > 5


def test_each_figure_is_cut_whole_from_its_sheet():
    for figure in LETTERS + PICTURES:
        assert set("".join(figure)) == {"#", "."}
        cells = [(r, c) for r, row in enumerate(figure) for c, m in enumerate(row) if m == "#"]
        assert len(cells) >= 3
        assert at_origin(cells) == set(cells)


SQUARES = set(product(range(4), repeat=2))


def can_be_tiled(cells):
    if not cells:
        return True
    first = min(cells)
    return any(can_be_tiled(cells - {first, other}) for other in cells & set(neighbours(first)))


@given(st.sets(st.sampled_from(sorted(SQUARES)), max_size=8))
def test_a_tiling_is_found_exactly_where_brute_force_finds_one(holes):
    cells = SQUARES - holes
    tiling = random_tiling(cells, SeededRandom("any"))
    assert (tiling is not None) == can_be_tiled(cells)
    if tiling:
        assert sorted(cell for position in tiling for cell in position) == sorted(cells)
        assert all(second in neighbours(first) for first, second in tiling)


def test_every_tiling_comes_up():
    rng, cells = SeededRandom("all"), set(product(range(2), range(4)))
    assert len({tuple(random_tiling(cells, rng)) for _ in range(100)}) == 5
