"""Reading files and folders of puzzles, past whatever in them cannot be read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from pips_logic import formats
from pips_logic.cli.arguments import parse_input, source_name
from pips_logic.cli.output import progress
from pips_logic.cli.screenshots import read_screenshot
from pips_logic.core.pictures import picture_format
from pips_logic.core.wording import counted, listed, printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import FACT_FILE
from pips_logic.formats.decoding import HISTORY_FILE, files_in
from pips_logic.formats.nyt import Entry


@dataclass
class Found:
    """What was read and what was not, each after the name of its file."""

    entries: list[tuple[str, Entry]] = field(default_factory=list)
    unread: list[tuple[str, str]] = field(default_factory=list)
    bad_lines: int = 0
    histories: list[str] = field(default_factory=list)  # Each is a base's file of old versions.

    def add(self, file: str, data: bytes) -> None:
        name = printable(source_name(file))
        errors: list[PuzzleError] = []
        if picture_format(data):
            self.entries.append((file, read_screenshot(data, name)))
        else:
            self.entries += [(file, entry) for entry in formats.parse_entries(data, errors.append)]
        self.unread += [(file, f"{name}: {error}") for error in errors]
        self.bad_lines += len(errors)

    def summary_of_unread(self) -> str:
        numbers = {"file": len(self.unread) - self.bad_lines, "line": self.bad_lines}
        parts = [counted(number, kind) for kind, number in numbers.items() if number]
        return f"{listed(parts)} could not be read" if parts else ""


def read_files(paths: Sequence[str], prompt: str) -> Found:
    found = Found()
    files: list[str] = []
    for path in paths:
        if path != "-" and os.path.isdir(path):
            puzzles, histories = files_in(path)
            files += puzzles
            found.histories += histories
            if not (puzzles or histories):
                found.unread.append((path, f"{printable(path)}: this folder has no files"))
        elif path.endswith(HISTORY_FILE) and path.removesuffix(HISTORY_FILE) + FACT_FILE in paths:
            found.histories.append(path)  # A shell has listed a base's folder, as in OLD/*.
        else:
            files.append(path)
    # A bar would get in the way of someone who is typing.
    for file in files if "-" in files else progress(files, "Reading"):
        try:
            parse_input(file, partial(found.add, file), prompt)
        except PuzzleError as error:
            found.unread.append((file, str(error)))
    return found
