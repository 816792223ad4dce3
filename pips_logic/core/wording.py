"""Small pieces of English that messages share."""

import re
import reprlib
from collections.abc import Iterable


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
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(value: object) -> str:
    """A user's value as a message shows it: short, on one line and harmless."""
    try:
        return printable(reprlib.repr(value))
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
