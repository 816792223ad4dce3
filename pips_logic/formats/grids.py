"""The one reader of grids, for typed boards, answers, drawn shapes and Fillomino.

`unframed` takes away the titles, borders and axes round a grid. `layouts` then says which column
each symbol is in, however the rows are spaced or separated. What a symbol means is for the caller.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from string import ascii_lowercase
from typing import Literal, NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.limits import MAX_SIDE
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.lines import Line, is_divider, is_empty_row, typed_lines
from pips_logic.formats.spellings import GAP_MARKS

DELIMITERS = "\t|;,"
TIMES = " *[xX×] *"  # It stands between the two numbers of a size.
TOO_LARGE = f"the grid is too large: it must fit within {MAX_SIDE} by {MAX_SIDE}"
# The first group is a row's whole label, and the second is its number.
ROW_LABEL = r"(?i)[\s|]*+((?:row ?|[rd])?(\d{1,3})(?!\d)(?:[:)]|\.(?=\s)|(?=[\s,;|a-z*.])))"
_MOST_LINES = 4 * MAX_SIDE  # This leaves room for a title, and for borders between the rows.
_MOST_CHARACTERS = 100 * MAX_SIDE**2

Row = dict[int, str]  # The symbol in each column that has one, gap marks included.


class Unframed(NamedTuple):
    rows: list[Line]
    titles: list[Line]
    heading: Line | None  # The line that numbered or lettered the columns.


def number_lines(text: str) -> list[Line]:
    """The lines of a file that holds one grid of numbers."""
    lines = few_enough(typed_lines(text))
    if len(text) > _MOST_CHARACTERS:
        raise PuzzleError(TOO_LARGE)
    # A spreadsheet's #N/A or a blocked cell would pass for a comment, and hide the rest of its row.
    sheet_error = r"#(?:N/A|[A-Z/0]{3,9}[!?])"
    first_cell = r'^(?!#+ )"?#\d*+[.,;\t#](?=#*[^#\n])'  # "#..2", but not "#12" or "## Title".
    later_cell = r"(?<=[\d.,;])#"  # "1#.2"
    rest_of_row = r"[-.,;\t\d #]{0,400}+$"
    if found := re.search(f"(?m){sheet_error}|(?:{first_cell}|{later_cell}){rest_of_row}", text):
        number = text.count("\n", 0, found.start()) + 1
        raise PuzzleError(
            f"line {number}: {quoted(found[0])} is neither numbers nor blanks; "
            "if it is a remark, put a space before and after the #"
        )
    return lines


def few_enough(lines: Iterable[Line]) -> list[Line]:
    """The lines, unless they are more than any grid has."""
    kept = list(islice(lines, _MOST_LINES))
    if len(kept) == _MOST_LINES:
        raise PuzzleError(TOO_LARGE)
    return kept


def is_title_of_numbers(text: str, below: str) -> bool:
    """Whether a line above numbers is mostly words. A row with a slip or a note in it is not."""
    if re.match(r"\W*\d{4}-\d\d-", text) or letters_columns(text):
        return True
    fields, fields_below = (re.split("[,;\t]", line) for line in (text, below))
    is_full_row = len(fields) == len(fields_below) > 2 and fields[-1].strip().isdecimal()
    before_any_word = _symbols(re.split(r"[^-\d._?*\s,;|]", text)[0])
    is_row_with_note = len(before_any_word) >= max(2, len(_symbols(below)))
    opens_lists = re.search(r"[\[(]\s*\[", text)
    if is_full_row or is_row_with_note or opens_lists:
        return False
    tokens = re.findall(r"[^\s;,|]+", text)
    cells = sum(token in GAP_MARKS or (token.isdecimal() and len(token) < 3) for token in tokens)
    words = re.findall(r"(?i)(?<![a-z])(?!(?:nan|null|none|nil)\b)([^\W\d_]{3,})", text)
    words = [word for word in words if len(set(word.lower())) > 1]
    return bool(words) and 2 * cells <= len(tokens) + (len(words) > 1)


def unframed(
    lines: Sequence[Line],
    is_title: Callable[[str, str], bool] | None = is_title_of_numbers,
    *,
    dashes_are_gaps: bool = False,
    axes: Literal["both", "either", "none"] = "both",
) -> Unframed:
    """The rows of a grid, apart from what stands round them.

    `is_title` judges a line at the top, given the next. Where digits can be cells, numbers beside
    the rows or above the columns are taken for `axes` only if both are there.
    """
    content = [line for line in lines if not (is_empty_row(line.text) or is_divider(line.text))]
    titles = []
    for line, below in zip(content, [*content[1:], *content[-1:]], strict=True):
        if not (line.text.startswith("sep=") or (is_title and is_title(line.text, below.text))):
            break
        titles.append(line)
    rows = _without_borders(
        lines[lines.index(titles[-1]) + 1 :] if titles else lines, dashes_are_gaps
    )
    heading = None
    if axes != "none":
        lettered = [line for line in titles[-1:] if letters_columns(line.text)]
        heading, plain = _without_axes(lettered + rows, digits_are_cells=axes == "both")
        rows = plain if heading or not lettered else rows
    if any(re.search(r"\w[,;\t]+\w", line.text) for line in rows):  # A sheet may save 3 as 3.0.
        whole = r"(?<![^,;\t])(\d+)\.0+(?![^,;\t])"
        rows = [line._replace(text=re.sub(whole, r"\1", line.text)) for line in rows]
    if faulty := [line for line in rows if line.fault]:
        raise faulty[0].error(faulty[0].fault)
    return Unframed(rows, titles, heading)


def _without_borders(lines: Sequence[Line], dashes_are_gaps: bool) -> list[Line]:
    """A table's borders are not rows, but "----" is one in a grid that marks gaps with dashes."""
    marks = {mark for line in lines if not is_divider(line.text) for mark in line.text} | {" "}

    def is_row(text: str) -> bool:
        if "|" in text:
            return dashes_are_gaps and marks.issuperset(text) and "--" not in text
        return marks.issuperset(text) or (dashes_are_gaps and not text.strip(" \t-_"))

    return [line for line in lines if not is_divider(line.text) or is_row(line.text)]


