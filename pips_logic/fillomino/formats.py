"""Read a grid from rows as people type or save them, or from a link or another program's file."""

import json
import re
from contextlib import suppress
from itertools import takewhile

from pips_logic.core.limits import MAX_SIDE
from pips_logic.core.wording import counted, listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.fillomino.links import is_link, parse_link, parse_saved_game
from pips_logic.fillomino.model import BLANK, MAX_NUMBER, Grid, as_grid
from pips_logic.formats import grids
from pips_logic.formats.decoding import code_in, decode, refuse_penpa
from pips_logic.formats.json_text import json_number
from pips_logic.formats.lines import Line, is_divider, is_empty_row
from pips_logic.formats.spellings import GAP_MARKS

_BLANK_MARKS = GAP_MARKS | {"0"}
_MOST_JSON = 50 * MAX_NUMBER
_EXTRA_RULE = (
    r"(?i)(?<![\w/.=-])(?:max(?:imum)?|variant|no 2x2|(?:up to|at most|above|over) \d\d?"
    r"|(?:numbers|digits|only|use|from) 1 ?(?:-|to) ?\d\d?)\b"
)

Size = tuple[int, int]
Row = tuple[Line, list[str]]  # A line and its fields, of which an empty one is a blank.


def parse(text: str | bytes) -> Grid:
    """Return the grid in rows, a link, a game ID or a saved game. Doubts are logged."""
    grid, warnings = parse_with_warnings(text)
    for warning in warnings:
        import logging  # It is slow to load in a browser, which never comes here.

        logging.getLogger("pips_logic.fillomino").warning("%s", warning)
    return grid


def parse_with_warnings(text: str | bytes) -> tuple[Grid, list[str]]:
    """Return the grid, and any reasons to doubt that it is the one that was meant."""
    if not isinstance(text, str | bytes):
        raise PuzzleError(f"parse reads text, not {quoted(text)}")
    text = decode(text)
    refuse_penpa(text, "type the rows, or paste a puzz.link link or a Tatham game ID")
    if saved := parse_saved_game(text):
        return saved, []
    if "\n" not in text.strip() and is_link(text):
        _refuse_extra_rules(Line(1, text, text, after_blank=False))
        return parse_link(text), []
    if (code := code_in(text)).lstrip().startswith(("[", "{")) and len(text) < _MOST_JSON:
        with suppress(json.JSONDecodeError, RecursionError):
            value = json.loads(code, parse_int=lambda text: int(text[:20]), parse_float=json_number)
            return as_grid(value.get("grid", value) if isinstance(value, dict) else value), []
    rows = (row for line in grids.number_lines(text) for row in _lists_in(line))
    grid, warnings = _from_lines(grids.few_enough(rows))
    _refuse_row_taken_for_a_remark(text, width=len(grid[0]))
    return grid, warnings


def _refuse_row_taken_for_a_remark(text: str, width: int) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        is_numbers = re.fullmatch(r" *#\s[-._#\d\s]*+", line) and re.search(r"[.\d]", line)
        if is_numbers and len(line.split()) == width > 2:
            raise PuzzleError(
                f"line {number}: the # in {quoted(line.strip())} may be a cell or start a remark; "
                "write . for a blank, or delete the remark"
            )


def _lists_in(line: Line) -> list[Line]:
    """Return a row for each list in code such as `grid = [[1, 0, 0], [0, 0, 2]]`."""
    text = re.sub(r"^[\w.= ]*+(?=\(?\[\s*\[)\(?|(?<=\])\)$", "", line.text)
    # In "[1][.][.]" the brackets hold cells.
    has_lists = re.search(r"\[[^][]*[^][\s][\s,]+[^][\s]", text)
    parts = re.split(r"(?<=\])[\s,;]*(?=\[)", text) if has_lists else [text]
    return [
        line._replace(text=part, after_blank=line.after_blank and not index)
        for index, part in enumerate(parts)
    ]


