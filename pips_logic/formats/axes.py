"""The numbers that people write round a grid, to keep their place in it."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

# The first group is the whole label, and the second its number.
_LABEL = r"(?i)[\s|]*+((?:row ?|[rd])?(\d{1,3})(?!\d)(?:[:)]|\.(?=\s)|(?=[\s,;|a-z*.])))"


def numbered_runs(texts: Sequence[str]) -> list[dict[int, str]]:
    """Each run of lines that count up from 0 or 1: by index, with spaces for their numbers."""
    runs: list[dict[int, str]] = []
    expected = None
    for index, text in enumerate(texts):
        label = re.match(_LABEL, text)
        if not label or int(label[2]) not in (0, 1, expected):
            expected = None
            continue
        if int(label[2]) != expected:
            runs.append({})
        start, end = label.span(1)
        runs[-1][index] = (text[:start] + " " * (end - start) + text[end:]).rstrip(" ")
        expected = int(label[2]) + 1
    return [run for run in runs if len(run) > 1]


def numbers_columns(text: str) -> bool:
    """Whether a line counts up from 0 or 1. Past 9, it may give only the last digits."""
    digits = re.sub(r"(?i)col(?:umn)?|c(?=\d)|[\s,;|]", "", text)
    counts = ([str(n) for n in range(first, first + len(digits))] for first in (0, 1))
    return len(digits) > 1 and any(
        "".join(count).startswith(digits) or "".join(n[-1] for n in count) == digits
        for count in counts
    )


def letters_columns(text: str) -> bool:
    """Whether a line runs through the alphabet, as above a chessboard or a spreadsheet."""
    letters = re.sub(r"[\s,;|]", "", text.lower())
    return len(letters) > 1 and ascii_lowercase.startswith(letters)
