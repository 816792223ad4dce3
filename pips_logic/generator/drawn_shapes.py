"""Read a constructor's own shape, as it is drawn in a text file or a spreadsheet."""

import re
from collections import Counter
from collections.abc import Sequence

from pips_logic import formats
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import decode
from pips_logic.formats.lines import Line, is_divider, is_empty_row, typed_lines
from pips_logic.formats.rows import DELIMITERS, GAP_MARKS, Row, readings
from pips_logic.generator.given_shapes import as_shape
from pips_logic.generator.shapes import Shape, at_origin
from pips_logic.wording import quoted

_MAX_DRAWING = 20_000  # Characters.
_HOW_TO_DRAW = "draw cells as # and gaps as dots"
_HASH = "▦"  # Stands in for the # that people draw with, which elsewhere opens a comment.
# Here it opens one only before a word: two letters or digits that are not marks.
_COMMENT = re.compile(
    r"(?:\A##?|(?<!\S)#)(?=[^#\n]*[^\W\d_xoXO][a-z]| (?=[^#\n]*+$).*[^\W_]{2}).*", re.MULTILINE
)
_NO_CELL = frozenset(f"{GAP_MARKS}{DELIMITERS}[] ")
_HOLLOW_MARKS = frozenset("0oO~□▢⬜○◯⚪░")  # Gaps, where the cells have another mark.
_SHEET_VALUES = {"1.0": "1", "0.0": "0", "TRUE": "1", "FALSE": "0"}


def parse_shape(data: bytes | str) -> Shape:
    """The cells of a drawing, with # or the like for a cell and . for a gap, or of a puzzle."""
    text = decode(data)
    try:
        first, *others = formats.parse(text)
    except PuzzleError:
        if len(text) > _MAX_DRAWING:
            raise
        lines = _drawn_lines(text)
        if any(re.search(r"[:={(]|\d-\d", line.text) for line in lines):
            raise  # It is a puzzle, with a mistake.
        return as_shape(_drawn_cells(lines))
    if others:
        raise PuzzleError(f"a shape can come from one puzzle, and here are {len(others) + 1}")
    return as_shape(first.cells)


def _drawn_lines(text: str) -> list[Line]:
    """The lines without comments, borders and titles, and with one mark for a sheet's value."""
    uncommented = _COMMENT.sub(" //", text)
    lines = [
        line._replace(text=_with_marks(line.text), as_typed=line.as_typed.replace(_HASH, "#"))
        for line in typed_lines(uncommented.replace("#", _HASH))
        if not _is_border(line.text)
    ]
    while len(lines) > 1 and _is_above_drawing(lines[0].text, lines[-1].text):
        del lines[0]
    while lines and is_divider(lines[-1].text):
        del lines[-1]
    return lines


def _with_marks(text: str) -> str:
    fields = re.split(r"([,;\t])", text)
    return "".join(_SHEET_VALUES.get(field.upper(), field) for field in fields)


def _is_border(text: str) -> bool:
    # Dashes alone may be a row of gaps.
    return is_divider(text.strip()) and bool(text.strip(" -_"))


def _is_above_drawing(text: str, last_row: str) -> bool:
    """Whether a first line is empty, a line of dashes or a title."""
    if is_empty_row(text) or is_divider(text.strip()) or text.startswith("sep="):
        return True
    if _HASH in last_row:
        return _HASH not in text and any(map(str.isalnum, set(text) - _HOLLOW_MARKS))
    starts_as_a_row = re.match(r"\W*[xo\d]+\b", text, re.IGNORECASE)
    return not starts_as_a_row and bool(re.search(r"[A-Z][a-z]{2}|[a-z] [a-z]{3}", text))


def _drawn_cells(lines: Sequence[Line]) -> Shape:
    cell_marks = _cell_marks(lines)
    return at_origin(
        (number, column)
        for number, row in enumerate(_rows(lines))
        for column, mark in row.items()
        if mark in cell_marks
    )


def _cell_marks(lines: Sequence[Line]) -> set[str]:
    """The one mark that is used for cells, or the labels in the grid of a typed board."""
    uses = Counter(mark for line in lines for mark in line.text if mark not in _NO_CELL)
    marks = uses.keys() - _HOLLOW_MARKS or set(uses)
    are_labels = all(mark.isupper() or mark.isdecimal() or mark == "*" for mark in marks)
    if len(marks) > 1 and are_labels:
        return uses.keys() - {"0"}
    if len({mark.lower() for mark in marks}) > 1:
        usual = max(sorted(marks), key=uses.__getitem__)
        line, mark = next((line, m) for line in lines for m in line.text if m in marks - {usual})
        raise line.error(
            f"{quoted(line.as_typed.strip())} has {quoted(mark.replace(_HASH, '#'))}, which may be "
            f"a cell or a gap; {_HOW_TO_DRAW}, and start a comment with '# '"
        )
    return marks


def _rows(lines: Sequence[Line]) -> list[Row]:
    """An empty line is a row of gaps, unless one follows every row or the rows have commas."""
    is_double_spaced = len(lines) > 2 and all(line.after_blank for line in lines[1:])
    is_sheet = all(re.search("[,;]", line.text) for line in lines)
    texts = []
    for line in lines:
        if re.search(r"\]\s*,\s*\[", line.text):
            raise line.error(f"here are several lists; give a row to a line, and {_HOW_TO_DRAW}")
        if line.after_blank and not (is_double_spaced or is_sheet):
            texts.append("")
        texts.append(line.text)
    if not (ways := readings(texts)):
        raise PuzzleError("the rows do not line up; type a dot for each gap, and no spaces")
    return ways[0]
