import pytest

from benchmarks.generator import has_hole, is_symmetric
from pips_logic import Puzzle
from pips_logic.core.grid import connected_parts
from pips_logic.generator.dice import Dice
from pips_logic.generator.figures import LETTERS, PICTURES
from pips_logic.generator.given_shapes import as_shape
from pips_logic.generator.shapes import at_origin, random_shape


@pytest.mark.parametrize("dominoes", range(1, 29))
def test_every_size_has_shapes_that_can_be_tiled(dominoes):
    dice = Dice(str(dominoes))
    for _ in range(3):
        shape = random_shape(dominoes, dice)
        assert len(shape) == 2 * dominoes
        assert as_shape(shape) == shape == at_origin(shape)


def test_shapes_are_varied_and_often_symmetric():
    dice = Dice("variety")
    shapes = [random_shape(12, dice) for _ in range(100)]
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
