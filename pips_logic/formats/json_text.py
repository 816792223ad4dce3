"""JSON through the `json` module, with errors that name the place."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError

# A document is held in memory whole, and its lists and objects take the most room.
MAX_BRACKETS = 3_000_000

_BETWEEN_VALUES = re.compile(r"\s*,?\s*")
_FILLED_LINE = re.compile(r"(?m)^[ \t]*+\S.*")


def json_value(text: str) -> Any:
    """The one value that `text` holds."""
    values = json_values(text)
    if not (first := next(values, None)):
        raise PuzzleError("there is no JSON here")
    if second := next(values, None):
        raise PuzzleError(f"line {second[0]}: there is more text after the JSON")
    return first[1]


def json_values(text: str, line: int = 1) -> Iterator[tuple[int, Any]]:
    """Each of the values that follow one another in `text`, with its line, counted from `line`."""
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise PuzzleError(
            f"line {line}: the JSON is too large: the limit is {MAX_BRACKETS:,} lists and objects, "
            "unless each puzzle is on a line of its own"
        )
    first_line, previous, start = line, 0, len(text) - len(text.lstrip())
    while start < len(text):
        line += text.count("\n", previous, start)
        try:
            value, end = _DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            spot = f"line {first_line + error.lineno - 1}, column {error.colno}"
            if error.msg.startswith("Unterminated") or len(text.rstrip()) <= error.pos:
                raise PuzzleError(f"{spot}: the JSON is cut short") from None
            found, why = quoted(text[error.pos : error.pos + 12]), error.msg.removesuffix(" at")
            raise PuzzleError(f"{spot}: bad JSON at {found} ({why.lower()})") from None
        except RecursionError:
            raise PuzzleError(f"line {line}: the JSON is nested too deeply") from None
        except PuzzleError as error:
            raise PuzzleError(f"line {line}: {error}") from None
        except ValueError:
            raise PuzzleError(f"line {line}: the JSON has a number that is too long") from None
        yield line, value
        between = _BETWEEN_VALUES.match(text, end)
        previous, start = start, between.end() if between else end


def json_number(text: str) -> int | float:
    """A number with a point. Programs that hold their numbers as floats write 3 as 3.0."""
    return int(float(text)) if re.fullmatch(r"-?\d{1,9}\.0+", text) else float(text)


def is_json_lines(text: str) -> bool:
    """Whether at least half of the first lines are each a whole level or a whole day."""
    lines = [found[0].strip() for found in islice(_FILLED_LINE.finditer(text), 100)]
    whole = sum(
        line.startswith("{")
        and line.count("{") == line.count("}")
        and bool(re.search('"(?:dominoes|easy|medium|hard)"', line))
        for line in lines
    )
    opens_a_list = bool(lines) and re.match(r"\[\s*(?:\{|$)", lines[0])
    return whole > 0 and 2 * whole >= len(lines) and not opens_a_list


def numbered_lines(text: str) -> Iterator[tuple[str, int]]:
    """Each line that is not blank, with its number."""
    number, previous = 1, 0
    for found in _FILLED_LINE.finditer(text):
        number += text.count("\n", previous, found.start())
        previous = found.start()
        yield found[0], number


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise PuzzleError(f"the JSON gives {quoted(key)} two different values")
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_object_without_repeats, parse_float=json_number)
