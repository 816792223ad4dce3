"""Where one board ends and the next begins, in a file that holds several."""

from collections.abc import Iterator

from pips_logic.formats.lines import is_divider, typed_lines
from pips_logic.formats.typed.faces import Faces, faces_of
from pips_logic.formats.typed.prose import reads_as_words

MAX_BOARD_LINES = 2_000
MAX_BOARD_LENGTH = 100_000


def boards(text: str) -> Iterator[list[Faces]]:
    """The lines of each board."""
    finished: list[Faces] = []
    board = _Board()
    for line in typed_lines(text):
        for faces in faces_of(line):
            if board.ends_before(faces):
                if finished:
                    yield finished
                cut = board.end()
                finished, board = board.lines[:cut], _Board(*board.lines[cut:])
            board.add(faces)
    if finished and board.has_tray:
        yield finished
        finished = []
    # What follows the last board without a tray of its own is a remark on it, or a slip in it.
    yield finished + board.lines


class _Board:
    """The lines of a board so far."""

    def __init__(self, *lines: Faces) -> None:
        self.lines: list[Faces] = []
        self.has_tray = self._has_named_tray = False
        self._has_grid = self._is_past_grid = self._is_ruled_off = False
        self._length = 0
        for faces in lines:
            self.add(faces)

    def add(self, faces: Faces) -> None:
        self.lines.append(faces)
        self._length += len(faces.line.text)
        if len(self.lines) > MAX_BOARD_LINES or self._length > MAX_BOARD_LENGTH:
            raise faces.line.error(
                f"this is too long for a typed board: the limit is {MAX_BOARD_LINES:,} lines "
                f"and {MAX_BOARD_LENGTH:,} characters"
            )
        if _is_plainly_a_row(faces):
            self._has_grid = True
        elif (faces.rules or faces.tray) and not faces.row:
            self._is_past_grid = self._has_grid
        if faces.is_only_tray:
            self.has_tray = True
            self._has_named_tray |= faces.heading == "tray"
        elif _is_rule_off(faces):
            self._is_ruled_off = self._has_named_tray

    def ends_before(self, faces: Faces) -> bool:
        """Whether a line starts a second grid or, below a row of dashes, a second tray."""
        # Where digits name the regions, no row is plainly one, and only headings can be trusted.
        if faces.heading == "tray":
            return self._is_ruled_off
        return self.has_tray and self._is_past_grid and _is_plainly_a_row(faces)

    def end(self) -> int:
        """How many of the lines belong to this board. The rest open the next."""
        indexes = range(len(self.lines))
        dashes = [index for index in indexes if _is_rule_off(self.lines[index])]
        first_tray = next(index for index in indexes if self.lines[index].tray)
        if dashes and dashes[-1] > first_tray and self._is_whole_before(dashes[-1]):
            return dashes[-1]
        last = max(index for index in indexes if self.lines[index].rules or self.lines[index].tray)
        breaks = (index for index in indexes[last + 1 :] if self.lines[index].line.after_blank)
        return next(breaks, len(self.lines))

    def _is_whole_before(self, index: int) -> bool:
        """Dashes may also part the sections of one board, and then some are still to come."""
        before, after = self.lines[:index], self.lines[index:]
        # A board of nothing but * is whole with no rules.
        has_names = any(faces.row and any(map(str.isalnum, faces.line.text)) for faces in before)
        has_rules = any(faces.rules for faces in before)
        return has_rules or not has_names or not any(faces.rules for faces in after)


def _is_plainly_a_row(faces: Faces) -> bool:
    return faces.is_only_row and not reads_as_words(faces.line.text)


def _is_rule_off(faces: Faces) -> bool:
    return faces.filler and is_divider(faces.line.text) and not set(faces.line.text) & set("|~")
