"""Days and ranges of days, as commands and `find` take them: today, 2025-01-01..2025-01-31."""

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


def read_date(value: object) -> datetime.date:
    if isinstance(value, str) and value.lower() in _DAYS_AGO:
        return datetime.date.today() - datetime.timedelta(days=_DAYS_AGO[value.lower()])
    return as_date(value)


def read_range(value: object) -> DateRange:
    """The range that one day, "first..last" or a pair (first, last) stands for."""
    if isinstance(value, str) and ".." in value:
        value = tuple(end.strip() or None for end in value.split("..", 1))
    ends = value if isinstance(value, tuple) and len(value) == 2 else (value, value)
    first, last = (None if end is None else read_date(end) for end in ends)
    if first and last and first > last:
        raise PuzzleError(f"the range runs backwards; write it as {last}..{first}")
    return first, last
