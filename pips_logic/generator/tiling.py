"""Cover a shape with blank dominoes."""

from collections.abc import Collection

from pips_logic.generator.dice import Dice
from pips_logic.grid import Cell, is_dark, neighbours
from pips_logic.model import Position


def random_tiling(cells: Collection[Cell], dice: Dice) -> list[Position] | None:
    """One of the shape's tilings, or None if it has none. It matches dark cells with light ones."""
    dark_cells = sorted(filter(is_dark, cells))
    if 2 * len(dark_cells) != len(cells):
        return None
    partner_of: dict[Cell, Cell] = {}

    def find_partner(dark: Cell, asked: set[Cell]) -> bool:
        for light in dice.shuffled(neighbours(dark)):
            if light in cells and light not in asked:
                asked.add(light)
                if light not in partner_of or find_partner(partner_of[light], asked):
                    partner_of[light] = dark
                    return True
        return False

    if all(find_partner(dark, set()) for dark in dice.shuffled(dark_cells)):
        return sorted(partner_of.items())
    return None
