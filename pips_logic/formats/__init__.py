"""Puzzles to and from files: typed boards, the NYT's JSON and Prolog facts, and from screenshots.

The larger readers load on first use, so that reading one file pays for one reader.
"""

import logging
import os
import re
from collections.abc import Callable, Iterable, Iterator

from pips_logic.core.model import Puzzle
from pips_logic.core.pictures import picture_format
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats import decoding
from pips_logic.formats.decoding import code_in, decode, place
from pips_logic.formats.draft import Draft
from pips_logic.formats.nyt import Entry, read_nyt, write_nyt

__all__ = ["FORMATS", "dumps", "load", "parse", "parse_draft", "parse_entries"]

FORMATS = ("text", "nyt", "prolog")
MAX_PUZZLES = 100_000


def load(path: str | os.PathLike[str]) -> list[Puzzle]:
    """Every puzzle in a file, or in the visible files in and under a folder. There is at least one.

    The format is told from the content, not from the name.
    """
    is_folder = isinstance(path, str | os.PathLike) and os.path.isdir(path)
    entries: list[Entry] = []
    for file in decoding.files_in([os.fspath(path)])[0] if is_folder else [path]:
        data = decoding.read_bytes(file)
        with place(os.fspath(file)):
            entries += parse_entries(data)
    with place(os.fspath(path)):
        return _puzzles_among(entries)


def parse(data: bytes | str) -> list[Puzzle]:
    """Every puzzle in `data`, which is in any of the formats. There is at least one."""
    return _puzzles_among(parse_entries(data))


def parse_entries(
    data: bytes | str, on_bad_line: Callable[[PuzzleError], object] | None = None
) -> list[Entry]:
    """As `parse`, with the null levels kept in their places.

    `on_bad_line` is given the error of each bad line of JSON Lines, which is then passed over,
    and of each Prolog clause that is not read. Otherwise one raises, and the other is logged.
    """
    if isinstance(data, bytes) and picture_format(data):
        from pips_logic.screenshot import read_puzzle

        return [read_puzzle(data)]
    text = decode(data)
    kind = format_of(text)
    entries: list[Entry] = []
    for number, entry in enumerate(_read(text, kind), 1):
        if number > MAX_PUZZLES:
            raise PuzzleError(f"there are too many puzzles: the limit is {MAX_PUZZLES:,} a file")
        if not isinstance(entry, PuzzleError):
            entries.append(entry)
        elif on_bad_line:
            on_bad_line(entry)
        elif kind == "prolog":
            logging.getLogger(__name__).warning("%s", entry)
        else:
            raise entry
    return entries


def parse_draft(data: bytes | str) -> Draft:
    """One board, finished or not. Of a typed board, as much as can be read if it has a grid."""
    if format_of(text := decode(data)) == "text":
        from pips_logic.formats.typed import read_typed_draft

        return read_typed_draft(text)
    first, *others = parse(text)
    problems = (f"give one puzzle; here are {len(others) + 1}",) if others else ()
    return Draft.of(first)._replace(problems=problems)


def is_nearly_a_puzzle(data: bytes | str) -> bool:
    """Whether `data` is a puzzle, a draft, or a typed board whose slips are worth mending."""
    try:
        return parse_draft(data).is_nearly_a_puzzle
    except PuzzleError:
        return False


def dumps(puzzles: Iterable[Puzzle], to: str) -> str:
    """The puzzles as the text of one file, which `parse` reads back."""
    if to == "nyt":
        return write_nyt(puzzles)
    if to == "prolog":
        from pips_logic.formats.prolog import write_prolog

        return write_prolog(puzzles)
    if to == "text":
        from pips_logic.formats.typed import write_typed

        return write_typed(puzzles)
    raise PuzzleError(f"there is no format {quoted(to)}; use {listed(FORMATS, 'or')}")


def _puzzles_among(entries: list[Entry]) -> list[Puzzle]:
    if puzzles := [entry for entry in entries if isinstance(entry, Puzzle)]:
        return puzzles
    raise PuzzleError("there is no puzzle here" + ": every level is null" * bool(entries))


def _read(text: str, kind: str) -> Iterator[Entry | PuzzleError]:
    if kind == "nyt":
        return read_nyt(code_in(text))
    if kind == "prolog":
        from pips_logic.formats.prolog import read_prolog

        return read_prolog(code_in(text))
    from pips_logic.formats.typed import read_typed

    if "p=" in text and not is_nearly_a_puzzle(text):  # A board may give a link as its source.
        decoding.refuse_penpa(text)
    return read_typed(text)


def format_of(text: str) -> str:
    """Which of `FORMATS` the text is in."""
    code = code_in(text)
    # A typed board may open with its tray in brackets, but letters or a * must follow.
    if re.match(r"""[\s\[,]*+\{\s*+(?:["'}]|$)|\s*+\[[-\d\s\[\],.]*+$""", code):
        return "nyt"
    if '"dominoes"' in code and re.match(r'.*+\s*+\{.*"dominoes"', code):
        return "nyt"  # The first line of JSON Lines may be the bad one.
    start_of_clause = r"(?m)^(?!\w++: | *+#)(?:.*(?:\. |\*/|user'? ?:))?[ \t(]*+"
    if "puzzle" in code and re.search(start_of_clause + r"'?puzzle'?\((?![^,()\n]{0,80}\))", code):
        return "prolog"
    has_rule = ":-" in code and re.search(r"(?m)^:- ?[a-z]|^[a-z]\w++\(.{0,200}\) *:-", code)
    return "prolog" if has_rule else "text"
