"""pips solve"""

from typing import NamedTuple

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument, timeout_option
from pips_logic.cli.listing import Listing, stream_boards, stream_json
from pips_logic.cli.pictures import Illustration, save_svg, svg_option
from pips_logic.cli.remarks import Remark, diagnosis, differences, print_remark
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle
from pips_logic.solving import ENGINES, Verdict, decide, solutions


class _Result(NamedTuple):
    exit_status: int
    picture: Illustration


@click.command(
    "solve",
    epilog=PUZZLE_HELP
    + output.examples(
        "pips solve board.txt",
        "pips solve 2025-01-01 hard --svg answer.svg",
        "pips solve draft.txt --all --limit 10",
    ),
)
@puzzle_argument
@click.option(
    "--engine",
    type=click.Choice(ENGINES, case_sensitive=False),
    default="fast",
    show_default=True,
    help="The imperative search, the miniKanren relation, or CP-SAT.",
)
@click.option("--all", "list_all", is_flag=True, help="List every solution, as it is found.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="List at most N solutions.")
@timeout_option
@svg_option
@json_option
def command(
    puzzles: list[Puzzle],
    engine: str,
    list_all: bool,
    limit: int | None,
    timeout: float,
    svg: str | None,
    as_json: bool,
) -> None:
    """Solve a puzzle, and say whether the answer is the only one.

    Where there are several, the cells in which they differ are marked. Where there is none, it
    says which rules clash, and what may have been mistyped.
    """
    results = []
    for p in output.each_puzzle(puzzles, "Solving", headings=not as_json):
        if list_all or limit:
            results.append(_list_solutions(p, engine, limit, timeout, as_json))
        else:
            results.append(_solve_once(p, engine, timeout, as_json))
    if svg:
        save_svg(svg, [result.picture for result in results])
    output.finish(result.exit_status for result in results)


def _solve_once(p: Puzzle, engine: str, timeout: float, as_json: bool) -> _Result:
    deadline = Deadline(timeout)
    verdict = decide(p, engine=engine, timeout=timeout)
    return _report(p, verdict, _remark(p, verdict, timeout, deadline), as_json)


def _report(p: Puzzle, verdict: Verdict, remark: Remark, as_json: bool) -> _Result:
    status, placement, _ = verdict
    if as_json:
        output.print_json({"status": status, "placement": placement, **remark.fields}, p)
    else:
        print_remark(p, placement, remark)
    # In a picture a mark means a fault, which a cell that may differ is not.
    picture = Illustration(p, placement, () if placement else remark.marked)
    return _Result(output.exit_status(status), picture)


def _remark(p: Puzzle, verdict: Verdict, timeout: float, deadline: Deadline) -> Remark:
    if verdict.placement and verdict.other:
        return differences(p, [verdict.placement, verdict.other], deadline)
    if verdict.status == "unsolvable":
        return diagnosis(p, deadline)
    return Remark([output.verdict_sentence(verdict.status, timeout)], {}, [])


def _list_solutions(
    p: Puzzle, engine: str, limit: int | None, timeout: float, as_json: bool
) -> _Result:
    deadline = Deadline(timeout)
    listing = Listing(solutions(p, engine=engine, timeout=timeout), limit)
    if listing.first is None:
        verdict = Verdict(listing.status)
        remark = _remark(p, verdict, timeout, deadline)
        remark.fields.update(placements=[], complete=not listing.timed_out)
        return _report(p, verdict, remark, as_json)
    (stream_json if as_json else stream_boards)(p, listing)
    exit_status = output.UNDECIDED if listing.was_cut_short else output.YES
    return _Result(exit_status, Illustration(p, listing.first))
