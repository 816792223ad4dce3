"""What commands print, and how they exit. Results go to standard output, all else to stderr.

Print through `say`, `notice` and `print_json`, which keep clear of the progress bar.
"""

import errno
import io
import json
import os
import sys
import textwrap
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, NoReturn, TextIO, TypeVar

import click

from pips_logic.core.grid import Cell
from pips_logic.core.model import Position, Puzzle
from pips_logic.core.wording import printable

if TYPE_CHECKING:
    from rich.progress import Progress

    from pips_logic.screenshot import Reading

T = TypeVar("T")

YES, NO, BAD_INPUT, UNDECIDED = range(4)
STEP_INDENT = "  "
_QUIET_SECONDS = 0.5  # Most work is over by then, and does not wait for Rich to load.

_bars: list["Progress"] = []  # The progress bar, while one is on the screen.
_progress = ExitStack()  # Closing this takes the bar away, or keeps it from coming.


def exit_status(status: str) -> int:
    """The exit status for a `status` of --json."""
    return {"unsolvable": NO, "mistaken": NO, "undecided": UNDECIDED}.get(status, YES)


def finish(statuses: Iterable[int]) -> NoReturn:
    """Exit for several puzzles at once. One sure no outweighs any that are undecided."""
    seen = set(statuses)
    sys.exit(next((status for status in (BAD_INPUT, NO, UNDECIDED) if status in seen), YES))


def say(text: str = "", *, end_line: bool = True) -> None:
    """Print a result. Colour codes are dropped where colour is not wanted."""
    if not end_line and is_terminal():
        _progress.close()  # The bar would erase an unfinished line.
    _write(text + "\n" * end_line, sys.stdout)


def say_file(text: str) -> None:
    """Print the text of a file. Unless a person is reading it, it is UTF-8, so nothing is lost."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not is_terminal():
        sys.stdout.reconfigure(encoding="utf-8")
    say(text, end_line=False)


def say_wrapped(text: str, indent: str = "") -> None:
    """Print a sentence, broken between words at a terminal and left whole in a pipe."""
    if (width := terminal_width()) is not None and len(text) > width:
        text = textwrap.fill(text, width, subsequent_indent=indent, break_on_hyphens=False)
    say(text)


def notice(text: str) -> None:
    """Tell the person something that is not a result. Control characters are spelled out."""
    if sys.stderr is not None:  # If it is closed, click would write among the results.
        _write("".join(printable(line) + "\n" for line in text.split("\n")), sys.stderr)


def _write(text: str, stream: TextIO) -> None:
    if _bars and stream.isatty():
        from rich.text import Text

        _bars[0].print(Text.from_ansi(text.removesuffix("\n")), soft_wrap=True)
        return
    try:
        click.echo(text, stream, nl=False, color=wants_colour())
    except OSError as error:
        # Windows calls writing to a closed pipe an invalid argument.
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def progress(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """Yield `items`. At a terminal, slow work shows a bar of how many are done."""
    total = len(items) if isinstance(items, Sized) else total
    done = 0

    def show() -> None:
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        bar = Progress(
            doing,
            *([MofNCompleteColumn(), BarColumn(24)] if (total or 0) > 1 else []),
            TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task(doing, total=total, completed=done)
        _bars.append(bar)
        _progress.callback(_bars.clear)
        _progress.enter_context(bar).console.show_cursor()  # A kill would leave it hidden.

    with _progress:
        if sys.stderr is not None and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            timer = threading.Timer(_QUIET_SECONDS, show)
            timer.start()
            _progress.callback(timer.join)
            _progress.callback(timer.cancel)
            # An error can leave this generator suspended, and the bar must not outlive the command.
            click.get_current_context().call_on_close(_progress.close)
        for item in items:
            yield item
            done += 1
            for bar in _bars:
                bar.update(bar.task_ids[0], completed=done)


@contextmanager
def working(doing: str) -> Iterator[None]:
    """At a terminal, show what is being done and for how long, while a slow block runs."""
    for _ in progress([doing], doing):
        yield


def print_json(fields: Mapping[str, object], p: Puzzle | None = None) -> None:
    """Print one line of JSON, led by the date and difficulty of the puzzle that it is about."""
    say(json.dumps({**json_heading(p), **fields} if p else fields))


def json_heading(p: Puzzle) -> dict[str, object]:
    """The puzzle's date and difficulty and, if it was read from a picture, the doubts."""
    return {"date": p.date and p.date.isoformat(), "difficulty": p.difficulty} | doubts_json(p)


