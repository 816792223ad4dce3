"""Read a grid from rows as people type or save them, or from a link."""

import json
import re
from contextlib import suppress
from itertools import islice

from pips_logic.errors import PuzzleError
from pips_logic.fillomino.links import is_link, parse_link
from pips_logic.fillomino.model import BLANK, MAX_NUMBER, Grid, as_grid
from pips_logic.formats.axes import letters_columns, numbers_columns
from pips_logic.formats.decoding import decode
from pips_logic.formats.lines import Line, is_divider, is_empty_row, typed_lines
from pips_logic.limits import MAX_SIDE
from pips_logic.wording import counted, listed, quoted

_BLANK_MARKS = frozenset(".-_0")
_DELIMITERS = "\t;,|"
_HASH_IN_A_CELL = re.compile(
    r'#(N/A|[A-Z/0]{3,9}[!?])|#(?<![^\n"]#)\d*+[.,;\t][-.,;\t\d #]*+$', re.MULTILINE
)
_MOST_LINES = 4 * MAX_SIDE  # Room for a title, and for borders between the rows.
_MOST_JSON = 50 * MAX_NUMBER
_TOO_LARGE = f"the grid is too large: it must fit within {MAX_SIDE} by {MAX_SIDE}"

Size = tuple[int, int]
Row = tuple[Line, list[str]]  # A line and its fields, of which an empty one is a blank.


def parse_with_warnings(text: str | bytes) -> tuple[Grid, list[str]]:
    """The grid, and what its reader should know about how it was read."""
    return parse(text), []


