"""Ranges of dates as they are typed: 2025-01-01, 2025-01-01..today, ..2025-01-31."""

import datetime

from pips_logic.cli.arguments import read_date
from pips_logic.errors import PuzzleError

# The first and the last day, both included. None is an end that is left open.
DateRange = tuple[datetime.date | None, datetime.date | None]


def read_range(text: str) -> DateRange:
    start, dots, end = text.partition("..")
    if not dots:
        return read_date(text), read_date(text)
    first, last = read_date(start) if start else None, read_date(end) if end else None
    if first and last and first > last:
        raise PuzzleError(f"the range runs backwards; write it as {last}..{first}")
    return first, last
