"""The --svg option, and the check on its file that --pdf shares."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import click

from pips_logic.cli.arguments import Command, holds_something_else
from pips_logic.core.grid import Cell
from pips_logic.core.model import Placement, Puzzle
from pips_logic.errors import PuzzleError


class Illustration(NamedTuple):
    """One picture to draw."""

    puzzle: Puzzle
    placement: Placement | None = None
    marked: Iterable[Cell] = ()
    title: str | None = None


def save_svg(path: str, boards: Sequence[Illustration]) -> None:
    """Write one picture, which is a sheet where there are several boards."""
    from pips_logic.drawing.svg import draw_sheet, picture

    pictures = [
        picture(p, placement, marked=marked, title=title or p.title or _numbered(number, boards))
        for number, (p, placement, marked, title) in enumerate(boards, 1)
    ]
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        file.write(draw_sheet(pictures))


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


def _numbered(number: int, boards: Sequence[Illustration]) -> str:
    return f"Puzzle {number}" if len(boards) > 1 else ""


def file_option(kind: str, help_text: str) -> Callable[[Command], Command]:
    """--svg FILE or --pdf FILE."""

    def checked(_context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
        if path is not None:
            require_place_for(kind, path)
        return path

    file = click.Path(dir_okay=False, readable=False, writable=True)
    return click.option(f"--{kind}", type=file, metavar="FILE", callback=checked, help=help_text)


svg_option = file_option("svg", "Also write a picture of the result.")
