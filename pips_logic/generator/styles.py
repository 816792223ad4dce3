"""What a puzzle of each difficulty looks like. The figures follow the NYT's daily puzzles."""

from collections.abc import Mapping
from typing import NamedTuple


class Style(NamedTuple):
    """Each table gives the weights with which its keys are drawn.

    The weights are of what is tried. A loose rule is refused more often than a tight one, since
    it lets in a second solution, so they are tuned until what comes out has the real mix.
    `python -m benchmarks.generator` prints both.
    """

    dominoes: Mapping[int, int]
    rules: Mapping[str, int]
    sizes: Mapping[str, Mapping[int, int]]  # Of a region, for each rule.


_INEQUALITY_SIZES = {1: 12, 2: 4, 3: 1}

STYLES = {
    "easy": Style(
        dominoes={4: 4, 5: 4, 6: 2},
        rules={"sum": 41, "equals": 20, "empty": 25, "greater": 7, "less": 6, "unequal": 1},
        sizes={
            "sum": {1: 9, 2: 11, 3: 3, 4: 1},
            "equals": {2: 4, 3: 4, 4: 2},
            "unequal": {2: 1, 3: 2, 4: 1},
            "greater": _INEQUALITY_SIZES,
            "less": _INEQUALITY_SIZES,
            "empty": {1: 1},
        },
    ),
    "medium": Style(
        dominoes={6: 4, 7: 7, 8: 5, 9: 2, 10: 2},
        rules={"sum": 37, "equals": 21, "empty": 22, "greater": 10, "less": 8, "unequal": 2},
        sizes={
            "sum": {1: 10, 2: 14, 3: 5, 4: 1},
            "equals": {2: 5, 3: 6, 4: 4, 5: 2},
            "unequal": {2: 1, 3: 2, 4: 2, 5: 1},
            "greater": _INEQUALITY_SIZES,
            "less": _INEQUALITY_SIZES,
            "empty": {1: 1},
        },
    ),
    "hard": Style(
        dominoes={9: 2, 10: 4, 11: 4, 12: 5, 13: 3, 14: 3, 15: 2, 16: 2},
        rules={"sum": 52, "equals": 18, "empty": 14, "greater": 8, "less": 5, "unequal": 2},
        sizes={
            "sum": {1: 20, 2: 25, 3: 8, 4: 4, 5: 1},
            "equals": {2: 5, 3: 6, 4: 5, 5: 3, 6: 1},
            "unequal": {2: 1, 3: 2, 4: 2, 5: 1, 6: 1},
            "greater": _INEQUALITY_SIZES,
            "less": _INEQUALITY_SIZES,
            "empty": {1: 1},
        },
    ),
}


def usual_difficulty(dominoes: int | None) -> str:
    """The difficulty that puzzles of this size most often have."""
    if dominoes is None:
        return "medium"
    return "easy" if dominoes < 6 else "medium" if dominoes < 9 else "hard"
