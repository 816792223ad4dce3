"""A grid for the terminal and as SVG.

A solid line is a wall between groups. A dashed one is the side of a group that is still growing.
"""

from collections.abc import Iterable, Iterator

from pips_logic.core.grid import Cell, neighbours
from pips_logic.drawing.svg import Picture, draw_sheet, outline
from pips_logic.drawing.terminal import ASCII, ASCII_DOTTED, DASHED, THIN, junction
from pips_logic.fillomino import model
from pips_logic.fillomino.model import Grid, Rows, as_filled, as_grid, groups_in

_OPEN, _GROWING, _WALL = range(3)
_GIVEN_STYLE, _DEDUCED_STYLE, _MARK_STYLE = "1", "36", "7"  # Bold, cyan and reversed.

_CELL = 44
_HUES_TRIED, _CLEAR_GAP = 34, 30.0  # The gap is in degrees of hue.
_INK, _DEDUCED_INK, _RULING, _MARK = "#2a2622", "#1d5fb4", "#d9d1c5", "#e07000"


def draw_text(
    grid: Rows,
    placed: Rows | None = None,
    *,
    marked: Iterable[Cell] = (),
    colour: bool = False,
    ascii_only: bool = False,
) -> str:
    """Draw the grid with `placed` on it. A given is in (parentheses), a mark in [brackets]."""
    givens = as_grid(grid)
    filled, marks = as_filled(placed, givens), set(marked)
    rows, columns = len(filled), len(filled[0])
    digits = len(str(max(map(max, filled))))
    numbers = model.cells_in(filled)
    finished = {cell for n, cells in groups_in(filled) if len(cells) >= n for cell in cells}
    pens = (THIN, ASCII_DOTTED, ASCII) if ascii_only else (THIN, DASHED, THIN)

    def between(a: Cell, b: Cell) -> int:
        if numbers.get(a) == numbers.get(b):
            return _OPEN
        is_beside_blank = {numbers.get(a), numbers.get(b)} & {0, None} == {0}
        return _GROWING if is_beside_blank and finished.isdisjoint((a, b)) else _WALL

    def stroke(up: int, down: int, left: int, right: int) -> str:
        pen = pens[max(up, down, left, right)]
        return junction(bool(up), bool(down), bool(left), bool(right), pen)

    def top(r: int, c: int) -> str:
        """Return the cell's top left corner, and its top side."""
        north, west = between((r - 1, c - 1), (r - 1, c)), between((r - 1, c - 1), (r, c - 1))
        south, east = between((r, c - 1), (r, c)), between((r - 1, c), (r, c))
        return stroke(north, south, west, east) + stroke(_OPEN, _OPEN, east, east) * (digits + 2)

    def left(r: int, c: int) -> str:
        side = between((r, c - 1), (r, c))
        return stroke(side, side, _OPEN, _OPEN)

    def inside(r: int, c: int) -> str:
        number, is_marked = filled[r][c], (r, c) in marks
        is_given = number == givens[r][c] > 0
        opening, closing = "[]" if is_marked else "()" if is_given else "  "
        text = f"{opening}{number or '.'}{closing}".rjust(digits + 2)
        if not colour or not (number or is_marked):
            return text
        style = _GIVEN_STYLE if is_given else _DEDUCED_STYLE
        return f"\x1b[{style}{f';{_MARK_STYLE}' * is_marked}m{text}\x1b[0m"

    margin = len(str(rows)) + 1
    lines = [" " * margin + "".join(f"{c + 1:>{digits + 2}} " for c in range(columns))]
    for r in range(rows + 1):
        lines.append(" " * margin + "".join(top(r, c) for c in range(columns + 1)))
        if r < rows:
            cells = "".join(left(r, c) + inside(r, c) for c in range(columns))
            lines.append(f"{r + 1:>{margin - 1}} {cells}{left(r, columns)}")
    return "\n".join(line.rstrip() for line in lines)


def draw_svg(grid: Rows, placed: Rows | None = None, *, marked: Iterable[Cell] = ()) -> str:
    """Draw the grid with `placed` on it. Givens are bold and black, and the others blue."""
    givens = as_grid(grid)
    filled = as_filled(placed, givens)
    width, height = _CELL * len(filled[0]), _CELL * len(filled)
    ruling = [f"M{x} 0V{height}" for x in range(_CELL, width, _CELL)]
    ruling += [f"M0 {y}H{width}" for y in range(_CELL, height, _CELL)]
    groups = list(_tinted_groups(filled))
    parts = [
        *(f'<path d="{path}" fill="{tint}"/>' for tint, _, path in groups),
        _line("".join(ruling), _RULING, 1),
        *(_line(path, _INK, 1.5, "4 4") for _, finished, path in groups if not finished),
        *(_line(path, _INK, 2.5) for _, finished, path in groups if finished),
        _line(f"M0 0H{width}V{height}H0Z", _INK, 3.5),
        _line(outline(marked, _CELL, inset=4, radius=5), _MARK, 2.5),
        *_numbers(givens, filled),
    ]
    description = f"A Fillomino grid of {model.size_name(filled)}"
    return draw_sheet([Picture("".join(parts), width, height, description)])


def _tinted_groups(filled: Grid) -> Iterator[tuple[str, bool, str]]:
    """Yield each group's colour, whether it is finished, and its outline.

    A group has its number's hue, unless that is too like the hue of a group that it touches.
    """
    hue_at: dict[Cell, float] = {}
    for number, cells in groups_in(filled):
        beside = {hue_at[near] for cell in cells for near in neighbours(cell) if near in hue_at}
        # Steps of the golden angle keep the hues of nearby numbers far apart.
        hues = [(number + step) * 137.5 % 360 for step in range(_HUES_TRIED)]
        gaps = [min([_CLEAR_GAP, *(180 - abs(abs(h - b) - 180) for b in beside)]) for h in hues]
        hue, finished = hues[gaps.index(max(gaps))], len(cells) == number
        hue_at |= dict.fromkeys(cells, hue)
        yield f"hsl({hue:g},70%,{86 if finished else 95}%)", finished, outline(cells, _CELL)


def _line(path: str, colour: str, width: float, dashes: str = "none") -> str:
    pen = f'stroke="{colour}" stroke-width="{width}" stroke-dasharray="{dashes}"'
    return f'<path d="{path}" fill="none" {pen} stroke-linejoin="round"/>' if path else ""


def _numbers(givens: Grid, filled: Grid) -> Iterator[str]:
    for (r, c), number in model.numbers_in(filled).items():
        ink, weight = (_INK, 700) if number == givens[r][c] else (_DEDUCED_INK, 400)
        size = min(22, 56 // len(str(number)))
        place = f'x="{(c + 0.5) * _CELL:g}" y="{(r + 0.5) * _CELL + 0.35 * size:g}"'
        font = f'font-size="{size}" font-weight="{weight}" fill="{ink}"'
        yield f"<text {place} {font}>{number}</text>"
