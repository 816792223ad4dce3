"""Dates and ranges as they are typed: 2025-01-01, today, 2025-01-01..today, ..2025-01-31."""

import datetime

from pips_logic.core.model import as_date
from pips_logic.errors import PuzzleError

# The first and the last day, both included. None is an end that is left open.
DateRange = tuple[datetime.date | None, datetime.date | None]

_DAYS_AGO = {"today": 0, "yesterday": 1, "tomorrow": -1}


def is_meant_as_dates(word: str) -> bool:
    """Whether it looks like a date or a range, though perhaps a mistyped one."""
    ends = [end.lower() for end in word.split("..") if end]
    looks_right = [end in _DAYS_AGO or end.replace("-", "").isdecimal() for end in ends]
    return word == ".." or (any(looks_right) and not set(word) & set("/\\"))


def read_date(text: str) -> datetime.date:
    if text.lower() in _DAYS_AGO:
        return datetime.date.today() - datetime.timedelta(days=_DAYS_AGO[text.lower()])
    return as_date(text)


def read_range(text: str) -> DateRange:
    start, dots, end = text.partition("..")
    if not dots:
        return read_date(text), read_date(text)
    first, last = read_date(start) if start else None, read_date(end) if end else None
    if first and last and first > last:
        raise PuzzleError(f"the range runs backwards; write it as {last}..{first}")
    return first, last
