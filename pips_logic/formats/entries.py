"""What a reader finds in a file: puzzles, and the places where one should have been."""

from typing import NamedTuple

from pips_logic.core.model import Puzzle
from pips_logic.errors import PuzzleError


class NullLevel(NamedTuple):
    """A level that a day names but leaves empty, as the NYT's feed sometimes does."""

    title: str


class UnreadClause(PuzzleError):
    """A Prolog clause about a puzzle that is passed over. It is reported, and stops nothing."""


Entry = Puzzle | NullLevel
