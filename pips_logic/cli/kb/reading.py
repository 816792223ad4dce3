"""pips kb list, export and test"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import json_option, timeout_option
from pips_logic.cli.convert import format_option, print_converted
from pips_logic.cli.dates import DateRange, read_range
from pips_logic.cli.solve import engine_option
from pips_logic.cli.status_line import progress, working
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import Base
from pips_logic.facts.records import key_of
from pips_logic.facts.regression import faults
from pips_logic.model import DIFFICULTIES, Puzzle
from pips_logic.wording import counted, listed, printable, quoted

Function = TypeVar("Function", bound=Callable[..., None])

_NO_MATCH = "No puzzle in the base matches."
_FILTER_HELP = """DATES is a day (2025-01-01, today) or a range (2025-01-01..2025-01-31), of which \
either end may be left out. DIFFICULTY is easy, medium or hard.

"""


def _filters(command: Function) -> Function:
    words = click.argument("words", metavar="[DATES] [DIFFICULTY]", nargs=-1)
    option = click.option(
        "--difficulty",
        type=click.Choice(DIFFICULTIES, case_sensitive=False),
        help="The same as DIFFICULTY.",
    )
    return words(option(command))


def _as_range(word: str) -> DateRange:
    try:
        return read_range(word)
    except PuzzleError:
        if not word.isalpha():
            raise
    raise PuzzleError(
        f"{quoted(word)} is neither a date (2025-01-01, today) "
        f"nor a difficulty ({listed(DIFFICULTIES, 'or')})"
    )


def _chosen(base: Base, words: Sequence[str], difficulty: str | None) -> list[Puzzle]:
    levels = {word.lower() for word in (*words, difficulty or "")} & set(DIFFICULTIES)
    ranges = [_as_range(word) for word in words if word.lower() not in levels]
    if len(ranges) > 1 or len(levels) > 1:
        raise PuzzleError(
            "give one date or range, as in 2025-01-01..2025-01-31, and one difficulty"
        )
    first, last = ranges[0] if ranges else (None, None)
    with working("Reading"):
        return list(base.between(first, last, next(iter(levels), None)))


@click.command(
    "list",
    epilog=_FILTER_HELP
    + output.examples("pips kb list", "pips kb list 2025-01-01..2025-01-07 hard"),
)
@_filters
@json_option
def list_(words: Sequence[str], difficulty: str | None, as_json: bool) -> None:
    """List the puzzles in the base."""
    base = Base()
    facts = _chosen(base, words, difficulty)
    for p in facts:
        source = "own" if key_of(p) in base.own else "bundled"
        if as_json:
            size = {"dominoes": len(p.dominoes), "regions": len(p.regions)}
            output.print_json({"size": size, "source": source, "constructor": p.constructor}, p)
        else:
            tray = counted(len(p.dominoes), "domino", "dominoes")
            credit = printable(p.constructor or "")
            output.say(f"{p.date}  {p.difficulty:6}  {tray:>11}  {source:7}  {credit}".rstrip())
    if not facts:
        output.notice(_NO_MATCH)


@click.command(
    "export",
    epilog=_FILTER_HELP
    + output.examples(
        "pips kb export --to prolog > base.pl", "pips kb export 2025-08-18.. --to nyt"
    ),
)
@_filters
@format_option
@json_option
def export(words: Sequence[str], difficulty: str | None, to: str, as_json: bool) -> None:
    """Write out the base, or a part of it."""
    facts = _chosen(Base(), words, difficulty)
    if not facts:
        output.notice(_NO_MATCH)
    print_converted(progress(facts, "Writing"), to, as_json)


@click.command(
    "test",
    epilog=_FILTER_HELP + output.examples("pips kb test", "pips kb test --engine relational"),
)
@_filters
@engine_option
@timeout_option
@json_option
def test(
    words: Sequence[str], difficulty: str | None, engine: str, timeout: float, as_json: bool
) -> None:
    """Check each stored solution, and solve afresh.

    The fresh answer is checked too. The exit status is 1 if a fact fails or a line is damaged.
    """
    base = Base()
    facts = _chosen(base, words, difficulty)
    if not (facts or base.damage):
        raise PuzzleError("no puzzle in the base matches, so there is nothing to test")
    tally = Counter(_test_one(p, engine, timeout, as_json) for p in progress(facts, "Testing"))
    summary = f"{counted(len(facts), 'fact')} tested with the {engine} engine: "
    summary += f"{tally['passed']:,} passed, {tally['failed']:,} failed"
    if tally["undecided"]:
        summary += f", {tally['undecided']:,} undecided"
    if base.damage:
        summary += f"; {counted(len(base.damage), 'line is', 'lines are')} damaged"
    (output.notice if as_json else output.say)(summary + ".")
    failed = output.NO if tally["failed"] or base.damage else output.YES
    output.finish([failed, output.UNDECIDED if tally["undecided"] else output.YES])


def _test_one(p: Puzzle, engine: str, timeout: float, as_json: bool) -> str:
    try:
        problems = faults(p, engine=engine, timeout=timeout)
        status = "failed" if problems else "passed"
    except TimeoutError:
        problems = [f"no answer within {timeout:g} s; allow more with --timeout"]
        status = "undecided"
    if as_json:
        output.print_json({"status": status, "problems": problems}, p)
    elif problems:
        output.say_wrapped(f"{p.title} {status}: {'; '.join(problems)}", indent="  ")
    return status
