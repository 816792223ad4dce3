"""pips generate"""

import datetime
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, NoReturn

import click

from pips_logic import facts, formats
from pips_logic.cli import output
from pips_logic.cli.arguments import json_option, parse_input, timeout_option_with
from pips_logic.cli.pictures import (
    Illustration,
    pdf_options,
    require_place_for,
    save_pdf,
    save_svg,
    svg_option,
)
from pips_logic.core.limits import MOST_JOBS
from pips_logic.core.model import DIFFICULTIES, Puzzle
from pips_logic.core.wording import counted
from pips_logic.core.workers import in_order, in_processes
from pips_logic.drawing.terminal import draw_text
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import Base, read_range
from pips_logic.facts.records import fact_line
from pips_logic.formats.draft import Draft
from pips_logic.formats.nyt import level_json
from pips_logic.generator import generate
from pips_logic.generator.finishing import Finished, NotFinished, as_draft, finish
from pips_logic.generator.given_shapes import FULL_SET, read_shape
from pips_logic.generator.seeded import random_seed
from pips_logic.generator.shapes import Shape
from pips_logic.generator.styles import usual_difficulty
from pips_logic.generator.unfinishable import sketch

_MOST_PUZZLES = 30_000  # With three difficulties, what `formats` reads back from one file.
_TIMEOUT = 120.0  # The work is bounded anyway, and the full set takes seconds.
_HOW_TO_DRAW_A_SHAPE = "Draw the shape, a row to a line, with # for a cell and . for a gap."
_HOW_TO_TYPE_A_DRAFT = "Type a board, with a ? for each rule, target or half that is to be chosen."


class _Order(NamedTuple):
    """All that one puzzle depends on, so it is the same whichever process makes it."""

    difficulty: str | None  # None leaves it to the draft.
    seed: int
    date: datetime.date | None
    dominoes: int | None
    shape: Shape | None
    draft: Draft | None
    tighten: bool
    timeout: float


