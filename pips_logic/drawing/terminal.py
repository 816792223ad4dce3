"""A board as text.

Each cell is a small box with its region's label at the top and its pips in the middle. A solid
line runs round each domino and a broken one round what is left of each region. Brackets mark a
cell. Colour adds to all this, and nothing depends on it.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pips_logic.core.grid import Cell
from pips_logic.core.model import Position, Puzzle
from pips_logic.drawing.scene import Scene
from pips_logic.rules import PIPS

_ROOMY, _TIGHT = 5, 3  # The room inside a cell, in characters.
_FOR_NOTES = 1  # The extra room in which four candidates fit between brackets.
_LIST_WIDTH = 72  # Where lists wrap when the terminal's width is unknown.

# Dark text on a light ground reads the same in dark and light terminals.
_LINE, _TEXT, _MARK = "38;5;240", "1;38;5;16", "1;38;5;231;48;5;16"
_OFF_BOARD = 250

# A pen has one character for each set of lines, at index 8 up + 4 down + 2 left + 1 right.
THIN = " ╶╴─╷┌┐┬╵└┘┴│├┤┼"
ROUND = " ╶╴─╷╭╮┬╵╰╯┴│├┤┼"
DASHED = " ╶╴╌╷┌┐┬╵└┘┴╎├┤┼"
ASCII = " ---|+++|+++|+++"
ASCII_DOTTED = " ...:...::::::::"


def draw_text(
    p: Puzzle,
    placed: Sequence[Position | None] | None = None,
    *,
    pips: Mapping[Cell, int] | None = None,
    marked: Iterable[Cell] = (),
    candidates: Mapping[Cell, Sequence[int]] | None = None,
    paired: Iterable[Position] = (),
    colour: bool = False,
    ascii_only: bool = False,
    width: int | None = None,
) -> str:
    """The board, with the dominoes of `placed` or with bare `pips`, and what is left in the tray.

    An empty cell shows its `candidates`, as '45' for 4 or 5 and '≠03' for anything but 0 or 3.
    Cells that are `paired` get the outline of a domino. A board too wide for `width` columns is
    drawn tighter, and then in strips.
    """
    scene = Scene(p, placed, pips, marked)
    return "\n".join(_Drawing(scene, candidates, paired, colour, ascii_only, width).lines())


class _Drawing:
    def __init__(
        self,
        scene: Scene,
        candidates: Mapping[Cell, Sequence[int]] | None,
        paired: Iterable[Position],
        colour: bool,
        ascii_only: bool,
        width: int | None,
    ) -> None:
        self.candidates = candidates or {}
        self.scene, self.colour, self.ascii_only, self.width = scene, colour, ascii_only, width
        self.labels = [
            label.encode("ascii", "backslashreplace").decode() if ascii_only else label
            for label in scene.puzzle.labels
        ]
        self.margin = max(len(str(row + 1)) for row in scene.rows) + 1
        extra = 0 if candidates is None else _FOR_NOTES
        roomy = width is None or self.margin + len(scene.columns) * (_ROOMY + extra + 2) <= width
        self.room = max((_ROOMY if roomy else _TIGHT) + extra, *map(_width, self.labels))

        # Cells with the same owner share an outline. Where dominoes overlap, the first shows.
        self.owner = {cell: ("region", index) for cell, index in scene.region_at.items()}
        for index, piece in reversed(list(enumerate([*scene.pieces, *paired]))):
            self.owner |= dict.fromkeys(piece, ("domino", index))

        self.captions = {cell: self.labels[index] for cell, index in scene.region_at.items()}
        self.rules_below = []
        for index, region in enumerate(scene.puzzle.regions):
            if rule := scene.rule(index, ascii_only=ascii_only):
                caption = f"{self.labels[index]} {rule}"
                if roomy and _width(caption) <= self.room:
                    self.captions[min(region.cells)] = caption
                else:
                    self.rules_below.append(self._paint(caption, _TEXT, min(region.cells)))

    def lines(self) -> Iterator[str]:
        columns = self.scene.columns
        in_a_strip = len(columns)
        if self.width is not None:
            in_a_strip = max(1, (self.width - self.margin) // (self.room + 2))
        for start in range(0, len(columns), in_a_strip):
            if start:
                yield ""
            yield from (line.rstrip() for line in self._strip(columns[start : start + in_a_strip]))
        yield from self._list("Rules:", self.rules_below, gap="   ")
        yield from self._list("Tray:", [f"[{a}|{b}]" for a, b in self.scene.tray], gap=" ")

    def _strip(self, columns: range) -> Iterator[str]:
        numbers = "".join(str(column + 1).center(self.room + 2) for column in columns)
        yield " " * self.margin + self._faint(numbers.rstrip())
        for row in self.scene.rows:
            blank = " " * self.margin
            margins = blank, self._faint(f"{row + 1} ".rjust(self.margin)), blank
            boxes = [self._box((row, column)) for column in columns]
            yield from map("".join, zip(margins, *boxes, strict=True))

    def _box(self, cell: Cell) -> tuple[str, str, str]:
        """The three lines of one cell."""
        if cell not in self.owner:
            blank = " " * (self.room + 2)
            return blank, blank, blank
        side = junction(True, True, False, False, self._pen(cell))
        left, right = (" " if self._joins(cell, 0, way) else side for way in (-1, 1))
        middle = self._paint(left, _LINE, cell) + self._face(cell) + self._paint(right, _LINE, cell)
        return self._edge(cell, -1, self.captions.get(cell, "")), middle, self._edge(cell, 1, "")

    def _edge(self, cell: Cell, down: int, caption: str) -> str:
        """The top (`down` is -1) or the bottom of a cell."""
        closed = not self._joins(cell, down, 0)
        line = junction(False, False, closed, closed, self._pen(cell))
        rest = line * (self.room - _width(caption)) + self._corner(cell, down, 1)
        return (
            self._paint(self._corner(cell, down, -1), _LINE, cell)
            + self._paint(caption, _TEXT if " " in caption else _LINE, cell)
            + self._paint(rest, _LINE, cell)
        )

    def _corner(self, cell: Cell, down: int, right: int) -> str:
        beyond, beside = self._joins(cell, down, 0), self._joins(cell, 0, right)
        enclosed = beyond and beside and self._joins(cell, down, right)
        # Each pair is the line that stays within this cell, and the line that runs on outwards.
        upright = not beside, beyond and not enclosed
        level = not beyond, beside and not enclosed
        (up, under), (before, after) = upright[::down], level[::right]
        return junction(up, under, before, after, self._pen(cell))

    def _face(self, cell: Cell) -> str:
        shown = "/".join(map(str, self.scene.pips.get(cell, ())))
        is_marked = cell in self.scene.marked
        if len(shown) + 2 * is_marked > self.room:
            shown = "X"
        style = _TEXT
        if not shown and len(note := self._note(cell)) + 2 * is_marked <= self.room:
            shown, style = note, _TEXT if len(note) == 1 else _LINE
        if is_marked:
            text, style = f"[{shown or '?'}]", _MARK
        else:
            text, style = (shown, style) if shown else ("." if self.ascii_only else "·", _LINE)
        before, _, after = text.center(self.room).partition(text)
        parts = (before, _LINE), (text, style), (after, _LINE)
        return "".join(self._paint(*part, cell) for part in parts)

    def _note(self, cell: Cell) -> str:
        possible = self.candidates.get(cell, PIPS)
        barred = "".join(str(value) for value in PIPS if value not in possible)
        if len(barred) > 2:
            return "".join(map(str, possible))
        return barred and ("!" if self.ascii_only else "≠") + barred

    def _joins(self, cell: Cell, down: int, right: int) -> bool:
        return self.owner.get((cell[0] + down, cell[1] + right)) == self.owner[cell]

    def _pen(self, cell: Cell) -> str:
        if self.owner[cell][0] == "domino":
            return ASCII if self.ascii_only else ROUND
        return ASCII_DOTTED if self.ascii_only else DASHED

    def _list(self, heading: str, items: Sequence[str], gap: str) -> Iterator[str]:
        line = heading
        for item in items:
            if line == heading:
                line += f" {item}"
            elif _width(line + gap + item) <= (self.width or _LIST_WIDTH):
                line += gap + item
            else:
                yield line
                line = f"{' ' * len(heading)} {item}"
        if items:
            yield line

    def _paint(self, text: str, style: str, cell: Cell) -> str:
        if not (self.colour and text):
            return text
        index = self.scene.region_at.get(cell)
        ground = _OFF_BOARD if index is None else self.scene.colours[index].terminal
        return f"\x1b[48;5;{ground};{style}m{text}\x1b[0m"

    def _faint(self, text: str) -> str:
        return f"\x1b[2m{text}\x1b[0m" if self.colour else text


def junction(up: bool, down: bool, left: bool, right: bool, pen: str = THIN) -> str:
    """The character from whose centre lines run in the given directions."""
    return pen[8 * up + 4 * down + 2 * left + right]


def _width(text: str) -> int:
    """The columns that `text` takes: none for a colour code, two for a Chinese letter."""
    first, *coloured = text.split("\x1b")
    visible = first + "".join(part.partition("m")[2] for part in coloured)
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in visible)
