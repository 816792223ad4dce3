"""The sample board, as a puzzle and in pieces of text."""

from pathlib import Path

import pytest

from pips_logic import Puzzle, PuzzleError, formats
from tests.support import SAMPLE

INPUTS = Path(__file__).parent.parent / "inputs"

GRID = "ABB*\nA.BD\nCEED\n.F.."
RULES = "A: <3\nB: =\nC: 4\nD: !=\nE: >8\nF: 0"
TRAY = "dominoes: 0-4 2-4 0-1 1-1 2-3 5-2"


def board(grid=GRID, rules=RULES, tray=TRAY):
    return f"{grid}\n\n{rules}\n{tray}\n"


def is_sample(puzzle):
    return Puzzle(puzzle.regions, puzzle.dominoes) == SAMPLE


def read_one(data):
    (puzzle,) = formats.parse(data)
    return puzzle


def complaint(data):
    with pytest.raises(PuzzleError) as caught:
        formats.parse(data)
    return str(caught.value)