@click.command(
    "generate",
    epilog=output.examples(
        "pips generate --difficulty all --count 4 --pdf booklet.pdf",
        "pips generate --draft mine.txt --tighten > finished.txt",
        "pips generate --shape heart.txt --seed 7 --to text",
        "pips generate --difficulty all --count 7 --date 2030-01-01 --save",
    ),
)
@click.option(
    "--difficulty",
    type=click.Choice([*DIFFICULTIES, "all"], case_sensitive=False),
    help="all makes one of each.  [default: medium, or what suits the size]",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzle.")
@click.option(
    "--count",
    type=click.IntRange(1, _MOST_PUZZLES),
    default=1,
    metavar="N",
    help="How many of each difficulty. Each takes the next seed, and the next day.",
)
@click.option("--dominoes", type=click.IntRange(1, FULL_SET), metavar="N", help="The tray's size.")
@click.option(
    "--shape",
    "shape_file",
    type=click.Path(readable=False),
    metavar="FILE",
    help="A board of your own: # for a cell and . for a gap.",
)
@click.option(
    "--draft",
    "draft_file",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Finish this board: keep all that it gives, choose each ?, and add a few rules.",
)
@click.option(
    "--tighten", is_flag=True, help="Let --draft split a region, or put a total for a < or a >."
)
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes.  [default: one a core]"
)
@click.option("--date", metavar="DATE[..DATE]", help="The first puzzle's day, or a range to fill.")
@click.option("--save", is_flag=True, help="Add the puzzles to your knowledge base. Needs --date.")
@click.option(
    "--to",
    type=click.Choice([*formats.FORMATS, "facts"], case_sensitive=False),
    help="Print this format, solutions included.  [default: a drawing, or text in a pipe]",
)
@svg_option
@pdf_options
@timeout_option_with(default=_TIMEOUT)
@json_option
def command(
    difficulty: str | None,
    seed: int | None,
    count: int,
    dominoes: int | None,
    shape_file: str | None,
    draft_file: str | None,
    tighten: bool,
    jobs: int | None,
    date: str | None,
    save: bool,
    to: str | None,
    svg: str | None,
    pdf: str | None,
    paper: str,
    timeout: float,
    as_json: bool,
) -> None:
    """Make new puzzles. Each has one solution, which reasoning alone can find.

    --svg NAME.svg writes the puzzles there, and their answers to NAME-answer.svg.
    """
    if to and as_json:
        raise click.UsageError("--to and --json each choose the output; give one of them")
    if draft_file is not None and (shape_file is not None or dominoes):
        raise click.UsageError("a draft has its own shape and tray; drop --shape and --dominoes")
    if draft_file is not None and difficulty == "all":
        raise click.UsageError("a draft's size suits only some grades; ask for one, or for none")
    if tighten and draft_file is None:
        raise click.UsageError("--tighten changes the rules of a draft; add --draft FILE")
    if date is None and (save or to == "facts"):
        raise click.UsageError("a fact needs a date; add one, as in --date 2030-01-01")
    if svg:
        require_place_for("svg", _answer_path(svg))
    shape = None if shape_file is None else _read_shape(shape_file)
    draft = None if draft_file is None else parse_input(draft_file, as_draft, _HOW_TO_TYPE_A_DRAFT)
    if draft:
        difficulty = difficulty or draft.details.get("difficulty")
    else:
        difficulty = difficulty or usual_difficulty(len(shape) // 2 if shape else dominoes)
    first_seed = random_seed() if seed is None else seed
    orders = [
        _Order(level, first_seed + index, day, dominoes, shape, draft, tighten, timeout)
        for index, day in enumerate(_days(date, count))
        for level in (DIFFICULTIES if difficulty == "all" else [difficulty])
    ]
    if save and not draft:
        _require_free_days(orders)

    # A drawing cannot be read back, and whoever redirects the output wants to keep the puzzle.
    if not (to or as_json or output.is_terminal()):
        to = "text"
    try:
        puzzles = _make_and_print(orders, jobs, to, as_json)
    except NotFinished as error:
        assert draft is not None
        _give_up(draft, error, as_json)
    except TimeoutError:
        if draft and as_json:
            _give_up(draft, NotFinished(output.undecided(timeout)), as_json)
        raise
    if svg:
        _save_pictures(svg, puzzles, orders)
    if pdf:
        save_pdf(pdf, paper, puzzles, [f"seed {order.seed}" for order in orders])
    if save:
        _require_free_days(puzzles)  # A draft's grade is known only now.
        facts.add(puzzles)
        output.notice(f"Added {counted(len(puzzles), 'puzzle')} to your knowledge base.")


def _read_shape(file: str) -> Shape:
    shape, is_outline = parse_input(file, read_shape, _HOW_TO_DRAW_A_SHAPE)
    if is_outline:
        output.notice("--shape uses only this board's outline. --draft keeps its rules and tray.")
    return shape


def _days(date: str | None, count: int) -> Sequence[datetime.date | None]:
    if date is None:
        return [None] * count
    first, last = read_range(date)
    if first is None:
        raise PuzzleError("--date needs a first day, as in 2030-01-01..2030-01-07")
    if last and ".." in date:
        length = (last - first).days + 1
        if count not in (1, length):
            raise PuzzleError(f"{date} has {counted(length, 'day')}, but --count is {count:,}")
        if length > _MOST_PUZZLES:
            raise PuzzleError(f"{date} has {length:,} days: the limit is {_MOST_PUZZLES:,}")
        count = length
    if (datetime.date.max - first).days < count - 1:
        raise PuzzleError(f"{count:,} days from {first} run past the end of the calendar")
    return [first + datetime.timedelta(days) for days in range(count)]


def _require_free_days(orders: Sequence[_Order | Puzzle]) -> None:
    wanted = {(order.date, order.difficulty) for order in orders}
    known = Base().between(orders[0].date, orders[-1].date)
    if taken := next((p for p in known if (p.date, p.difficulty) in wanted), None):
        raise PuzzleError(
            f"{taken.title} is already in the knowledge base; choose another date, or write a "
            "file with --to and let `pips kb import` replace it"
        )


def _make_and_print(
    orders: Sequence[_Order], jobs: int | None, to: str | None, as_json: bool
) -> list[Puzzle]:
    jobs, puzzles = min(jobs or os.cpu_count() or 1, len(orders), MOST_JOBS), list[Puzzle]()
    try:
        with in_processes(_make, jobs) as make, in_order(make, orders, jobs) as made:
            each = output.progress(made, "Generating", len(orders))
            for finished, order in zip(each, orders, strict=True):
                p = replace(finished.puzzle, date=order.date or finished.puzzle.date)
                if as_json:
                    added = {"labels": p.labels, "added": finished.added} if order.draft else {}
                    output.print_json({"seed": order.seed, **level_json(p), **added}, p)
                elif to == "facts":
                    output.say(fact_line(p))
                elif to is None:
                    output.say("\n" * bool(puzzles) + click.style(_title(p, order), bold=True))
                    output.print_board(p)
                if order.draft:
                    heading = "" if to is None and not as_json else f"{_title(p, order)}\n"
                    output.notice(heading + _changes(finished, order))
                puzzles.append(p)
    finally:
        # A format is written whole. A batch that stops early still gives what it has made.
        if puzzles and to in formats.FORMATS:
            output.say_file(formats.dumps(puzzles, to))
    return puzzles


def _make(order: _Order) -> Finished:
    difficulty, seed, _, dominoes, shape, draft, tighten, timeout = order
    if draft:
        return finish(draft, difficulty, seed=seed, tighten=tighten, timeout=timeout)
    return Finished(
        generate(difficulty, seed=seed, dominoes=dominoes, shape=shape, timeout=timeout)
    )


def _changes(finished: Finished, order: _Order) -> str:
    """What was changed in the draft, and whether the grade fell short."""
    heading = "Changes to the draft:" if order.tighten else "Added to the draft:"
    lines = [heading, *(f"- {line}" for line in finished.added)]
    if not finished.added:
        lines = ["The draft has one solution already, so nothing was added."]
    if order.difficulty not in (None, grade := finished.puzzle.difficulty):
        how = " with so few changes" * order.tighten
        lines.append(f"It is {grade}: no {order.difficulty} puzzle was found for this draft{how}.")
    return "\n".join(lines)


def _give_up(draft: Draft, error: NotFinished, as_json: bool) -> NoReturn:
    """Say why. The board goes to standard error, so that no file takes it for a puzzle."""
    if as_json:
        output.print_json(error.as_json())
    else:
        ascii_only, width = output.needs_ascii(), output.terminal_width()
        for placed in error.pairings or [None]:
            marked = () if placed else error.cells
            board = draw_text(
                sketch(draft), placed, marked=marked, ascii_only=ascii_only, width=width
            )
            # The sketch's tray has made-up pips for the open halves.
            output.notice(board.partition("\nTray:")[0])
        output.notice(str(error))
    output.finish([output.NO if error.is_proven else output.UNDECIDED])


def _save_pictures(path: str, puzzles: Sequence[Puzzle], orders: Sequence[_Order]) -> None:
    titled = [(p, _title(p, order)) for p, order in zip(puzzles, orders, strict=True)]
    save_svg(path, [Illustration(p, title=title) for p, title in titled])
    save_svg(_answer_path(path), [Illustration(p, p.solution, title=title) for p, title in titled])
    output.notice(f"Wrote {path}, and the answer to {_answer_path(path)}.")


def _answer_path(path: str) -> str:
    return str(Path(path).with_name(f"{Path(path).stem}-answer{Path(path).suffix}"))


def _title(p: Puzzle, order: _Order) -> str:
    return f"{p.title}, seed {order.seed}"
