"""pips solve"""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument, timeout_option
from pips_logic.cli.listing import Listing, stream_boards, stream_json
from pips_logic.cli.pictures import Board, save_svg, svg_option
from pips_logic.grid import Cell
from pips_logic.limits import Deadline
from pips_logic.model import Placement, Puzzle
from pips_logic.solving import ENGINES, Verdict, decide, differing_cells, solutions
from pips_logic.wording import counted

_SUGGESTIONS_SHOWN = 5
# How much work goes into finding the cells in which solutions differ.
_SOLUTIONS_COMPARED, _SECONDS_COMPARING = 500, 1.0
_EXIT_STATUS = {"unsolvable": output.NO, "undecided": output.UNDECIDED}


class _Result(NamedTuple):
    exit_status: int
    picture: Board


class _Remark(NamedTuple):
    """What goes with a status: for people, for --json, and on the board."""

    sentences: list[str]
    fields: dict[str, object]
    marked: list[Cell]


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


def _report(p: Puzzle, verdict: Verdict, remark: _Remark, as_json: bool) -> _Result:
    status, placement, _ = verdict
    if as_json:
        output.print_json({"status": status, "placement": placement, **remark.fields}, p)
    else:
        output.print_board(p, placement, marked=remark.marked)
        for sentence in remark.sentences:
            output.say_wrapped(sentence)
    # In a picture a mark means a fault, which a cell that may differ is not.
    picture = Board(p, placement, () if placement else remark.marked)
    return _Result(_EXIT_STATUS.get(status, output.YES), picture)


def _remark(p: Puzzle, verdict: Verdict, timeout: float, deadline: Deadline) -> _Remark:
    if verdict.placement and verdict.other:
        return _differences(p, [verdict.placement, verdict.other], deadline)
    if verdict.status == "unsolvable":
        return _diagnosis(p, deadline)
    sentence = {
        "unique": "This is the only solution.",
        "solved": "Solved. Time ran out before it was known whether there is another solution.",
        "undecided": output.undecided(timeout),
    }[verdict.status]
    return _Remark([sentence], {}, [])


def _differences(p: Puzzle, known: list[Placement], deadline: Deadline) -> _Remark:
    """The cells in which solutions differ: all solutions where they are few, or else a sample."""
    remaining = deadline.remaining()
    seconds = _SECONDS_COMPARING if remaining is None else min(remaining, _SECONDS_COMPARING)
    sample, total = [], None
    with suppress(TimeoutError):
        for placement in islice(solutions(p, timeout=seconds), _SOLUTIONS_COMPARED + 1):
            sample.append(placement)
        total = len(sample) if len(sample) <= _SOLUTIONS_COMPARED else None
    cells = differing_cells(p, known + sample)
    if total:
        sentence = f"This is one of {total} solutions. They differ in the cells in [brackets]."
    else:
        sentence = (
            f"This is one of at least {max(len(known), len(sample))} solutions. That sample "
            "differs in the cells in [brackets]; other solutions may differ elsewhere."
        )
    return _Remark([sentence], {"count": total, "differing_cells": cells}, cells)


def _diagnosis(p: Puzzle, deadline: Deadline) -> _Remark:
    from pips_logic.reasoning import diagnose

    try:
        found = diagnose(p, timeout=deadline.remaining())
    except TimeoutError:
        sentence = "No solution. Time ran out before the reason was found."
        return _Remark([sentence], {"diagnosis": None}, [])
    suggestions = found.suggestions[:_SUGGESTIONS_SHOWN]
    fields = {
        "message": found.message,
        "regions": found.regions,
        "cells": found.cells,
        "suggestions": found.suggestions,
    }
    sentences = [f"No solution. {found.message}", *suggestions]
    if more := len(found.suggestions) - len(suggestions):
        sentences.append(f"(--json lists {counted(more, 'more suggestion')}.)")
    return _Remark(sentences, {"diagnosis": fields}, list(found.cells))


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
    return _Result(exit_status, Board(p, listing.first))
