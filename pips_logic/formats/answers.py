"""Proposed solutions as people have them: JSON placements, or the pips as seen on screen."""

import datetime
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import Any, NamedTuple

from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.model import (
    DIFFICULTIES,
    PartialPlacement,
    Puzzle,
    as_date,
    as_difficulty,
    as_placement,
)
from pips_logic.core.wording import counted, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats import grids
from pips_logic.formats.decoding import code_in, decode, place
from pips_logic.formats.draft import Draft
from pips_logic.formats.grids import Row
from pips_logic.formats.json_text import json_value, json_values, numbered_lines
from pips_logic.formats.lines import Line, is_empty_row
from pips_logic.rules import PIPS

Pips = dict[Cell, int]

_HOW_TO_TYPE = "use 0 to 6, and a dot for a gap or an empty cell"
_SYMBOL = r"[xX]|[^\W\d_]+|\S"  # A word is kept whole, so that a message can name it.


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
    if not isinstance(value, list):
        return as_placement(value)
    if not (value and all(map(_is_row_of_pips, value))):
        # A stand-in for each domino that is still in the tray keeps the numbers in errors right.
        positions = as_placement([((0, 0), (0, 0)) if entry is None else entry for entry in value])
        return tuple(entry and position for entry, position in zip(value, positions, strict=True))
    rows = (["." if item in (None, "") else str(item) for item in row] for row in value)
    return _from_grid("\n".join(" ".join(row) or "." for row in rows), p)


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
    labels = Draft.of(p).grid
    lines = _rows([_without_labels(line, labels) for line in grids.number_lines(text)], len(labels))
    _refuse_hash_for_a_cell(text, len(labels[0]), lacks_rows=len(lines) < len(labels))
    texts = [line.text for line in lines]
    ways = grids.layouts(texts, _SYMBOL)
    as_typed = [{s.start(): s[0] for s in re.finditer(_SYMBOL, text)} for text in texts]
    _require_pips(lines, ways[0] if ways else as_typed)
    if not any(set(text) & set("\t,;|[") for text in texts):
        ways.append(as_typed)
    # The board settles what spaces mean: the likeliest layout that lies on it is the right one.
    board = set(p.cells)
    readings = [_on_board(rows, board) for rows in ways]
    if fitting := [pips for pips in readings if pips.keys() <= board]:
        return fitting[0]
    # Rows may list just their pips, as many in each as the board has cells there.
    digits = ["".join(fields) for text in texts if (fields := grids.fields_in(text))]
    widths = list(Counter(row for row, _ in p.cells).values())
    if list(map(len, digits)) == widths and all(map(str.isdecimal, digits)):
        return dict(zip(p.cells, map(int, "".join(digits)), strict=True))
    _require_single_pips(lines)
    if not readings:
        raise lines[0].error("the rows do not line up; type a dot for each gap or empty cell")
    return readings[0]


def _without_labels(line: Line, labels: list[list[str]]) -> Line:
    """People type their pips over a copy of the board, where a letter is then an empty cell."""
    letters = set(filter(str.isalpha, line.text))
    if not any(letters.issubset(row) for row in labels):
        return line
    return line._replace(text=line.text.translate(dict.fromkeys(map(ord, letters), "?")))


def _rows(lines: list[Line], height: int) -> list[Line]:
    """The board's height settles whether dashes, empty fields or 0 1 2 at the top are a row."""
    rows = grids.unframed(lines, dashes_are_gaps=True).rows
    if len(rows) > height or any("|" in line.text for line in rows):
        rows = grids.unframed(lines).rows
    if len(rows) != height:
        rows = list(dropwhile(lambda line: is_empty_row(line.text), rows))
    if not rows:
        raise PuzzleError("there is no answer here: give a JSON placement or a grid of pips")
    is_too_tall = sum(not is_empty_row(line.text) for line in rows) == height + 1
    return rows[1:] if is_too_tall and grids.numbers_columns(rows[0].text) else rows


def _refuse_hash_for_a_cell(text: str, width: int, lacks_rows: bool) -> None:
    """A # among the board's columns may be meant as a gap, and would hide the rest of its row."""
    for number, line in enumerate(text.split("\n"), 1):
        cells = "".join(re.findall(r"[-\w.?*#]", line)) if "#" in line else ""
        before, _, after = cells.partition("#")
        is_like_a_row = len(cells) <= width + 1 and not re.search("[a-z]{2}", cells)
        hides_pips = len(before) < width and re.search(r"\d", after)
        if is_like_a_row and (hides_pips if before else lacks_rows and after.strip("#")):
            raise PuzzleError(
                f"line {number}: the # in {quoted(line.strip())} may be a cell or start a remark; "
                f"{_HOW_TO_TYPE}, or delete the remark"
            )


def _require_pips(lines: Sequence[Line], rows: Sequence[Row]) -> None:
    for line in lines:
        if line.text.count("[") > 1 or line.text.count("[") != line.text.count("]"):
            raise line.error("this looks like JSON, which must stand alone in its file")
    for cell, symbol in grids.cells_of(rows):
        if symbol.isdecimal() and int(symbol) not in PIPS:
            raise lines[cell[0]].error(f"a cell shows {symbol}, but pips run from 0 to 6")
        if not (symbol.isdecimal() or symbol in "?*xX,;|[]"):
            raise lines[cell[0]].error(
                f"{quoted(symbol)} cannot be in {cell_name(cell)}, as it is not a pip; "
                + _HOW_TO_TYPE
            )


