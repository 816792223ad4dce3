"""A grid of numbers, as an immutable and validated value."""

from collections.abc import Iterable, Mapping
from itertools import islice
from numbers import Integral
from typing import Any

from pips_logic.core.grid import Cell, cell_name, neighbours, parts_of
from pips_logic.core.limits import MAX_SIDE
from pips_logic.core.wording import counted, quoted
from pips_logic.errors import PuzzleError

Grid = tuple[tuple[int, ...], ...]
Rows = Iterable[Iterable[int]]  # What callers may pass for a grid.

BLANK = 0
MAX_NUMBER = MAX_SIDE * MAX_SIDE


def as_grid(value: object) -> Grid:
    rows = [_as_list(row, f"row {n}") for n, row in enumerate(_as_list(value, "a grid"), 1)]
    if not rows or not rows[0]:
        raise PuzzleError("the grid has no cells")
    for r, row in enumerate(rows):
        if len(row) != len(rows[0]):
            cells = counted(len(row), "cell")
            raise PuzzleError(f"row {r + 1} has {cells}, but row 1 has {len(rows[0])}")
        for c, number in enumerate(row):
            if not (_is_whole(number) and 0 <= number <= MAX_NUMBER):
                raise PuzzleError(
                    f"{cell_name((r, c))} holds {quoted(number)}; a cell holds a whole number "
                    f"from 1 to {MAX_NUMBER:,}, or 0 for a blank"
                )
    return tuple(tuple(map(int, row)) for row in rows)


def as_filled(value: object, grid: Grid) -> Grid:
    """Return a player's copy of `grid`, with any givens that it leaves out. None is untouched."""
    if value is None:
        return grid
    filled = as_grid(value)
    if size_name(filled) != size_name(grid):
        raise PuzzleError(
            f"the puzzle has {size_name(grid)}, but the filled grid has {size_name(filled)}"
        )
    return with_numbers(grid, numbers_in(filled))


def as_max_number(value: Any) -> int | None:
    if value is not None and not (_is_whole(value) and value >= 1):
        raise PuzzleError(f"the largest number allowed is 1 or more, not {quoted(value)}")
    return None if value is None else int(value)


def size_name(grid: Grid) -> str:
    return f"{counted(len(grid), 'row')} and {counted(len(grid[0]), 'column')}"


def cells_in(grid: Grid) -> dict[Cell, int]:
    """Return what each cell holds, in reading order."""
    return {(r, c): number for r, row in enumerate(grid) for c, number in enumerate(row)}


def numbers_in(grid: Grid) -> dict[Cell, int]:
    """As `cells_in`, without the blanks."""
    return {cell: number for cell, number in cells_in(grid).items() if number}


def with_numbers(grid: Grid, numbers: Mapping[Cell, int]) -> Grid:
    """Return a copy of `grid` with `numbers` written over it. BLANK rubs a cell out."""
    return tuple(
        tuple(numbers.get((r, c), number) for c, number in enumerate(row))
        for r, row in enumerate(grid)
    )


def groups_in(grid: Grid) -> list[tuple[int, list[Cell]]]:
    """Return each group as its number and its cells, in reading order."""
    at = numbers_in(grid)
    parts = parts_of(at, lambda cell: (n for n in neighbours(cell) if at.get(n) == at[cell]))
    return [(at[part[0]], sorted(part)) for part in parts]


def differing_cells(grid: Grid, other: Grid) -> list[Cell]:
    return [(r, c) for (r, c), number in cells_in(grid).items() if number != other[r][c]]


def _is_whole(value: object) -> bool:
    # True equals 1, but in a puzzle it is a mistake.
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def _as_list(value: object, what: str) -> list[Any]:
    if isinstance(value, str | bytes):
        raise PuzzleError(f"{what} must be a list, not the text {quoted(value)}; parse reads text")
    if isinstance(value, Mapping | set) or not isinstance(value, Iterable):
        raise PuzzleError(f"{what} must be a list, not {quoted(value)}")
    items = list(islice(value, MAX_SIDE + 1))
    if len(items) > MAX_SIDE:
        raise PuzzleError(f"{what} is too long: a grid must fit within {MAX_SIDE} by {MAX_SIDE}")
    return items
