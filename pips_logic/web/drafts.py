"""A board in the shape in which the page draws and paints it, finished or not.

A draft has a `grid` of labels, the `rules` by label as they are typed, and the dominoes' `halves`.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import decode
from pips_logic.formats.typed.boards import boards
from pips_logic.formats.typed.faces import Faces
from pips_logic.formats.typed.grid import Group, read_grid
from pips_logic.formats.typed.grid_lines import possible_grids
from pips_logic.formats.typed.layout import plain_layout
from pips_logic.formats.typed.rule_lines import rule_of
from pips_logic.formats.typed.tray import read_tray
from pips_logic.limits import MAX_DOMINOES
from pips_logic.model import NO_LABEL, Domino, Puzzle
from pips_logic.rules import rule_symbol
from pips_logic.web.request import Json

GAP = "."


def draft_of(p: Puzzle) -> Json:
    named = list(zip(p.labels, p.regions, strict=True))
    groups = [(label, list(region.cells)) for label, region in named]
    rules = {label: rule_symbol(region.kind, region.target) for label, region in named}
    return _draft(groups, rules, p.dominoes)


def sketch(text: str) -> Json | None:
    """What can be made out of a board that is still being typed, or None if not even its grid."""
    with suppress(PuzzleError):
        lines = plain_layout(next(boards(decode(text))))
        with suppress(PuzzleError):
            return _sketch(lines)
        return _sketch(_without_stray_rows(lines))
    return None


def _sketch(lines: Sequence[Faces]) -> Json | None:
    grid = next(possible_grids(lines))
    others = [*lines[: grid.start], *lines[grid.stop :]]
    names = {rule.name.lower() for faces in others for rule in faces.rules if len(rule.name) > 1}
    groups = read_grid([lines[index].line for index in grid], names)
    if not groups:
        return None
    return _draft(groups, _rules(others, [label for label, _ in groups]), _dominoes(others))


def _without_stray_rows(lines: Sequence[Faces]) -> list[Faces]:
    """Until its colon is typed, a rule looks like a row. So only the first run of rows is kept."""
    kept: list[Faces] = []
    for are_rows, run in groupby(lines, lambda faces: faces.is_only_row):
        if not (are_rows and any(faces.is_only_row for faces in kept)):
            kept += run
    return kept


def _rules(lines: Sequence[Faces], labels: Sequence[str]) -> dict[str, str]:
    statements = [statement for faces in lines for statement in faces.rules]
    spellings = {label.swapcase(): label for label in labels} | {label: label for label in labels}
    rules = {}
    for statement in statements:
        with suppress(PuzzleError, KeyError):
            rules[spellings[statement.name]] = rule_symbol(*rule_of(statement, statements))
    return rules


def _dominoes(lines: Sequence[Faces]) -> list[Domino]:
    """A line that cannot be read whole is read by words, since its last may be half typed."""
    tray: list[Domino] = []
    for line in (faces.line for faces in lines if faces.is_only_tray):
        try:
            tray += read_tray([line])
        except PuzzleError:
            for word in line.text.split():
                with suppress(PuzzleError):
                    tray += read_tray([line._replace(text=word)])
    return tray[:MAX_DOMINOES]


def _draft(groups: Sequence[Group], rules: Mapping[str, str], tray: Sequence[Domino]) -> Json:
    labels = {cell: label for label, cells in groups for cell in cells}
    rows, columns = (range(max(axis) + 1) for axis in zip(*labels, strict=True))
    return {
        "grid": [[labels.get((row, column), GAP) for column in columns] for row in rows],
        "rules": {label: rule for label, rule in rules.items() if label != NO_LABEL},
        "halves": [half for domino in tray for half in domino],
    }
