"""What a screenshot was found to show, and how large one may be. This needs no library."""

from dataclasses import dataclass
from typing import NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.model import PartialPlacement, Puzzle

MAX_PIXELS = 50_000_000
# A picture loses nothing that matters if it is shrunk to this many pixels.
WORKING_PIXELS = 2_000_000

# Left, top, right and bottom, as fractions of the picture's width and height.
Area = tuple[float, float, float, float]


class Doubt(NamedTuple):
    """Something to compare with the picture. `dominoes` holds indexes into the puzzle's."""

    message: str
    cells: tuple[Cell, ...] = ()
    dominoes: tuple[int, ...] = ()


@dataclass(frozen=True)
class Reading:
    """The puzzle's dominoes are those in the tray, in reading order, and then those laid."""

    puzzle: Puzzle
    placed: PartialPlacement
    doubts: tuple[Doubt, ...]
    board_box: Area  # The outer sides of the outermost cells.
    puzzle_box: Area  # The board, its badges and the tray.
    turns: int  # The quarter turns anticlockwise that set the picture upright.
