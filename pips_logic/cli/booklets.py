"""The --pdf option."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import Command
from pips_logic.cli.pictures import file_option
from pips_logic.cli.status_line import progress
from pips_logic.core.limits import DEFAULT_TIMEOUT
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import counted, quoted

_ANSWER_NOTES = {
    "multiple": "one of several solutions",
    "unsolvable": "no solution",
    "undecided": "undecided at the time limit",
}


def save_pdf(path: str, paper: str, puzzles: Sequence[Puzzle], notes: Sequence[str] = ()) -> None:
    """Write a booklet. Each of the `notes` goes beside its puzzle's grade."""
    from pips_logic.core.checker import check
    from pips_logic.drawing.booklet import Sheet, draw_booklet, unprintable
    from pips_logic.solving import decide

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


def pdf_options(command: Command) -> Command:
    pdf = file_option("pdf", "Also write a booklet to print, with the answers at the back.")
    paper = click.option(
        "--paper",
        type=click.Choice(["a4", "letter"], case_sensitive=False),
        default="a4",
        show_default=True,
        help="The size of the booklet's pages.",
    )
    return pdf(paper(command))
