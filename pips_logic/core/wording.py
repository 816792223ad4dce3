"""Small pieces of English that messages share."""

import re
import reprlib
from collections.abc import Iterable

# Controls, line breaks, what reorders the text round it, and what UTF-8 or XML cannot hold.
# Joiners and odd spaces are not among them, since names are spelt with those.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def counted(number: int, singular: str, plural: str | None = None) -> str:
    """'1 cell', '2 cells'."""
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def opening(text: str) -> str:
    """`text` as the start of a sentence. A cell's short name takes no capital, so a noun leads."""
    if re.match(r"r\d+c\d+(,| and) r\d", text):
        return f"Cells {text}"
    return f"Cell {text}" if re.match(r"r\d", text) else capital(text)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """A user's text with control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object) -> str:
    """A user's value as a message shows it: short, on one line and harmless."""
    try:
        return printable(reprlib.repr(value))
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
