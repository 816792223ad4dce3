"""pips kb import and fetch"""

import datetime
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import click

from pips_logic import facts
from pips_logic.cli import output
from pips_logic.cli.arguments import json_option, timeout_option, timeout_option_with
from pips_logic.cli.kb.files import read_files
from pips_logic.cli.output import progress
from pips_logic.core.limits import DEFAULT_TIMEOUT
from pips_logic.core.wording import counted, printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import FIRST_FEED_DAY, Base, read_range
from pips_logic.facts.records import FactFile
from pips_logic.facts.store import history_path

_MOST_DAYS = 3_660
_MOST_SILENT_DAYS = 5
_STATUSES = ("added", "unchanged", "replaced", "skipped")
# A null level and a superseded version are skipped with nothing wrong.
_EXIT_BY_REASON = {
    "undated": output.BAD_INPUT,
    "wrong": output.NO,
    "unsolvable": output.NO,
    "undecided": output.UNDECIDED,
}


@click.command("import", epilog=output.examples("pips kb import 2025-10-14.json downloads/"))
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)
)
@timeout_option
@json_option
def import_(paths: Sequence[str], timeout: float, as_json: bool) -> None:
    """Add files and folders of puzzles to your base.

    A stored solution is checked, and a missing one is found. A puzzle that has changed replaces
    the old one, which is kept in replaced.jsonl. A bad file, or a bad line of JSON Lines, is named,
    and the rest go in. Another base's folder brings its facts and its history.
    """
    report = _Report(as_json)
    found = read_files(paths, "Paste puzzles in any format. Each needs a date and a difficulty.")
    for file, message in found.unread:
        report.fail(file, f"Skipped {message}", output.BAD_INPUT)
    history = [line for file in found.histories for line in FactFile(Path(file)).lines]
    entries = progress([entry for _, entry in found.entries], "Checking")
    outcomes = facts.add(entries, timeout=timeout, history=history)
    for outcome, (file, entry) in zip(outcomes, found.entries, strict=True):
        report.note(outcome, file, entry)
    if history:
        output.notice(f"Kept {counted(len(history), 'old version')} in {history_path()}.")
    report.finish(found.summary_of_unread())


@click.command(
    "fetch", epilog=output.examples("pips kb fetch today", "pips kb fetch 2025-08-18..2025-08-31")
)
@click.argument("dates", metavar="DATE[..DATE]")
@timeout_option_with(default=DEFAULT_TIMEOUT, each="request")
@json_option
def fetch(dates: str, timeout: float, as_json: bool) -> None:
    """Download days from the NYT's feed into your base.

    A day that cannot be had is named, and the rest are kept. This project is not affiliated with
    The New York Times. PIPS_FEED_URL replaces the feed's address, with {date} in it.
    """
    from pips_logic.facts import feed  # Loading httpx would slow the other kb commands.

    days = _days(dates)
    Base()  # A base that cannot be used is refused before any request is made.
    report = _Report(as_json)
    fetched = silent = 0
    for day in progress(days, "Fetching"):
        if day != days[0]:
            time.sleep(feed.PAUSE_SECONDS)
        try:
            entries = feed.fetch_entries(day, timeout)
        except feed.FeedError as error:
            report.fail(str(day), f"Not fetched {day}: {error}.", output.NO)
            silent = silent + 1 if isinstance(error, feed.FeedDownError) else 0
            is_unwelcome = error.retry_after > feed.LONGEST_WAIT_SECONDS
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


class _Report:
    """Names each puzzle that needs a word, counts them all, and knows the exit status."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._tally: Counter[str] = Counter()
        self._exits: set[int] = set()

    def note(self, outcome: facts.Outcome, source: str | None = None, entry: object = None) -> None:
        self._tally[outcome.status] += 1
        self._exits.add(_EXIT_BY_REASON.get(outcome.reason, output.YES))
        if self._as_json:
            output.print_json(outcome._asdict() | {"source": source} | output.doubts_json(entry))
        elif outcome.message:
            name = f"{outcome.title} in {printable(source)}" if source else outcome.title
            output.say_wrapped(f"{outcome.status.capitalize()} {name}: {outcome.message}.", "  ")

    def fail(self, source: str, message: str, exit_status: int) -> None:
        """Note a file or a day that gave no puzzles."""
        self._exits.add(exit_status)
        if self._as_json:
            output.print_json({"status": "failed", "message": message, "source": source})
        else:
            output.notice(message)

    def finish(self, failures: str) -> NoReturn:
        counts = ", ".join(f"{self._tally[status]:,} {status}" for status in _STATUSES)
        summary = f"{counts}; {failures}." if failures else f"{counts}."
        (output.notice if self._as_json else output.say)(summary)
        output.finish(self._exits)
