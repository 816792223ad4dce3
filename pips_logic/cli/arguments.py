"""The arguments and options that commands share, and the reading of what they name."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from pips_logic import formats
from pips_logic.cli.output import notice, readings
from pips_logic.core.limits import DEFAULT_TIMEOUT
from pips_logic.core.model import DIFFICULTIES, PartialPlacement, Puzzle, as_difficulty
from pips_logic.core.pictures import picture_format
from pips_logic.core.wording import counted, listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.formats.decoding import place, read_bytes, read_stream, refuse_penpa

T = TypeVar("T")
Command = Callable[..., None]

PUZZLE_HELP = """PUZZLE is a file, a screenshot, - for standard input, or days in the knowledge \
base (2025-01-01, today, 2025-01-01..2025-01-31). Add easy, medium or hard to take only those.

"""

_HOW_TO_TYPE_A_BOARD = """\
Type or paste a board: a letter for each cell of a region, * for a cell with no rule, . for a gap.
Then give each region's rule (7, <3, >8, = or !=) and the dominoes. For example:

  AAB
  *.B
  ..*
  A: 7
  B: =
  dominoes: 0-4 2-3 2-6
"""


def parse_input(source: str, parse: Callable[[bytes], T], prompt: str) -> T:
    """Parse a file, or standard input for '-', where a person sees `prompt`. Errors name it."""
    data = _standard_input(prompt) if source == "-" else read_bytes(source)
    with place(source_name(source)):
        return parse(data)


def _standard_input(prompt: str) -> bytes:
    shared = click.get_current_context().meta
    if sys.stdin is None:
        raise PuzzleError("standard input is closed")
    if sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        notice(f"{prompt}\nFinish with {keys} on a new line.")
    elif shared.get("stdin_was_read"):
        raise PuzzleError("standard input can be read only once; put one of the two in a file")
    shared["stdin_was_read"] = True
    return read_stream(sys.stdin.buffer)


def read_puzzles(words: Sequence[str]) -> list[Puzzle]:
    """The puzzles that PUZZLE names. There is at least one."""
    source, *rest = words
    refuse_penpa(source)
    if rest and all(map(_names_days, words[:2])):
        raise PuzzleError("give several days as one range, as in 2025-01-01..2025-01-31")
    if len(rest) > 1:
        raise PuzzleError(
            f"give one file or date, and at most a difficulty; {quoted(rest[1])} is one too many"
        )
    if rest and rest[0].lower() not in DIFFICULTIES and os.path.isfile(rest[0]):
        raise PuzzleError(f"give one file at a time; {quoted(rest[0])} is a second one")
    difficulty = as_difficulty(rest[0]) if rest else None
    if _names_days(source):
        return _from_the_base(source, difficulty)
    if source == "edge-cases" and not os.path.isfile(source):
        from pips_logic.facts.testing import edge_cases

        puzzles = [case.puzzle for case in edge_cases()]
    else:
        puzzles = parse_input(source, _parse_puzzles, _HOW_TO_TYPE_A_BOARD)
    if chosen := [p for p in puzzles if difficulty in (None, p.difficulty)]:
        return chosen
    present = [level for level in DIFFICULTIES if any(p.difficulty == level for p in puzzles)]
    instead = f"it has {listed(present)}" if present else "it names no difficulty, so give none"
    raise PuzzleError(f"{source_name(source)} has no {difficulty} puzzle; {instead}")


def only_puzzle(puzzles: Sequence[Puzzle], option: str) -> Puzzle:
    """The one puzzle that `option`, such as an answer, is about."""
    if len(puzzles) > 1:
        levels = [p.difficulty for p in puzzles]
        choices = [level for level in DIFFICULTIES if levels.count(level) == 1]
        advice = f"add {listed(choices, 'or')}" if choices else "give a day or a file with only one"
        raise PuzzleError(f"{option} is for one puzzle, and there are {len(puzzles)}; {advice}")
    return puzzles[0]


def _parse_puzzles(data: bytes) -> list[Puzzle]:
    return [read_screenshot(data)] if picture_format(data) else formats.parse(data)


def read_screenshot(data: bytes, source: str = "the picture") -> Puzzle:
    """The puzzle in a picture. It is drawn on stderr, with the reader's doubts."""
    from pips_logic import screenshot
    from pips_logic.drawing.terminal import draw_text

    reading = screenshot.read(data, debug=os.environ.get("PIPS_SCREENSHOT_DEBUG") or None)
    readings().append(reading)
    marked = [cell for doubt in reading.doubts for cell in doubt.cells]
    is_unicode = (getattr(sys.stderr, "encoding", None) or "").lower().startswith("utf")
    board = draw_text(reading.puzzle, reading.placed, marked=marked, ascii_only=not is_unicode)
    lines = [f"Read from {source}:", board]
    if reading.doubts:
        doubts = counted(len(reading.doubts), "doubt") + ", marked in [brackets]" * bool(marked)
        lines.append(f"Compare with the picture. The reading has {doubts}:")
        lines += [f"- {doubt.message}" for doubt in reading.doubts]
    notice("\n".join([*lines, ""]))
    return reading.puzzle


def placed_in_screenshot() -> PartialPlacement | None:
    """The player's position, if PUZZLE was a picture."""
    return next((reading.placed for reading in readings()), None)


def _names_days(word: str) -> bool:
    if word == "-" or os.path.isfile(word):
        return False
    from pips_logic.facts.base import is_meant_as_dates

    return is_meant_as_dates(word)


def _from_the_base(dates: str, difficulty: str | None) -> list[Puzzle]:
    from pips_logic.facts.base import how_to_get, read_range, require

    found = require(dates, difficulty)
    first, last = read_range(dates)
    if first and last and (absent := (last - first).days + 1 - len({p.date for p in found})):
        lacking = counted(absent, "day")
        notice(f"The knowledge base lacks {lacking} of these; {how_to_get(first, last)}.")
    return found


def holds_something_else(path: str, suffix: str, signature: bytes) -> bool:
    """Whether writing to `path` would replace a file of another kind, by its name and its start."""
    if not os.path.isfile(path) or path.lower().endswith(suffix):
        return False
    with open(path, "rb") as file:
        start = file.read(1000)
    return bool(start) and signature not in start


def source_name(source: str) -> str:
    return "standard input" if source == "-" else source


def _seconds(_context: click.Context, _option: click.Parameter, seconds: float) -> float:
    if not seconds >= 0:  # Written this way round, it refuses "nan" too.
        raise click.BadParameter("a time limit is 0 seconds or more, or inf for none")
    return seconds


def timeout_option_with(*, default: float, each: str = "puzzle") -> Callable[[Command], Command]:
    return click.option(
        "--timeout",
        type=float,
        default=default,
        callback=_seconds,
        metavar="SECONDS",
        help=f"The time limit for each {each}, or inf for none.  [default: {default:g}]",
    )


puzzle_argument = click.argument(
    "puzzles",
    metavar="PUZZLE [DIFFICULTY]",
    nargs=-1,
    required=True,
    type=click.Path(readable=False),
    callback=lambda context, _, words: [] if context.resilient_parsing else read_puzzles(words),
)
skip_trials_option = click.option(
    "--skip-trials", is_flag=True, help="Give the outcome of each trial without its own steps."
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object a line, and nothing else."
)
timeout_option = timeout_option_with(default=DEFAULT_TIMEOUT)