def parse(text: str | bytes) -> Grid:
    """The grid in typed or saved rows, a puzz.link link or a Tatham game ID."""
    if not isinstance(text, str | bytes):
        raise PuzzleError(f"parse reads text, not {quoted(text)}")
    text = decode(text)
    if is_link(text) and "\n" not in text.strip():
        return parse_link(text)
    if text.lstrip().startswith(("[", "{")) and len(text) < _MOST_JSON:
        with suppress(json.JSONDecodeError, RecursionError):
            return _from_json(json.loads(text, parse_int=lambda digits: int(digits[:20])))
    _refuse_hash_in_a_cell(text)
    lines = list(islice(typed_lines(text), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise PuzzleError(_TOO_LARGE)
    lines = [line for line in lines if not _is_border(line.text)]
    titles = _take_titles(lines)
    if not lines:
        raise PuzzleError("there is no grid here; type rows such as 1.. and ..2, or give a link")
    if is_link(lines[0].as_typed):
        if more := [line for line in lines[1:] if not is_empty_row(line.text)]:
            raise more[0].error("there is more after the link; give one puzzle, on one line")
        return parse_link(lines[0].as_typed)
    size = _take_size(lines)
    rows = _rows(_without_axes(_split(lines), titles), size, bool(titles))
    if size is None:
        _refuse_second_grid(rows)
        _refuse_spaces_as_blanks(rows)
    return _as_grid(rows, size)


def _from_json(value: object) -> Grid:
    """Rows of integers, alone or as `solve --json` prints them."""
    return as_grid(value["grid"] if isinstance(value, dict) and "grid" in value else value)


def _refuse_hash_in_a_cell(text: str) -> None:
    """A spreadsheet's #N/A or a blocked cell would pass for a comment, and its row be lost."""
    if found := _HASH_IN_A_CELL.search(text):
        number = text.count("\n", 0, found.start()) + 1
        raise PuzzleError(
            f"line {number}: {quoted(found[0])} is neither numbers nor blanks; "
            "if it is a remark, put a space after the #"
        )


def _is_border(text: str) -> bool:
    # Dashes alone may be a row of blanks, which only the widths of the other rows can tell.
    is_blanks = re.fullmatch(r"\s*[-_]+|[\s|]*([-_]([\s|]+|$))*", text)
    return (is_divider(text.strip()) and not is_blanks) or text.strip(" \t") == "~~~"


def _take_titles(lines: list[Line]) -> list[Line]:
    """Take away words above the grid, and a row of column letters, and give those."""
    titles = 0
    for index, line in enumerate(lines):
        if is_empty_row(line.text):
            continue
        if is_link(line.as_typed) or not _is_title(line.text):
            break
        if rule := re.search(r"\b(max(imum)?|variant|no 2x2)\b", line.text, re.I):
            raise line.error(
                f"{quoted(rule[0])} reads like an extra rule, and a file can hold none; "
                "give a largest number with --max, or put # before a remark"
            )
        titles = index + 1
    taken, lines[:titles] = lines[:titles], []
    return taken


def _is_title(text: str) -> bool:
    """Mostly words, so that a first row with a slip in it is not taken for one."""
    tokens = re.findall(r"[^\s;,|]+", text)
    if len(tokens) > 1 and letters_columns(" ".join(tokens[:26])):
        return True
    cells = sum(token.isdecimal() or token in _BLANK_MARKS for token in tokens)
    words = [word for word in re.findall(r"[^\W\d_]{3,}", text) if len(set(word.lower())) > 1]
    return bool(words) and 2 * cells <= len(tokens) + (len(words) > 1)


def _take_size(lines: list[Line]) -> Size | None:
    """Take away a first line that gives the rows and columns, and give those."""
    first, *rest = lines
    found = re.fullmatch(r"(\d{1,9})(\s*[x×]\s*|[\s,;]+)(\d{1,9})[\s,;]*", first.text.strip(), re.I)
    if not found or not rest:
        return None
    size = int(found[1]), int(found[3])
    widths = {len(fields) for _, fields in _split(lines)}
    is_like_a_row = len(widths) == 1 or all(len(line.text.strip()) == 2 for line in rest)
    if found[2].strip().lower() in ("x", "×"):  # People write it either way round.
        size = size[::-1] if size[0] != len(rest) == size[1] else size
    elif is_like_a_row and size != (len(rest), max(widths)):
        return None
    elif widths == {2}:
        raise first.error(
            f"{quoted(first.text)} may be the size or the first row; if it is the size, write "
            f"{size[0]}x2, and if it is a row, put {size[0] + 1}x2 on a line above it"
        )
    del lines[0]
    return size


def _split(lines: list[Line]) -> list[Row]:
    """Cut lines at a spreadsheet's delimiter, or else at spaces."""
    texts = [re.sub(r"\[|\],?", "", line.text).strip(" ") for line in lines]
    if all(text.startswith("|") and text.endswith("|") for text in texts):
        texts = [text[1:-1] for text in texts]
    for delimiter in _DELIMITERS:
        table = [[field.strip() for field in text.split(delimiter)] for text in texts]
        fields = [field for row in table for field in row]
        if len(fields) > len(table) and not any(re.search(r"[\s;,|]", f) for f in fields):
            return list(zip(lines, table, strict=True))
    words = [re.findall(r"[^\s;,|]+", text) for text in texts]
    return [(line, row) for line, row in zip(lines, words, strict=True) if row]


def _without_axes(rows: list[Row], titles: list[Line]) -> list[Row]:
    """Leave out the numbers of the rows and columns, where the grid has both."""
    is_lettered = bool(titles) and letters_columns(titles[-1].text)
    if not is_lettered and not (rows and numbers_columns(rows[0][0].text)):
        return rows
    heading, body = (titles[-1], rows) if is_lettered else (rows[0][0], rows[1:])
    width = len(re.findall(r"\w+", heading.text))
    firsts = [fields[0] for _, fields in body if len(fields) == width + 1]
    counts = ([str(n) for n in range(first, first + len(body))] for first in (0, 1))
    if len(body) < 2 or firsts not in counts:
        return rows
    if is_lettered or len(rows[0][1]) == width:
        return [(line, fields[1:]) for line, fields in body]
    if width > 2 and not rows[0][1][0]:  # A spreadsheet's empty corner may be a blank.
        raise heading.error(
            "the first row and column count up, so they may be headings or givens; "
            "delete them if they are headings, or else type . in every blank cell"
        )
    return rows


def _rows(rows: list[Row], size: Size | None, titled: bool) -> list[Row]:
    if any("" in fields for _, fields in rows):
        if not any(_BLANK_MARKS.intersection(fields) for _, fields in rows):
            return _with_empty_blanks(rows, size, titled)
        rows = _without_margins(rows)
    has_long_numbers = any(
        re.match(r"\d.", f) for _, fields in rows if len(fields) > 1 for f in fields
    )
    if not (has_long_numbers or _is_one_column(rows, size)):
        rows = [(line, list(fields[0]) if len(fields) == 1 else fields) for line, fields in rows]
    return _without_rules(rows)


def _refuse_second_grid(rows: list[Row]) -> None:
    """Two blocks of one height, such as a puzzle and its answer, are not one tall grid."""
    gaps = [index for index, (line, _) in enumerate(rows) if index and line.after_blank]
    if gaps and gaps[0] > 1 and [*gaps, len(rows)][1] == 2 * gaps[0]:
        raise rows[gaps[0]][0].error(
            "a second grid seems to start here; give one at a time, or delete the empty line"
        )


def _refuse_spaces_as_blanks(rows: list[Row]) -> None:
    """Rows of one digit each would pass for a column, however far each is indented."""
    if all(len(fields) == 1 and len(fields[0]) == 1 for _, fields in rows):
        indents = [line.text.find(fields[0]) for line, fields in rows]
        for (line, _), indent in zip(rows, indents, strict=True):
            if indent != indents[0]:
                raise line.error("this row does not line up with the first; type . for each blank")


def _without_rules(rows: list[Row]) -> list[Row]:
    """Leave out a line of dashes of another width than the rows, unless they use it for blanks."""
    others = [fields for line, fields in rows if not is_divider(line.text.strip())]
    widths, used = set(map(len, others)), {field for fields in others for field in fields}
    return [
        (line, fields)
        for line, fields in rows
        if not others or len(fields) in widths or used.intersection(fields)
    ]


def _is_one_column(rows: list[Row], size: Size | None) -> bool:
    """Whether '10' on a line of its own is one number, where it would usually be two cells."""
    if size:
        return size[1] == 1
    words = [word for _, fields in rows for word in fields]
    numbers = {str(number) for number in range(len(rows) + 1)}
    fit = all(w in _BLANK_MARKS or w in numbers for w in words)
    return fit and len(words) == len(rows) and len(set(map(len, words))) > 1


def _with_empty_blanks(rows: list[Row], size: Size | None, titled: bool) -> list[Row]:
    """A spreadsheet in which a blank is an empty field, so that an empty row counts."""
    # Editors trim the tabs from the end of a line. Elsewhere a short row is a slip.
    may_be_trimmed = any("\t" in line.text for line, _ in rows)
    if size is None:
        after_gap = [line for line, _ in rows[1:] if line.after_blank and may_be_trimmed]
        unclear = after_gap if len(after_gap) < len(rows) - 1 else []
        if titled and not any(rows[0][1]):
            unclear = [rows[0][0]]
        if unclear:
            raise unclear[0].error(
                "an empty row here may be a gap or a row of blanks; "
                "delete it, or type . in each blank cell"
            )
    width = size[1] if size else max(len(fields) for _, fields in rows)
    if size and not any(any(fields) for _, fields in rows[size[0] :]):
        rows = rows[: size[0]]
    if size or may_be_trimmed:
        return [(line, f if any(f[width:]) else (f + [""] * width)[:width]) for line, f in rows]
    return rows


def _without_margins(rows: list[Row]) -> list[Row]:
    """Where blanks are marked, empty rows and the empty columns at each side are no cells."""
    used = [index for _, fields in rows for index, field in enumerate(fields) if field]
    first, last = min(used), max(used)
    return [(line, fields[first : last + 1]) for line, fields in rows if any(fields)]


def _as_grid(rows: list[Row], size: Size | None) -> Grid:
    if len(rows) > MAX_SIDE or any(len(fields) > MAX_SIDE for _, fields in rows):
        raise PuzzleError(_TOO_LARGE)
    grid = [[_number(line, field) for field in fields] for line, fields in rows]
    widths = [len(row) for row in grid]
    width = size[1] if size else max(widths, key=widths.count, default=0)
    for line, fields in rows:
        if len(fields) != width:
            expected = "the first line gives" if size else "other rows have"
            raise line.error(
                f"this row has {counted(len(fields), 'cell')}, but {expected} {width}; write . "
                "for each blank, and put spaces between all cells if a number is above 9"
            )
    if size and size[0] != len(grid):
        raise PuzzleError(f"the first line gives {counted(size[0], 'row')}, but {len(grid)} follow")
    return as_grid(grid)


def _number(line: Line, field: str) -> int:
    if not field or field in _BLANK_MARKS:
        return BLANK
    if field == "?":
        raise line.error("a '?' clue is not supported; write . if the cell is blank")
    found = re.fullmatch(r"(\d{1,9})(\.0+)?", field)  # Spreadsheets may save 3 as 3.0.
    if not found:
        marks = listed(sorted(_BLANK_MARKS), "or")
        where = "" if field == line.as_typed.strip() else f" in {quoted(line.as_typed)}"
        raise line.error(f"{quoted(field)}{where} is neither a number nor a blank ({marks})")
    if int(found[1]) > MAX_NUMBER:
        raise line.error(f"{found[1]} is too large: the limit is {MAX_NUMBER:,}")
    return int(found[1])
