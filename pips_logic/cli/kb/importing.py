"""pips kb import"""

from collections.abc import Sequence

import click

from pips_logic import facts
from pips_logic.cli import output
from pips_logic.cli.arguments import json_option, timeout_option
from pips_logic.cli.kb.files import read_files
from pips_logic.cli.kb.outcomes import Report
from pips_logic.cli.output import progress

_PROMPT = "Paste puzzles in any format. Each needs a date and a difficulty."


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
    and the rest go in.
    """
    report = Report(as_json)
    found = read_files(paths, _PROMPT)
    for file, message in found.unread:
        report.fail(file, f"Skipped {message}", output.BAD_INPUT)
    entries = [entry for _, entry in found.entries]
    outcomes = facts.add(progress(entries, "Checking"), timeout=timeout)
    for outcome, (file, _) in zip(outcomes, found.entries, strict=True):
        report.note(outcome, file)
    report.finish(found.summary_of_unread())
