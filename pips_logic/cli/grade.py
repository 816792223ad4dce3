"""pips grade"""

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument, timeout_option
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import counted
from pips_logic.reasoning import Assessment, assess
from pips_logic.solving import solve


@click.command(
    "grade",
    epilog=PUZZLE_HELP
    + output.examples("pips grade board.txt", "pips grade 2025-01-01..2025-01-07 --json"),
)
@puzzle_argument
@timeout_option
@json_option
def command(puzzles: list[Puzzle], timeout: float, as_json: bool) -> None:
    """Say whether a puzzle is easy, medium or hard, without giving its answer away.

    The grade comes from the tray's size and from how much a beginner would have to guess.
    """
    statuses = []
    for number, p in enumerate(output.each_puzzle(puzzles, "Grading", headings=False), 1):
        status, found = _assessed(p, timeout)
        statuses.append(output.exit_status(status))
        if as_json:
            measures = ("grade", "score", *Assessment._fields)
            fields = {name: getattr(found, name, None) for name in measures}
            output.print_json({"status": status, **fields}, p)
            continue
        if found:
            result = _in_words(found)
        elif status == "unsolvable":
            result = "No solution, and so no grade. pips solve says why."
        else:
            result = output.undecided(timeout)
        output.say_wrapped(output.with_name(result, puzzles, number), indent="  ")
    output.finish(statuses)


def _assessed(p: Puzzle, timeout: float) -> tuple[str, Assessment | None]:
    deadline = Deadline(timeout)
    try:
        if solve(p, timeout=timeout) is None:
            return "unsolvable", None
        return "solved", assess(p, timeout=deadline.remaining())
    except TimeoutError:
        return "undecided", None


def _in_words(found: Assessment) -> str:
    measures = [
        counted(found.dominoes, "domino", "dominoes"),
        f"{found.guesswork:.1f} bits of guesswork" if found.guesswork else "no guesswork",
        *([counted(found.trials, "trial")] if found.trials else []),
        *(["several solutions"] if found.choices else []),
    ]
    return f"{found.grade} (score {found.score:.2f}: {', '.join(measures)})"