def _without_axes(lines: list[Line], digits_are_cells: bool) -> tuple[Line | None, list[Line]]:
    filled = [line for line in lines if not is_empty_row(line.text)]
    if len(filled) < 2:
        return None, lines
    first, *body = filled
    if not digits_are_cells and numbers_columns(body[-1].text):
        first, body = body[-1], filled[:-1]
    if (numbers_columns(first.text) or letters_columns(first.text)) and (rows := unnumbered(body)):
        fields = table([line.text for line in body]) or [line.text.split() for line in body]
        if not digits_are_cells or max(map(len, fields)) > len(re.findall(r"\w+", first.text)):
            return first, rows
    if digits_are_cells:
        return None, lines
    if numbers_columns(first.text):
        return first, [line for line in lines if line is not first]
    return None, unnumbered(filled) or lines


def unnumbered(lines: Sequence[Line]) -> list[Line]:
    """The lines without their numbers, or nothing unless those count up from 0 or 1."""
    labels = [label for line in lines if (label := re.match(ROW_LABEL, line.text))]
    counts = [list(range(first, first + len(lines))) for first in (0, 1)]
    if len(lines) < 2 or [int(label[2]) for label in labels] not in counts:
        return []
    rows = []
    for line, label in zip(lines, labels, strict=True):
        before, after = line.text[: label.start(1)], line.text[label.end(1) :]
        field = re.match(rf" *[{DELIMITERS}]", after)
        after = after[field.end() :] if field else " " * len(label[1]) + after
        rows.append(line._replace(text=(before + after).rstrip(" ")))
    return rows


def numbers_columns(text: str) -> bool:
    """Whether a line counts up from 0 or 1. Past 9, it may give only the last digits."""
    digits = _symbols(re.sub(r"(?i)col(?:umn)?|c(?=\d)", "", text))
    counts = ([str(n) for n in range(first, first + len(digits))] for first in (0, 1))
    return len(digits) > 1 and any(
        "".join(count).startswith(digits) or "".join(n[-1] for n in count) == digits
        for count in counts
    )


