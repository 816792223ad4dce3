"""Where one board ends and the next begins, in a file that holds several."""

from collections.abc import Iterator, Sequence

from pips_logic.formats.lines import is_divider, typed_lines
from pips_logic.formats.typed.grammar import Readings, read_line, reads_as_words

MAX_BOARD_LINES = 2_000
MAX_BOARD_LENGTH = 100_000
_TRAYS = {"tray", "domino or rule"}


def boards(text: str) -> Iterator[list[Readings]]:
    """The lines of each board. One ends before a second grid or, below dashes, a second tray."""
    finished: list[Readings] = []
    board: list[Readings] = []
    seen: set[str] = set()
    length = 0
    for r in (r for line in typed_lines(text) for r in read_line(line)):
        # Where digits name the regions, no row is plainly one, and only headings can be trusted.
        is_second_grid = seen >= {"tray", "past grid"} and _is_plainly_a_row(r)
        if is_second_grid or (r.heading == "tray" and "ruled off" in seen):
            if finished:
                yield finished
            end = _end_of_first(board)
            finished, board, seen = board[:end], board[end:], set()
            length = sum(len(earlier.line.text) for earlier in board)
            for earlier in board:
                _note(earlier, seen)
        board.append(r)
        _note(r, seen)
        length += len(r.line.text)
        if len(board) > MAX_BOARD_LINES or length > MAX_BOARD_LENGTH:
            raise r.line.error(
                f"this is too long for a typed board: the limit is {MAX_BOARD_LINES:,} lines "
                f"and {MAX_BOARD_LENGTH:,} characters"
            )
    # What follows the last board without a tray of its own is a remark on it, or a slip in it.
    yield from [finished, board] if finished and seen & _TRAYS else [finished + board]


def _note(r: Readings, seen: set[str]) -> None:
    """Record how far a board has come."""
    if _is_plainly_a_row(r):
        seen.add("grid")
    elif (r.rules or r.tray) and not r.row and "grid" in seen:
        seen.add("past grid")
    if r.is_only_tray:
        seen.update(["tray", "named tray"] if r.heading == "tray" else ["tray"])
    elif r.tray:
        seen.add("domino or rule")  # "3-4" alone on its line could be a rule for region 3.
    elif _is_dashes(r) and "named tray" in seen:
        seen.add("ruled off")
    elif _is_dashes(r) and "domino or rule" in seen:
        seen.add("tray")


def _end_of_first(lines: Sequence[Readings]) -> int:
    """How many of the lines belong to the first board. The rest open the next."""
    dashes = max((index for index, r in enumerate(lines) if _is_dashes(r)), default=0)
    before, after = lines[:dashes], lines[dashes:]
    # Dashes may also part the sections of one board, whose rules are then still to come.
    has_names = any(r.row and any(map(str.isalnum, r.line.text)) for r in before)
    awaits_rules = has_names and not any(r.rules for r in before) and any(r.rules for r in after)
    if any(r.tray for r in before) and not awaits_rules:
        return dashes
    last = max(index for index, r in enumerate(lines) if r.rules or r.tray)
    return next((i for i in range(last + 1, len(lines)) if lines[i].line.after_blank), len(lines))


def _is_plainly_a_row(r: Readings) -> bool:
    return r.row and r.is_unclaimed and not reads_as_words(r.line.text)


def _is_dashes(r: Readings) -> bool:
    return r.filler and is_divider(r.line.text) and not set(r.line.text) & set("|~")
