"""pips kb list and export"""

from collections.abc import Sequence

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import json_option
from pips_logic.cli.convert import format_option, print_converted
from pips_logic.cli.kb.filters import DATES_HELP, difficulty_option, read_filter
from pips_logic.cli.output import progress, working
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import counted, printable
from pips_logic.facts.base import Base
from pips_logic.facts.records import key_of

_NO_MATCH = "No puzzle in the base matches."

_words_argument = click.argument("words", metavar="[DATES] [DIFFICULTY]", nargs=-1)


def _chosen(base: Base, words: Sequence[str], difficulty: str | None) -> list[Puzzle]:
    dates, level = read_filter(words, difficulty)
    with working("Reading"):
        return list(base.between(*dates or (None, None), level))


@click.command(
    "list",
    epilog=DATES_HELP + output.examples("pips kb list", "pips kb list 2025-01-01..2025-01-07 hard"),
)
@_words_argument
@difficulty_option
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
    epilog=DATES_HELP
    + output.examples(
        "pips kb export --to prolog > base.pl", "pips kb export 2025-08-18.. --to nyt"
    ),
)
@_words_argument
@difficulty_option
@format_option
@json_option
def export(words: Sequence[str], difficulty: str | None, to: str, as_json: bool) -> None:
    """Write out the base, or a part of it."""
    facts = _chosen(Base(), words, difficulty)
    if not facts:
        output.notice(_NO_MATCH)
    print_converted(progress(facts, "Writing"), to, as_json)
