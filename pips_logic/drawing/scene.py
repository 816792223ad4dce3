"""What a picture of a board holds, whether it is drawn as text or as SVG."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.model import Position, Puzzle
from pips_logic.rules import rule_symbol


class Colour(NamedTuple):
    ink: str
    tint: str
    terminal: int  # The nearest tint among a terminal's 256 colours.


# Red is left out, since it marks faults in a picture.
PALETTE = (
    Colour("#7a3fb8", "#d9c2f2", 183),
    Colour("#08798a", "#aee0e6", 116),
    Colour("#b85a00", "#fbd0a0", 223),
    Colour("#2b56b3", "#b9cdf5", 153),
    Colour("#4a7a12", "#cbe3a3", 150),
    Colour("#b8327d", "#f7c0dc", 218),
    Colour("#806a00", "#f3e58f", 229),
)
NO_RULE = Colour("#6b6259", "#dcd2c4", 253)

_MARGIN = 2  # How far from the board a stray half is still drawn.


class Scene:
    """A puzzle with whatever lies on it, right or wrong."""

    def __init__(
        self,
        p: Puzzle,
        placed: Sequence[Position | None] | None = None,
        pips: Mapping[Cell, int] | None = None,
        marked: Iterable[Cell] = (),
    ) -> None:
        self.puzzle = p
        self.region_at = {cell: i for i, region in enumerate(p.regions) for cell in region.cells}
        self.colours = _colour_regions(p, self.region_at)
        self.marked = {(row, column) for row, column in marked}
        self.rows, self.columns = _extent(self.region_at, _MARGIN)

        # A piece is a domino, or one half of a domino whose halves are apart.
        self.pieces: list[dict[Cell, int]] = []
        self.tray = []
        positions = iter(placed or ())
        for domino in p.dominoes:
            if (position := next(positions, None)) is None:
                self.tray.append(domino)
                continue
            cells = [(row, column) for row, column in position]
            halves = [half for half in zip(cells, domino, strict=True) if self._in_view(half[0])]
            is_whole = len(halves) == 2 and cells[1] in neighbours(cells[0])
            self.pieces += [dict(halves)] if is_whole else [dict([half]) for half in halves]

        self.pips: dict[Cell, list[int]] = {}  # More than one where pieces overlap.
        for cell, shown in (half for piece in self.pieces for half in piece.items()):
            self.pips.setdefault(cell, []).append(shown)
        bare = {cell: [shown] for cell, shown in (pips or {}).items() if self._in_view(cell)}
        self.pips = bare | self.pips
        self.rows, self.columns = _extent([*self.region_at, *self.pips], 0)

    def rule(self, index: int, *, ascii_only: bool = False) -> str:
        """The sign of a region's rule, or nothing where it has none."""
        kind, target, _ = self.puzzle.regions[index]
        if kind == "unequal" and not ascii_only:
            return "≠"
        return "" if kind == "empty" else rule_symbol(kind, target)

    def _in_view(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns


def _extent(cells: Iterable[Cell], margin: int) -> tuple[range, range]:
    rows, columns = (
        range(min(axis) - margin, max(axis) + margin + 1) for axis in zip(*cells, strict=True)
    )
    return rows, columns


def _colour_regions(p: Puzzle, region_at: Mapping[Cell, int]) -> list[Colour]:
    """Give each region a colour that the regions beside it lack, and use all colours evenly."""
    colours: dict[int, Colour] = {}
    uses: Counter[Colour] = Counter()
    for index, region in sorted(enumerate(p.regions), key=lambda entry: min(entry[1].cells)):
        if region.kind == "empty":
            colours[index] = NO_RULE
            continue
        around = {(r + i, c + j) for r, c in region.cells for i in (-1, 0, 1) for j in (-1, 0, 1)}
        taken = {colours.get(region_at[cell]) for cell in around if cell in region_at}
        colours[index] = min(PALETTE, key=lambda colour: (colour in taken, uses[colour]))
        uses[colours[index]] += 1
    return [colours[index] for index in range(len(p.regions))]
