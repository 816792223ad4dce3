"""What a puzzle of each difficulty looks like. The figures follow the NYT's daily puzzles."""

from collections.abc import Mapping
from typing import NamedTuple

from pips_logic.reasoning import Assessment


class Style(NamedTuple):
    """Each table gives the weights with which its keys are drawn.

    The weights are of what is tried, not of what comes out: a loose rule is often refused, since
    it lets in a second solution. `python -m benchmarks.generator` sets the result by the real mix.
    """

    dominoes: Mapping[int, int]
    rules: Mapping[str, int]
    sizes: Mapping[str, Mapping[int, int]]  # Of a region, for each rule.
    most_givens: int  # Single cells with a total, as a percentage of the regions.


_INEQUALITY_SIZES = {1: 12, 2: 4, 3: 1}

STYLES = {
    "easy": Style(
        dominoes={4: 4, 5: 4, 6: 2},
        rules={"sum": 41, "equals": 16, "empty": 28, "greater": 6, "less": 6, "unequal": 5},
        sizes={
            "sum": {1: 9, 2: 11, 3: 3, 4: 1},
            "equals": {2: 4, 3: 4, 4: 2},
            "unequal": {2: 1, 3: 2, 4: 1},
            "greater": _INEQUALITY_SIZES,
            "less": _INEQUALITY_SIZES,
            "empty": {1: 1},
        },
        most_givens=25,
    ),
    "medium": Style(
        dominoes={6: 4, 7: 7, 8: 5, 9: 2, 10: 2},
        rules={"sum": 31, "equals": 26, "empty": 24, "greater": 9, "less": 7, "unequal": 7},
        sizes={
            "sum": {1: 6, 2: 14, 3: 5, 4: 1},
            "equals": {2: 5, 3: 6, 4: 4, 5: 2},
            "unequal": {2: 1, 3: 2, 4: 2, 5: 1},
            "greater": _INEQUALITY_SIZES,
            "less": _INEQUALITY_SIZES,
            "empty": {1: 1},
        },
        most_givens=22,
    ),
    "hard": Style(
        dominoes={9: 4, 10: 5, 11: 4, 12: 4, 13: 3, 14: 3, 15: 2, 16: 2},
        rules={"sum": 52, "equals": 25, "empty": 11, "greater": 5, "less": 4, "unequal": 8},
        sizes={
            "sum": {1: 10, 2: 25, 3: 10, 4: 5, 5: 2},
            "equals": {2: 4, 3: 6, 4: 6, 5: 4, 6: 2},
            "unequal": {2: 1, 3: 2, 4: 2, 5: 1, 6: 1},
            "greater": _INEQUALITY_SIZES,
            "less": _INEQUALITY_SIZES,
            "empty": {1: 1},
        },
        most_givens=27,
    ),
}


def usual_difficulty(dominoes: int | None) -> str:
    """The lowest difficulty that this size is usual for. Higher ones suit fewer shapes."""
    if dominoes is None:
        return "medium"
    return next((name for name, style in STYLES.items() if dominoes <= max(style.dominoes)), "hard")


def least_grade(dominoes: int) -> str:
    """The grade that a puzzle earns by its size, however little reasoning it takes."""
    return Assessment(dominoes, guesswork=0, hardest=0, trials=0, choices=0).grade
