"""A proposed solution as people have it: a JSON placement, or the pips as seen on screen."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from pips_logic.errors import PuzzleError
from pips_logic.formats.axes import letters_columns, numbered_runs, numbers_columns
from pips_logic.formats.decoding import code_in, decode, place
from pips_logic.formats.json_text import json_value
from pips_logic.formats.lines import Line, is_divider, is_empty_row, typed_lines
from pips_logic.formats.rows import GAP_MARKS, Row, readings
from pips_logic.grid import Cell
from pips_logic.limits import MAX_SIDE
from pips_logic.model import PartialPlacement, Puzzle, as_placement
from pips_logic.rules import PIPS
from pips_logic.wording import quoted

Pips = dict[Cell, int]

_BLANKS = GAP_MARKS + "?*xX"
_MOST_LINES = 3 * MAX_SIDE


def parse_answer(data: bytes | str, p: Puzzle) -> PartialPlacement | Pips:
    """A placement, in which None is a domino still in the tray, or the pips on each filled cell.

    Whether the answer fits the board is for the checker to say.
    """
    text = decode(data)
    # JSON opens with two brackets, where a row of a grid has one at most.
    opening = r'\s*+(?:\w++ *[:=]\s*+)?(?=\{|[\[(]\s*+(?:[\[(\]"]|null|None|$))'
    if before := re.match(opening, code := code_in(text)):
        return _from_json("\n" * before[0].count("\n") + code[before.end() :], p)
    return _from_grid(text, p)


def _from_json(text: str, p: Puzzle) -> PartialPlacement | Pips:
    if "{" not in text:  # A placement as Python prints it.
        text = text.replace("(", "[").replace(",)", ")").replace(")", "]").replace("None", "null")
    value = json_value(text)
    if isinstance(value, dict):
        value = _placement_in(value, p)
    if not (isinstance(value, list) and value and all(map(_is_row_of_pips, value))):
        return _positions(value)
    rows = (["." if item in (None, "") else str(item) for item in row] for row in value)
    return _from_grid("\n".join(" ".join(row) or "." for row in rows), p)


def _positions(value: object) -> PartialPlacement:
    """As `as_placement`, but with None allowed. A stand-in keeps its errors' numbers right."""
    if not isinstance(value, list):
        return as_placement(value)
    positions = as_placement([((0, 0), (0, 0)) if entry is None else entry for entry in value])
    return tuple(entry and position for entry, position in zip(value, positions, strict=True))


def _placement_in(document: dict[str, Any], p: Puzzle) -> object:
    """The placement in a line of `pips solve --json`, or in a level or a day of the feed."""
    level = document.get(p.difficulty or "", document)
    for key in ("placement", "solution", "placed"):
        if isinstance(level, dict) and level.get(key) is not None:
            return level[key]
    raise PuzzleError('this JSON has no "placement" or "solution"')


def _is_row_of_pips(row: object) -> bool:
    return isinstance(row, list) and not any(isinstance(item, list | dict) for item in row)


