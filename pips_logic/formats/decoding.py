"""From a file to plain text, however an editor, a shell or a spreadsheet saved it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from pips_logic.core.limits import MAX_FILE_BYTES
from pips_logic.core.wording import printable, quoted
from pips_logic.errors import PuzzleError

_TOO_LARGE = f"the input is too large: the limit is {MAX_FILE_BYTES // 1_000_000} MB"

_PLAIN_FORMS = {
    **dict.fromkeys(["\r\r\n", "\r\n", *"\r\v\f\x85\u2028\u2029"], "\n"),
    **dict.fromkeys([*"\xa0\u1680\u202f\u205f\u3000", *map(chr, range(0x2000, 0x200B))], " "),
    # Characters that take no room: marks of byte order and direction, joiners, DOS's end of file.
    **dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\x1a", ""),
    **dict.fromkeys(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]), ""),
}
_OTHER_DOCUMENTS = {
    "%PDF-": "a PDF",
    "{\\rtf": "rich text (RTF)",
    "<!doctype": "a web page",
    "<html": "a web page",
    "<?xml": "XML",
    "<svg": "a picture",
}


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content, up to the size limit."""
    if not isinstance(path, str | os.PathLike):
        raise PuzzleError(f"a file's name is needed, not {quoted(path)}")
    with place(os.fspath(path)):
        if os.path.isdir(path):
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
    if len(data) > MAX_FILE_BYTES:
        raise PuzzleError(_TOO_LARGE)
    if isinstance(data, bytes) and is_picture(data):
        raise PuzzleError("the input is a picture, which is read only as a whole Pips puzzle")
    text = data if isinstance(data, str) else _characters(data)
    if re.search(r"[\x00-\x08]", text):
        raise PuzzleError("the input is binary, or text that is cut or damaged")
    for odd, plain in _PLAIN_FORMS.items():
        text = text.replace(odd, plain)
    # A soft hyphen where a rule should start is kept, to be refused: it is Mac Roman's ≠.
    text = re.sub("\xad(?<![ :]\xad)", "", text)
    if not text or text.isspace():
        raise PuzzleError("the input is empty")
    opening = text[:200].lstrip().lower()
    for signature, name in _OTHER_DOCUMENTS.items():
        if opening.startswith(signature.lower()):
            raise PuzzleError(f"the input is {name}; save the puzzle as plain text")
    return text


def is_picture(data: bytes) -> bool:
    """Whether a file's content is a picture. Plain text does not pay for the screenshot reader."""
    if data[:16].isascii() and 0 not in data[:16]:
        return False
    from pips_logic import screenshot

    return screenshot.is_picture(data)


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
    # Importing the decoder would double the start-up time, and ASCII has nothing to decode.
    if data.isascii() and 0 not in data:
        return data.decode()
    from json import detect_encoding

    from bs4.dammit import UnicodeDammit

    # Latin-1 takes any bytes, so the library never goes on to guess, which misreads short boards.
    encodings = [detect_encoding(data), "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
