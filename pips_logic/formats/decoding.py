"""From files and folders to plain text, however an editor, a shell or a spreadsheet saved it."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from pips_logic.core.limits import MAX_FILE_BYTES
from pips_logic.core.pictures import picture_format
from pips_logic.core.wording import printable, quoted
from pips_logic.errors import PuzzleError

# A knowledge base is a folder with its facts in one file, and their old versions in another.
FACT_FILE, HISTORY_FILE = "puzzles.jsonl", "replaced.jsonl"

_TOO_LARGE = f"the input is too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB"
_HOW_TO_TYPE = "paste a typed board instead: rows (ABB*), rules (A: <3) and dominoes (0-4 2-4)"
_LINE_ENDS = ["\r\r\n", "\r\n", *"\r\v\f\x85\u2028\u2029"]
_PLAIN_FORMS = {
    **dict.fromkeys([*"\xa0\u1680\u202f\u205f\u3000", *map(chr, range(0x2000, 0x200B))], " "),
    # These take no room: marks of byte order and of direction, and joiners.
    **dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060", ""),
    **dict.fromkeys(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]), ""),
}
# A title or a credit in any format. The first group leads up to it, and the second is its text.
_NAME = r"""(?ix) ( (?:title|author|constructors?)
        (?: [*\s]{0,3}[:=\t,;|] | "[\t,;] | "\s?:[\s\[]{0,40}+(?=") | \([^"'\n]{0,40}+(?=["']) ) )
    ( (?: "(?:[^"\\\n]|\\.)*+" (?!:) ,?[ \t\n]*+ )++ | '[^'\n]*' | .* )"""
_OTHER_DOCUMENTS = {
    "%PDF-": "a PDF",
    "{\\rtf": "rich text (RTF)",
    "<!doctype": "a web page",
    "<html": "a web page",
    "<?xml": "XML",
    "<svg": "a picture",
}


def files_in(paths: Sequence[str]) -> tuple[list[str], list[str]]:
    """The files of puzzles in and under these paths, and the histories of any bases among them.

    Read as puzzles, a base's old versions would push out its new ones. They are wanted only if
    their file is named without the base's facts.
    """
    files = [file for path in paths for file in _visible_files(path)]
    whole = set(map(os.path.abspath, files))
    puzzles, histories = [], []
    for file in files:
        folder, name = os.path.split(os.path.abspath(file))
        is_of_a_base = all(os.path.join(folder, n) in whole for n in (FACT_FILE, HISTORY_FILE))
        if name == HISTORY_FILE and (is_of_a_base or file not in paths):
            histories.append(file)
        elif not (is_of_a_base and os.path.isfile(file) and os.path.getsize(file) == 0):
            puzzles.append(file)  # An empty file is an error, but an emptied base is not.
    return puzzles, histories


def _visible_files(path: str) -> list[str]:
    """A folder that cannot be opened is given too, so that reading it says why."""
    if path == "-" or not os.path.isdir(path):
        return [path]
    found: list[str] = []
    for parent, inner, names in os.walk(path, onerror=lambda error: found.append(error.filename)):
        inner[:] = sorted(name for name in inner if not name.startswith("."))
        visible = (os.path.join(parent, name) for name in sorted(names) if not name.startswith("."))
        found.extend(filter(os.path.isfile, visible))
    return found


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content, up to the size limit."""
    if not isinstance(path, str | os.PathLike):
        raise PuzzleError(f"a file's name is needed, not {quoted(path)}")
    with place(os.fspath(path)):
        if os.path.isdir(path) and os.access(path, os.R_OK):
            raise PuzzleError("this is a folder, not a file")
        try:
            with open(path, "rb") as file:
                return read_stream(file)
        except (OSError, ValueError) as error:
            raise PuzzleError(getattr(error, "strerror", None) or str(error)) from None


def read_stream(file: IO[bytes]) -> bytes:
    """What is left of a stream, up to the size limit."""
    try:
        data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PuzzleError(f"the input cannot be read: {error.strerror or error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise PuzzleError(_TOO_LARGE)
    return data


def decode(data: bytes | str) -> str:
    """The text of `data`, with plain line ends and spaces. Refuses what is empty or not text."""
    if not isinstance(data, bytes | bytearray | str):
        raise PuzzleError(f"a file's text or bytes are needed, not {quoted(data)}")
    if len(data) > MAX_FILE_BYTES:
        raise PuzzleError(_TOO_LARGE)
    if isinstance(data, bytes) and picture_format(data):
        raise PuzzleError("the input is a picture, which is read only as a whole Pips puzzle")
    text = data if isinstance(data, str) else _characters(data)
    if re.search(r"[\x00-\x08]", text):
        raise PuzzleError("the input is binary, or text that is cut or damaged")
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    text = text.replace("\x1a", "")  # This is DOS's end of file.
    if not text.isascii():
        # Joiners and odd spaces are part of a name's spelling, so names are left as they are.
        parts = re.split(_NAME, text, maxsplit=200_000)
        text = "".join(part if n % 3 == 2 else _plain(part) for n, part in enumerate(parts))
    if not text or text.isspace():
        raise PuzzleError("the input is empty")
    opening = text[:200].lstrip().lower()
    for signature, name in _OTHER_DOCUMENTS.items():
        if opening.startswith(signature.lower()):
            raise PuzzleError(f"the input is {name}; save the puzzle as plain text")
    return text


def refuse_penpa(text: str, instead: str = _HOW_TO_TYPE) -> None:
    """Raise PuzzleError if `text` has a Penpa+ link. `instead` says what to paste."""
    if re.search(r"(?i)penpa-edit/\S{0,20}[?#]|[?#]m=(?:solve|edit)&p=", text):
        raise PuzzleError(f"this is a Penpa+ link, which is not read; {instead}")


def code_in(text: str) -> str:
    """Pasted JSON or Prolog without comments above it or a Markdown fence, on the same lines."""
    opening = re.match(r"(?:\s*+(?:#|//|```).*){1,100}", text)
    if not opening:
        return text
    end = text.rfind("\n```", opening.end()) if "```" in opening[0] else -1
    return "\n" * opening[0].count("\n") + text[opening.end() : end if end >= 0 else None]


@contextmanager
def place(name: str) -> Iterator[None]:
    """Put the name of a file, a line or a puzzle before any PuzzleError raised inside."""
    try:
        yield
    except PuzzleError as error:
        if not name:
            raise
        raise PuzzleError(f"{printable(name)}: {error}") from None


def _characters(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # With no sample to guess from, the first of these encodings that fits the bytes is taken.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252", "latin_1"]
    found = from_bytes(data, 1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False)
    return str(found.best())


def _plain(text: str) -> str:
    for odd, plain in _PLAIN_FORMS.items():
        text = text.replace(odd, plain)
    # A soft hyphen where a rule should start is kept, to be refused: it is Mac Roman's ≠.
    return re.sub("\xad(?<![ :]\xad)", "", text)
