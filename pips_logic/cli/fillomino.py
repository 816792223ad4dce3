"""pips fillomino"""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from pips_logic import fillomino
from pips_logic.cli import output
from pips_logic.cli.arguments import json_option, parse_input, skip_trials_option, timeout_option
from pips_logic.cli.pictures import svg_option
from pips_logic.cli.remarks import NO_REASON_IN_TIME, SUGGESTIONS_SHOWN
from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.limits import Deadline
from pips_logic.core.wording import counted, listed
from pips_logic.fillomino import Step, Verdict
from pips_logic.fillomino.links import is_link
from pips_logic.fillomino.model import Grid, as_filled, differing_cells, with_numbers

_PUZZLE_HELP = """PUZZLE is a file of rows, - for standard input, a puzz.link link (in quotes) or \
a Tatham game ID. In a drawing, the givens are in (parentheses).

"""
_HOW_TO_TYPE = "Type or paste the rows, with . for a blank. For example:\n\n  1..\n  ..2\n"
_MOST_CELLS_REDRAWN = 225
_MOST_CELLS_NAMED = 5

_puzzle_argument = click.argument("source", metavar="PUZZLE", type=click.Path(readable=False))
_max_option = click.option(
    "--max",
    "max_number",
    type=click.IntRange(min=1),
    metavar="N",
    help="The largest number allowed.  [default: no limit]",
)


class _Result(NamedTuple):
    """What to draw and say, and what --json prints besides the status."""

    status: str
    sentence: str
    fields: dict[str, object]
    shown: Grid | None = None
    marked: Sequence[Cell] = ()
    steps: Sequence[Step] = ()


@click.group("fillomino", epilog=output.examples("pips fillomino explain grid.txt --next"))
def command() -> None:
    """Solve or explain a Fillomino.

    Write a number in every cell, so that each connected group of one number has exactly that many
    cells.
    """


@command.command(
    epilog=_PUZZLE_HELP
    + output.examples(
        "pips fillomino solve grid.txt --svg answer.svg",
        "pips fillomino solve 'https://puzz.link/p?fillomino/3/2/1j2'",
        "pips fillomino solve 3x2:1d2 --max 9",
    )
)
@_puzzle_argument
@_max_option
@timeout_option
@svg_option
@json_option
def solve(
    source: str, max_number: int | None, timeout: float, svg: str | None, as_json: bool
) -> None:
    """Solve a grid, and say whether the answer is the only one.

    Where there are several, the cells in which two differ are marked. Where there is none, it
    names givens that contradict each other.
    """
    givens, deadline = _read(source), Deadline(timeout)
    with output.working("Solving"):
        verdict = fillomino.decide(givens, max_number=max_number, timeout=timeout)
        if verdict.status == "unsolvable":
            result = _diagnosed(givens, max_number, deadline)
        else:
            result = _judged(verdict, max_number, timeout)
    if as_json:
        output.print_json({**verdict._asdict(), **result.fields})
    else:
        for shown in [result.shown, verdict.other] if verdict.other else [result.shown]:
            _print_grid(givens, shown, result.marked)
        output.say_wrapped(result.sentence)
    _finish(givens, result, svg)


@command.command(
    epilog=_PUZZLE_HELP
    + output.examples(
        "pips fillomino explain grid.txt --brief",
        "pips fillomino explain grid.txt --next --placed so-far.txt",
    )
)
@_puzzle_argument
@click.option("--next", "only_next", is_flag=True, help="Go only as far as the next number.")
@click.option(
    "--placed",
    type=click.Path(readable=False),
    metavar="FILE",
    help="The grid as you have filled it so far. Wrong entries are pointed out.",
)
@click.option("--brief", is_flag=True, help="Draw the grid only at the start and at the end.")
@_max_option
@skip_trials_option
@timeout_option
@svg_option
@json_option
def explain(
    source: str,
    only_next: bool,
    placed: str | None,
    brief: bool,
    max_number: int | None,
    skip_trials: bool,
    timeout: float,
    svg: str | None,
    as_json: bool,
) -> None:
    """Solve a grid step by step, with reasons.

    The grid is drawn after each step that fills cells in, with those cells in [brackets].
    A trial's own steps are drawn on the grid that it supposes. r3c2 is row 3, column 2.
    """
    givens = _read(source)
    filled = as_filled(None if placed is None else _read(placed), givens)
    with output.working("Thinking"):
        result = _explained(givens, filled, max_number, timeout, only_next)
    if as_json:
        steps = [step.as_json() for step in result.steps]
        first = {"step": steps[0] if steps else None} if only_next else {}
        fields = {"status": result.status, **first, "steps": steps, "mistakes": []}
        output.print_json({**fields, **result.fields})
    else:
        draw = not brief and sum(map(len, givens)) <= _MOST_CELLS_REDRAWN
        if result.steps and not only_next:
            _print_grid(givens, filled)
        told = [step._replace(what_if=()) if skip_trials else step for step in result.steps]
        _print_steps(givens, filled, told, draw)
        if not (draw and told and told[-1].placed):
            _print_grid(givens, result.shown, result.marked)
        if result.sentence:
            output.say_wrapped(result.sentence)
    _finish(givens, result, svg)


