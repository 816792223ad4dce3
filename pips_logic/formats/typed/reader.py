"""Typed boards as drafts and as puzzles."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pips_logic.core.model import Puzzle
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import place
from pips_logic.formats.draft import Draft
from pips_logic.formats.lines import is_double_spaced
from pips_logic.formats.typed.boards import boards
from pips_logic.formats.typed.drafting import Drafting
from pips_logic.formats.typed.grammar import Readings, reads_as_words
from pips_logic.formats.typed.layout import proposals, rearranged

_MOST_GRIDS_TRIED = 300


def read_typed(text: str) -> Iterator[Puzzle]:
    for number, lines in enumerate(boards(text), 1):
        with place(f"the board from line {lines[0].line.number}" if number > 1 else ""):
            yield _read_board(lines).as_puzzle()


def read_typed_draft(text: str) -> Draft:
    first, *others = islice(boards(text), 2)
    draft = _read_board(first)
    if not others:
        return draft
    line = others[0][0].line
    problems = (*draft.problems, str(line.error("a second board starts here; give one puzzle")))
    return draft._replace(problems=problems, unread_lines=(*draft.unread_lines, line.number))


def _read_board(lines: list[Readings]) -> Draft:
    if len(lines) > 4 and is_double_spaced([r.line for r in lines]):
        lines = [r._replace(line=r.line._replace(after_blank=False)) for r in lines]
    # The lines are first taken as they stand, since what looks like numbering may be cells.
    draft = _only_reading(lines, with_axes=False)
    if draft is None or draft.problems:
        stated = (statement for r in lines if not (r.tray or r.row) for statement in r.rules)
        has_digits = any(statement.name.isdigit() for statement in stated)
        draft = _only_reading(rearranged(lines), with_axes=not has_digits)
    if draft is None:
        raise PuzzleError(
            "there is no grid here; a typed board has rows of letters (ABB*, where * is a cell "
            "with no rule), a rule for each letter (A: <3) and the dominoes (0-4 2-4)"
        )
    # Crosswords mark their gaps with #, which here cuts the row short.
    rows = (r.line for r in lines if draft.problems and r.row and r.is_unclaimed)
    if cut := [row for row in rows if "#" in row.as_typed and not reads_as_words(row.as_typed)]:
        advice = f"; on line {cut[0].number}, # starts a comment: type a dot for a gap"
        advice += ", or * for a cell with no rule"
        return draft._replace(problems=(draft.problems[0] + advice, *draft.problems[1:]))
    return draft


def _only_reading(lines: Sequence[Readings], with_axes: bool) -> Draft | None:
    """The one sound board that the lines can be. If there is none, the likeliest says why."""
    tried = list(islice(proposals(lines, with_axes), _MOST_GRIDS_TRIED + 1))
    tried = tried[:1] if len(tried) > _MOST_GRIDS_TRIED else tried
    drafts = [Drafting(lines, proposal, with_axes).draft() for proposal in dict.fromkeys(tried)]
    sound = [draft for draft in drafts if not draft.problems]
    # A ? may be a cell of the grid too, so a reading that leaves nothing open comes first.
    sound = [draft for draft in sound if not draft.open_parts] or sound
    if len({(draft.regions, draft.dominoes) for draft in sound}) > 1:
        raise lines[tried[0].grid.start].line.error(
            "it is unclear which lines are the grid, and which are rules or dominoes; "
            "put a colon in each rule (1: 4), and 'dominoes:' before the tray"
        )
    return next(iter(sound or drafts), None)
