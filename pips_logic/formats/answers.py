"""A proposed solution as people have it: a JSON placement, or the pips as seen on screen."""

from pips_logic.formats.decoding import decode
from pips_logic.formats.json_stream import json_value
from pips_logic.grid import Cell
from pips_logic.model import PartialPlacement, Puzzle, as_placement


def parse_answer(data: bytes | str, p: Puzzle) -> PartialPlacement | dict[Cell, int]:
    """A placement, in which None is a domino still in the tray, or the pips on each filled cell."""
    text = decode(data)
    if text.lstrip().startswith("["):
        return tuple(entry and as_placement([entry])[0] for entry in json_value(text))
    return {
        (row, column): int(symbol)
        for row, line in enumerate(text.split())
        for column, symbol in enumerate(line)
        if symbol.isdigit()
    }
