"""A constructor's own shape, and what is wrong with it if dominoes cannot tile it."""

from collections.abc import Iterable, Sequence
from itertools import islice

from pips_logic.core.grid import Cell, cell_name, connected_parts, is_dark
from pips_logic.core.limits import MAX_SIDE
from pips_logic.core.wording import counted, quoted
from pips_logic.errors import PuzzleError
from pips_logic.generator.dice import Dice
from pips_logic.generator.shapes import Shape
from pips_logic.generator.tiling import random_tiling

FULL_SET = 28


def as_shape(value: Iterable[Sequence[int]]) -> Shape:
    """The cells as a shape that one set of dominoes can tile."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise PuzzleError(f"a shape is a collection of (row, column) cells, not {quoted(value)}")
    cells = [_as_cell(cell) for cell in islice(value, 2 * FULL_SET + 1)]
    if len(cells) > 2 * FULL_SET:
        raise PuzzleError(
            f"the shape has more than {2 * FULL_SET} cells, all that one set of dominoes can cover"
        )
    if not cells:
        raise PuzzleError("the shape has no cells")
    shape = frozenset(cells)
    parts = connected_parts(shape)
    for part in parts:
        if fault := _why_untileable(part):
            subject = "it" if len(parts) == 1 else f"the part at {cell_name(part[0])}"
            raise PuzzleError(f"the shape cannot be tiled with dominoes: {subject} {fault}")
    return shape


def _as_cell(cell: object) -> Cell:
    match cell:
        case (int(row), int(column)) if 0 <= row < MAX_SIDE > column >= 0:
            return int(row), int(column)
    raise PuzzleError(
        f"a cell of a shape is a row and a column from 0 to {MAX_SIDE - 1}, not {quoted(cell)}"
    )


def _why_untileable(part: list[Cell]) -> str | None:
    dark = sum(map(is_dark, part))
    if len(part) % 2:
        return f"has {counted(len(part), 'cell')}, an odd number"
    if 2 * dark != len(part):
        return (
            f"has {dark} dark and {len(part) - dark} light cells when coloured as a chessboard, "
            "and each domino covers one of each"
        )
    if random_tiling(set(part), Dice("any")) is None:
        return "leaves some cell without a partner, however the dominoes are laid"
    return None