def _from_lines(everything: list[Line]) -> tuple[Grid, list[str]]:
    links = [line for line in everything if is_link(line.as_typed)]
    unlinked = [line for line in everything if line not in links]
    lines, titles, heading = grids.unframed(unlinked, _is_title, dashes_are_gaps=True)
    for line in [*titles, *links]:
        _refuse_extra_rules(line)
    more = [*links[1:], *(line for line in lines if not is_empty_row(line.text))]
    if links and not more:
        return parse_link(links[0].as_typed), []
    # Words with a link in them, above rows, only say where the puzzle came from.
    if links and (links[1:] or len(links[0].text.split()) == 1 or more[0].number < links[0].number):
        raise more[0].error("there is more than the link; give one puzzle, on one line")
    if not lines:
        raise PuzzleError("there is no grid here; type rows such as 1.. and ..2, or give a link")
    size = _take_size(lines, titles)
    rows = _split(lines)
    if heading and not size and re.match(r" *[\t;,|]+ *\d", heading.text.removeprefix("|")):
        if len(rows[0][1]) > 2:  # A spreadsheet's empty corner may be a blank.
            raise heading.error(
                "the first row and column count up, so they may be headings or givens; "
                "delete them if they are headings, or else type . in every blank cell"
            )
        rows = _split([line for line in everything if line.number >= heading.number])
    rows = _cells(rows, size, is_titled=bool(titles or links))
    if rows and not size:
        _refuse_what_is_unclear(rows)
    grid = _as_grid(rows, size)
    return grid, [] if size else _warnings(rows)


def _refuse_extra_rules(line: Line) -> None:
    if rule := re.search(_EXTRA_RULE, line.text):
        raise line.error(
            f"{quoted(rule[0])} reads like an extra rule, and a file can hold none; "
            "give a largest number with --max, or put # before a remark"
        )


def _is_title(text: str, below: str) -> bool:
    return bool(grids.size_in(text, grids.TIMES)) or grids.is_title_of_numbers(text, below)


def _take_size(lines: list[Line], titles: list[Line]) -> Size | None:
    """Return the rows and columns if they stand above the grid, and take them out of `lines`."""
    if titles and (size := grids.size_in(titles[-1].text, grids.TIMES)):
        a, b = size
        return (b, a) if a != len(lines) == b else (a, b)  # People write it either way round.
    first, *rest = lines
    if size := _size_on_two_lines(lines):
        del lines[:2]
        return size
    if not (rest and (size := grids.size_in(first.text, r"[\s,;]+"))):
        return None
    widths = {len(fields) for _, fields in _split(lines)}
    is_like_a_row = len(widths) == 1 or all(len(line.text.strip()) == 2 for line in rest)
    if is_like_a_row and size != (len(rest), max(widths)):
        return None
    if widths == {2}:
        raise first.error(
            f"{quoted(first.text)} may be the size or the first row; if it is the size, write "
            f"{size[0]}x2, and if it is a row, put {size[0] + 1}x2 on a line above it"
        )
    del lines[0]
    return size


def _size_on_two_lines(lines: list[Line]) -> Size | None:
    """Return the numbers on the first two lines, if they are the size of the rows below."""
    numbers = grids.size_in("\n".join(line.text for line in lines[:2]), r"[\s,;]*\n\s*")
    if not (numbers and lines[2:] and (rows := _cells(_split(lines[2:]), None, is_titled=False))):
        return None
    size = len(rows), max(len(fields) for _, fields in rows)
    if sorted(size) != sorted(numbers) or size[1] == 1:
        return None
    # Where blanks are left empty, a lone number can also be a row.
    if any("" in fields for _, fields in rows) or re.match(r" *0", lines[0].text):
        raise lines[0].error(
            "the first two lines may be the size or two rows; "
            f"write {size[0]}x{size[1]} in their place, or {size[0] + 2}x{size[1]} above them"
        )
    return size


def _split(lines: list[Line]) -> list[Row]:
    """Cut lines at a spreadsheet's delimiter, or else at spaces."""
    if fields := grids.table([line.text for line in lines]):
        return list(zip(lines, fields, strict=True))
    # In "1 0 0; 0 0 2" a semicolon may end a row, and in "1,0;2,0" a comma may be a decimal point.
    if all(re.search(r"[^\s;,][\s,]+[^\s;,]+ *; *[^\s;,]", line.text) for line in lines):
        raise lines[0].error("this row mixes ; with other separators; give a row to a line")
    return [(line, row) for line in lines if (row := grids.fields_in(line.text))]


