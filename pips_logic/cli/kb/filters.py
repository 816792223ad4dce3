"""Choosing a part of the base by [DATES] [DIFFICULTY]."""

from collections.abc import Sequence

import click

from pips_logic.core.model import DIFFICULTIES
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.facts.dates import DateRange, read_range

DATES_HELP = """DATES is a day (2025-01-01, today) or a range (2025-01-01..2025-01-31), of which \
either end may be left out. DIFFICULTY is easy, medium or hard.

"""

difficulty_option = click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="The same as DIFFICULTY.",
)


def read_filter(
    words: Sequence[str], difficulty: str | None
) -> tuple[DateRange | None, str | None]:
    levels = {word.lower() for word in (*words, difficulty or "")} & set(DIFFICULTIES)
    ranges = [_as_range(word) for word in words if word.lower() not in levels]
    if len(ranges) > 1 or len(levels) > 1:
        raise PuzzleError(
            "give one date or range, as in 2025-01-01..2025-01-31, and one difficulty"
        )
    return next(iter(ranges), None), next(iter(levels), None)


def neither_date_nor_difficulty(word: str, more: str = "") -> PuzzleError:
    return PuzzleError(
        f"{quoted(word)} is neither a date (2025-01-01, today) "
        f"nor a difficulty ({listed(DIFFICULTIES, 'or')}){more}"
    )


def _as_range(word: str) -> DateRange:
    try:
        return read_range(word)
    except PuzzleError:
        if not word.isalpha():
            raise
    raise neither_date_nor_difficulty(word)
