import pytest
from hypothesis import given, settings

from pips_logic.core.limits import Deadline
from pips_logic.reasoning.diagnosis.tallies import failing_count
from tests.reasoning.support import board
from tests.strategies import puzzles


@pytest.mark.sweep
@settings(max_examples=150)
@given(puzzles(max_dominoes=7, solvable=True))
def test_no_count_fails_where_there_is_a_solution(p):
    assert failing_count(p, Deadline(None)) == ""


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (
            "AABB;A: !=;B: !=;dominoes: 0-0 0-1",
            "The tray has 3 halves showing 0, but regions A and B each take at most 1, "
            "which makes 2.",
        ),
        (
            "AB**;A: 3;B: 3;dominoes: 0-3 1-6",
            "The tray has 1 half showing 3, but regions A and B each need at least 1, "
            "which makes 2.",
        ),
        (
            "AA**;A: <5;dominoes: 2-3 4-6",
            "The 2 cells of region A must total at most 4, but the tray's 2 lowest halves add up "
            "to 5.",
        ),
        (
            "AABB;A: =;B: =;dominoes: 1-1 2-3",
            "The tray has 1 half showing 2, an odd number, but every region takes an even "
            "number of them.",
        ),
    ],
)
def test_the_argument_names_its_numbers(typed, reason):
    assert failing_count(board(typed), Deadline(None)) == reason
