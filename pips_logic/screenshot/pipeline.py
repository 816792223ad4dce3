"""The stages in order, and the checks between them that refuse a picture."""

from dataclasses import dataclass, field

from pips_logic.errors import PuzzleError
from pips_logic.grid import Cell, cell_name
from pips_logic.model import Position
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
from pips_logic.wording import counted

_RETAKE = "take a screenshot that shows the whole board and every domino below it"
_SMALLEST_CELL = 16  # In pixels. Below this a badge's text is three pixels high.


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
    no_board = PuzzleError(f"no Pips board shows in the picture; {_RETAKE}")
    seen.diamonds = find_diamonds(picture)
    if not seen.diamonds:
        raise no_board
    page = find_page(picture, seen.diamonds)
    lattice = find_lattice(picture, page, seen.diamonds)
    badged = [lattice.cell_with(diamond) for diamond in seen.diamonds]
    cells = find_cells(picture, page, lattice, badged)
    if len(cells) < 2:
        raise no_board
    top, left = min(row for row, _ in cells), min(column for _, column in cells)
    seen.lattice = Lattice(*lattice.box((top, left))[:2], lattice.side)
    seen.cells = {(row - top, column - left): cells[row, column] for row, column in sorted(cells)}
    seen.badges = find_badges(seen.cells)
    if not seen.badges:
        raise no_board
    board = _bounds([seen.lattice.box(cell) for cell in seen.cells])
    seen.tray = find_tray(picture, page, board, lattice.side)
    return page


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
