"""Which lines of a board are its grid."""

import re
from collections.abc import Iterator, Sequence

from pips_logic.errors import PuzzleError
from pips_logic.formats.typed.faces import ODD_SYMBOL, Faces
from pips_logic.formats.typed.prose import has_title_word, reads_as_words
from pips_logic.wording import quoted


def possible_grids(lines: Sequence[Faces]) -> Iterator[range]:
    """Each run of lines that could be the grid, the likeliest first.

    There is usually one. There are more where lines next to the grid have two faces, which takes
    digits as names, or so many regions that their letters spell a title.
    """
    ruled = {rule.name.lower() for faces in lines for rule in faces.rules}
    fitting = [faces.row and _has_only_names(faces, ruled) for faces in lines]
    certain = _certain_rows(lines, fitting)
    if certain:
        core = range(certain[0], certain[-1] + 1)
        _require_only_rows(lines, core)
        block = _widened(lines, core, [faces.row for faces in lines])
        if len({len(lines[index].line.text) for index in block}) == 1:
            yield block
        yield from _between(core, _widened(lines, core, fitting))
        return
    cores = [range(index, index + 1) for index in range(len(lines)) if fitting[index]]
    if not cores:
        _refuse_odd_symbols(lines)
        raise PuzzleError(
            "there is no grid here; a typed board has rows of letters (ABB*), a rule for each "
            "letter (A: <3) and the dominoes (0-4 2-4)"
        )
    for core in cores:
        yield from _between(core, range(core.start, _widened(lines, core, fitting).stop))


def require_clear_edges(lines: Sequence[Faces], grid: range) -> None:
    """Refuse a mistyped first or last row, which could otherwise pass for a title or a remark."""
    if grid.start and not lines[grid.start].line.after_blank:
        _refuse_odd_symbols([lines[grid.start - 1]])
    if grid.stop < len(lines) and not lines[grid.stop].line.after_blank:
        _refuse_odd_symbols([lines[grid.stop]])


def _has_only_names(faces: Faces, ruled: set[str]) -> bool:
    words = re.findall(r"[^\W_]+", faces.line.text.lower())
    return all(word in ruled or ruled.issuperset(word) for word in words)


def _certain_rows(lines: Sequence[Faces], fitting: Sequence[bool]) -> list[int]:
    rows = [
        index
        for index, faces in enumerate(lines)
        if faces.is_only_row
        and not (has_title_word if fitting[index] else reads_as_words)(faces.line.text)
    ]
    # A word that stands alone, with letters that have no rules, is a title if there is a grid too.
    not_titles = [
        index
        for index in rows
        if fitting[index] or not _stands_alone(lines, index) or "*" in lines[index].line.text
    ]
    return not_titles or rows


def _stands_alone(lines: Sequence[Faces], index: int) -> bool:
    def is_break(before: int) -> bool:
        if before < 0 or before + 1 == len(lines):
            return True
        return (
            lines[before].filler or lines[before + 1].filler or lines[before + 1].line.after_blank
        )

    return is_break(index - 1) and is_break(index)


def _require_only_rows(lines: Sequence[Faces], core: range) -> None:
    for index in core:
        if not (lines[index].row or lines[index].filler):
            _refuse_odd_symbols([lines[index]])
            stray = next(
                lines[later].line
                for later in core[index - core.start :]
                if lines[later].is_only_row
            )
            raise stray.error(
                f"{quoted(stray.text.strip())} looks like a row of the grid, but line "
                f"{lines[index].line.number} parts it from the rows above; put # before a remark"
            )


def _refuse_odd_symbols(lines: Sequence[Faces]) -> None:
    for faces in lines:
        text = faces.line.text.strip()
        is_something = faces.rules or faces.tray or faces.detail or faces.heading or faces.filler
        odd = ODD_SYMBOL.search(text)
        if odd and not (is_something or reads_as_words(text) or re.search(r"[:=<>]|\d\d", text)):
            raise faces.line.error(
                f"{quoted(odd[0])} cannot be in the grid; use a letter or a digit for a region, "
                "* for a cell with no rule and . for a gap"
            )


def _widened(lines: Sequence[Faces], core: range, allowed: Sequence[bool]) -> range:
    """`core` with the allowed lines that touch it."""
    start, stop = core.start, core.stop
    while start and allowed[start - 1] and not lines[start].line.after_blank:
        start -= 1
    while stop < len(lines) and allowed[stop] and not lines[stop].line.after_blank:
        stop += 1
    return range(start, stop)


def _between(core: range, widest: range) -> Iterator[range]:
    for start in range(widest.start, core.start + 1):
        for stop in range(widest.stop, core.stop - 1, -1):
            yield range(start, stop)
