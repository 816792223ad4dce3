"""The --svg and --pdf options."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import Command, holds_something_else
from pips_logic.cli.output import progress
from pips_logic.core.checker import check
from pips_logic.core.grid import Cell
from pips_logic.core.limits import DEFAULT_TIMEOUT
from pips_logic.core.model import Placement, Puzzle
from pips_logic.core.wording import counted, quoted
from pips_logic.errors import PuzzleError
from pips_logic.solving import decide

_ANSWER_NOTES = {
    "multiple": "one of several solutions",
    "unsolvable": "no solution",
    "undecided": "undecided at the time limit",
}


class Illustration(NamedTuple):
    """One picture to draw."""

    puzzle: Puzzle
    placement: Placement | None = None
    marked: Iterable[Cell] = ()
    title: str | None = None


def save_svg(path: str, boards: Sequence[Illustration]) -> None:
    """Write one picture, which is a sheet where there are several boards."""
    from pips_logic.drawing.svg import draw_sheet, picture

    pictures = []
    for number, (p, placement, marked, title) in enumerate(boards, 1):
        title = title or p.title or (f"Puzzle {number}" if len(boards) > 1 else "")
        pictures.append(picture(p, placement, marked=marked, title=title))
    Path(path).write_text(draw_sheet(pictures), encoding="utf-8", newline="\n")


def save_pdf(path: str, paper: str, puzzles: Sequence[Puzzle], notes: Sequence[str] = ()) -> None:
    """Write a booklet. Each of the `notes` goes beside its puzzle's grade."""
    from pips_logic.drawing.booklet import Sheet, draw_booklet, unprintable

    sheets = []
    for index, p in enumerate(progress(puzzles, "Solving")):
        status, answer, _ = decide(p, timeout=DEFAULT_TIMEOUT)
        if p.solution and not check(p, p.solution):
            answer = p.solution
        note = notes[index] if notes else ""
        sheets.append(
            Sheet(_graded(p) if answer else p, answer, note, _ANSWER_NOTES.get(status, ""))
        )
        if not answer:
            output.notice(f"Puzzle {index + 1} is printed with no answer: {_ANSWER_NOTES[status]}.")
        for text in unprintable(p):
            output.notice(
                f"Puzzle {index + 1}: the booklet's font lacks letters of {quoted(text)}."
            )
    Path(path).write_bytes(draw_booklet(sheets, paper))
    output.notice(f"Wrote {counted(len(puzzles), 'puzzle')} to {path}, with answers at the back.")


def _graded(p: Puzzle) -> Puzzle:
    from pips_logic.reasoning import grade

    with suppress(TimeoutError):
        return replace(p, difficulty=p.difficulty or grade(p, timeout=DEFAULT_TIMEOUT))
    return p


def require_place_for(kind: str, path: str) -> None:
    """Refuse before the work starts, and above all a slip such as `--svg board.txt`."""
    what, signature = {"svg": ("a picture", b"<svg"), "pdf": ("a PDF file", b"%PDF")}[kind]
    if path in ("-", ""):
        raise PuzzleError(f"--{kind} needs the name of a file, such as board.{kind}")
    if kind == "svg" and path.lower().endswith(".pdf"):
        raise PuzzleError(
            f"--svg writes SVG; for {path}, use --pdf with pips show or pips generate"
        )
    if kind == "pdf" and path.lower().endswith(".svg"):
        raise PuzzleError(f"--pdf writes PDF; for {path}, use --svg")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise PuzzleError(f"cannot write {path}: there is no folder {folder}")
    if holds_something_else(path, f".{kind}", signature):
        raise PuzzleError(f"{path} exists and is not {what}, so --{kind} will not replace it")


def _file_option(kind: str, help_text: str) -> Callable[[Command], Command]:
    """--svg FILE or --pdf FILE."""

    def checked(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
        if path is not None:
            require_place_for(kind, path)
        return path

    file = click.Path(dir_okay=False, readable=False, writable=True)
    return click.option(f"--{kind}", type=file, metavar="FILE", callback=checked, help=help_text)


svg_option = _file_option("svg", "Also write a picture of the result.")


def pdf_options(command: Command) -> Command:
    pdf = _file_option("pdf", "Also write a booklet to print, with the answers at the back.")
    paper = click.option(
        "--paper",
        type=click.Choice(["a4", "letter"], case_sensitive=False),
        default="a4",
        show_default=True,
        help="The size of the booklet's pages.",
    )
    return pdf(paper(command))
