"""Undo the ways to lay a board out that no single line gives away, such as numbered rows."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

from pips_logic.formats.axes import letters_columns, numbered_runs, numbers_columns
from pips_logic.formats.typed.faces import ODD_SYMBOL, Faces, plain_faces
from pips_logic.formats.typed.prose import reads_as_words
from pips_logic.formats.typed.rule_lines import statements
from pips_logic.formats.typed.rule_phrases import meaning

_MOST_SPLITS_TRIED = 20
_ONE_DOMINO = r"[\s,;|(\[]*+\d[\s,;]*+[-|/]?\s*+\d[\s,;|)\]]*"


def plain_layout(lines: list[Faces]) -> list[Faces]:
    """The lines with one thing on each, and no numbering."""
    return _without_numbering(_rules_below_the_grid(_rules_with_their_names(lines)))


def _rules_with_their_names(lines: list[Faces]) -> list[Faces]:
    """Join "A:" to a rule that stands alone on the next line."""
    joined: list[Faces] = []
    for faces in lines:
        name = joined[-1].line.text if joined else ""
        if re.fullmatch(r"(?i) *(?:region )?\w:", name) and meaning(faces.line.text):
            joined[-1] = _rewritten(joined[-1], f"{name} {faces.line.text}")
        else:
            joined.append(faces)
    return joined


def _rules_below_the_grid(lines: list[Faces]) -> list[Faces]:
    """Move the rules that stand to the right of the grid's rows."""
    splits = {index: split for index, faces in enumerate(lines) if (split := _row_and_rules(faces))}
    if not any(ODD_SYMBOL.search(rules) for _, rules in splits.values()):
        return lines  # "A  B  4" is more likely a row with a region named 4.
    rows, rules = [], []
    for index, faces in enumerate(lines):
        if index in splits:
            rows.append(_rewritten(faces, splits[index][0]))
            rules.append(_rewritten(faces, splits[index][1]))
        else:
            rows.append(faces)
    return rows + rules


def _row_and_rules(faces: Faces) -> tuple[str, str] | None:
    text = faces.line.text
    if faces.rules or faces.tray or faces.detail or not re.search(r"[\d:=<>≠]", text):
        return None
    gaps = re.finditer(r"(?<=[^\s,;])(?:[\s,;]{2,}+|\t)(?=[A-Za-z]\b)", text)
    for gap in islice(gaps, _MOST_SPLITS_TRIED):
        row, rest = text[: gap.start()], text[gap.end() :]
        if not (ODD_SYMBOL.search(row) or reads_as_words(row)) and statements(rest):
            return row, rest
    return None


def _without_numbering(lines: list[Faces]) -> list[Faces]:
    """Take the numbers from a grid's rows and columns, and from a list of dominoes."""
    stated = (rule for faces in lines if not (faces.tray or faces.row) for rule in faces.rules)
    if any(rule.name.isdigit() for rule in stated):
        return lines  # Digits name regions, so they are cells.
    content = [faces for faces in lines if not faces.filler]
    rows: set[int] = set()
    for run in numbered_runs([faces.line.text for faces in content]):
        grid = _grid_in(run, content)
        rows.update(grid)
        is_tray = all(re.fullmatch(_ONE_DOMINO, text) for text in run.values())
        for at in run if is_tray else grid:
            content[at] = _rewritten(content[at], run[at])
    kept = (
        [] if _heads_columns(content, at, rows) else [faces] for at, faces in enumerate(content)
    )
    return [new for faces in lines for new in ([faces] if faces.filler else next(kept))]


def _grid_in(run: dict[int, str], lines: Sequence[Faces]) -> list[int]:
    """The lines at the start of a run that, without their numbers, are a whole grid of letters."""

    def goes_on(at: int) -> bool:
        is_apart = lines[at].line.after_blank and at > min(run)
        is_row = re.fullmatch(r"[-A-Za-z\s.*?_,;|\[\]]+", run[at])
        return bool(is_row) and not (is_apart or re.search(r"[a-z]{3} ", run[at]))

    def is_a_row(at: int) -> bool:
        faces = lines[at]
        return faces.is_only_row and _has_letters(faces) and not letters_columns(faces.line.text)

    grid = list(takewhile(goes_on, run))
    if len(grid) < 2 or all(lines[at].rules or lines[at].tray for at in grid):
        return []
    around = [at for at in (grid[0] - 1, grid[-1] + 1) if 0 <= at < len(lines)]
    return [] if any(map(is_a_row, around)) else grid


def _heads_columns(lines: Sequence[Faces], at: int, numbered_rows: set[int]) -> bool:
    text = lines[at].line.text
    if at in numbered_rows or lines[at].heading:
        return False
    if numbered_rows & {at - 1, at + 1}:
        is_in_place = letters_columns(text) or numbers_columns(text)
    else:
        is_in_place = _is_above_a_grid(lines, at) and numbers_columns(text)
    # "1 2 3 4" may instead be the whole of a small tray.
    return is_in_place and not (lines[at].tray and sum(faces.tray for faces in lines) == 1)


def _is_above_a_grid(lines: Sequence[Faces], at: int) -> bool:
    """Whether a row comes straight after a line that does not carry on a tray."""
    if at + 1 == len(lines) or lines[at + 1].line.after_blank or not _has_letters(lines[at + 1]):
        return False
    if at == 0 or lines[at].line.after_blank:
        return True
    return not (lines[at - 1].tray or lines[at - 1].heading == "tray")


def _has_letters(faces: Faces) -> bool:
    """Whether a line could be a row in which letters name the regions."""
    text = faces.line.text
    has_only_letters = re.search(r"[A-Za-z*]", text) and not re.search(r"\d", text)
    return bool(faces.row and has_only_letters and not reads_as_words(text))


def _rewritten(faces: Faces, text: str) -> Faces:
    return plain_faces(faces.line._replace(text=text))
