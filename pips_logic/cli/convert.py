"""pips convert"""

from collections.abc import Iterable

import click

from pips_logic import formats
from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument
from pips_logic.core.model import Puzzle

format_option = click.option(
    "--to",
    type=click.Choice(formats.FORMATS, case_sensitive=False),
    required=True,
    help="Typed boards, the NYT's JSON (one day a line), or Prolog facts.",
)


@click.command(
    "convert",
    epilog=PUZZLE_HELP
    + output.examples(
        "pips convert board.txt --to nyt", "pips convert 2025-01-01 --to prolog > day.pl"
    ),
)
@puzzle_argument
@format_option
@json_option
def command(puzzles: list[Puzzle], to: str, as_json: bool) -> None:
    """Write a puzzle in another format, with its date, credit and stored solution."""
    print_converted(puzzles, to, as_json)


def print_converted(puzzles: Iterable[Puzzle], to: str, as_json: bool) -> None:
    if as_json:
        for p in puzzles:
            output.print_json({"text": formats.dumps([p], to)}, p)
    else:
        output.say_file(formats.dumps(puzzles, to))
