"""pips show"""

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument
from pips_logic.cli.pictures import Illustration, save_svg, svg_option
from pips_logic.model import Puzzle


@click.command(
    "show",
    epilog=PUZZLE_HELP
    + output.examples("pips show board.txt", "pips show 2025-01-01 --svg to-print.svg"),
)
@puzzle_argument
@svg_option
@json_option
def command(puzzles: list[Puzzle], svg: str | None, as_json: bool) -> None:
    """Draw a puzzle and its tray, without the answer."""
    if svg:
        save_svg(svg, [Illustration(p) for p in puzzles])
    for p in output.each_puzzle(puzzles, "Drawing", headings=not as_json):
        if as_json:
            output.print_json(output.puzzle_json(p))
        else:
            output.print_board(p)