def _cells(rows: list[Row], size: Size | None, is_titled: bool) -> list[Row]:
    """Return the rows with one field for each cell."""
    if any("" in fields for _, fields in rows):
        if not any(_BLANK_MARKS.intersection(fields) for _, fields in rows):
            return _with_empty_blanks(rows, size, is_titled)
        # Where blanks are marked, empty rows and the empty columns at each side are no cells.
        used = [index for _, fields in rows for index, field in enumerate(fields) if field]
        columns = slice(min(used), max(used) + 1)
        rows = [(line, fields[columns]) for line, fields in rows if any(fields)]
    # "10" on a line of its own is two cells, unless the grid is one column or has such numbers.
    words = [word for _, fields in rows for word in fields]
    may_be_column = _BLANK_MARKS.union(map(str, range(len(rows) + 1))).issuperset(words)
    is_column = may_be_column and len(words) == len(rows) and len(set(map(len, words))) > 1
    has_long_numbers = any(re.match(r"\d.", f) for _, fields in rows if fields[1:] for f in fields)
    if not (has_long_numbers or (size[1] == 1 if size else is_column)):
        rows = [(line, fields if fields[1:] else list(fields[0])) for line, fields in rows]
    # Dashes of another width than the rows are a border, unless the rows use them for blanks.
    others = [fields for line, fields in rows if not is_divider(line.text)] or [f for _, f in rows]
    widths, marks = set(map(len, others)), {field for fields in others for field in fields}
    return [(line, f) for line, f in rows if len(f) in widths or marks.intersection(f)]


def _with_empty_blanks(rows: list[Row], size: Size | None, is_titled: bool) -> list[Row]:
    """Return the rows of a spreadsheet in which a blank is an empty field, so empty rows count."""
    # Editors trim the tabs from the end of a line. Elsewhere a short row is a slip.
    may_be_trimmed = any("\t" in line.text for line, _ in rows)
    after_gap = [line for line, _ in rows[1:] if line.after_blank and may_be_trimmed]
    unclear = after_gap if len(after_gap) < len(rows) - 1 else []
    unclear = [rows[0][0]] if is_titled and not any(rows[0][1]) else unclear
    if unclear and not size:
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


def _refuse_what_is_unclear(rows: list[Row]) -> None:
    # Two blocks of one height, such as a puzzle and its answer, are not one tall grid.
    gaps = [index for index, (line, _) in enumerate(rows) if index and line.after_blank]
    if gaps and gaps[0] > 1 and [*gaps, len(rows)][1] == 2 * gaps[0]:
        raise rows[gaps[0]][0].error(
            "a second grid seems to start here; give one at a time, or delete the empty line"
        )
    # Rows of one digit each would pass for a column, however far each is indented.
    if all(len("".join(fields)) == len(fields) == 1 for _, fields in rows):
        indents = [line.text.find(fields[0]) for line, fields in rows]
        if shifted := [n for (n, _), at in zip(rows, indents, strict=True) if at != indents[0]]:
            raise shifted[0].error(
                "this row does not line up with the first; type . for each blank"
            )
    line, first = rows[0]
    is_sheet = len(rows) > 1 and len(first) > 3 and re.search("[,;\t]", line.text)
    if is_sheet and first[0] == "0" and _counts_up(first):
        raise line.error(
            "the first row counts up from 0, so it may be a header; delete it if it is, or else "
            f"put the size, {len(rows)}x{len(first)}, on a line above it"
        )


def _warnings(rows: list[Row]) -> list[str]:
    """Return a warning if an edge of the grid looks like something that a program has added."""
    across = [fields for _, fields in rows]
    down = [list(fields) for fields in zip(*across, strict=True)]
    doubts = []
    for name, lines in (("row", across), ("column", down)):
        for end, inwards in (("first", lines), ("last", lines[::-1])):
            if empty := len(list(takewhile(lambda fields: not any(fields), inwards))):
                subject = f"{name} is" if empty == 1 else f"{empty} {name}s are"
                doubts.append(f"its {end} {subject} wholly blank")
        if len(lines) > 1 and len(lines[0]) > 2 and _counts_up(lines[0]):
            doubts.append(f"its first {name} counts up, as a header would")
    size = f"{counted(len(across), 'row')} by {counted(len(down), 'column')}"
    advice = f"if that is right, put {len(across)}x{len(down)} on a line above it"
    return [f"the grid was read as {size}, and {listed(doubts)}; {advice}"] if doubts else []


def _counts_up(fields: list[str]) -> bool:
    return all(map(str.isdecimal, fields)) and grids.numbers_columns(" ".join(fields))


def _as_grid(rows: list[Row], size: Size | None) -> Grid:
    if len(rows) > MAX_SIDE or any(len(fields) > MAX_SIDE for _, fields in rows):
        raise PuzzleError(grids.TOO_LARGE)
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
