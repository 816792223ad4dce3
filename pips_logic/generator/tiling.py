"""Cover a shape with blank dominoes."""

from collections.abc import Collection

from pips_logic.core.grid import Cell, is_dark, neighbours
from pips_logic.core.matching import pair_off
from pips_logic.core.model import Position
from pips_logic.generator.dice import Dice


def random_tiling(cells: Collection[Cell], dice: Dice) -> list[Position] | None:
    """One of the shape's tilings, or None if it has none. It matches dark cells with light ones."""
    dark_cells = sorted(filter(is_dark, cells))
    if 2 * len(dark_cells) != len(cells):
        return None
    partner: dict[Cell, Cell] = {}

    def shuffled_neighbours(cell: Cell) -> list[Cell]:
        return [other for other in dice.shuffled(neighbours(cell)) if other in cells]

    if all(pair_off(dark, shuffled_neighbours, partner) for dark in dice.shuffled(dark_cells)):
        return sorted((partner[dark], dark) for dark in dark_cells)
    return None
