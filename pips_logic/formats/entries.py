"""What a reader finds in a file: puzzles, and the places where one should have been."""

from typing import NamedTuple

from pips_logic.model import Puzzle


class NullLevel(NamedTuple):
    """A level that a day names but leaves empty, as the NYT's feed sometimes does."""

    title: str


Entry = Puzzle | NullLevel
