"""pips explain"""

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument, timeout_option
from pips_logic.cli.remarks import diagnosis, print_remark
from pips_logic.grid import Cell
from pips_logic.limits import Deadline
from pips_logic.model import Position, Puzzle
from pips_logic.reasoning import Step, explain, grade
from pips_logic.wording import counted


@click.command(
    "explain",
    epilog=PUZZLE_HELP
    + output.examples("pips explain board.txt", "pips explain 2025-01-01 hard --brief"),
)
@puzzle_argument
@click.option("--brief", is_flag=True, help="Draw the board only at the start and at the end.")
@timeout_option
@json_option
def command(puzzles: list[Puzzle], brief: bool, timeout: float, as_json: bool) -> None:
    """Solve a puzzle step by step, with reasons.

    The board is drawn after each step, with the step's cells in [brackets].
    """
    each = output.each_puzzle(puzzles, "Thinking", headings=not as_json)
    output.finish([_report(p, brief, timeout, as_json) for p in each])


def _report(p: Puzzle, brief: bool, timeout: float, as_json: bool) -> int:
    deadline = Deadline(timeout)
    try:
        steps = explain(p, timeout=timeout)
        level = grade(p, timeout=deadline.remaining()) if steps else None
    except TimeoutError:
        fields: dict[str, object] = {"status": "undecided", "steps": [], "grade": None}
        return output.report_undecided(p, timeout, fields, as_json)
    if as_json:
        told = [step._asdict() for step in steps]
        status = "solved" if steps else "unsolvable"
        output.print_json({"status": status, "steps": told, "grade": level}, p)
    elif steps:
        _print_steps(p, steps, brief)
        output.say(f"Solved in {counted(len(steps), 'step')}. Grade: {level}.")
    else:
        print_remark(p, None, diagnosis(p, deadline))
    return output.YES if steps else output.NO


def _print_steps(p: Puzzle, steps: list[Step], brief: bool) -> None:
    placed: list[Position | None] = [None] * len(p.dominoes)
    pips: dict[Cell, int] = {}
    output.print_board(p)
    for number, step in enumerate(steps, 1):
        for index, position in step.placed:
            placed[index] = position
        pips.update((cell, values[0]) for cell, values in step.candidates if len(values) == 1)
        if not brief or number == 1:
            output.say()
        output.say_step(number, step.technique, step.text)
        if not brief:
            output.print_board(p, placed, pips=pips, marked=step.cells)
    output.say()
    if brief:
        output.print_board(p, placed)
