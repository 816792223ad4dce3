from itertools import product

import pytest

from pips_logic.fillomino import check, check_so_far
from pips_logic.fillomino.checker import can_stand
from tests.fillomino.support import TINY, TINY_ANSWER, empty, every_filling


def test_accepts_exactly_the_solutions():
    grids = [(cells[:2], cells[2:]) for cells in product(range(6), repeat=4)]
    assert [grid for grid in grids if not check(empty(2, 2), grid)] == every_filling(2, 2)


@pytest.mark.parametrize(
    ("answer", "kinds"),
    [
        ([[1, 3, 2]], ["size"]),
        ([[1, 3, 2], [0, 3, 2]], ["blank"]),
        ([[6, 6, 6], [6, 6, 6]], ["given", "given"]),
        ([[1, 2, 2], [1, 1, 2]], ["too_big", "too_big"]),
        ([[1, 4, 2], [4, 4, 2]], ["too_small"]),
    ],
)
def test_names_each_fault(answer, kinds):
    assert [violation.kind for violation in check(TINY, answer)] == kinds


def test_the_cap():
    (violation,) = check(TINY, TINY_ANSWER, max_number=2)
    assert violation.message == "the 3 at row 1, column 2 is above the largest number allowed, 2"
    assert violation.cells == ((0, 1), (1, 0), (1, 1))


def test_an_unfinished_game_is_faulted_only_where_it_is_plainly_wrong():
    assert not check_so_far(TINY, [[0, 5, 0], [0, 0, 0]])
    assert [v.kind for v in check_so_far(TINY, [[0, 1, 0], [0, 0, 0]])] == ["too_big"]


def test_a_number_can_stand_where_it_has_room():
    grid = [[0, 0, 4, 0, 2, 0]]
    assert [n for n in range(9) if can_stand(grid, (0, 0), n)] == [1, 2, 4]
    assert [n for n in range(9) if can_stand(grid, (0, 4), n, max_number=2)] == [1, 2]
