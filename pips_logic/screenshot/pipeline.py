"""The stages in order, and the checks between them that refuse a picture."""

from dataclasses import dataclass, field
from itertools import islice

from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.model import Position
from pips_logic.core.wording import counted
from pips_logic.errors import PuzzleError
from pips_logic.screenshot import regions
from pips_logic.screenshot.assembling import SeenDomino, assemble
from pips_logic.screenshot.badges import find_badges
from pips_logic.screenshot.cells import Square, find_cells
from pips_logic.screenshot.diamonds import Diamond, find_diamonds
from pips_logic.screenshot.glyphs import Rule
from pips_logic.screenshot.laid import covered_cells, pair
from pips_logic.screenshot.lattice import Lattice, Page, find_lattice, find_page
from pips_logic.screenshot.pixels import Box, Picture
from pips_logic.screenshot.reading import Area, Doubt, Reading
from pips_logic.screenshot.tray import TrayDomino, find_tray

_RETAKE = "take a screenshot that shows the whole board and every domino below it"
_SMALLEST_CELL = 16  # In pixels. Below this a badge's text is three pixels high.
_MOST_TRIES = 4
_TEXT_REACH = 0.3, 0.19  # How far a badge's text may reach across and down, in cells.


@dataclass
class Seen:
    """What the stages have found so far. The debugging picture draws it."""

    diamonds: list[Diamond] = field(default_factory=list)
    lattice: Lattice = Lattice(0, 0, 0)  # noqa: RUF009
    tray: list[TrayDomino] = field(default_factory=list)
    cells: dict[Cell, Square] = field(default_factory=dict)
    badges: dict[Cell, dict[Rule, float]] = field(default_factory=dict)
    laid: tuple[Position, ...] = ()
    grouping: regions.Grouping | None = None


def read_picture(picture: Picture, seen: Seen) -> Reading:
    page = _find_board_and_tray(picture, seen)
    _require_whole_board(picture, seen)
    doubts = _find_laid_dominoes(seen)
    cut = _cut_badges(picture, seen)
    covered = {cell for position in seen.laid for cell in position}
    seen.grouping = grouping = regions.group(seen.cells, set(seen.badges), covered, page)
    if grouping.strays:
        raise PuzzleError(
            f"the region at {cell_name(grouping.strays[-1])} has no badge, so part of the board is "
            f"cut off or covered; {_RETAKE}"
        )
    doubts += [
        Doubt(f"It is not clear which region {cell_name(cell)} is in.", (cell,))
        for cell in grouping.unsure
    ]
    doubts += [
        Doubt(f"The picture's edge may hide part of the badge at {cell_name(cell)}.", tuple(cells))
        for cell, cells in grouping.regions.items()
        if cell in cut
    ]
    dominoes = [SeenDomino(domino.halves, None) for domino in seen.tray]
    dominoes += [SeenDomino([seen.cells[c].pips for c in cells], cells) for cells in seen.laid]
    puzzle, more_doubts = assemble(grouping, seen.badges, dominoes)
    board = [seen.lattice.box(cell) for cell in seen.cells]
    whole = [seen.lattice.box(cell, 0.5) for cell in seen.cells]
    whole += [domino.face.grown(0.15 * domino.face.height) for domino in seen.tray]
    placed = tuple(domino.position for domino in dominoes)
    areas = _area(picture, board), _area(picture, whole)
    return Reading(puzzle, placed, (*doubts, *more_doubts), *areas)


def _find_board_and_tray(picture: Picture, seen: Seen) -> Page:
    # Icons or a wallpaper may hold better diamonds than the board does.
    for diamonds in islice(find_diamonds(picture), _MOST_TRIES):
        seen.diamonds = diamonds
        page = find_page(picture, diamonds)
        lattice = find_lattice(picture, page, diamonds)
        badged = [lattice.cell_with(diamond) for diamond in diamonds]
        cells = find_cells(picture, page, lattice, badged)
        if len(cells) < 2:
            continue
        top, left = min(row for row, _ in cells), min(column for _, column in cells)
        seen.lattice = Lattice(*lattice.box((top, left))[:2], lattice.side)
        seen.cells = {(r - top, c - left): cells[r, c] for r, c in sorted(cells)}
        seen.badges = find_badges(seen.cells)
        if seen.badges:
            board = _bounds([seen.lattice.box(cell) for cell in seen.cells])
            seen.tray = find_tray(picture, page, board, lattice.side)
            return page
    raise PuzzleError(f"no Pips board shows in the picture; {_RETAKE}")


def _require_whole_board(picture: Picture, seen: Seen) -> None:
    if seen.lattice.side < _SMALLEST_CELL:
        raise PuzzleError(
            f"the board is too small to read, at {seen.lattice.side:.0f} pixels a cell; "
            "use the screenshot at its full size"
        )
    height, width, _ = picture.shape
    left, top, right, bottom = _bounds([seen.lattice.box(cell, -0.06) for cell in seen.cells])
    beyond = {"top": -top, "left": -left, "right": right - width, "bottom": bottom - height}
    for edge, length in beyond.items():
        if length > 0:
            raise PuzzleError(f"the board is cut off at the {edge} of the picture; {_RETAKE}")


def _cut_badges(picture: Picture, seen: Seen) -> set[Cell]:
    """The badges whose text may run off the picture. Refuses it if half of a text is gone."""
    height, width, _ = picture.shape
    cut = set()
    for cell in seen.badges:
        _, _, x, y = seen.lattice.box(cell)
        shown = min((width - x) / _TEXT_REACH[0], (height - y) / _TEXT_REACH[1]) / seen.lattice.side
        if shown < 0.35:
            raise PuzzleError(f"the badge at {cell_name(cell)} is cut off; {_RETAKE}")
        if shown < 1:
            cut.add(cell)
    return cut


def _find_laid_dominoes(seen: Seen) -> list[Doubt]:
    covered = covered_cells(seen.cells, len(seen.tray))
    spare = len(seen.cells) - len(covered) - 2 * len(seen.tray)
    if spare and not seen.tray:
        raise PuzzleError(f"the tray of dominoes is missing or cut off; {_RETAKE}")
    if (paired := pair(seen.cells, covered)) is None:
        raise PuzzleError(
            "a domino does not lie squarely on the board, or something covers it; "
            "put it down and take another screenshot"
        )
    seen.laid, doubts = paired
    if spare:
        part = "tray" if spare > 0 and len(seen.cells) % 2 == 0 else "board"
        dominoes = counted(len(seen.tray) + len(seen.laid), "domino", "dominoes")
        raise PuzzleError(
            f"the picture shows {len(seen.cells)} cells and {dominoes}, so part of the {part} is "
            f"cut off or covered; {_RETAKE}"
        )
    return doubts


def _bounds(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _area(picture: Picture, boxes: list[Box]) -> Area:
    height, width, _ = picture.shape
    left, top, right, bottom = _bounds(boxes)
    return (
        max(0, left / width),
        max(0, top / height),
        min(1, right / width),
        min(1, bottom / height),
    )
