"""pips hint"""

import re
from collections.abc import Mapping

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import (
    PUZZLE_HELP,
    json_option,
    only_puzzle,
    parse_input,
    placed_in_screenshot,
    puzzle_argument,
    timeout_option,
)
from pips_logic.cli.explain import notation, print_frame
from pips_logic.cli.output import dotted
from pips_logic.cli.remarks import diagnosis, print_remark
from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Puzzle
from pips_logic.core.wording import quoted
from pips_logic.formats.answers import parse_answer
from pips_logic.reasoning import Hint, Rung, hint
from pips_logic.reasoning.steps import Frame, Notes, Number, frames

Placed = PartialPlacement | Mapping[Cell, int] | None

_HOW_TO_TYPE_A_POSITION = "Type the pips you have placed, a row to a line, with . for the rest."
_NEXT_RUNG = {1: "the reasoning", 2: "the domino", 3: "the whole solution"}


def _step_number(_: click.Context, __: click.Parameter, text: str | None) -> Number | None:
    if text is None:
        return None
    if not re.fullmatch(r"[1-9][0-9]{0,5}(\.[1-9][0-9]{0,5})*", text):
        raise click.BadParameter(f"{quoted(text)} is not a step's number, such as 2 or 2.1.")
    return tuple(map(int, text.split(".")))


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
    metavar="1-4",
    help="1 says where to look, 2 the reasoning, 3 one domino, 4 the solution.  [default: 1]",
)
@click.option(
    "--step",
    callback=_step_number,
    metavar="N",
    help="Which deduction level 2 tells, where the next domino takes several. 2.1 is the first "
    "step of a trial that is step 2. Alone, it means level 2.  [default: 1]",
)
@timeout_option
@json_option
def command(
    puzzles: list[Puzzle],
    source: str | None,
    level: int | None,
    step: Number | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Get a nudge from where you stand.

    If your dominoes lead to no solution, it names the fewest to take back.
    """
    level, step = level or (2 if step else 1), step or (1,)
    placed: Placed = placed_in_screenshot()
    if source is not None:
        only = only_puzzle(puzzles, "--placed")
        placed = parse_input(source, lambda data: parse_answer(data, only), _HOW_TO_TYPE_A_POSITION)
    each = output.each_puzzle(puzzles, "Thinking", headings=not as_json)
    output.finish([_report(p, placed, level, step, timeout, as_json) for p in each])


def _report(
    p: Puzzle, placed: Placed, level: int, step: Number, timeout: float, as_json: bool
) -> int:
    deadline = Deadline(timeout)
    try:
        found = hint(p, placed, timeout=timeout)
        rung = found.rung(level, step=step[0], timeout=deadline.remaining())
    except TimeoutError:
        fields = {"status": "undecided", "mistakes": None, "step": None}
        return output.report_undecided(p, timeout, fields, as_json)
    frame = _frame(rung, step if level == 2 else (len(rung.steps),)) if level in (2, 3) else None
    if frame and len(frame.number) > 1:
        rung = rung._replace(text=frame.step.text, cells=frame.step.cells)
    if as_json:
        output.print_json({"level": level, **found.as_json(rung)}, p)
    elif not found.solvable:
        print_remark(p, None, diagnosis(p, deadline))
    else:
        _print_rung(p, rung, frame, _what_next(found, level, frame.number if frame else ()))
    return output.exit_status(found.status)


def _frame(rung: Rung, number: Number) -> Frame | None:
    """The step of this number or, if there is none, the last one before it."""
    start = Notes(rung.placed, {cell: (pips,) for cell, pips in rung.halves.items()})
    so_far = [frame for frame in frames(rung.steps, start) if frame.number <= number]
    return so_far[-1] if so_far else None


def _print_rung(p: Puzzle, rung: Rung, frame: Frame | None, remarks: list[str]) -> None:
    if frame:
        print_frame(p, frame)
        remarks = [notation(drawn=bool(frame.notes.candidates)), *remarks]
    else:
        output.print_board(p, rung.placed, pips=rung.halves, marked=rung.cells)
    for paragraph in [*rung.text.split("\n"), *remarks]:
        output.say_wrapped(paragraph)


def _what_next(found: Hint, level: int, number: Number) -> list[str]:
    later = [frame.number for frame in frames(found.steps, Notes(())) if frame.number > number]
    if level == 2 and later:
        following, *_ = later
        if len(following) <= len(number):
            return [f"(--level 2 --step {dotted(following)} gives the next deduction.)"]
        beyond = next(other for other in later if len(other) <= len(number))
        skip = f"--step {dotted(beyond)} skips that"
        return [f"(--level 2 --step {dotted(following)} shows why. {skip}.)"]
    if found.wrong_cells and level == 1:
        return ["(--level 2 says why.)"]
    if found.step and level in _NEXT_RUNG:
        return [f"(--level {level + 1} gives {_NEXT_RUNG[level]}.)"]
    return []
