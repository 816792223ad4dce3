"""A constructor's own shape: read it, and say what is wrong if dominoes cannot tile it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from pips_logic import formats
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import decode
from pips_logic.formats.rows import GAP_MARKS, readings
from pips_logic.generator.dice import Dice
from pips_logic.generator.shapes import Shape, at_origin
from pips_logic.generator.tiling import is_dark, random_tiling
from pips_logic.grid import Cell, cell_name, connected_parts
from pips_logic.limits import MAX_SIDE
from pips_logic.wording import counted, quoted

FULL_SET = 28

_TOO_MANY = f"the shape has more than {2 * FULL_SET} cells, all that one set of dominoes can cover"
_GAP_LOOKALIKES = str.maketrans(dict.fromkeys("0·□⬜", ".") | {"\ufe0f": ""})
# People draw with #, so it opens a comment only before a word: two letters that are not marks.
_COMMENT = r"#+ *(?=[^#\n]*[^\W\d_xoXO][a-z]).*"
_MAX_DRAWING = 20_000  # Characters.


def parse_shape(data: bytes | str) -> Shape:
    """The cells of a drawing, with # or the like for a cell and . for a gap, or of a puzzle."""
    text = decode(data)
    drawing = re.sub(_COMMENT, "", text[:_MAX_DRAWING])
    if len(text) <= _MAX_DRAWING and not re.search(r"[:={(]|\d-\d", drawing):
        return as_shape(_drawn_cells(drawing.translate(_GAP_LOOKALIKES).split("\n")))
    first, *others = formats.parse(text)
    if others:
        raise PuzzleError(f"a shape can come from one puzzle, and here are {len(others) + 1}")
    return as_shape(first.cells)


def _drawn_cells(lines: Sequence[str]) -> Shape:
    for number, line in enumerate(lines, 1):
        if len(set(re.findall(r"[a-z]", line))) > 1:
            raise PuzzleError(
                f"line {number}: {quoted(line.strip())} is not a row of a shape; draw cells as # "
                "and gaps as dots, and start a comment with '# '"
            )
    if not (ways := readings(lines)):
        raise PuzzleError("the rows do not line up; type a dot for each gap, and no spaces")
    return at_origin(
        (number, column)
        for number, row in enumerate(ways[0])
        for column, mark in row.items()
        if mark not in GAP_MARKS
    )


def as_shape(value: Iterable[Sequence[int]]) -> Shape:
    """The cells as a shape that one set of dominoes can tile."""
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise PuzzleError(f"a shape is a collection of (row, column) cells, not {quoted(value)}")
    cells = [_as_cell(cell) for cell in islice(value, 2 * FULL_SET + 1)]
    if len(cells) > 2 * FULL_SET:
        raise PuzzleError(_TOO_MANY)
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
