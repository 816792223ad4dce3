"""A board as SVG, alone or with others on a sheet.

Pictures use no ids, style sheets or scripts, so any number of them can share a page.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import product
from typing import NamedTuple

from pips_logic.core.grid import Cell, connected_parts
from pips_logic.core.model import NO_LABEL, Domino, Position, Puzzle
from pips_logic.core.wording import counted, printable
from pips_logic.drawing.scene import Colour, Scene

Point = tuple[int, int]  # (x, y) of a corner of the grid, or a step along its lines.

CELL = 72
_PADDING = 26
_TITLE_HEIGHT = 34
_TRAY_SCALE, _TRAY_GAP = 0.6, 4
_MIN_WIDTH = 4 * CELL
_SHEET_COLUMNS = 3
_PAPER, _BOARD, _INK, _FAULT = "#fffdf9", "#c0b2a0", "#2a2622", "#d81e1e"
_GREY_BOARD, _GREY_RULE, _GREY_NO_RULE = (
    "#aaa",
    Colour("#000", "#ddd", 0),
    Colour("#000", "#fff", 0),
)

# Where the pips sit on a half, as on a die: (across, down) from the centre.
_DIAGONAL = [(-1, 1), (1, -1)]
_CORNERS = [*_DIAGONAL, (-1, -1), (1, 1)]
_SPOTS: Sequence[list[tuple[int, int]]] = (
    [],
    [(0, 0)],
    _DIAGONAL,
    [*_DIAGONAL, (0, 0)],
    _CORNERS,
    [*_CORNERS, (0, 0)],
    [*_CORNERS, (-1, 0), (1, 0)],
)


class Picture(NamedTuple):
    markup: str
    width: float
    height: float
    description: str


def draw_svg(
    p: Puzzle, placed: Sequence[Position | None] | None = None, *, marked: Iterable[Cell] = ()
) -> str:
    """The board with the dominoes of `placed` on it, and the others in the tray below."""
    return draw_sheet([picture(p, placed, marked=marked)])


def picture(
    p: Puzzle,
    placed: Sequence[Position | None] | None = None,
    *,
    marked: Iterable[Cell] = (),
    title: str | None = None,
    in_grey: bool = False,
) -> Picture:
    """What `draw_svg` draws, as one entry for `draw_sheet`."""
    scene = Scene(p, placed, marked=marked)
    if in_grey:
        scene.colours = [_GREY_NO_RULE if r.kind == "empty" else _GREY_RULE for r in p.regions]
    title = p.title if title is None else title
    heading = printable(", ".join(filter(None, (title, p.constructor and f"by {p.constructor}"))))
    board_width = CELL * len(scene.columns)
    width = max(board_width, _MIN_WIDTH if scene.tray or heading else 0)
    top = _TITLE_HEIGHT if heading else 0
    bottom = top + CELL * len(scene.rows)

    left = (width - board_width) / 2 - CELL * scene.columns[0]
    parts = [_moved(_board(scene, in_grey), left, top - CELL * scene.rows[0])]
    if heading:
        size = min(18, 1.7 * width / len(heading))
        parts.append(_text(escape(heading), width / 2, 12, size, _INK))
    if scene.tray:
        tray, tray_height = _tray(scene.tray, width)
        parts.append(_moved(tray, 0, bottom + _PADDING))
        bottom += _PADDING + tray_height
    dominoes = counted(len(p.dominoes), "domino", "dominoes")
    return Picture("\n".join(parts), width, bottom, heading or f"A Pips board of {dominoes}")


def draw_sheet(pictures: Sequence[Picture]) -> str:
    """A whole SVG document, with `pictures` in rows."""
    rows = [pictures[at : at + _SHEET_COLUMNS] for at in range(0, len(pictures), _SHEET_COLUMNS)]
    slot = max(entry.width for entry in pictures) + 2 * _PADDING
    parts, height = [], 0.0
    for row in rows:
        for column, entry in enumerate(row):
            left = column * slot + (slot - entry.width) / 2
            parts.append(_moved([entry.markup], left, height + _PADDING))
        height += max(entry.height for entry in row) + 2 * _PADDING
    width = slot * len(rows[0])
    description = pictures[0].description if len(pictures) == 1 else f"{len(pictures)} Pips boards"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
            f'viewBox="0 0 {width:g} {height:g}" role="img" text-anchor="middle" '
            'font-family="Helvetica, Arial, sans-serif" font-weight="bold">',
            f"<title>{escape(description)}</title>",
            f'<rect width="{width:g}" height="{height:g}" rx="14" fill="{_PAPER}"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _board(scene: Scene, in_grey: bool) -> Iterator[str]:
    regions = scene.puzzle.regions
    yield _shape(scene.region_at, -4, 12, f'fill="{_GREY_BOARD if in_grey else _BOARD}"')
    if in_grey and (holes := _holes(scene)):
        yield _shape(holes, 0, 0, f'fill="{_GREY_BOARD}"')  # Left white, one would pass for a cell.
    # With no colour, only their edges tell regions apart. In an answer the dominoes matter more.
    line = f'stroke-width="{3.5 if in_grey and scene.tray else 1.5}"'
    for region, colour in zip(regions, scene.colours, strict=True):
        edge = "" if region.kind == "empty" else f' stroke="{colour.ink}" {line}'
        yield _shape(region.cells, 2, 9, f'fill="{colour.tint}"{edge}')
    for cell in sorted(scene.region_at.keys() - scene.pips.keys()):
        paint = 'stroke="#aaa" stroke-width="1"' if in_grey else 'fill-opacity=".4"'
        yield _shape([cell], 9, 7, f'fill="#fff" {paint}')
    for piece in scene.pieces:
        if in_grey:
            yield _shape(piece, 8, 8, f'fill="#fff" stroke="{_INK}" stroke-width="4"')
        yield from _piece(piece, {cell for cell in piece if len(scene.pips[cell]) > 1})
    for (row, column), shown in scene.pips.items():
        if len(shown) > 1:
            pips = "/".join(map(str, shown[:3]))
            yield _text(pips, (column + 0.5) * CELL, (row + 0.5) * CELL + 7, 20, _INK)
    for cell in sorted(scene.marked & {*scene.region_at, *scene.pips}):
        ring = f'fill="{_FAULT}" fill-opacity=".12" stroke="{_FAULT}" stroke-width="4"'
        yield _shape([cell], 5, 9, f'{ring} stroke-dasharray="9 4"')
    for index, region in enumerate(regions):
        if scene.puzzle.labels[index] != NO_LABEL:
            for part in connected_parts(region.cells):
                yield from _badge(scene, index, part[0])


def _holes(scene: Scene) -> list[Cell]:
    rows, columns = (range(axis.start - 1, axis.stop + 1) for axis in (scene.rows, scene.columns))
    _outside, *holes = connected_parts(set(product(rows, columns)) - scene.region_at.keys())
    return [cell for hole in holes for cell in hole]


def _piece(halves: Mapping[Cell, int], overlapped: Iterable[Cell] = ()) -> Iterator[str]:
    """A domino. It is a little transparent, so that the regions show through."""
    yield _shape(halves, 8, 8, f'fill="#fff" fill-opacity=".58" stroke="{_INK}" stroke-width="2"')
    centres = {cell: ((cell[1] + 0.5) * CELL, (cell[0] + 0.5) * CELL) for cell in halves}
    if len(halves) == 2:
        (x1, y1), (x2, y2) = sorted(centres.values())
        dx, dy = 0.3 * (y2 - y1), 0.3 * (x2 - x1)
        line = f"M{(x1 + x2) / 2 - dx:g} {(y1 + y2) / 2 - dy:g}l{2 * dx:g} {2 * dy:g}"
        yield f'<path d="{line}" stroke="{_INK}" stroke-opacity=".45" stroke-width="1.5"/>'
    for cell in sorted(halves.keys() - overlapped):
        for across, down in _SPOTS[halves[cell]]:
            x, y = centres[cell][0] + 12.5 * across, centres[cell][1] + 12.5 * down
            yield f'<circle cx="{x:g}" cy="{y:g}" r="4.5" fill="{_INK}"/>'


def _badge(scene: Scene, index: int, cell: Cell) -> Iterator[str]:
    """A region's label and rule, on the top edge of `cell`."""
    label, rule = scene.puzzle.labels[index], scene.rule(index)
    ink = scene.colours[index].ink
    label_width, rule_width = 9 + 9 * len(label), 11 + 9.5 * len(rule) if rule else 0
    width = label_width + rule_width
    shape = f'height="20" rx="7" stroke="{ink}" stroke-width="1.5"'
    parts = [
        f'<rect width="{width:g}" {shape} fill="{ink}"/>',
        f'<rect width="{label_width:g}" {shape} fill="#fff"/>',
        _text(escape(label), label_width / 2, 14.3, 12, ink),
    ]
    if rule:
        parts.append(_text(escape(rule), label_width + rule_width / 2, 15.6, 16, "#fff"))
    yield _moved(parts, cell[1] * CELL + 3, cell[0] * CELL - 5, min(1, (CELL - 6) / width))