def _from_grid(text: str, p: Puzzle) -> Pips:
    lines = list(islice(typed_lines(text), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES or any(len(line.text) > 10 * MAX_SIDE for line in lines):
        raise PuzzleError(f"the grid is too large: the limit is {MAX_SIDE} by {MAX_SIDE}")
    lines = _without_axes(lines, height=max(row for row, _ in p.cells) + 1)
    lines = _rows_only(_without_labels(lines, p))
    texts = [line.text for line in lines]
    as_typed = [{column: s for column, s in enumerate(text) if s != " "} for text in texts]
    ways = readings(texts)
    if not any(set(text) & set("\t,;|[") for text in texts):
        ways.append(as_typed)
    # The board settles what spaces mean: the likeliest reading that lies on it is the right one.
    board = set(p.cells)
    grids = [_on_board(rows, board) for rows in ways]
    if fitting := [grid for grid in grids if grid.keys() <= board]:
        return fitting[0]
    if (without_gaps := _without_gaps(texts, p)) is not None:
        return without_gaps
    if not grids:
        raise lines[0].error("the rows do not line up; type a dot for each gap or empty cell")
    return grids[0]


def _without_axes(lines: list[Line], height: int) -> list[Line]:
    """Rows are taken to be numbered only under a heading for the columns, since pips count too."""
    content = [line for line in lines if not is_divider(line.text)]
    for run in numbered_runs([line.text for line in content]):
        above = content[min(run) - 1].text if min(run) else ""
        if len(run) == height and (numbers_columns(above) or letters_columns(above)):
            return [content[index]._replace(text=text) for index, text in run.items()]
    return lines


def _without_labels(lines: list[Line], p: Puzzle) -> list[Line]:
    """People type their pips over a copy of the board, where a letter is then an empty cell."""
    labels_by_row: dict[int, set[str]] = {}
    for label, region in zip(p.labels, p.regions, strict=True):
        for row, _ in region.cells:
            labels_by_row.setdefault(row, set()).add(label)

    def cleared(text: str) -> str:
        letters = set(filter(str.isalpha, text))
        is_a_row = any(letters <= labels for labels in labels_by_row.values())
        return text.translate(dict.fromkeys(map(ord, letters), "?")) if is_a_row else text

    return [line._replace(text=cleared(line.text)) for line in lines]


def _rows_only(lines: Sequence[Line]) -> list[Line]:
    """The rows of the grid, without a title above them or the borders of a table."""
    has_bars = any("|" in line.text for line in lines)
    rows: list[Line] = []
    for line in lines:
        is_title = not rows and (
            re.search(r"[^\W\d_]{3}|\d{4}-", line.text) or is_empty_row(line.text)
        )
        is_border = is_divider(line.text) and (has_bars or line.text.strip(" -_"))
        if not (is_title or is_border):
            with place(f"line {line.number}"):
                _require_pips(line.text)
            rows.append(line)
    if not rows:
        raise PuzzleError("there is no answer here: give a JSON placement or a grid of pips")
    return rows


def _require_pips(text: str) -> None:
    if text.count("[") > 1 or text.count("[") != text.count("]"):
        raise PuzzleError("this looks like JSON, which must stand alone in its file")
    for symbol in text:
        if symbol.isdecimal() and int(symbol) not in PIPS:
            raise PuzzleError(f"a cell shows {symbol}, but pips run from 0 to 6")
        if not (symbol.isdecimal() or symbol in _BLANKS or symbol in " \t,;|[]"):
            raise PuzzleError(
                f"{quoted(symbol)} cannot be in a grid of pips; use 0 to 6, and a dot for a gap "
                "or an empty cell"
            )


def _on_board(rows: Sequence[Row], board: set[Cell]) -> Pips:
    """The pips by cell. Rows and columns in which the board has no cell may have been left out."""
    pips = {
        (number, column): int(symbol)
        for number, row in enumerate(rows)
        for column, symbol in row.items()
        if symbol.isdecimal()
    }
    used = sorted({row for row, _ in board})
    if len(rows) == len(used) and not pips.keys() <= board:
        left = min(column for _, column in board)
        for shift in (0, left):
            moved = {(used[row], column + shift): shown for (row, column), shown in pips.items()}
            if moved.keys() <= board:
                return moved
    return pips


def _without_gaps(texts: Sequence[str], p: Puzzle) -> Pips | None:
    """Rows that list just their pips, as many in each as the board has cells there."""
    if any(set(text) & set(_BLANKS) for text in texts):
        return None
    digits = [re.findall(r"\d", text) for text in texts]
    rows = [row for row, _ in p.cells]
    if [len(row) for row in digits if row] != [rows.count(row) for row in dict.fromkeys(rows)]:
        return None
    return dict(zip(p.cells, (int(digit) for row in digits for digit in row), strict=True))
