"""pips show"""

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument
from pips_logic.cli.pictures import Illustration, pdf_options, save_pdf, save_svg, svg_option
from pips_logic.core.model import Puzzle
from pips_logic.formats.nyt import puzzle_json


@click.command(
    "show",
    epilog=PUZZLE_HELP
    + output.examples("pips show board.txt", "pips show 2025-01-01..2025-01-07 --pdf week.pdf"),
)
@puzzle_argument
@svg_option
@pdf_options
@json_option
def command(
    puzzles: list[Puzzle], svg: str | None, pdf: str | None, paper: str, as_json: bool
) -> None:
    """Draw a puzzle and its tray, without the answer."""
    if svg:
        save_svg(svg, [Illustration(p) for p in puzzles])
    if pdf:
        save_pdf(pdf, paper, puzzles)
    for p in output.each_puzzle(puzzles, "Drawing", headings=not as_json):
        if as_json:
            output.print_json(puzzle_json(p), p)
        else:
            output.print_board(p)
