"""The stages in order, with the refusals and the doubts that they lead to.

`diamonds` finds the board by its badges, `lattice` lays squares over it, and `cells` says which of
them are cells. `badges`, `tray` and `halves` give a cost for each rule or number that might show.
`layout` makes the cells and the dominoes add up, `regions` groups the cells, and `choosing` takes
the likeliest puzzle that has a solution. `checking` finds what all that leaves unexplained.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from pips_logic.core.grid import Cell, cell_name, connected_parts
from pips_logic.core.wording import counted
from pips_logic.errors import PuzzleError
from pips_logic.screenshot.badges import Rule, find_badges
from pips_logic.screenshot.cells import Squares, find_cells
from pips_logic.screenshot.checking import Flaws, check_board, check_tints, check_tray
from pips_logic.screenshot.choosing import Question, assemble, question, rule_question
from pips_logic.screenshot.diamonds import Diamond, find_diamonds, ink
from pips_logic.screenshot.lattice import Lattice, find_lattice, find_page, quarter_turns
from pips_logic.screenshot.layout import Layout, likeliest, pair, settle
from pips_logic.screenshot.pixels import Box, Picture
from pips_logic.screenshot.reading import Area, Doubt, Reading
from pips_logic.screenshot.regions import group
from pips_logic.screenshot.tray import TrayDomino, find_tray

_RETAKE = "take a screenshot that shows the whole board and every domino below it"
_SMALLEST_CELL = 16  # In pixels. Below this a badge's text is three pixels high.
_MOST_TRIES = 4
_TEXT_REACH = 0.3, 0.19  # How far a badge's text may reach across and down, in cells.


@dataclass
class Seen:
    """What the stages have found so far. The debugging picture draws it."""

    picture: Picture
    turns: int = 0
    diamonds: list[Diamond] = field(default_factory=list)
    lattice: Lattice = Lattice(0, 0, 0)  # noqa: RUF009
    layout: Layout = Layout(set(), set())  # noqa: RUF009
    badges: dict[Cell, dict[Rule, float]] = field(default_factory=dict)
    tray: list[TrayDomino] = field(default_factory=list)

    @property
    def board(self) -> Box:
        return _bounds(map(self.lattice.box, self.layout.cells))


def read_picture(seen: Seen) -> Reading:
    if not (found := _find_board(seen, seen.picture)):
        is_grey = not ink(seen.picture[::4, ::4]).any()
        raise _refusal("no Pips board shows in the picture" + ", which has no colour" * is_grey)
    squares, flaws = found
    side = seen.lattice.side
    if side < _SMALLEST_CELL:
        cause = f"the board is too small to read, at {side:.0f} pixels a cell"
        raise _refusal(cause, "use the screenshot at its full size")
    if cut := [cell for cell in seen.layout.cells if not squares.shows(cell, -0.06)]:
        raise _cut_off(seen, cut[0])
    seen.tray = find_tray(seen.picture, squares.page, seen.board, side)
    layout = settle(squares, seen.layout, flaws, len(seen.tray))
    # A crop takes dominoes with the cells, and dropping more cells could make the rest add up.
    if layout is None or seen.layout.cells - layout.cells:
        # A phone leaves only a narrow margin, so a gap there may be a cover's and no crop's.
        for cell, beyond in flaws.gaps:
            if not squares.shows(beyond, -0.06) and not (layout and squares.shows(cell, 0.1)):
                raise _cut_off(seen, beyond)
    if layout is None:
        raise _why_nothing_adds_up(seen, flaws)
    if layout != seen.layout:
        squares, flaws = _take_up(seen, squares, layout)
    return _reading(seen, squares, flaws)


def _find_board(seen: Seen, picture: Picture, turns: int = 0) -> tuple[Squares, Flaws] | None:
    # Icons or a wallpaper may hold better diamonds than the board does.
    for diamonds in islice(find_diamonds(picture), 2 if turns else _MOST_TRIES):
        page = find_page(picture, diamonds)
        lattice = find_lattice(picture, page, diamonds)
        if not turns and (wanted := quarter_turns(picture, lattice, diamonds)):
            upright = np.rot90(picture, wanted).copy()
            if found := _find_board(seen, upright, wanted):
                return found
        seen.picture, seen.turns, seen.diamonds = picture, turns, diamonds
        squares = Squares(picture, page, lattice)
        cells = find_cells(squares, [lattice.cell_with(one) for one in diamonds])
        if len(cells) < 2:
            continue
        squares, flaws = _take_up(seen, squares, likeliest(squares, cells))
        # Other grids have coloured squares too, but no badges on them and no beige rim.
        if seen.badges and flaws.explained > 0.2:
            return squares, flaws
    return None


def _take_up(seen: Seen, squares: Squares, layout: Layout) -> tuple[Squares, Flaws]:
    """Number a layout from its top left, read its badges, and check it against the picture."""
    top, left = (min(cell[axis] for cell in layout.cells) for axis in (0, 1))
    squares = squares.numbered_from((top, left))
    seen.lattice = squares.lattice
    seen.layout = Layout(*({(r - top, c - left) for r, c in cells} for cells in layout))
    seen.badges = find_badges({cell: squares[cell] for cell in seen.layout.cells})
    return squares, check_board(squares, seen.layout.cells, seen.badges, seen.layout.laid)


def _reading(seen: Seen, squares: Squares, flaws: Flaws) -> Reading:
    cells, laid, unsure = seen.layout
    grouping = group(squares, cells, seen.badges.keys(), laid, flaws.faces)
    stained = flaws.faces | check_tints(squares, grouping, laid, flaws.noise)
    positions, loose = pair(squares, laid)
    rules = [_rule(seen, region, flaws) for region in grouping.regions]
    halves, smudged = [], check_tray(seen.tray)
    for n, h in np.ndindex(len(seen.tray), 2):
        name = f"The {('first', 'second')[h]} half of domino {n + 1} in the tray"
        subject = Doubt(name, (), (n,))
        halves.append(question(subject, seen.tray[n].halves[h].costs, (n, h) in smudged))
    for cell in chain(*positions):
        subject = Doubt(f"The half at {cell_name(cell)}", (cell,), (len(halves) // 2,))
        halves.append(question(subject, squares[cell].half.costs, cell in flaws.faces))
    puzzle, guesses = assemble(rules, grouping.unruled, halves)

    at_edge = {cell for cell, beyond in flaws.gaps if not squares.shows(beyond, -0.2)}
    covered = stained | {cell for cell, _ in flaws.gaps} - at_edge
    doubts = (
        *_doubts("Something covers the board at {}, so it may be misread there.", covered),
        *_doubts("The board may go on beyond the picture's edge at {}.", at_edge),
        *_doubts("The cell at {} is unclear, or part of the tray is hidden.", unsure - covered),
        *_doubts("It is not clear which region {} is in.", {*grouping.unsure} - covered),
        *_doubts("The dominoes at {} may lie another way.", loose),
        *guesses,
    )
    whole = [seen.lattice.box(cell, 0.5) for cell in cells]
    whole += [domino.face.grown(0.15 * domino.face.height) for domino in seen.tray]
    placed = (None,) * len(seen.tray) + positions
    areas = _area(seen, seen.board), _area(seen, _bounds(whole))
    return Reading(puzzle, placed, doubts, *areas, seen.turns)


def _rule(seen: Seen, region: list[Cell], flaws: Flaws) -> Question:
    height, width, _ = seen.picture.shape
    _, _, x, y = seen.lattice.box(cell := region[-1])
    shown = min((width - x) / _TEXT_REACH[0], (height - y) / _TEXT_REACH[1]) / seen.lattice.side
    costs = seen.badges.get(cell, {}) if shown > 0.35 else {}
    return rule_question(region, costs, shown < 1 or cell in flaws.badges)


def _doubts(message: str, cells: Iterable[Cell]) -> list[Doubt]:
    """One doubt for each connected part of `cells`."""
    return [Doubt(message.format(cell_name(p[0])), tuple(p)) for p in connected_parts(cells)]


def _why_nothing_adds_up(seen: Seen, flaws: Flaws) -> PuzzleError:
    cells, laid, _ = seen.layout
    spare = len(cells) - len(laid) - 2 * len(seen.tray)
    if spare > 4 and not seen.tray:
        return _refusal("the tray of dominoes is missing or cut off")
    part = "tray" if spare > 0 and len(cells) % 2 == len(laid) % 2 == 0 else "board"
    if covered := {cell for cell, _ in flaws.gaps} or (flaws.faces if part == "board" else None):
        cause = f"something covers the board at {cell_name(min(covered))}"
        return _refusal(cause, "put down any domino, and take a screenshot with nothing in the way")
    dominoes = counted(len(seen.tray) + len(laid) // 2, "domino", "dominoes")
    shown = f"the picture shows {len(cells)} cells and {dominoes}"
    return _refusal(f"{shown}, so part of the {part} is cut off or covered")


def _cut_off(seen: Seen, cell: Cell) -> PuzzleError:
    height, width, _ = seen.picture.shape
    left, top, right, bottom = seen.lattice.box(cell)
    beyond = -top, right - width, bottom - height, -left
    edge = ("top", "right", "bottom", "left")[(int(np.argmax(beyond)) + seen.turns) % 4]
    return _refusal(f"the board is cut off at the {edge} of the picture")


def _refusal(cause: str, remedy: str = _RETAKE) -> PuzzleError:
    return PuzzleError(f"{cause}; {remedy}")


def _bounds(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _area(seen: Seen, box: Box) -> Area:
    """A box as fractions of the picture as it was given."""
    height, width, _ = seen.picture.shape
    left, top, right, bottom = np.divide(box, (width, height) * 2).clip(0, 1).tolist()
    for _ in range(seen.turns):
        left, top, right, bottom = 1 - bottom, left, 1 - top, right
    return left, top, right, bottom
