"""pips kb remove"""

from collections.abc import Sequence

import click

from pips_logic.cli import output
from pips_logic.cli.arguments import json_option
from pips_logic.cli.kb.filters import DATES_HELP, difficulty_option, read_filter
from pips_logic.core.wording import counted, printable
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import REPLACED_FILE, Base, home
from pips_logic.facts.records import key_of
from pips_logic.facts.removing import remove_facts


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
    dates, level = read_filter(words, difficulty)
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
    kept_in = printable(str(home() / REPLACED_FILE))
    summary = f"{counted(len(removed), 'puzzle')} removed, and kept in {kept_in}."
    (output.notice if as_json else output.say)(summary)
