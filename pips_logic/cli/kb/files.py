"""Reading files and folders of puzzles, past whatever in them cannot be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from pips_logic import formats
from pips_logic.cli.arguments import parse_input, read_screenshot, source_name
from pips_logic.cli.output import progress
from pips_logic.core.pictures import picture_format
from pips_logic.core.wording import counted, listed, printable
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import FACT_FILE, files_in
from pips_logic.formats.nyt import Entry, read_json_lines


@dataclass
class Found:
    """What was read and what was not, each after the name of its file."""

    entries: list[tuple[str, Entry]] = field(default_factory=list)
    unread: list[tuple[str, str]] = field(default_factory=list)
    bad_lines: int = 0
    histories: list[str] = field(default_factory=list)  # Each is a base's file of old versions.

    def add(self, file: str, data: bytes) -> None:
        name = printable(source_name(file))
        found: list[Entry | PuzzleError] = []
        if picture_format(data):
            found.append(read_screenshot(data, name))
        elif file.endswith(FACT_FILE) and data.startswith(b'{"version":'):
            found += read_json_lines(data.decode(errors="replace"))  # Damage need not be text.
        else:
            found += formats.parse_entries(data, found.append)
        for entry in found:
            if isinstance(entry, PuzzleError):
                self.unread.append((file, f"{name}: {entry}"))
                self.bad_lines += 1
            else:
                self.entries.append((file, entry))

    def summary_of_unread(self) -> str:
        numbers = {"file": len(self.unread) - self.bad_lines, "line": self.bad_lines}
        parts = [counted(number, kind) for kind, number in numbers.items() if number]
        return f"{listed(parts)} could not be read" if parts else ""


def read_files(paths: Sequence[str], prompt: str) -> Found:
    files, histories = files_in(paths)
    empty = [path for path in paths if not any(files_in([path]))]
    unread = [(path, f"{printable(path)}: this folder has no files") for path in empty]
    found = Found(unread=unread, histories=histories)
    # A bar would get in the way of someone who is typing.
    for file in files if "-" in files else progress(files, "Reading"):
        try:
            parse_input(file, partial(found.add, file), prompt)
        except PuzzleError as error:
            found.unread.append((file, str(error)))
    return found
