"""A board in the shape in which the page draws and paints it, finished or not.

It has a `grid` of labels, the `rules` by label as they are typed, and the dominoes' `halves`.
"""

from contextlib import suppress

from pips_logic.errors import PuzzleError
from pips_logic.formats import parse_draft
from pips_logic.formats.draft import Draft
from pips_logic.model import NO_LABEL, Puzzle
from pips_logic.rules import KINDS_WITH_TARGET, rule_symbol
from pips_logic.web.request import Json

GAP = "."


def draft_of(p: Puzzle) -> Json:
    return _as_json(Draft.of(p))


def sketch(text: str) -> Json | None:
    """What can be made out of a board that is still being typed, or None if not even its grid."""
    with suppress(PuzzleError):
        draft = parse_draft(text)
        return _as_json(draft) if draft.regions else None
    return None


def unread_lines(text: str) -> list[int]:
    """The numbers of the lines that a board's sketch does not show in full."""
    with suppress(PuzzleError):
        return list(parse_draft(text).unread_lines)
    return []


def open_parts(text: str) -> list[str]:
    """What each ? leaves to be chosen, if that is all that keeps the text from being a puzzle."""
    with suppress(PuzzleError):
        draft = parse_draft(text)
        return [] if draft.problems else draft.open_parts
    return []


def _as_json(draft: Draft) -> Json:
    labels = {cell: region.label for region in draft.regions for cell in region.cells}
    rows, columns = (range(max(axis) + 1) for axis in zip(*labels, strict=True))
    rules = {}
    for label, kind, target, _ in draft.regions:
        if kind in KINDS_WITH_TARGET and target is None:
            rules[label] = (rule_symbol(kind, 0).removesuffix("0") or "sum ") + "?"
        elif kind is None and not draft.problems:  # Otherwise the rule may just be missing.
            rules[label] = "?"
        elif kind and label != NO_LABEL:
            rules[label] = rule_symbol(kind, target)
    return {
        "grid": [[labels.get((row, column), GAP) for column in columns] for row in rows],
        "rules": rules,
        "halves": [half for domino in draft.dominoes for half in domino],
    }
