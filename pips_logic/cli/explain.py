"""pips explain"""

from contextlib import suppress
from functools import reduce

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import (
    PUZZLE_HELP,
    json_option,
    puzzle_argument,
    skip_trials_option,
    timeout_option,
)
from pips_logic.cli.remarks import diagnosis, print_remark
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import counted
from pips_logic.drawing.terminal import draw_text
from pips_logic.reasoning import Step, each_step, grade
from pips_logic.reasoning.steps import Frame, Notes, frames


@click.command(
    "explain",
    epilog=PUZZLE_HELP
    + output.examples("pips explain board.txt", "pips explain 2025-01-01 hard --brief"),
)
@puzzle_argument
@click.option("--brief", is_flag=True, help="Draw the board only at the start and at the end.")
@skip_trials_option
@timeout_option
@json_option
def command(
    puzzles: list[Puzzle], brief: bool, skip_trials: bool, timeout: float, as_json: bool
) -> None:
    """Solve a puzzle step by step, with reasons.

    The board is drawn after each step, with the step's cells in [brackets] and the pips that
    each cell may still show. A trial's own steps are drawn on the board that it supposes.
    """
    each = output.each_puzzle(puzzles, "Thinking", headings=not as_json)
    output.finish([_report(p, brief, skip_trials, timeout, as_json) for p in each])


def _report(p: Puzzle, brief: bool, skip_trials: bool, timeout: float, as_json: bool) -> int:
    deadline = Deadline(timeout)
    steps: list[Step] = []
    status, level = "undecided", None
    with suppress(TimeoutError):
        steps.extend(each_step(p, timeout=timeout))  # It keeps those found in time.
        status = "solved" if steps else "unsolvable"
        level = grade(p, timeout=deadline.remaining()) if steps else None
    if as_json:
        told = [step.as_json() for step in steps]
        output.print_json({"status": status, "steps": told, "grade": level}, p)
    elif status == "unsolvable":
        print_remark(p, None, diagnosis(p, deadline))
    else:
        if steps:
            _print_steps(p, steps, brief, skip_trials)
        solved = f"Solved in {counted(len(steps), 'step')}." + f" Grade: {level}." * bool(level)
        output.say_wrapped(solved if status == "solved" else output.undecided(timeout))
    return output.exit_status(status)


def _print_steps(p: Puzzle, steps: list[Step], brief: bool, skip_trials: bool) -> None:
    start = Notes((None,) * len(p.dominoes))
    if skip_trials:
        steps = [step._replace(what_if=()) for step in steps]
    output.print_board(p)
    output.say_wrapped(notation(drawn=not brief))
    if brief:
        output.say()
    trials: list[Frame] = []  # A trial's outcome is drawn after its own steps.
    for frame in frames(steps, start):
        while trials and len(trials[-1].number) >= len(frame.number):
            output.say()
            output.say_end_of_trial(trials[-1].number)
            print_frame(p, trials.pop())
        if not brief:
            output.say()
        output.say_step(frame.number, frame.step.technique, frame.step.text)
        if not brief and frame.step.what_if:
            trials.append(frame)
        elif not brief:
            print_frame(p, frame)
    output.say()
    if brief:
        output.print_board(p, reduce(Notes.after, steps, start).placed)


def print_frame(p: Puzzle, frame: Frame) -> None:
    depth, width = len(frame.number) - 1, output.terminal_width()
    drawing = draw_text(
        p,
        frame.notes.placed,
        marked=frame.step.cells,
        candidates=frame.notes.candidates,
        paired=frame.notes.paired,
        colour=output.wants_colour(),
        ascii_only=output.needs_ascii(),
        width=width and width - len(output.STEP_INDENT) * depth,
    )
    output.say_supposed(drawing, depth)


def notation(*, drawn: bool) -> str:
    """How to read the steps and, if they are `drawn`, the candidates."""
    sign = "!" if output.needs_ascii() else "≠"
    candidates = f" In a cell, 45 means 4 or 5, and {sign}0 anything but 0." * drawn
    return f"(r3c2 is row 3, column 2.{candidates})"
