"""From the rows of a typed grid to the symbol in each cell."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from pips_logic.errors import PuzzleError
from pips_logic.formats.lines import Line, is_divider, is_empty_row
from pips_logic.formats.rows import DELIMITERS, GAP_MARKS, Row, readings
from pips_logic.grid import Cell, connected_parts
from pips_logic.limits import MAX_DOMINOES, MAX_SIDE
from pips_logic.model import NO_LABEL
from pips_logic.wording import quoted

Group = tuple[str, list[Cell]]  # A region's name, or * for a cell with no rule, and its cells.


def read_grid(lines: Sequence[Line], long_names: Container[str]) -> list[Group]:
    """The regions, by their first cells in reading order.

    `long_names` are the names of several characters that have rules, in lower case.
    """
    lines = _without_borders(lines)
    words = (word for line in lines for word in re.findall(r"[^\W_]+", line.text.lower()))
    ways = readings([line.text for line in lines], any(word in long_names for word in words))
    if not ways:
        raise _unaligned(lines)
    rows = ways[0]
    kept = _rows_that_count(lines, rows)
    groups = _groups([lines[index] for index in kept], [rows[index] for index in kept])
    if any(map(_has_doubtful_spaces, lines, rows)) and _has_fallen_apart(groups):
        raise _unaligned(lines)
    return groups


def _without_borders(lines: Sequence[Line]) -> list[Line]:
    """A table's borders are not rows, but "----" is one in a grid that marks gaps with dashes."""
    marks = {mark for line in lines if not is_divider(line.text) for mark in line.text} | {" "}
    return [
        line
        for line in lines
        if not is_divider(line.text) or (marks.issuperset(line.text) and "|" not in line.text)
    ]


def _rows_that_count(lines: Sequence[Line], rows: Sequence[Row]) -> list[int]:
    """Settle what blank lines mean. One is stray if a region runs across it, and else unclear."""
    filled = [index for index, line in enumerate(lines) if not is_empty_row(line.text)]
    kept = filled[:1]
    double_spaced = len(filled) > 2 and all(lines[index].after_blank for index in filled[1:])
    for above, below in pairwise(filled):
        is_joined = any(
            symbol.isalnum() and rows[below].get(column) == symbol
            for column, symbol in rows[above].items()
        )
        if not is_joined:
            if lines[below].after_blank and not double_spaced:
                raise lines[below].error(
                    "a blank line parts this row from the grid above; remove it, or type a row "
                    "of dots if the board has a gap there"
                )
            kept += range(above + 1, below)
        kept.append(below)
    return kept


def _groups(lines: Sequence[Line], rows: Sequence[Row]) -> list[Group]:
    groups: dict[str | Cell, Group] = {}
    size = 0
    for number, (line, row) in enumerate(zip(lines, rows, strict=True)):
        for column, symbol in row.items():
            if symbol in GAP_MARKS:
                continue
            cell, size = (number, column), size + 1
            if max(cell) >= MAX_SIDE:
                raise line.error(f"the board is too large: the limit is {MAX_SIDE} by {MAX_SIDE}")
            if size > 2 * MAX_DOMINOES:
                raise line.error(f"the board is too large: the limit is {MAX_DOMINOES} dominoes")
            if symbol in "*?":
                groups[cell] = NO_LABEL, [cell]
            elif symbol.isalnum() and len(symbol) <= 3:
                groups.setdefault(symbol, (symbol, []))[1].append(cell)
            else:
                raise line.error(f"{quoted(symbol)} is not the name of a region")
    return list(groups.values())


def _has_doubtful_spaces(line: Line, row: Row) -> bool:
    """Whether spaces stand for gaps, or come between some of the cells but not all."""
    if not (row and set(line.text.strip()).isdisjoint(DELIMITERS)):
        return False
    return max(row) >= len(row) or 1 < len(line.text.split()) < len(row)


def _has_fallen_apart(groups: Sequence[Group]) -> bool:
    """Whether a region is in pieces, or parts of the board are odd, which suggests a misreading."""
    board = [cell for _, cells in groups for cell in cells]
    odd_parts = sum(len(part) % 2 for part in connected_parts(board))
    return odd_parts > 1 or any(len(connected_parts(cells)) > 1 for _, cells in groups)


def _unaligned(lines: Sequence[Line]) -> PuzzleError:
    def indent(line: Line) -> int:
        return len(line.text) - len(line.text.lstrip())

    odd = (line for line in lines if indent(line) != indent(lines[0]))
    spaced = (line for line in lines if " " in line.text.strip())
    return next(odd, next(spaced, lines[0])).error(
        "it is unclear whether the spaces in the grid are gaps; type a dot for each gap, "
        "and start each row on a new line, in the same column"
    )
