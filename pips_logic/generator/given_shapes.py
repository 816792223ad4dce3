"""A constructor's own shape: a list of cells, or a drawing in a text file or a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from pips_logic import formats
from pips_logic.core.grid import Cell
from pips_logic.core.limits import MAX_SIDE, Deadline
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import counted, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats import grids
from pips_logic.formats.decoding import decode
from pips_logic.formats.lines import Line, is_double_spaced, typed_lines
from pips_logic.formats.spellings import GAP_MARKS, HOLLOW_MARKS
from pips_logic.generator.shapes import Shape, at_origin
from pips_logic.reasoning.diagnosis import find_clash

FULL_SET = 28

_MAX_DRAWING = 20_000  # Characters.
_HOW_TO_DRAW = "draw cells as # and gaps as dots"
_HASH = "▦"  # Stands in for the # that people draw with, which elsewhere opens a comment.
# Here it opens one only before a word: two letters or digits that are not marks.
_COMMENT = re.compile(
    r"(?:\A##?|(?<!\S)#)(?=[^#\n]*[^\W\d_xoXO][a-z]| (?=[^#\n]*+$).*[^\W_]{2}).*", re.MULTILINE
)
_NO_CELL = GAP_MARKS.union(grids.DELIMITERS, "[] ")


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
    fault = f"it has {counted(len(shape), 'cell')}, an odd number"
    if len(shape) % 2 == 0:
        blank = Puzzle([("empty", None, sorted(shape))], [(0, 0)] * (len(shape) // 2))
        if not (clash := find_clash(blank, Deadline(None))):
            return shape
        fault = clash.message.partition(": ")[2].rstrip(".")
    raise PuzzleError(f"the shape cannot be tiled with dominoes: {fault}")


def _as_cell(cell: object) -> Cell:
    match cell:
        case (int(row), int(column)) if 0 <= row < MAX_SIDE > column >= 0:
            return int(row), int(column)
    raise PuzzleError(
        f"a cell of a shape is a row and a column from 0 to {MAX_SIDE - 1}, not {quoted(cell)}"
    )


def parse_shape(data: bytes | str) -> Shape:
    """The cells of a drawing, with # or the like for a cell and . for a gap, or of a puzzle."""
    return read_shape(data)[0]


def read_shape(data: bytes | str) -> tuple[Shape, bool]:
    """The shape, and whether it is the outline of a puzzle or a draft, which had more to say."""
    try:
        draft = formats.parse_draft(data)
        draft.require_sound()
    except PuzzleError:
        text = decode(data)
        if len(text) > _MAX_DRAWING:
            raise
        lines = _drawn_lines(text)
        if any(re.search(r"[:={(]|\d-\d", line.text) for line in lines):
            raise  # It is a puzzle, with a mistake.
        return as_shape(_drawn_cells(lines)), False
    return as_shape(cell for region in draft.regions for cell in region.cells), True


def _drawn_lines(text: str) -> list[Line]:
    text = re.sub(r"(?i)\bfalse\b", "0", re.sub(r"(?i)\btrue\b", "1", text))
    lines = list(typed_lines(_COMMENT.sub(" //", text).replace("#", _HASH)))
    is_hashed = bool(lines) and _HASH in lines[-1].text

    def is_title(text: str, _below: str) -> bool:
        if is_hashed:
            return _HASH not in text and any(map(str.isalnum, set(text) - HOLLOW_MARKS))
        starts_as_a_row = re.match(r"\W*[xo\d]+\b", text, re.IGNORECASE)
        return not starts_as_a_row and bool(re.search(r"[A-Z][a-z]{2}|[a-z] [a-z]{3}", text))

    rows = grids.unframed(lines, is_title, dashes_are_gaps=True).rows
    return rows[1:] if rows[1:] and _starts_with_heading(rows) else rows


def _starts_with_heading(rows: list[Line]) -> bool:
    """Whether the first line gives the size, as "5 3" does, or numbers the columns."""
    first, *rest = rows
    size = grids.size_in(first.text, rf"{grids.TIMES}|[\s,;]+") or ()
    # Cells may be drawn as 0 and 1. Higher digits are cells only where they label regions.
    in_first, *in_rest = (bool(re.search("[2-9]", line.text)) for line in rows)
    stands_out = in_first and not any(in_rest)
    if stands_out and (len(rest) in size or grids.numbers_columns(first.text)):
        return True
    is_lone_number = len(first.text.strip()) == 1 and in_first and not in_rest[-1]
    if (size and stands_out) or (len(rest) in size and min(size) > 1) or is_lone_number:
        raise first.error(
            f"{quoted(first.text.strip())} may be the size or a row; delete it if it is the size, "
            f"or else {_HOW_TO_DRAW}"
        )
    return False


def _drawn_cells(lines: Sequence[Line]) -> Shape:
    """An empty line is a row of gaps, unless one follows every row or the rows have commas."""
    marks = _cell_marks(lines)
    is_sheet = all(re.search("[,;]|^[-_]+$", line.text) for line in lines)
    blanks_count = not (is_sheet or is_double_spaced(lines))
    texts = []
    for line in lines:
        if re.search(r"\]\s*,\s*\[", line.text):
            raise line.error(f"here are several lists; give a row to a line, and {_HOW_TO_DRAW}")
        texts += ["", line.text] if line.after_blank and blanks_count else [line.text]
    if not (ways := grids.layouts([text if text.strip(" -_") else "" for text in texts])):
        raise PuzzleError("the rows do not line up; type a dot for each gap, and no spaces")
    return at_origin(cell for cell, mark in grids.cells_of(ways[0]) if mark in marks)


def _cell_marks(lines: Sequence[Line]) -> set[str]:
    """The one mark that is used for cells, or the labels in the grid of a typed board."""
    uses = Counter(mark for line in lines for mark in line.text if mark not in _NO_CELL)
    marks = uses.keys() - HOLLOW_MARKS or set(uses)
    are_labels = all(mark.isupper() or mark.isdecimal() or mark == "*" for mark in marks)
    if len(marks) > 1 and are_labels:
        return uses.keys() - {"0"}
    if len({mark.lower() for mark in marks}) > 1:
        usual = max(sorted(marks), key=uses.__getitem__)
        line, mark = next((line, m) for line in lines for m in line.text if m in marks - {usual})
        typed, mark = (quoted(text.replace(_HASH, "#")) for text in (line.as_typed.strip(), mark))
        raise line.error(
            f"{typed} has {mark}, which may be a cell or a gap; {_HOW_TO_DRAW}, "
            "and start a comment with '# '"
        )
    return marks
