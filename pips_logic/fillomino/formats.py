"""Read a grid."""

from pips_logic.fillomino.links import is_link, parse_link
from pips_logic.fillomino.model import Grid, as_grid
from pips_logic.formats.decoding import decode


def parse(text: str | bytes) -> Grid:
    """The grid in typed or saved rows, a puzz.link link or a Tatham game ID."""
    text = decode(text)
    if is_link(text):
        return parse_link(text)
    rows = [line.split() if " " in line.strip() else line.strip() for line in text.split("\n")]
    return as_grid([int(cell) if cell.isdecimal() else 0 for cell in row] for row in rows if row)