def _require_single_pips(lines: Sequence[Line]) -> None:
    """Where the cells stand apart, "12", "-1" or "2.5" is one bad cell, and not several."""
    rows = [grids.fields_in(line.text) for line in lines]
    if 2 * sum(len(fields) > 1 for fields in rows) > max(1, len(rows)):
        for line, fields in zip(lines, rows, strict=True):
            if odd := [field for field in fields if re.fullmatch(r"-\d+|\d+\.?\d+", field)]:
                raise line.error(f"{quoted(odd[0])} is not a pip; {_HOW_TO_TYPE}")


def _on_board(rows: Sequence[Row], board: set[Cell]) -> Pips:
    """The pips by cell. Rows and columns in which the board has no cell may have been left out."""
    pips = {cell: int(symbol) for cell, symbol in grids.cells_of(rows) if symbol.isdecimal()}
    used = sorted({row for row, _ in board})
    if len(rows) == len(used) and not pips.keys() <= board:
        for shift in (0, min(column for _, column in board)):
            moved = {(used[row], column + shift): shown for (row, column), shown in pips.items()}
            if moved.keys() <= board:
                return moved
    return pips


# A file of answers to several puzzles, and which answer is for which puzzle.


class SavedAnswer(NamedTuple):
    """The text of one answer, which may yet turn out to be nonsense."""

    line: int
    text: str
    date: datetime.date | None = None
    difficulty: str | None = None
    is_null: bool = False  # It gives no placement.

    def may_be_for(self, p: Puzzle) -> bool:
        pairs = (self.date, p.date), (self.difficulty, p.difficulty)
        return all(ours == theirs for ours, theirs in pairs if ours and theirs)


def split_answers(data: bytes | str) -> list[SavedAnswer]:
    """JSON values, one after another or in a list; or grids, between blank lines or `---`."""
    text = code_in(decode(data))
    if not re.search(r"(?m)^\s*+(?:\{|null|None|[\[(]\s*+(?:[\[({]|null|None))", text):
        return _grids(text)
    try:
        return [answer for line, value in json_values(text) for answer in _answers_in(value, line)]
    except PuzzleError:
        # A bad line of JSON Lines spoils only its own answer. Other JSON cannot be split.
        if re.search(r"(?m)^\s*+[\[{]\s*?$", text):
            raise
    answers = []
    for line, number in numbered_lines(text):
        try:
            answers += list(_answers_in(json_value(line), number))
        except PuzzleError:
            answers.append(SavedAnswer(number, line))
    return answers


def pair_answers(
    answers: Sequence[SavedAnswer], puzzles: Sequence[Puzzle]
) -> list[SavedAnswer | None]:
    """Each puzzle's answer: in order if that fits, or else by date and difficulty."""
    if [answer.text for answer in answers] == [json.dumps([None] * len(puzzles))]:
        # Without the puzzles, a list of nulls looked like one answer with no domino laid.
        return [SavedAnswer(answers[0].line, "null", is_null=True)] * len(puzzles)
    if len(answers) == len(puzzles) and all(map(SavedAnswer.may_be_for, answers, puzzles)):
        return list(answers)
    named = [answer for answer in answers if answer.date and answer.difficulty]
    if not (named and all(p.date and p.difficulty for p in puzzles)):
        raise PuzzleError(
            f"{counted(len(answers), 'answer')} cannot be paired with "
            f"{counted(len(puzzles), 'puzzle')}; give one for each, in order, "
            'or give every puzzle and answer its "date" and "difficulty"'
        )
    waiting: dict[object, list[int]] = {}  # The indices of the puzzles that have no answer yet.
    for index, p in enumerate(puzzles):
        waiting.setdefault((p.date, p.difficulty), []).append(index)
    paired: list[SavedAnswer | None] = [None] * len(puzzles)
    for answer in named:
        if indices := waiting.get(key := (answer.date, answer.difficulty)):
            paired[indices.pop(0)] = answer
        elif key in waiting:
            raise PuzzleError(f"line {answer.line}: {key[0]} {key[1]} has an answer already")
    return paired


def _grids(text: str) -> list[SavedAnswer]:
    separator = r"(?m)^ *--- *$" if re.search(r"(?m)^ *--- *$", text) else r"(?m)^\s*?$"
    answers, line = [], 1
    for part in re.split(separator, text):
        if part.strip():
            answers.append(SavedAnswer(line + part.startswith("\n"), part.removeprefix("\n")))
        line += part.count("\n")
    return answers


def _answers_in(value: Any, line: int) -> Iterator[SavedAnswer]:
    """One answer, or those of a list of answers or of a day in the NYT's schema."""
    if isinstance(value, list) and any(map(_is_an_answer, value)):
        for item in value:
            yield from _answers_in(item, line)
    elif not isinstance(value, dict):
        yield SavedAnswer(line, json.dumps(value), is_null=value is None)
    elif levels := [level for level in DIFFICULTIES if isinstance(value.get(level), dict)]:
        for level in levels:
            if value[level].get("dominoes") or value[level].get("solution"):
                heading = {"printDate": value.get("printDate"), "difficulty": level}
                yield from _answers_in(value[level] | heading, line)
    else:
        date, difficulty = value.get("date") or value.get("printDate"), value.get("difficulty")
        with place(f"line {line}"):
            day = as_date(date) if date else None
            level_named = as_difficulty(difficulty) if difficulty else None
        if "solution" in value:
            value = {"placement": value["solution"]} | value
        is_null = value.get("placement", ()) is None
        yield SavedAnswer(line, json.dumps(value), day, level_named, is_null)


def _is_an_answer(value: object) -> bool:
    """Whether it is nested more deeply than a part of one answer can be."""
    match value:
        case dict() | [[[*_], *_], *_]:
            return True
    return False