def doubts_json(p: object) -> dict[str, object]:
    for reading in readings():
        if reading.puzzle is p:
            return {"doubts": [doubt._asdict() for doubt in reading.doubts]}
    return {}


def readings() -> list["Reading"]:
    """What the running command has read from pictures."""
    found: list[Reading] = click.get_current_context().meta.setdefault("readings", [])
    return found


def print_board(
    p: Puzzle,
    placed: Sequence[Position | None] | None = None,
    *,
    pips: Mapping[Cell, int] | None = None,
    marked: Iterable[Cell] = (),
) -> None:
    """Draw a board in the best way that standard output can show."""
    from pips_logic.drawing.terminal import draw_text

    colour, ascii_only, width = wants_colour(), needs_ascii(), terminal_width()
    say(
        draw_text(
            p, placed, pips=pips, marked=marked, colour=colour, ascii_only=ascii_only, width=width
        )
    )


def each_puzzle(puzzles: Sequence[Puzzle], doing: str, *, headings: bool) -> Iterator[Puzzle]:
    """Go through `puzzles` with a progress line, and perhaps print a heading before each."""
    for number, p in enumerate(progress(puzzles, doing), 1):
        if headings:
            if number > 1:
                say()
            title = p.title or (f"Puzzle {number}" if len(puzzles) > 1 else "")
            credit = f"by {printable(p.constructor)}" if p.constructor else ""
            if title or credit:
                say(click.style(", ".join(filter(None, (title, credit))), bold=True))
        yield p


def with_name(result: str, puzzles: Sequence[Puzzle], number: int) -> str:
    """A result of one line, led by the name of its puzzle where there are several."""
    name = puzzles[number - 1].title or f"Puzzle {number}"
    return f"{name}: {result}" if len(puzzles) > 1 else result


def undecided(timeout: float) -> str:
    return f"Undecided after {timeout:g} s. Allow more time with --timeout."


def report_undecided(p: Puzzle, timeout: float, fields: Mapping[str, object], as_json: bool) -> int:
    """Say that time ran out, or print `fields` for --json. Gives the exit status."""
    if as_json:
        print_json(fields, p)
    else:
        say_wrapped(undecided(timeout))
    return UNDECIDED


def verdict_sentence(status: str, timeout: float) -> str:
    """For a verdict, of either game, that has no second solution or diagnosis to show."""
    return {
        "unique": "This is the only solution.",
        "solved": "Solved. Time ran out before it was known whether there is another solution.",
        "undecided": undecided(timeout),
    }[status]


def say_step(number: Sequence[int], technique: str, text: str) -> None:
    """A step, numbered 3.2 and indented if it is the second under the trial that is step 3."""
    margin = STEP_INDENT * (len(number) - 1)
    heading = click.style(f"{dotted(number)}. {technique.capitalize()}.", bold=True)
    say_wrapped(f"{margin}{heading} {text}", indent=f"{margin}   ")


def say_end_of_trial(number: Sequence[int]) -> None:
    say(f"{STEP_INDENT * (len(number) - 1)}That ends trial {dotted(number)}, and leaves:")


def dotted(number: Sequence[int]) -> str:
    return ".".join(map(str, number))


def say_supposed(drawing: str, depth: int) -> None:
    """A board with a bar down its side for each supposition that it rests on."""
    bar = ("|" if needs_ascii() else "┃").ljust(len(STEP_INDENT)) * depth
    say("\n".join(f"{bar}{line}".rstrip() for line in drawing.split("\n")))


def examples(*lines: str) -> str:
    """The end of a command's help."""
    heading = "Examples:" if len(lines) > 1 else "Example:"
    return "\n  ".join((f"\b\n{heading}", *lines))


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    if os.environ.get("FORCE_COLOR", "") not in ("", "0"):
        return True
    return is_terminal() and os.environ.get("TERM") != "dumb"


def needs_ascii() -> bool:
    """Whether standard output lacks the characters that boards are drawn with."""
    try:
        "╭╌≠".encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return True
    return False


def terminal_width() -> int | None:
    """The number of columns, or None where the output is not a terminal."""
    if not is_terminal():
        return None
    import shutil

    return shutil.get_terminal_size().columns


def choose_encodings() -> None:
    """Write UTF-8 to files and pipes, on Windows too, and escape what a stream cannot encode."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_chosen else "utf-8", errors="backslashreplace")


def is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty()
