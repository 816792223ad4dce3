"""What a screenshot was found to show."""

from dataclasses import dataclass
from typing import NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.model import PartialPlacement, Puzzle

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
