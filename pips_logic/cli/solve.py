"""pips solve"""

import json
from collections.abc import Iterator

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import PUZZLE_HELP, json_option, puzzle_argument, timeout_option
from pips_logic.cli.pictures import Illustration, save_svg, svg_option
from pips_logic.cli.remarks import Remark, diagnosis, print_remark
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle
from pips_logic.core.wording import counted
from pips_logic.solving import ENGINES, Verdict, decide, differences, solutions

_SECONDS_COMPARING, _SECONDS_NARROWING = 1.0, 5.0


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
    statuses, pictures = [], []
    for p in output.each_puzzle(puzzles, "Solving", headings=not as_json):
        deadline, listed = Deadline(timeout), dict[str, object]()
        if list_all or limit:
            found = solutions(p, engine=engine, timeout=timeout)
            first, timed_out = _print_solutions(p, found, limit, as_json)
            if first:
                statuses.append(output.UNDECIDED if timed_out else output.YES)
                pictures.append(Illustration(p, first))
                continue
            verdict = Verdict("undecided" if timed_out else "unsolvable")
            listed = {"placements": [], "complete": not timed_out}
        else:
            verdict = decide(p, engine=engine, timeout=timeout)
        status, placement, _ = verdict
        remark = _remark(p, verdict, timeout, deadline)
        if as_json:
            fields = {"status": status, "placement": placement, **remark.fields, **listed}
            output.print_json(fields, p)
        else:
            print_remark(p, placement, remark)
        statuses.append(output.exit_status(status))
        # In a picture a mark means a fault, which a cell that may differ is not.
        pictures.append(Illustration(p, placement, () if placement else remark.marked))
    if svg:
        save_svg(svg, pictures)
    output.finish(statuses)


def _print_solutions(
    p: Puzzle, found: Iterator[Placement], limit: int | None, as_json: bool
) -> tuple[Placement | None, bool]:
    """Return the first solution, and whether time ran out before all that were wanted had come.

    Nothing is printed if there is none. JSON is written piece by piece, so that no list is held.
    """
    first, listed, has_more, timed_out = None, 0, False, False
    try:
        for placement in found:
            if has_more := listed == limit:
                break
            first, listed = first or placement, listed + 1
            if not as_json:
                output.say(f"Solution {listed:,}")
                output.print_board(p, placement)
                output.say()
            elif listed == 1:
                opening = {**output.json_heading(p), "placement": first, "placements": [first]}
                output.say(json.dumps(opening).removesuffix("]}"), end_line=False)
            else:
                output.say(f", {json.dumps(placement)}", end_line=False)
    except TimeoutError:
        timed_out = True
    if first is None:
        return None, timed_out
    so_many = counted(listed, "solution")
    if as_json:
        status = "multiple" if listed > 1 or has_more else "solved" if timed_out else "unique"
        closing = json.dumps({"status": status, "complete": not (has_more or timed_out)})
        output.say("], " + closing.removeprefix("{"))
    elif timed_out:
        output.say_wrapped(f"Time ran out after {so_many}. Allow more with --timeout.")
    else:
        output.say(f"Stopped at {so_many}; there are more." if has_more else f"{so_many} in all.")
    return first, timed_out and listed != limit


def _remark(p: Puzzle, verdict: Verdict, timeout: float, deadline: Deadline) -> Remark:
    if verdict.placement and verdict.other:
        return _several(p, [verdict.placement, verdict.other], deadline)
    if verdict.status == "unsolvable":
        return diagnosis(p, deadline)
    return Remark([output.verdict_sentence(verdict.status, timeout)], {}, [])


def _several(p: Puzzle, known: list[Placement], deadline: Deadline) -> Remark:
    """Where the solutions differ, and which changes would cut them most."""
    from pips_logic.search.narrowing import narrowing_rules

    seen, is_all, cells, in_pips = differences(
        p, known, timeout=deadline.at_most(_SECONDS_COMPARING)
    )
    if is_all:
        sentence = f"This is one of {seen} solutions. They differ in the cells in [brackets]."
    else:
        sentence = (
            f"This is one of at least {seen} solutions. That sample differs in the cells in "
            "[brackets]; other solutions may differ elsewhere."
        )
    if found := narrowing_rules(p, timeout=deadline.at_most(_SECONDS_NARROWING)):
        advice = ["One more rule would cut them:", *(f"- {each.text}" for each in found)]
    elif is_all and not in_pips:
        advice = ["They all show the same pips, so no rule can tell them apart."]
    else:
        advice = ["No single rule was shown to cut them. Try pips generate --tighten --draft FILE."]
    narrowing = [each.as_json() for each in found]
    fields = {"count": seen if is_all else None, "differing_cells": cells, "narrowing": narrowing}
    return Remark([sentence, *advice], {**fields}, cells)
