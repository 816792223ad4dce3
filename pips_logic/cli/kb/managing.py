"""pips kb list, export and remove"""

from collections.abc import Sequence

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import json_option
from pips_logic.cli.convert import format_option, print_converted
from pips_logic.cli.output import progress, working
from pips_logic.core.model import DIFFICULTIES, Puzzle
from pips_logic.core.wording import counted, listed, printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import Base, DateRange, is_meant_as_dates, read_range
from pips_logic.facts.records import key_of
from pips_logic.facts.store import history_path, remove_facts

DATES_HELP = """DATES is a day (2025-01-01, today) or a range (2025-01-01..2025-01-31), of which \
either end may be left out. DIFFICULTY is easy, medium or hard.

"""

difficulty_option = click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    help="The same as DIFFICULTY.",
)
_words_argument = click.argument("words", metavar="[DATES] [DIFFICULTY]", nargs=-1)


def _read_filter(words: Sequence[str], level: str | None) -> tuple[DateRange | None, str | None]:
    levels = {word.lower() for word in (*words, level or "")} & set(DIFFICULTIES)
    dates = [word for word in words if word.lower() not in levels]
    for word in dates:
        if word.isalpha() and not is_meant_as_dates(word):
            raise neither_date_nor_difficulty(word)
    if len(dates) > 1 or len(levels) > 1:
        raise PuzzleError("give one date or range (2025-01-01..2025-01-31), and one difficulty")
    return read_range(dates[0]) if dates else None, next(iter(levels), None)


def neither_date_nor_difficulty(word: str, more: str = "") -> PuzzleError:
    return PuzzleError(
        f"{quoted(word)} is neither a date (2025-01-01, today) "
        f"nor a difficulty ({listed(DIFFICULTIES, 'or')}){more}"
    )


def _chosen(base: Base, words: Sequence[str], difficulty: str | None) -> list[Puzzle]:
    dates, level = _read_filter(words, difficulty)
    with working("Reading"):
        facts = list(base.between(*dates or (None, None), level))
    if not facts:
        output.notice("No puzzle in the base matches.")
    return facts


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
    for p in _chosen(base, words, difficulty):
        source = "own" if key_of(p) in base.own else "bundled"
        if as_json:
            size = {"dominoes": len(p.dominoes), "regions": len(p.regions)}
            output.print_json({"size": size, "source": source, "constructor": p.constructor}, p)
        else:
            tray = counted(len(p.dominoes), "domino", "dominoes")
            credit = printable(p.constructor or "")
            output.say(f"{p.date}  {p.difficulty:6}  {tray:>11}  {source:7}  {credit}".rstrip())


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
    print_converted(progress(facts, "Writing"), to, as_json)


@click.command(
    "remove",
    epilog=DATES_HELP
    + output.examples("pips kb remove 2025-10-14 hard", "pips kb remove 2025-10-01..2025-10-31"),
)
@click.argument("words", metavar="DATES [DIFFICULTY]", nargs=-1, required=True)
@difficulty_option
@json_option
def remove(words: Sequence[str], difficulty: str | None, as_json: bool) -> None:
    """Take puzzles of your own out of the base.

    Each is kept in replaced.jsonl, from which `pips kb import` brings it back. The bundled puzzles
    stay.
    """
    dates, level = _read_filter(words, difficulty)
    if dates is None:
        raise PuzzleError("give the dates to remove; two dots (..) stand for all of them")
    removed = remove_facts(*dates, level)
    base = Base()
    if not removed:
        why = ", and the bundled ones cannot be removed" if any(base.between(*dates, level)) else ""
        raise PuzzleError(f"no puzzle of your own matches{why}")
    for p in removed:
        if as_json:
            output.print_json({"title": p.title, "status": "removed"}, p)
        else:
            uncovered = "; the bundled puzzle takes its place" * (key_of(p) in base.bundled)
            output.say(f"Removed {p.title}{uncovered}.")
    kept_in = printable(str(history_path()))
    summary = f"{counted(len(removed), 'puzzle')} removed, and kept in {kept_in}."
    (output.notice if as_json else output.say)(summary)
