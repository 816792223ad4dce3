"""The grid of a typed board: which lines it may be, and the regions that those lines draw."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import accumulate, compress, groupby, islice, pairwise
from typing import NamedTuple

from pips_logic.core.grid import Cell, connected_parts
from pips_logic.core.limits import MAX_DOMINOES, MAX_SIDE
from pips_logic.core.model import NO_LABEL
from pips_logic.core.wording import quoted
from pips_logic.formats import grids
from pips_logic.formats.grids import Row, numbers_columns
from pips_logic.formats.lines import Line, is_double_spaced, is_empty_row
from pips_logic.formats.spellings import has_title_word, meaning
from pips_logic.formats.typed.grammar import (
    NOT_OF_A_ROW,
    Roles,
    reads_as_words,
    roles_of_part,
    statements,
)

Group = tuple[str, list[Cell]]  # A region's name, or * for a cell with no rule, and its cells.
Refuse = Callable[[Line, str], None]

_MOST_SPLITS_TRIED = 20
_NAME_ALONE = r"(?i) *(?:region )?\w:"  # Its rule may be on the next line.
_NUMBERED_ROW = r"(?i)\s*[rd]?\d+[:)][-a-z\s.*?_,;|]+"  # "1: ABB*"
_NUMBERED_DOMINO = r"[\s|]*+\w+[\s:).,;|][\s,;|(\[]*+[\d?][\s,;]*+[-|/]?\s*+[\d?][\s,;|)\]]*"


class Proposal(NamedTuple):
    grid: range
    strays: tuple[int, ...]  # These lines can only be rows, but are parted from the grid.


def proposals(lines: Sequence[Roles], with_axes: bool) -> Iterator[Proposal]:
    """Each run of lines that could be the grid, the likeliest first.

    There is usually one. There are more where lines next to the grid have two readings, which
    takes digits as names, or so many regions that their letters spell a title.
    """
    ruled = {rule.name.lower() for r in lines for rule in r.rules}

    def has_only_names(r: Roles) -> bool:
        label = with_axes and re.match(grids.ROW_LABEL, r.text)
        words = re.findall(r"[^\W_]+", r.text[label.end() if label else 0 :].lower())
        is_axis = with_axes and numbers_columns(r.text)
        return r.row and (is_axis or all(w in ruled or ruled.issuperset(w) for w in words))

    fits = list(map(has_only_names, lines))
    misdrawn = list(map(_is_misdrawn_row, lines))
    certain = _certain_rows(lines, fits)
    # Rules and trays cut the lines into sections, and the grid is in the one with most rows.
    section = list(accumulate(not (r.row or r.filler or r.is_row_or_remark) for r in lines))
    rows = max((list(run) for _, run in groupby(certain, section.__getitem__)), key=len, default=[])
    if not rows:  # No line is certainly a row, so the grid may start at any line that could be.
        for start in compress(range(len(lines)), fits if any(fits) else misdrawn):
            core = _widened(lines, range(start, start + 1), misdrawn)
            for stop in range(_widened(lines, core, fits).stop, core.stop - 1, -1):
                yield Proposal(range(core.start, stop), ())
        return
    strays = tuple(index for index in certain if index not in rows)
    core = _widened(lines, range(rows[0], rows[-1] + 1), misdrawn)
    block = _widened(lines, core, [r.row for r in lines])
    if len({len(lines[index].text) for index in block}) == 1:
        yield Proposal(block, strays)
    widest = _widened(lines, core, fits)
    for start in range(widest.start, core.start + 1):
        for stop in range(widest.stop, core.stop - 1, -1):
            yield Proposal(range(start, stop), strays)


def _certain_rows(lines: Sequence[Roles], fits: Sequence[bool]) -> list[int]:
    """The lines that can only be rows. `fits` tells those in which every name has a rule."""

    def has_break_above(index: int) -> bool:
        pair = lines[max(index - 1, 0) : index + 1]
        return len(pair) < 2 or pair[0].filler or pair[1].filler or pair[1].line.after_blank

    def is_lone_word(index: int) -> bool:
        is_alone = has_break_above(index) and has_break_above(index + 1)
        return is_alone and not fits[index] and "*" not in lines[index].text

    rows = [
        index
        for index, r in enumerate(lines)
        if r.row and r.is_row_or_remark
        if not (has_title_word(r.text) if fits[index] else reads_as_words(r.text))
    ]
    # A word that stands alone, with letters that have no rules, is a title if there is a grid too.
    return [index for index in rows if not is_lone_word(index)] or rows


def _is_misdrawn_row(r: Roles) -> bool:
    """Whether the line is like a row but for an odd symbol, and so is no title or remark."""
    is_other = reads_as_words(r.text) or re.search(r"[:=<>]|\d\d", r.text)
    return r.is_row_or_remark and not (r.row or is_other)


def _widened(lines: Sequence[Roles], core: range, allowed: Sequence[bool]) -> range:
    """`core` with the allowed lines that touch it."""
    start, stop = core.start, core.stop
    while start and allowed[start - 1] and not lines[start].line.after_blank:
        start -= 1
    while stop < len(lines) and allowed[stop] and not lines[stop].line.after_blank:
        stop += 1
    return range(start, stop)


def rearranged(lines: Sequence[Roles]) -> list[Roles]:
    """The lines with each rule beside its name and below the grid, and no numbers on dominoes."""
    kept: list[Roles] = []
    beside: list[Roles] = []
    splits = [_row_and_rules(r) for r in lines]
    # With no sign in any of them, "A  B  4" is more likely a row with a region named 4.
    has_splits = any(split and NOT_OF_A_ROW.search(split[1]) for split in splits)
    for r, split in zip(lines, splits, strict=True):
        text, above = r.text, kept[-1].text if kept else ""
        if re.fullmatch(_NAME_ALONE, above) and meaning(text):
            line = kept.pop().line
            line = line._replace(fault=line.fault or r.line.fault)
            kept.append(roles_of_part(line, above + text))
        elif split and has_splits:
            kept.append(roles_of_part(r.line, split[0]))
            beside.append(roles_of_part(r.line, split[1]))
        elif re.fullmatch(_NUMBERED_ROW, text) and not reads_as_words(text):
            kept.append(r._replace(row=True))
        elif not (r.filler and numbers_columns(above)):  # A line may run under the columns' axis.
            kept.append(r)
    result: list[Roles] = []
    for is_tray, run in groupby(kept, lambda r: bool(re.fullmatch(_NUMBERED_DOMINO, r.text))):
        group = list(run)
        plain = grids.unnumbered([r.line for r in group]) if is_tray else []
        result += [roles_of_part(line, line.text) for line in plain] or group
    return result + beside


def _row_and_rules(r: Roles) -> tuple[str, str] | None:
    """The two parts of a line in which rules stand to the right of a row."""
    gaps = re.finditer(r"(?<=[^\s,;])(?:[\s,;]{2,}+|\t)(?=[A-Za-z]\b)", r.text)
    for gap in islice(gaps, _MOST_SPLITS_TRIED if r.is_row_or_remark else 0):
        row, rest = r.text[: gap.start()], r.text[gap.end() :]
        is_row = not (NOT_OF_A_ROW.search(row) or reads_as_words(row))
        if is_row and re.search(r"[\d:=<>≠]", rest) and statements(rest):
            return row, rest
    return None


def read_regions(
    lines: Sequence[Line], long_names: Container[str], with_axes: bool, refuse: Refuse
) -> list[Group]:
    """The regions, in reading order. `long_names` have rules, and are in lower case."""
    trusted = [line._replace(fault="") for line in lines]  # The caller reports the faults.
    lines = grids.unframed(trusted, None, axes="either" if with_axes else "none").rows
    texts = [line.text for line in lines]
    words = re.findall(r"[^\W_]+", " ".join(texts).lower())
    has_long_names = any(word in long_names for word in words)
    ways = grids.layouts(texts, r"[^\W_]+|\S" if has_long_names else r"\S")
    rows = ways[0] if ways else [dict(enumerate(text.replace(" ", ""))) for text in texts]
    kept = _rows_that_count(lines, rows, refuse)
    groups: dict[str | Cell, Group] = {}
    for size, (cell, symbol) in enumerate(grids.cells_of([rows[index] for index in kept]), 1):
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
    """The indices of the grid's rows. A blank line is dropped if a region runs across it."""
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
    is_spaced = bool(row) and set(text.strip()).isdisjoint(grids.DELIMITERS)
    return is_spaced and (max(row) >= len(row) or 1 < len(text.split()) < len(row))


def _has_fallen_apart(groups: Sequence[Group]) -> bool:
    """Whether a region is in pieces, or parts of the board are odd, which suggests a misreading."""
    board = [cell for _, cells in groups for cell in cells]
    odd_parts = sum(len(part) % 2 for part in connected_parts(board))
    return odd_parts > 1 or any(len(connected_parts(cells)) > 1 for _, cells in groups)
