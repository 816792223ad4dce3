"""From the rows of a typed grid to its regions."""

import re
from collections.abc import Callable, Container, Sequence
from itertools import pairwise

from pips_logic.core.grid import Cell, connected_parts
from pips_logic.core.limits import MAX_DOMINOES, MAX_SIDE
from pips_logic.core.model import NO_LABEL
from pips_logic.core.wording import quoted
from pips_logic.formats.grids import DELIMITERS, Row, cells_of, layouts, unframed
from pips_logic.formats.lines import Line, is_double_spaced, is_empty_row

Group = tuple[str, list[Cell]]  # A region's name, or * for a cell with no rule, and its cells.
Refuse = Callable[[Line, str], None]


def read_regions(
    lines: Sequence[Line], long_names: Container[str], with_axes: bool, refuse: Refuse
) -> list[Group]:
    """The regions, in reading order. `long_names` have rules, and are in lower case."""
    trusted = [line._replace(fault="") for line in lines]  # The caller reports the faults.
    lines = unframed(trusted, None, axes="either" if with_axes else "none").rows
    texts = [line.text for line in lines]
    words = re.findall(r"[^\W_]+", " ".join(texts).lower())
    ways = layouts(texts, r"[^\W_]+|\S" if any(word in long_names for word in words) else r"\S")
    rows = ways[0] if ways else [dict(enumerate(text.replace(" ", ""))) for text in texts]
    kept = _rows_that_count(lines, rows, refuse)
    groups: dict[str | Cell, Group] = {}
    for size, (cell, symbol) in enumerate(cells_of([rows[index] for index in kept]), 1):
        line = lines[kept[cell[0]]]
        if max(cell) >= MAX_SIDE:
            raise line.error(f"the board is too large: the limit is {MAX_SIDE} by {MAX_SIDE}")
        if size > 2 * MAX_DOMINOES:
            raise line.error(f"the board is too large: the limit is {MAX_DOMINOES} dominoes")
        if symbol in "*?":
            groups[cell] = NO_LABEL, [cell]
        elif symbol.isalnum() and len(symbol) <= 3:
            groups.setdefault(symbol, (symbol, []))[1].append(cell)
        elif ways:
            refuse(
                line,
                f"{quoted(symbol)} cannot be in the grid; use a letter or a digit for a region, "
                "* for a cell with no rule and . for a gap",
            )
    regions = list(groups.values())
    if not ways or (any(map(_has_doubtful_spaces, texts, rows)) and _has_fallen_apart(regions)):
        indents = [len(text) - len(text.lstrip()) for text in texts]
        shifted = (line for line, n in zip(lines, indents, strict=True) if n != indents[0])
        spaced = (line for line in lines if " " in line.text.strip())
        refuse(
            next(shifted, next(spaced, lines[0])),
            "it is unclear whether the spaces in the grid are gaps; type a dot for each gap, "
            "and start each row on a new line, in the same column",
        )
    return regions


def _rows_that_count(lines: Sequence[Line], rows: Sequence[Row], refuse: Refuse) -> list[int]:
    """Settle what blank lines mean. One is stray if a region runs across it, and else unclear."""
    filled = [index for index, line in enumerate(lines) if not is_empty_row(line.text)]
    kept = filled[:1]
    blanks_count = not is_double_spaced([lines[index] for index in filled])
    for above, below in pairwise(filled):
        is_joined = any(s.isalnum() for _, s in rows[above].items() & rows[below].items())
        if lines[below].after_blank and blanks_count and not is_joined:
            refuse(
                lines[below],
                "a blank line parts this row from the grid above; remove it, or type a row of "
                "dots if the board has a gap there",
            )
        kept += range(below if is_joined else above + 1, below + 1)
    return kept


def _has_doubtful_spaces(text: str, row: Row) -> bool:
    """Whether spaces stand for gaps, or come between some of the cells but not all."""
    is_spaced = bool(row) and set(text.strip()).isdisjoint(DELIMITERS)
    return is_spaced and (max(row) >= len(row) or 1 < len(text.split()) < len(row))


def _has_fallen_apart(groups: Sequence[Group]) -> bool:
    """Whether a region is in pieces, or parts of the board are odd, which suggests a misreading."""
    board = [cell for _, cells in groups for cell in cells]
    odd_parts = sum(len(part) % 2 for part in connected_parts(board))
    return odd_parts > 1 or any(len(connected_parts(cells)) > 1 for _, cells in groups)
