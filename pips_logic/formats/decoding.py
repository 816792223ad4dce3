"""From a file to plain text, however an editor, a shell or a spreadsheet saved it."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from charset_normalizer import from_bytes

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
_PICTURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "AVIF": rb"\0...ftypavi[fs]",
    "HEIC": rb"\0...ftyp(?:he[iv][cxms]|m[is]f1)",
    "GIF": rb"GIF8[79]a",
    "TIFF": rb"II\*\0|MM\0\*",
    "BMP": rb"BM....\0\0\0\0..\0\0",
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
    if isinstance(data, bytes) and picture_format(data):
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


def picture_format(data: bytes) -> str | None:
    """The kind of picture that a file's content is, or None if it is no picture."""
    names = (name for name, start in _PICTURES.items() if re.match(start, data, re.DOTALL))
    return next(names, None)


def refuse_penpa(text: str, instead: str) -> None:
    """Raise PuzzleError if `text` has a Penpa+ link. `instead` says what to paste."""
    if re.search(r"(?i)penpa[^\s?#]{0,80}[?#]|[?#]m=(?:solve|edit)&p=", text):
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
    # With no sample to guess from, the first of these encodings that fits the bytes is taken.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252", "latin_1"]
    return str(
        from_bytes(
            data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
        ).best()
    )