def _tray(dominoes: Sequence[Domino], width: float) -> tuple[list[str], int]:
    """The dominoes in centred rows of nearly equal length, and the height that they take."""
    across, down = 2 * CELL * _TRAY_SCALE, round(CELL * _TRAY_SCALE) + _TRAY_GAP
    row_count = -(-len(dominoes) // int(width // across))
    row_of = [index * row_count // len(dominoes) for index in range(len(dominoes))]
    lengths = Counter(row_of)
    parts = []
    for index, ((a, b), row) in enumerate(zip(dominoes, row_of, strict=True)):
        left = width / 2 + across * (index - row_of.index(row) - lengths[row] / 2)
        parts.append(_moved(_piece({(0, 0): a, (0, 1): b}), left, row * down, _TRAY_SCALE))
    return parts, row_count * down - _TRAY_GAP


def _shape(cells: Iterable[Cell], inset: float, radius: float, paint: str) -> str:
    return f'<path d="{outline(cells, CELL, inset=inset, radius=radius)}" {paint}/>'


def _text(markup: str, x: float, y: float, size: float, colour: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" font-size="{size:.3g}" fill="{colour}">{markup}</text>'


def _moved(parts: Iterable[str], x: float, y: float, scale: float = 1) -> str:
    transform = f"translate({x:g} {y:g})" + (f" scale({scale:.3g})" if scale != 1 else "")
    return "\n".join([f'<g transform="{transform}">', *parts, "</g>"])


def outline(cells: Iterable[Cell], size: float, *, inset: float = 0, radius: float = 0) -> str:
    """The data of a path round cells that are `size` wide: a loop for each part and each hole.

    The line runs `inset` inside the cells (outside, if that is negative) and its corners are
    rounded by `radius`.
    """
    pieces = []
    for loop in _loops(set(cells)):
        for index, ((x, y), (ax, ay), (bx, by)) in enumerate(loop):
            # The cells lie to the right of each step, and (-dy, dx) points that way.
            left, top = x * size - (ay + by) * inset, y * size + (ax + bx) * inset
            pieces.append(f"{'L' if index else 'M'}{left - ax * radius:g} {top - ay * radius:g}")
            if radius:
                end = f"{left + bx * radius:g} {top + by * radius:g}"
                pieces.append(f"A{radius:g} {radius:g} 0 0 {int(ax * by > ay * bx)} {end}")
        pieces.append("Z")
    return "".join(pieces)


def _loops(cells: set[Cell]) -> Iterator[list[tuple[Point, Point, Point]]]:
    """Each loop as its corners: the point, the step that arrives and the step that leaves."""
    sides = {
        side
        for row, column in cells
        for beyond, side in (
            ((row - 1, column), ((column, row), (1, 0))),
            ((row, column + 1), ((column + 1, row), (0, 1))),
            ((row + 1, column), ((column + 1, row + 1), (-1, 0))),
            ((row, column - 1), ((column, row + 1), (0, -1))),
        )
        if beyond not in cells
    }
    walked = set()
    for side in sorted(sides):
        corners = []
        while side not in walked:
            walked.add(side)
            (x, y), (dx, dy) = side
            end = x + dx, y + dy
            # Turning right first keeps cells apart that touch only at a corner.
            step = next(s for s in ((-dy, dx), (dx, dy), (dy, -dx)) if (end, s) in sides)
            if step != (dx, dy):
                corners.append((end, (dx, dy), step))
            side = end, step
        if corners:
            yield corners
