"""JSON read one value at a time, so that a large file never needs a large amount of memory."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pips_logic.errors import PuzzleError
from pips_logic.wording import quoted

# Three puzzles of the largest size, widely indented, take under a million characters.
MAX_VALUE_LENGTH = 4_000_000
_FIRST_WINDOW = 16_000

_SPACE = re.compile(r"\s*")


def json_values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value with its line. Values follow one another, and a list gives its items."""
    line, counted_to = 1, 0
    in_list = False
    position = _skip_space(text, 0)
    while position < len(text) or in_list:
        if not in_list and text.startswith("[", position):
            in_list, position = True, _skip_space(text, position + 1)
            if text.startswith("]", position):
                raise PuzzleError(f"{_spot(text, position)}: the JSON list is empty")
        line += text.count("\n", counted_to, position)
        counted_to = position
        value, end = _value_at(text, position)
        yield line, value
        position = _skip_space(text, end)
        if text.startswith(",", position):
            position = _skip_space(text, position + 1)
        if in_list and text.startswith("]", position):
            in_list, position = False, _skip_space(text, position + 1)


def json_value(text: str) -> Any:
    """The one value that `text` holds."""
    value, end = _value_at(text, _skip_space(text, 0))
    if (rest := _skip_space(text, end)) < len(text):
        raise PuzzleError(f"{_spot(text, rest)}: there is more text after the JSON")
    return value


def _value_at(text: str, start: int) -> tuple[Any, int]:
    """The value that begins at `start`, and where it ends."""
    size = _FIRST_WINDOW
    while True:
        window = text[start : start + size]
        try:
            value, length = _DECODER.raw_decode(window)
        except json.JSONDecodeError as error:
            if start + size >= len(text):
                raise _syntax_error(text, start + error.pos, error.msg) from None
            if size == MAX_VALUE_LENGTH:
                if error.pos < size // 2 and not error.msg.startswith("Unterminated"):
                    raise _syntax_error(text, start + error.pos, error.msg) from None
                problem = f"one JSON value is too long: the limit is {size:,} characters"
                break
            size = min(16 * size, MAX_VALUE_LENGTH)
        except RecursionError:
            problem = "the JSON is nested too deeply"
            break
        except PuzzleError as error:
            problem = str(error)
            break
        except ValueError:
            problem = "the JSON has a number that is too long"
            break
        else:
            return value, start + length
    raise PuzzleError(f"{_spot(text, start)}: {problem}")


def _syntax_error(text: str, position: int, complaint: str) -> PuzzleError:
    if _skip_space(text, position) == len(text) or complaint.startswith("Unterminated"):
        return PuzzleError(f"{_spot(text, position)}: the JSON is cut short")
    complaint = complaint.removesuffix(" at")
    found = quoted(text[position : position + 12])
    return PuzzleError(f"{_spot(text, position)}: bad JSON at {found} ({complaint.lower()})")


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise PuzzleError(f"the JSON gives {quoted(key)} two different values")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object_without_repeats)


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _spot(text: str, position: int) -> str:
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return f"line {line}, column {column}"
