"""Typed boards as puzzles."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import place
from pips_logic.formats.lines import Line
from pips_logic.formats.typed.boards import boards
from pips_logic.formats.typed.faces import Faces
from pips_logic.formats.typed.grid import Group, read_grid
from pips_logic.formats.typed.grid_lines import possible_grids, require_clear_edges
from pips_logic.formats.typed.prose import reads_as_words
from pips_logic.formats.typed.rule_lines import Statement, rule_of
from pips_logic.formats.typed.rule_phrases import Rule
from pips_logic.formats.typed.sections import sort_lines
from pips_logic.formats.typed.tray import are_dominoes, read_tray
from pips_logic.limits import MAX_DOMINOES, MAX_TARGET
from pips_logic.model import DIFFICULTIES, NO_LABEL, Puzzle, as_date, as_placement
from pips_logic.wording import listed

_MOST_GRIDS_TRIED = 300
_LETTERS_FOR_GAPS = ("x", "X", "o", "O", "0")


def read_typed(text: str) -> Iterator[Puzzle]:
    for number, lines in enumerate(boards(text), 1):
        with place(f"the board from line {lines[0].line.number}" if number > 1 else ""):
            yield _read_board(_single_spaced(lines))


def _single_spaced(lines: list[Faces]) -> list[Faces]:
    """Pasting can put a blank line after every line, and then blank lines say nothing."""
    if len(lines) < 5 or not all(faces.line.after_blank for faces in lines[1:]):
        return lines
    return [faces._replace(line=faces.line._replace(after_blank=False)) for faces in lines]


def _read_board(lines: list[Faces]) -> Puzzle:
    """The lines are first taken as they stand, since what looks like numbering may be cells."""
    try:
        return _only_reading(lines)
    except PuzzleError:
        from pips_logic.formats.typed.layout import plain_layout

        if (plain := plain_layout(lines)) == lines:
            raise
    return _only_reading(plain)


def _only_reading(lines: Sequence[Faces]) -> Puzzle:
    """The one puzzle that the lines can be. If there is none, the likeliest reading says why."""
    found: dict[Puzzle, range] = {}
    errors = []
    grids = list(islice(possible_grids(lines), _MOST_GRIDS_TRIED + 1))
    for grid in dict.fromkeys(grids[:1] if len(grids) > _MOST_GRIDS_TRIED else grids):
        try:
            found.setdefault(_puzzle(lines, grid), grid)
        except PuzzleError as error:
            errors.append(error)
    if not found:
        raise PuzzleError(f"{errors[0]}{_note_on_comments(lines)}")
    if len(found) > 1:
        raise lines[min(grid.start for grid in found.values())].line.error(
            "it is unclear which lines are the grid, and which are rules or dominoes; "
            "put a colon in each rule (1: 4), and 'dominoes:' before the tray"
        )
    return next(iter(found))


def _puzzle(lines: Sequence[Faces], grid: range) -> Puzzle:
    require_clear_edges(lines, grid)
    long_names = {
        rule.name.lower()
        for faces in (*lines[: grid.start], *lines[grid.stop :])
        for rule in faces.rules
        if len(rule.name) > 1 and not (faces.tray and are_dominoes(faces.line.text))
    }
    rows = [lines[index].line for index in grid]
    groups = read_grid(rows, long_names)
    names = [name for name, _ in groups if name != NO_LABEL]
    sections = sort_lines(lines, grid, {name.lower() for name in names})
    tray = read_tray(sections.tray)
    rules = _rules_by_name(sections.rules, names) | {NO_LABEL: ("empty", None)}
    groups = _without_lettered_gaps(groups, rules, 2 * len(tray))
    _require_rules(groups, rules, rows)
    if not tray:
        raise PuzzleError("no dominoes are listed; add a line such as 'dominoes: 0-4 2-4 0-1'")
    if len(tray) > MAX_DOMINOES:
        raise sections.tray[-1].error(f"too many dominoes: the limit is {MAX_DOMINOES}")
    details = _details(lines)
    regions = [(*rules[name], cells) for name, cells in groups]
    try:
        return Puzzle(regions, tray, labels=[name for name, _ in groups], **details)
    except PuzzleError as error:
        cells = sum(len(cells) for _, cells in groups)
        raise PuzzleError(f"{error}{_why_counts_differ(rows, 2 * len(tray) - cells)}") from None


def _rules_by_name(
    statements: Sequence[tuple[Line, Statement]], names: list[str]
) -> dict[str, Rule]:
    everything = [statement for _, statement in statements]
    rules: dict[str, Rule] = {}
    first_lines: dict[str, int] = {}
    for line, statement in statements:
        alike = (name for name in names if name.lower() == statement.name.lower())
        name = statement.name if statement.name in names else next(alike, None)
        with place(f"line {line.number}"):
            if name is None:
                raise PuzzleError(f"region {statement.name} is not on the board")
            _, target = rule = rule_of(statement, everything)
            if target is not None and target > MAX_TARGET:
                raise PuzzleError(
                    f"the number for {name} is too large: the limit is {MAX_TARGET:,}"
                )
        if name in rules:
            where = f"line {first_lines[name]} and line {line.number}"
            if first_lines[name] == line.number:
                where = f"line {line.number}"
            raise PuzzleError(f"region {name} has two rules, on {where}")
        rules[name], first_lines[name] = rule, line.number
    return rules


def _without_lettered_gaps(groups: list[Group], rules: dict[str, Rule], halves: int) -> list[Group]:
    """An x or a 0 with no rule marks the gaps, if the tray covers exactly the other cells."""
    ruled = [(name, cells) for name, cells in groups if name in rules]
    unruled = [name for name, _ in groups if name not in rules]
    has_digits = any(name.isdigit() for name, _ in ruled)
    marks_gaps = len(unruled) == 1 and unruled[0] in _LETTERS_FOR_GAPS and not has_digits
    return ruled if marks_gaps and sum(len(cells) for _, cells in ruled) == halves else groups


def _require_rules(groups: Sequence[Group], rules: dict[str, Rule], rows: Sequence[Line]) -> None:
    missing = [name for name, _ in groups if name not in rules]
    if not missing:
        return
    name = missing[0]
    subject = f"region {name} has" if len(missing) == 1 else f"regions {listed(missing[:8])} have"
    if name.swapcase() in rules:
        advice = f"the grid has both {name} and {name.swapcase()}, so they are two regions"
    else:
        advice = f"add a line such as '{name}: 4', or '{name}: any' if it has none"
    raise next(row for row in rows if name in row.text).error(f"{subject} no rule; {advice}")


def _why_counts_differ(rows: Sequence[Line], missing: int) -> str:
    """Where to look when the tray has `missing` more halves than the board has cells."""
    widths = {row.number: len(row.text) for row in rows}
    usual, rows_alike = Counter(widths.values()).most_common(1)[0]
    if missing and rows_alike == len(widths) - 1 > 1:
        number = next(number for number, width in widths.items() if width != usual)
        if (widths[number] < usual) == (missing > 0):
            return (
                f"; line {number} is {'shorter' if missing > 0 else 'longer'} than the other rows"
            )
    if missing > 0 and any("." in row.text for row in rows):
        return "; note that a dot is a gap, and * is a cell with no rule"
    return ""


def _note_on_comments(lines: Sequence[Faces]) -> str:
    """Crosswords mark their gaps with #, which here cuts the row short."""
    for line in (faces.line for faces in lines if faces.is_only_row):
        if "#" in line.as_typed and not reads_as_words(line.as_typed):
            return f"; on line {line.number}, # starts a comment: type a dot for a gap"
    return ""


def _details(lines: Sequence[Faces]) -> dict[str, Any]:
    """The date and so on. One that is only a remark, such as "date: Tuesday", is passed over."""
    details: dict[str, Any] = {}
    for faces in lines:
        if faces.detail:
            key, text = faces.detail
            with place(f"line {faces.line.number}"):
                value = _detail_value(key, text)
                if value is not None and details.setdefault(key, value) != value:
                    raise PuzzleError(f"this board already has another {key}")
    return details


def _detail_value(key: str, text: str) -> object:
    if key == "date" and re.fullmatch(r"\d{8}|\d{4}-\d\d-\d\d", text):
        return as_date(text)
    if key == "difficulty" and text.lower() in DIFFICULTIES:
        return text.lower()
    if key == "solution":
        from pips_logic.formats.json_text import json_value

        try:
            return as_placement(json_value(text))
        except PuzzleError:
            raise PuzzleError(
                "a solution is two cells for each domino, on one line: [[[0,0],[0,1]], ...]"
            ) from None
    return text if key == "constructor" else None