def letters_columns(text: str) -> bool:
    """Whether a line runs through the alphabet, as above a chessboard or a spreadsheet."""
    letters = _symbols(text.lower())[:26]
    return len(letters) > 1 and ascii_lowercase.startswith(letters)


def size_in(text: str, between: str) -> tuple[int, int] | None:
    """The numbers of a line that could give a grid's size, with the pattern `between` them."""
    found = re.fullmatch(rf"\s*+(\d{{1,9}})(?:{between})(\d{{1,9}})[\s,;]*", text)
    return (int(found[1]), int(found[2])) if found else None


def fields_in(text: str) -> list[str]:
    """What stands between the spaces, delimiters and brackets of a row."""
    return re.findall(r"[^\s,;|\[\]]+", text)


def _symbols(text: str) -> str:
    return re.sub(r"[\s,;|]", "", text)


def table(texts: Sequence[str], field: str = r"[^\s;,|]+") -> list[list[str]] | None:
    """The fields of a spreadsheet or a Markdown table, if each is empty or matches `field`."""
    texts = [re.sub(r"\[|\],?", "", text).strip(" ") for text in texts]
    if all(text.startswith("|") and text.endswith("|") for text in texts):
        texts = [text[1:-1] for text in texts]
    for delimiter in DELIMITERS:
        if any(delimiter in text for text in texts):
            rows = [[part.strip() for part in text.split(delimiter)] for text in texts]
            if all(re.fullmatch(field, part) for row in rows for part in row if part):
                return rows
    return None


def layouts(texts: Sequence[str], symbol: str = r"\S") -> list[list[Row]]:
    """The ways in which the rows can be meant, the likeliest first. There may be none."""
    if fields := table(texts, symbol):
        rows = [{column: part for column, part in enumerate(row) if part} for row in fields]
        return [_from_left_edge(rows, pitch=1)]
    spaced = [re.sub(r"[|;,\[\]]", " ", text).expandtabs() for text in texts]
    rows = [{found.start(): found[0] for found in re.finditer(symbol, text)} for text in spaced]
    # Symbols may be meant in their order, or in the columns where they stand.
    in_order = [dict(enumerate(row.values())) for row in rows]
    pitch = min((b - a for row in rows for a, b in pairwise(row)), default=1)
    longest = max((len(part) for row in rows for part in row.values()), default=1)
    aligned = _from_left_edge(rows, pitch) if longest == 1 or pitch > longest else []
    if aligned == in_order:
        return [in_order]
    marks_gaps = any(part in GAP_MARKS for row in rows for part in row.values())
    same_lengths = len({len(row) for row in rows if row}) == 1
    if not aligned:
        evenly_spaced = len({min(row) for row in rows if row}) == 1 and all(
            b - a <= len(row[a]) + 1 for row in rows for a, b in pairwise(row)
        )
        return [in_order] if same_lengths or evenly_spaced else []
    if same_lengths:
        return [in_order] if marks_gaps else [aligned, in_order]
    # Someone who marks gaps may have typed a space for one, or may have let a row slip sideways.
    is_rectangle = len({max(row) for row in aligned if row}) == 1
    return [aligned] if is_rectangle or not marks_gaps else []


def cells_of(rows: Sequence[Row]) -> Iterator[tuple[Cell, str]]:
    """Each cell that is not a gap, with its symbol."""
    for number, row in enumerate(rows):
        yield from (((number, column), s) for column, s in row.items() if s not in GAP_MARKS)


def _from_left_edge(rows: list[Row], pitch: int) -> list[Row]:
    """The rows without their common margin, if every symbol stands on a multiple of `pitch`."""
    margin = min((offset for row in rows for offset in row), default=0)
    if any((offset - margin) % pitch for row in rows for offset in row):
        return []
    return [{(offset - margin) // pitch: symbol for offset, symbol in row.items()} for row in rows]