def _read(source: str) -> Grid:
    # A mistyped name in a folder called fillomino starts as a bare link does.
    is_file = os.path.exists(source) or source.lower().endswith((".txt", ".csv", ".tsv", ".json"))
    if is_link(source) and not is_file:
        return fillomino.parse(source)
    return parse_input(source, fillomino.parse, _HOW_TO_TYPE)


def _judged(verdict: Verdict, max_number: int | None, timeout: float) -> _Result:
    status, grid, other, needs_max = verdict
    if grid and other:
        cells = differing_cells(grid, other)
        sentence = "There is more than one solution. These two"
        if needs_max:
            sentence = f"The first is the only solution, but only under --max {max_number}. "
            sentence += "Without it the second is one too. They"
        sentence += f" differ in {counted(len(cells), 'cell')}, in [brackets]."
        return _Result(status, sentence, {"differing_cells": cells}, grid, cells)
    sentence = output.verdict_sentence(status, timeout)
    if needs_max is None:
        sentence += " Time ran out before it was known whether that holds without --max."
    return _Result(status, sentence, {}, grid)


def _diagnosed(givens: Grid, max_number: int | None, deadline: Deadline) -> _Result:
    try:
        found = fillomino.diagnose(givens, max_number=max_number, timeout=deadline.remaining())
    except TimeoutError:
        return _Result("unsolvable", NO_REASON_IN_TIME, {"diagnosis": None})
    sentence = " ".join(("No solution.", found.message, *found.suggestions[:SUGGESTIONS_SHOWN]))
    return _Result("unsolvable", sentence, {"diagnosis": found._asdict()}, marked=found.cells)


def _explained(
    givens: Grid, filled: Grid, cap: int | None, timeout: float, only_next: bool
) -> _Result:
    deadline, steps = Deadline(timeout), list[Step]()
    try:
        hint = fillomino.hint(givens, filled, max_number=cap, timeout=timeout)
        if hint.steps and not only_next:
            each = fillomino.each_step(givens, filled, max_number=cap, timeout=deadline.remaining())
            steps.extend(each)
    except TimeoutError:
        return _Result("undecided", output.undecided(timeout), {}, _after(filled, steps), (), steps)
    if not hint.solvable:
        return _diagnosed(givens, cap, deadline)
    if wrong := hint.mistakes:
        names = [f"the {filled[r][c]} at {cell_name((r, c))}" for r, c in wrong[:_MOST_CELLS_NAMED]]
        if more := len(wrong) - len(names):
            names.append(f"{more} more in [brackets]")
        sentence = f"No solution keeps all your entries. Rub out {listed(names)}."
        return _Result("mistaken", sentence, {"mistakes": wrong}, filled, wrong)
    if not hint.steps:
        return _Result("solved", "The grid is finished, and right.", {}, filled)
    if only_next:
        written = [cell for cell, _ in hint.steps[-1].placed]
        return _Result("solved", "", {}, _after(filled, hint.steps), written, hint.steps)
    answer, trials = _after(filled, steps), sum(step.technique == "trial" for step in steps)
    sentence = f"Solved in {counted(len(steps), 'step')}, with "
    sentence += f"{counted(trials, 'trial')}." if trials else "no trial."
    if any(step.technique == "choice" for step in steps):
        sentence += " There are other solutions."
    return _Result("solved", sentence, {"grid": answer}, answer, steps=steps)


def _after(filled: Grid, steps: Sequence[Step]) -> Grid:
    return with_numbers(filled, dict(pair for step in steps for pair in step.placed))


def _print_steps(
    givens: Grid, filled: Grid, steps: Sequence[Step], draw: bool, under: tuple[int, ...] = ()
) -> None:
    """Print steps, which are a trial's own if they are `under` its number."""
    for count, step in enumerate(steps, 1):
        number = (*under, count)
        output.say_step(number, step.technique, step.text)
        _print_steps(givens, filled, step.what_if, draw, number)
        filled = with_numbers(filled, dict(step.placed))
        if draw and (step.placed or under):
            if step.what_if:
                output.say_end_of_trial(number)
            _print_grid(givens, filled, dict(step.placed) or step.cells, len(under))
            if under or count < len(steps):
                output.say()


def _print_grid(
    givens: Grid, placed: Grid | None, marked: Iterable[Cell] = (), depth: int = 0
) -> None:
    colour, ascii_only = output.wants_colour(), output.needs_ascii()
    grid = fillomino.draw_text(givens, placed, marked=marked, colour=colour, ascii_only=ascii_only)
    output.say_supposed(grid, depth)


def _finish(givens: Grid, result: _Result, svg: str | None) -> None:
    if svg:
        picture = fillomino.draw_svg(givens, result.shown, marked=result.marked)
        Path(svg).write_text(picture, encoding="utf-8", newline="\n")
    output.finish([output.exit_status(result.status)])
