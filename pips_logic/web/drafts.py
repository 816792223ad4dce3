"""A board in the shape in which the page draws and paints it, finished or not.

It has a `grid` of labels, the `rules` by label as they are typed, and the dominoes' `halves`.
"""

from pips_logic.core.model import NO_LABEL, Puzzle
from pips_logic.errors import PuzzleError
from pips_logic.formats import parse_draft
from pips_logic.formats.draft import Draft
from pips_logic.rules import KINDS_WITH_TARGET, rule_symbol
from pips_logic.web.request import Json


def draft_of(p: Puzzle) -> Json:
    return _as_json(Draft.of(p))


def sketch(text: str) -> Json:
    """What can be made out of a board that is still being typed.

    That is its `draft`, if it has a grid; the `unread` lines, which the draft does not show in
    full; and what each ? leaves `open`, if nothing else keeps the text from being a puzzle.
    """
    try:
        draft = parse_draft(text)
    except PuzzleError:
        return {"draft": None, "unread": [], "open": []}
    return {
        "draft": _as_json(draft) if draft.regions else None,
        "unread": list(draft.unread_lines),
        "open": [] if draft.problems else draft.open_parts,
    }


def _as_json(draft: Draft) -> Json:
    rules = {}
    for label, kind, target, _ in draft.regions:
        if kind in KINDS_WITH_TARGET and target is None:
            rules[label] = (rule_symbol(kind, 0).removesuffix("0") or "sum ") + "?"
        elif kind is None and not draft.problems:  # Otherwise the rule may just be missing.
            rules[label] = "?"
        elif kind and label != NO_LABEL:
            rules[label] = rule_symbol(kind, target)
    halves = [half for domino in draft.dominoes for half in domino]
    return {"grid": draft.grid, "rules": rules, "halves": halves}
