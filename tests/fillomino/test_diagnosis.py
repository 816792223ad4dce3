import pytest
from hypothesis import given

from pips_logic import PuzzleError
from pips_logic.fillomino import check_so_far, diagnose, parse, solve
from pips_logic.fillomino.model import with_numbers
from tests.fillomino.support import TINY, brute_force, caps, empty, example, small_grids


def only(grid, cells):
    return with_numbers(empty(len(grid), len(grid[0])), {(r, c): grid[r][c] for r, c in cells})


@pytest.mark.sweep
@given(small_grids(), caps)
def test_the_givens_named_clash_and_each_is_needed(grid, cap):
    if brute_force(grid, cap):
        with pytest.raises(PuzzleError, match="has a solution"):
            diagnose(grid, max_number=cap)
        return
    cells = diagnose(grid, max_number=cap).cells
    assert not brute_force(only(grid, cells), cap)
    if not check_so_far(grid, max_number=cap):
        assert all(brute_force(only(grid, {*cells} - {cell}), cap) for cell in cells)


@pytest.mark.parametrize(
    ("rows", "cap", "message"),
    [
        ("11.", None, "The 1 at row 1, column 1 is in a group of 2 cells."),
        ("31..", None, "The 3 at row 1, column 1 is shut in with only 1 cell."),
        ("9..", None, "The 9 at row 1, column 1 is larger than the grid, which has 3 cells."),
        ("2.2", None, "The 2 at row 1, column 1 and the 2 at row 1, column 3 cannot both be"),
        ("11.45", 3, "The largest number allowed is 3, but row 1, column 5 is given as 5."),
        ("..", 1, "filled with no number above 1. With larger numbers allowed, there is a"),
    ],
)
def test_messages(rows, cap, message):
    assert message in diagnose(parse(rows), max_number=cap).message


def test_a_slip_in_a_real_size_puzzle_is_among_the_few_givens_named():
    grid = with_numbers(example("daily.txt"), {(4, 4): 6})
    _, cells, suggestions = diagnose(grid)
    assert "Did you mean 5 at row 5, column 5, not 6?" in suggestions
    assert (4, 4) in cells and len(cells) < 10
    assert solve(only(grid, cells)) is None


def test_the_time_limit():
    with pytest.raises(TimeoutError):
        diagnose(TINY, max_number=2, timeout=0)
