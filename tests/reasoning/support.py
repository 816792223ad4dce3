"""Boards typed in place, and an independent judge of steps."""

from itertools import product

from hypothesis import strategies as st

from pips_logic import Puzzle, check, formats
from pips_logic.rules import PIPS
from tests.support import brute_force, essence

# No rule narrows anything, and there are more solutions than could be listed.
OPEN_FIELD = Puzzle(
    [("empty", None, list(product(range(20), range(20))))],
    ([(a, b) for a in PIPS for b in PIPS] * 5)[:200],
)


def board(text):
    """A typed board, with ; for a line end."""
    [p] = formats.parse(text.replace(";", "\n"))
    return p


def pieces(p, placed):
    """The dominoes laid, such that twins and the two ways round of a double are alike."""
    laid = zip(p.dominoes, placed, strict=True)
    return {frozenset(zip(spot, domino, strict=True)) for domino, spot in laid if spot}


def keeping(p, placed, solutions):
    return [solution for solution in solutions if pieces(p, placed) <= essence(p, solution)]


def every_solution(p):
    return list({essence(p, placement): placement for placement in brute_force(p)}.values())


def assert_true(p, steps, solutions, placed=None):
    """No step but a choice loses a solution, each choice does, and the steps end in one."""
    placed = list(placed or [None] * len(p.dominoes))
    solutions = keeping(p, placed, solutions)
    for step in steps:
        assert step.text[0].isupper() and step.text.endswith(".")
        assert step.cells and set(step.cells) <= set(p.cells)
        for index, position in step.placed:
            assert placed[index] is None
            placed[index] = position
        left = keeping(p, placed, solutions)
        assert left and (len(left) < len(solutions)) == (step.technique == "choice"), step
        solutions = left
        for pips in map(p.pips_shown, solutions):
            assert all(pips[cell] in values for cell, values in step.candidates), step
    assert not check(p, placed)


@st.composite
def part_of(draw, placement):
    return tuple(position if draw(st.booleans()) else None for position in placement)


def any_placement(p):
    """Dominoes that cover the board, with no regard to its rules."""
    return st.sampled_from(brute_force(Puzzle([("empty", None, p.cells)], p.dominoes)))
