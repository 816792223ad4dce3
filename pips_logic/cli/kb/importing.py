"""pips kb import"""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from pips_logic import facts, formats
from pips_logic.cli import output
from pips_logic.cli.arguments import json_option, parse_input, timeout_option
from pips_logic.cli.kb.outcomes import Report
from pips_logic.cli.status_line import progress
from pips_logic.errors import PuzzleError
from pips_logic.facts.adding import REPLACED_FILE
from pips_logic.facts.base import home
from pips_logic.formats.entries import Entry
from pips_logic.wording import counted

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
    the old one, which is kept in replaced.jsonl. A bad file is named, and the rest go in.
    """
    report = Report(as_json)
    sources: list[str] = []
    entries: list[Entry] = []
    unread = 0
    for file in progress([file for path in paths for file in _files(path)], "Reading"):
        try:
            found = _entries(file)
        except PuzzleError as error:
            report.fail(file, f"Skipped {error}", output.BAD_INPUT)
            unread += 1
        else:
            entries += found
            sources += [file] * len(found)
    outcomes = facts.add(progress(entries, "Checking"), timeout=timeout)
    for outcome, source in zip(outcomes, sources, strict=True):
        report.note(outcome, source)
    report.finish(f"{counted(unread, 'file')} could not be read" if unread else "")


def _entries(file: str) -> list[Entry]:
    if file != "-" and os.path.isdir(file):
        raise PuzzleError(f"{file}: this folder has no files, or cannot be opened")
    return parse_input(file, formats.parse_entries, _PROMPT)


def _files(path: str) -> list[str]:
    """A file, or the visible files in and under a folder. A folder with none stands for itself."""
    if path == "-" or not os.path.isdir(path):
        return [path]
    # Met by chance, the old versions would push out the new ones.
    old_versions = (home() / REPLACED_FILE).resolve()
    found: list[str] = []
    walk = os.walk(path, onerror=lambda error: found.append(error.filename))
    for folder, inner, names in walk:
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        found += [str(file) for file in files if file.is_file() and file.resolve() != old_versions]
    return found or [path]
