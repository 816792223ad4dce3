"""Puzzles to and from files: typed boards, the NYT's JSON and Prolog facts, and from screenshots.

Each format's module loads on first use, so that reading one file pays for one reader.
"""

import os
import re
from collections.abc import Callable, Iterable, Iterator

from pips_logic.core.model import Puzzle
from pips_logic.core.wording import listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import code_in, decode, picture_format, place, read_bytes
from pips_logic.formats.draft import Draft
from pips_logic.formats.entries import Entry, UnreadClause

__all__ = ["FORMATS", "dumps", "load", "parse", "parse_draft", "parse_entries"]

FORMATS = ("text", "nyt", "prolog")
MAX_PUZZLES = 100_000


def load(path: str | os.PathLike[str]) -> list[Puzzle]:
    """Every puzzle in a file. The format is told from the content, not from the name."""
    data = read_bytes(path)
    with place(os.fspath(path)):
        return parse(data)


def parse(data: bytes | str) -> list[Puzzle]:
    """Every puzzle in `data`, which is in any of the formats. There is at least one."""
    puzzles = [entry for entry in parse_entries(data) if isinstance(entry, Puzzle)]
    if not puzzles:
        raise PuzzleError("there is no puzzle here: every level is null")
    return puzzles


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
    entries: list[Entry] = []
    for number, entry in enumerate(_read(decode(data)), 1):
        if number > MAX_PUZZLES:
            raise PuzzleError(f"there are too many puzzles: the limit is {MAX_PUZZLES:,} a file")
        if not isinstance(entry, PuzzleError):
            entries.append(entry)
        elif on_bad_line:
            on_bad_line(entry)
        elif isinstance(entry, UnreadClause):
            import logging

            logging.getLogger("pips_logic.formats").warning("%s", entry)
        else:
            raise entry
    return entries


def parse_draft(data: bytes | str) -> Draft:
    """One board, finished or not. Of a typed board, as much as can be read if it has a grid."""
    text = decode(data)
    if not (_is_json(code := code_in(text)) or _is_prolog(code)):
        from pips_logic.formats.typed.reader import read_typed_draft

        return read_typed_draft(text)
    first, *others = parse(data)
    problems = (f"give one puzzle; here are {len(others) + 1}",) if others else ()
    return Draft.of(first)._replace(problems=problems)


def dumps(puzzles: Iterable[Puzzle], to: str) -> str:
    """The puzzles as the text of one file, which `parse` reads back."""
    if to == "nyt":
        from pips_logic.formats.nyt import write_nyt

        return write_nyt(puzzles)
    if to == "prolog":
        from pips_logic.formats.prolog import write_prolog

        return write_prolog(puzzles)
    if to == "text":
        from pips_logic.formats.typed.writer import write_typed

        return write_typed(puzzles)
    raise PuzzleError(f"there is no format {quoted(to)}; use {listed(FORMATS, 'or')}")


def _read(text: str) -> Iterator[Entry | PuzzleError]:
    code = code_in(text)
    if _is_json(code):
        from pips_logic.formats.nyt import read_nyt

        return read_nyt(code)
    if _is_prolog(code):
        from pips_logic.formats.prolog import read_prolog

        return read_prolog(code)
    from pips_logic.formats.typed.reader import read_typed

    return read_typed(text)


def _is_json(text: str) -> bool:
    # The first line of JSON Lines may be the bad one.
    if '"dominoes"' in text and re.match(r'.*+\s*+\{.*"dominoes"', text):
        return True
    # A typed board may open with its tray in brackets, but letters or a * must follow.
    return bool(re.match(r"""[\s\[,]*+\{\s*+(?:["'}]|$)|\s*+\[[-\d\s\[\],.]*+$""", text))


def _is_prolog(text: str) -> bool:
    if "puzzle" in text:
        start_of_clause = r"(?m)^(?!\w++: | *+#)(?:.*(?:\. |\*/|user'? ?:))?[ \t(]*+"
        if re.search(start_of_clause + r"'?puzzle'?\((?![^,()\n]{0,80}\))", text):
            return True
    return ":-" in text and bool(re.search(r"(?m)^:- ?[a-z]|^[a-z]\w++\(.{0,200}\) *:-", text))
