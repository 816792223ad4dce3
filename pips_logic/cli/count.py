"""pips count"""

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument, timeout_option
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import counted
from pips_logic.solving import count


@click.command(
    "count",
    epilog=PUZZLE_HELP + output.examples("pips count board.txt", "pips count board.txt --limit 2"),
)
@puzzle_argument
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop counting at N.")
@timeout_option
@json_option
def command(puzzles: list[Puzzle], limit: int | None, timeout: float, as_json: bool) -> None:
    """Count the solutions, without listing them.

    Turning a double round, or swapping two identical dominoes, makes no new solution.
    """
    statuses = []
    for number, p in enumerate(output.each_puzzle(puzzles, "Counting", headings=False), 1):
        try:
            found = count(p, limit=limit, timeout=timeout)
        except TimeoutError:
            found = None
        statuses.append(output.UNDECIDED if found is None else output.YES if found else output.NO)
        exact = found is not None and found != limit
        if as_json:
            output.print_json({"count": found, "exact": exact}, p)
            continue
        if found is None:
            result = output.undecided(timeout)
        else:
            result = ("" if exact else "At least ") + counted(found, "solution")
        output.say(output.with_name(result, puzzles, number))
    output.finish(statuses)
