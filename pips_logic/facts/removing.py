"""Taking facts out of the user's base, in such a way that they can be imported again."""

import datetime

from pips_logic.core.model import Puzzle
from pips_logic.facts.base import Base, home
from pips_logic.facts.records import key_of


def remove_facts(
    first: datetime.date | None, last: datetime.date | None, difficulty: str | None
) -> list[Puzzle]:
    """Move the user's own facts of these days to the file of old versions, and give them."""
    from pips_logic.facts.store import keep_old_versions, replace_lines, sole_writer

    if not home().exists():
        return []
    with sole_writer(home()):
        base = Base()
        removed = [p for p in base.between(first, last, difficulty) if key_of(p) in base.own]
        if removed:
            # A file that was edited or joined to another may have several lines for one fact.
            going = dict.fromkeys(index for p in removed for index in base.own.places(key_of(p)))
            keep_old_versions([base.own.lines[index] for index in going])
            staying = [line for index, line in enumerate(base.own.lines) if index not in going]
            replace_lines(base.own.path, staying)
    return removed
