"""Reading files and folders of puzzles, past whatever in them cannot be read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pips_logic import formats
from pips_logic.cli.arguments import parse_input, source_name
from pips_logic.cli.output import progress
from pips_logic.core.wording import counted, listed, printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import REPLACED_FILE, home
from pips_logic.formats.entries import Entry


@dataclass
class Found:
    """What was read and what was not, each after the name of its file."""

    entries: list[tuple[str, Entry]] = field(default_factory=list)
    unread: list[tuple[str, str]] = field(default_factory=list)
    bad_lines: int = 0

    def summary_of_unread(self) -> str:
        numbers = {"file": len(self.unread) - self.bad_lines, "line": self.bad_lines}
        parts = [counted(number, kind) for kind, number in numbers.items() if number]
        return f"{listed(parts)} could not be read" if parts else ""


def read_files(paths: Sequence[str], prompt: str) -> Found:
    found = Found()
    for file in progress([file for path in paths for file in _files(path)], "Reading"):
        try:
            entries, errors = _read(file, prompt)
        except PuzzleError as error:
            found.unread.append((file, str(error)))
        else:
            found.entries += [(file, entry) for entry in entries]
            found.unread += [(file, f"{printable(source_name(file))}: {e}") for e in errors]
            found.bad_lines += len(errors)
    return found


def _read(file: str, prompt: str) -> tuple[list[Entry], list[PuzzleError]]:
    if file != "-" and os.path.isdir(file):
        raise PuzzleError(f"{printable(file)}: this folder has no files, or cannot be opened")
    errors: list[PuzzleError] = []
    entries = parse_input(file, lambda data: formats.parse_entries(data, errors.append), prompt)
    return entries, errors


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
