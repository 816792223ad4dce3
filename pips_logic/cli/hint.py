"""pips hint"""

from collections.abc import Mapping

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import (
    PUZZLE_HELP,
    json_option,
    only_puzzle,
    parse_input,
    puzzle_argument,
    timeout_option,
)
from pips_logic.cli.remarks import diagnosis, print_remark
from pips_logic.cli.screenshots import placed_in_screenshot
from pips_logic.formats.answers import parse_answer
from pips_logic.grid import Cell
from pips_logic.limits import Deadline
from pips_logic.model import PartialPlacement, Puzzle
from pips_logic.reasoning import Hint, Rung, hint

Placed = PartialPlacement | Mapping[Cell, int] | None

_HOW_TO_TYPE_A_POSITION = "Type the pips you have placed, a row to a line, with . for the rest."
_NEXT_RUNG = {1: "the reasoning", 2: "the domino", 3: "the whole solution"}


@click.command(
    "hint",
    epilog=PUZZLE_HELP
    + output.examples("pips hint shot.png", "pips hint board.txt --placed so-far.txt --level 2"),
)
@puzzle_argument
@click.option(
    "--placed",
    "source",
    type=click.Path(readable=False),
    metavar="FILE",
    help="Where you stand: a partly filled grid of pips, or JSON with the two cells of each "
    "domino and null for one in the tray. Without it, the dominoes laid in a screenshot count.",
)
@click.option(
    "--level",
    type=click.IntRange(1, 4),
    default=1,
    metavar="1-4",
    help="1 says where to look, 2 the reasoning, 3 one domino, 4 the solution.  [default: 1]",
)
@click.option(
    "--step",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Which deduction level 2 tells, where the next domino takes several.  [default: 1]",
)
@timeout_option
@json_option
def command(
    puzzles: list[Puzzle], source: str | None, level: int, step: int, timeout: float, as_json: bool
) -> None:
    """Get a nudge from where you stand.

    If your dominoes lead to no solution, it names the fewest to take back.
    """
    placed: Placed = placed_in_screenshot()
    if source is not None:
        only = only_puzzle(puzzles, "--placed")
        placed = parse_input(source, lambda data: parse_answer(data, only), _HOW_TO_TYPE_A_POSITION)
    each = output.each_puzzle(puzzles, "Thinking", headings=not as_json)
    output.finish([_report(p, placed, level, step, timeout, as_json) for p in each])


def _report(p: Puzzle, placed: Placed, level: int, step: int, timeout: float, as_json: bool) -> int:
    deadline = Deadline(timeout)
    try:
        found = hint(p, placed, timeout=timeout)
        rung = found.rung(level, step=step, timeout=deadline.remaining())
    except TimeoutError:
        fields = {"status": "undecided", "mistakes": None, "step": None}
        return output.report_undecided(p, timeout, fields, as_json)
    if as_json:
        output.print_json(_fields(found, rung, level), p)
    elif not found.solvable:
        print_remark(p, None, diagnosis(p, deadline))
    else:
        output.print_board(p, rung.placed, pips=rung.halves, marked=rung.cells)
        for paragraph in [*rung.text.split("\n"), *_what_next(found, level, step)]:
            output.say_wrapped(paragraph)
    return output.exit_status(found.status)


def _fields(found: Hint, rung: Rung, level: int) -> dict[str, object]:
    steps = [step._asdict() for step in rung.steps]
    return {
        "status": found.status,
        "level": level,
        "text": rung.text,
        "cells": rung.cells,
        "mistakes": found.mistakes,
        "step": steps[0] if steps else None,
        "steps": steps,
        "step_count": len(found.steps),
        "placement": rung.placed,
    }


def _what_next(found: Hint, level: int, step: int) -> list[str]:
    if level == 2 and step < len(found.steps):
        return [f"(--level 2 --step {step + 1} gives the next deduction.)"]
    if found.wrong_cells and level == 1:
        return ["(--level 2 says why.)"]
    if found.step and level in _NEXT_RUNG:
        return [f"(--level {level + 1} gives {_NEXT_RUNG[level]}.)"]
    return []
