"""What only a board's lines together can tell: which are its grid, and which belong together."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, islice
from typing import NamedTuple

from pips_logic.formats.grids import ROW_LABEL, numbers_columns, unnumbered
from pips_logic.formats.spellings import has_title_word, meaning
from pips_logic.formats.typed.grammar import ODD_SYMBOL, Readings, read_text, reads_as_words
from pips_logic.formats.typed.rules import statements

_MOST_SPLITS_TRIED = 20
_NAME_ALONE = r"(?i) *(?:region )?\w:"  # Its rule may be on the next line.
_NUMBERED_ROW = r"(?i)\s*[rd]?\d+[:)][-a-z\s.*?_,;|]+"  # "1: ABB*"
_NUMBERED_DOMINO = r"[\s|]*+\w+[\s:).,;|][\s,;|(\[]*+[\d?][\s,;]*+[-|/]?\s*+[\d?][\s,;|)\]]*"


class Proposal(NamedTuple):
    grid: range
    strays: tuple[int, ...]  # These lines can only be rows, but are parted from the grid.


def proposals(lines: Sequence[Readings], with_axes: bool) -> Iterator[Proposal]:
    """Each run of lines that could be the grid, the likeliest first.

    There is usually one. There are more where lines next to the grid have two readings, which
    takes digits as names, or so many regions that their letters spell a title.
    """
    ruled = {rule.name.lower() for r in lines for rule in r.rules}

    def has_only_names(r: Readings) -> bool:
        label = with_axes and re.match(ROW_LABEL, r.line.text)
        words = re.findall(r"[^\W_]+", r.line.text[label.end() if label else 0 :].lower())
        is_axis = with_axes and numbers_columns(r.line.text)
        return r.row and (is_axis or all(w in ruled or ruled.issuperset(w) for w in words))

    fits = list(map(has_only_names, lines))
    misdrawn = list(map(_is_misdrawn_row, lines))
    rows = _certain_rows(lines, fits)
    # A rule or a tray parts the rows, and the longest run of them is the grid.
    parts = list(accumulate(not (r.row or r.filler or r.is_unclaimed) for r in lines))
    run = max((list(run) for _, run in groupby(rows, parts.__getitem__)), key=len, default=[])
    strays = tuple(index for index in rows if index not in run)
    seeds = [[at] for at, is_seed in enumerate(fits if any(fits) else misdrawn) if is_seed]
    for seed in [run] if run else seeds:
        core = _widened(lines, range(seed[0], seed[-1] + 1), misdrawn)
        block = _widened(lines, core, [r.row for r in lines])
        if run and len({len(lines[index].line.text) for index in block}) == 1:
            yield Proposal(block, strays)
        widest = _widened(lines, core, fits)
        for start in range(widest.start if run else core.start, core.start + 1):
            for stop in range(widest.stop, core.stop - 1, -1):
                yield Proposal(range(start, stop), strays)


def _certain_rows(lines: Sequence[Readings], fits: Sequence[bool]) -> list[int]:
    """The lines that can only be rows. `fits` tells those in which every name has a rule."""

    def is_break(index: int) -> bool:
        pair = lines[max(index - 1, 0) : index + 1]
        return len(pair) < 2 or pair[0].filler or pair[1].filler or pair[1].line.after_blank

    rows = [
        index
        for index, r in enumerate(lines)
        if r.row and r.is_unclaimed
        if not (has_title_word if fits[index] else reads_as_words)(r.line.text)
    ]
    # A word that stands alone, with letters that have no rules, is a title if there is a grid too.
    words = {i for i in rows if is_break(i) and is_break(i + 1) and "*" not in lines[i].line.text}
    return [index for index in rows if fits[index] or index not in words] or rows


def _is_misdrawn_row(r: Readings) -> bool:
    """A first or last row with an odd symbol must not pass for a title or a remark."""
    text = r.line.text
    return r.is_unclaimed and not (r.row or reads_as_words(text) or re.search(r"[:=<>]|\d\d", text))


def _widened(lines: Sequence[Readings], core: range, allowed: Sequence[bool]) -> range:
    """`core` with the allowed lines that touch it."""
    start, stop = core.start, core.stop
    while start and allowed[start - 1] and not lines[start].line.after_blank:
        start -= 1
    while stop < len(lines) and allowed[stop] and not lines[stop].line.after_blank:
        stop += 1
    return range(start, stop)


def rearranged(lines: Sequence[Readings]) -> list[Readings]:
    """The lines with each rule beside its name and below the grid, and no numbers on dominoes."""
    kept: list[Readings] = []
    beside: list[Readings] = []
    splits = [_row_and_rules(r) for r in lines]
    # With no sign in any of them, "A  B  4" is more likely a row with a region named 4.
    has_splits = any(split and ODD_SYMBOL.search(split[1]) for split in splits)
    for r, split in zip(lines, splits, strict=True):
        text, above = r.line.text, kept[-1].line.text if kept else ""
        if re.fullmatch(_NAME_ALONE, above) and meaning(text):
            line = kept.pop().line
            kept.append(read_text(line._replace(fault=line.fault or r.line.fault), above + text))
        elif split and has_splits:
            kept.append(read_text(r.line, split[0]))
            beside.append(read_text(r.line, split[1]))
        elif re.fullmatch(_NUMBERED_ROW, text) and not reads_as_words(text):
            kept.append(r._replace(row=True))
        elif not (r.filler and numbers_columns(above)):  # A line may run under the columns' axis.
            kept.append(r)
    result: list[Readings] = []
    for is_tray, run in groupby(kept, lambda r: bool(re.fullmatch(_NUMBERED_DOMINO, r.line.text))):
        group = list(run)
        plain = unnumbered([r.line for r in group]) if is_tray else []
        result += [read_text(line, line.text) for line in plain] or group
    return result + beside


def _row_and_rules(r: Readings) -> tuple[str, str] | None:
    """The two parts of a line in which rules stand to the right of a row."""
    gaps = re.finditer(r"(?<=[^\s,;])(?:[\s,;]{2,}+|\t)(?=[A-Za-z]\b)", r.line.text)
    for gap in islice(gaps, _MOST_SPLITS_TRIED if r.is_unclaimed else 0):
        row, rest = r.line.text[: gap.start()], r.line.text[gap.end() :]
        is_row = not (ODD_SYMBOL.search(row) or reads_as_words(row))
        if is_row and re.search(r"[\d:=<>≠]", rest) and statements(rest):
            return row, rest
    return None
