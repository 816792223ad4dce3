"""pips kb fetch"""

import datetime
import time

import click

from pips_logic import facts
from pips_logic.cli import output
from pips_logic.cli.arguments import json_option
from pips_logic.cli.kb.outcomes import Report
from pips_logic.cli.output import progress
from pips_logic.core.limits import DEFAULT_TIMEOUT
from pips_logic.core.wording import counted
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import FIRST_FEED_DAY, Base
from pips_logic.facts.dates import read_range

_MOST_DAYS = 3_660
_MOST_SILENT_DAYS = 5


@click.command(
    "fetch", epilog=output.examples("pips kb fetch today", "pips kb fetch 2025-08-18..2025-08-31")
)
@click.argument("dates", metavar="DATE[..DATE]")
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help=f"The time limit for each request.  [default: {DEFAULT_TIMEOUT:g}]",
)
@json_option
def fetch(dates: str, timeout: float, as_json: bool) -> None:
    """Download days from the NYT's feed into your base.

    A day that cannot be had is named, and the rest are kept. This project is not affiliated with
    The New York Times. PIPS_FEED_URL replaces the feed's address, with {date} in it.
    """
    from pips_logic.facts import feed

    days = _days(dates)
    Base()  # A base that cannot be used is refused before any request is made.
    report = Report(as_json)
    fetched = silent = 0
    for day in progress(days, "Fetching"):
        if day != days[0]:
            time.sleep(feed.PAUSE_SECONDS)
        try:
            entries = feed.fetch_entries(day, timeout)
        except feed.FeedError as error:
            report.fail(str(day), f"Not fetched {day}: {error}.", output.NO)
            is_down = isinstance(error, feed.FeedDownError)
            silent = silent + 1 if is_down else 0
            is_unwelcome = (
                isinstance(error, feed.FeedRefusalError)
                or error.retry_after > feed.LONGEST_WAIT_SECONDS
            )
            if day != days[-1] and (is_unwelcome or silent == _MOST_SILENT_DAYS):
                rest = f"{day + datetime.timedelta(1)}..{days[-1]}"
                report.fail(rest, f"Stopped. Later, go on with: pips kb fetch {rest}", output.NO)
                break
        else:
            fetched, silent = fetched + 1, 0
            for outcome in facts.add(entries, timeout=DEFAULT_TIMEOUT):
                report.note(outcome)
    report.finish(
        f"{counted(len(days) - fetched, 'day')} not fetched" if fetched < len(days) else ""
    )


def _days(dates: str) -> list[datetime.date]:
    first, last = read_range(dates)
    first, last = first or FIRST_FEED_DAY, last or datetime.date.today()
    length = (last - first).days + 1
    if length < 1:
        raise PuzzleError(f"there are no days from {first} to {last}")
    if length > _MOST_DAYS:
        raise PuzzleError(f"that is {length:,} days: the limit is {_MOST_DAYS:,} at a time")
    return [first + datetime.timedelta(offset) for offset in range(length)]
