"""The typed board: a grid of letters, a rule for each letter, and the tray, in any order.

1. `grammar` says which roles each line could play, judged alone.
2. `_boards` cuts the file into boards, and `grid` proposes which lines of a board are its grid.
3. `board` reads the board by each proposal, as far as it can, and lists what is wrong.
4. The board is accepted when exactly one reading has nothing wrong with it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from pips_logic.core.model import NO_LABEL, Puzzle, default_labels, domino_name
from pips_logic.core.wording import printable
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import place
from pips_logic.formats.draft import Draft
from pips_logic.formats.lines import is_divider, is_double_spaced, typed_lines
from pips_logic.formats.nyt import compact_json
from pips_logic.formats.typed.board import BoardReader
from pips_logic.formats.typed.grammar import Roles, reads_as_words, roles_of
from pips_logic.formats.typed.grid import proposals, rearranged
from pips_logic.rules import rule_symbol

MAX_BOARD_LINES = 2_000
MAX_BOARD_LENGTH = 100_000
_MOST_GRIDS_TRIED = 300


def read_typed(text: str) -> Iterator[Puzzle]:
    for number, lines in enumerate(_boards(text), 1):
        with place(f"the board from line {lines[0].line.number}" if number > 1 else ""):
            yield _read_board(lines).as_puzzle()


def read_typed_draft(text: str) -> Draft:
    first, *others = islice(_boards(text), 2)
    draft = _read_board(first)
    if not others:
        return draft
    line = others[0][0].line
    problems = (*draft.problems, str(line.error("a second board starts here; give one puzzle")))
    return draft._replace(problems=problems, unread_lines=(*draft.unread_lines, line.number))


def write_typed(puzzles: Iterable[Puzzle]) -> str:
    return "\n---\n\n".join("\n".join(_written(p)) + "\n" for p in puzzles)


def _read_board(lines: list[Roles]) -> Draft:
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
    rows = (r.line for r in lines if draft.problems and r.row and r.is_row_or_remark)
    if cut := [row for row in rows if "#" in row.as_typed and not reads_as_words(row.as_typed)]:
        advice = f"; on line {cut[0].number}, # starts a comment: type a dot for a gap"
        advice += ", or * for a cell with no rule"
        return draft._replace(problems=(draft.problems[0] + advice, *draft.problems[1:]))
    return draft


def _only_reading(lines: Sequence[Roles], with_axes: bool) -> Draft | None:
    """The one reading with no problems, or else the likeliest. None if no lines are a grid."""
    tried = list(islice(proposals(lines, with_axes), _MOST_GRIDS_TRIED + 1))
    tried = tried[:1] if len(tried) > _MOST_GRIDS_TRIED else tried
    drafts, too_large = [], None
    for proposal in dict.fromkeys(tried):
        try:
            drafts.append(BoardReader(lines, proposal, with_axes).draft())
        except PuzzleError as error:  # It may have taken the tray for more rows.
            too_large = too_large or error
    sound = [draft for draft in drafts if not draft.problems]
    if too_large and not sound:
        raise too_large
    # A ? may be a cell of the grid too, so a reading that leaves nothing open comes first.
    sound = [draft for draft in sound if not draft.open_parts] or sound
    if len({(draft.regions, draft.dominoes) for draft in sound}) > 1:
        raise lines[tried[0].grid.start].line.error(
            "it is unclear which lines are the grid, and which are rules or dominoes; "
            "put a colon in each rule (1: 4), and 'dominoes:' before the tray"
        )
    return next(iter(sound or drafts), None)


@dataclass
class _Seen:
    """What the lines of one board have shown so far."""

    length: int = 0
    grid: bool = False
    more_than_grid: bool = False  # A rule or a domino has come after the grid.
    tray: bool = False
    headed_tray: bool = False
    domino_or_rule: bool = False  # "3-4" alone on its line could be a rule for region 3.
    dashes_below_tray: bool = False

    def note(self, r: Roles) -> None:
        self.length += len(r.text)
        self.grid |= _is_plainly_a_row(r)
        self.more_than_grid |= self.grid and bool(r.rules or r.tray) and not r.row
        self.tray |= r.is_only_tray or (self.domino_or_rule and _is_dashes(r))
        self.headed_tray |= r.is_only_tray and r.heading == "tray"
        self.domino_or_rule |= r.tray and not r.is_only_tray
        self.dashes_below_tray |= self.headed_tray and _is_dashes(r)

    def belongs_to_next_board(self, r: Roles) -> bool:
        """Whether the line is in a second grid or, below dashes, heads a second tray."""
        is_second_grid = self.tray and self.more_than_grid and _is_plainly_a_row(r)
        # Where digits name the regions, no row is plainly one, and only headings can be trusted.
        return is_second_grid or (self.dashes_below_tray and r.heading == "tray")


def _boards(text: str) -> Iterator[list[Roles]]:
    """The lines of each board in the text."""
    previous: list[Roles] = []
    board: list[Roles] = []
    seen = _Seen()
    for r in (r for line in typed_lines(text) for r in roles_of(line)):
        if seen.belongs_to_next_board(r):
            if previous:
                yield previous
            end = _end_of_first(board)
            previous, board, seen = board[:end], board[end:], _Seen()
            for earlier in board:
                seen.note(earlier)
        board.append(r)
        seen.note(r)
        if len(board) > MAX_BOARD_LINES or seen.length > MAX_BOARD_LENGTH:
            raise r.line.error(
                f"this is too long for a typed board: the limit is {MAX_BOARD_LINES:,} lines "
                f"and {MAX_BOARD_LENGTH:,} characters"
            )
    # What follows the last board without a tray of its own is a remark on it, or a slip in it.
    is_a_board = previous and (seen.tray or seen.domino_or_rule)
    yield from [previous, board] if is_a_board else [previous + board]


def _end_of_first(lines: Sequence[Roles]) -> int:
    """How many of the lines belong to the first board. The rest open the next."""
    dashes = max((index for index, r in enumerate(lines) if _is_dashes(r)), default=0)
    before, after = lines[:dashes], lines[dashes:]
    # Dashes may also part the sections of one board, whose rules are then still to come.
    has_names = any(r.row and any(map(str.isalnum, r.text)) for r in before)
    awaits_rules = has_names and not any(r.rules for r in before) and any(r.rules for r in after)
    if any(r.tray for r in before) and not awaits_rules:
        return dashes
    last = max(index for index, r in enumerate(lines) if r.rules or r.tray)
    return next((i for i in range(last + 1, len(lines)) if lines[i].line.after_blank), len(lines))


def _is_plainly_a_row(r: Roles) -> bool:
    return r.row and r.is_row_or_remark and not reads_as_words(r.text)


def _is_dashes(r: Roles) -> bool:
    return r.filler and is_divider(r.text) and not set(r.text) & set("|~")


def _written(p: Puzzle) -> Iterator[str]:
    details = {
        "title": p.name,
        "date": p.date,
        "difficulty": p.difficulty,
        "constructor": p.constructor,
    }
    if any(details.values()):
        yield from (f"{key}: {printable(str(value))}" for key, value in details.items() if value)
        yield ""
    is_typable = (
        len(region.cells) == 1 if label == NO_LABEL else label.isascii() and len(label) == 1
        for label, region in zip(p.labels, p.regions, strict=True)
    )
    if not all(is_typable):  # The puzzle's own labels would not read back as they are.
        p = replace(p, labels=default_labels(p.regions))
    longest = max(map(len, p.labels))
    pitch = 1 if longest == 1 else longest + 1
    yield from ("".join(label.ljust(pitch) for label in row).rstrip() for row in Draft.of(p).grid)
    yield ""
    for label, (kind, target, _) in zip(p.labels, p.regions, strict=True):
        if label != NO_LABEL:
            yield f"{label}: {rule_symbol(kind, target)}"
    yield "dominoes: " + " ".join(map(domino_name, p.dominoes))
    if p.solution is not None:
        yield f"solution: {compact_json(p.solution)}"
