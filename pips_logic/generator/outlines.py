"""A constructor's own shape: read it, and say what is wrong if dominoes cannot tile it."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from pips_logic import formats
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import decode
from pips_logic.generator.dice import Dice
from pips_logic.generator.shapes import Shape, at_origin
from pips_logic.generator.tiling import is_dark, random_tiling
from pips_logic.grid import Cell, cell_name, connected_parts
from pips_logic.limits import MAX_SIDE
from pips_logic.wording import counted, quoted

FULL_SET = 28

_GAPS = ". _-·□⬜"
_TOO_MANY = f"the shape has more than {2 * FULL_SET} cells, all that one set of dominoes can cover"
_MAX_CHARACTERS = 100_000


def parse_shape(data: bytes | str) -> Shape:
    """The cells of a drawing, with . for a gap and any other mark for a cell, or of a puzzle."""
    text = decode(data)
    if len(text) > _MAX_CHARACTERS:
        raise PuzzleError(f"a shape is a small drawing, and this has {len(text):,} characters")
    if re.search(r"[:{(]", re.sub(_COMMENT, "", text)):
        first, *others = formats.parse(text)
        if others:
            raise PuzzleError(f"a shape can come from one puzzle, and here are {len(others) + 1}")
        return as_shape(first.cells)
    rows = _rows(re.sub(_COMMENT, "", text))
    gaps = _GAPS + "0" * ({mark for row in rows for mark in row} <= set("01 "))
    drawn = ((r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark not in gaps)
    return as_shape(at_origin(drawn))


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


# People draw with #, so it opens a comment only before a space and a word in lower case.
_COMMENT = r"(?m)(?:^|(?<=\s))#+ +(?=.*[^\W\dxo_][a-z]).*$"


def _rows(text: str) -> list[str]:
    """The lines of a drawing with one character for each column."""
    lines = text.split("\n")
    if separator := next((mark for mark in ",;\t" if mark in text.replace("\n\t", "\n")), None):
        return ["".join(f.strip()[:1] or "." for f in line.split(separator)) for line in lines]
    # Marks with spaces between them all stand in even columns, or all in odd ones.
    parities = {index % 2 for line in lines for index, mark in enumerate(line) if mark != " "}
    return [line[min(parities) :: 2] for line in lines] if len(parities) == 1 else lines
