"""The knowledge base as a miniKanren goal."""

import datetime
from collections.abc import Iterator, Mapping

from unification import isvar, reify
from unification.core import _reify

from pips_logic.facts.base import current_base
from pips_logic.model import as_date
from pips_logic.relational.terms import Goal, State, Term, same


class _Day(datetime.date):
    """A date that later goals can match in each of its forms. It reifies as a plain date."""

    def __eq__(self, other: object) -> bool:
        digits = str(self).replace("-", "")
        return other in (as_date(self), str(self), digits, int(digits))

    __hash__ = datetime.date.__hash__


_reify.add((_Day, Mapping), lambda day, _state: as_date(day))


def puzzle(date: Term, difficulty: Term, regions: Term, dominoes: Term, placement: Term) -> Goal:
    """The knowledge base holds this fact. Any argument may be a variable, or have some inside.

    A date is given as 20250101, "2025-01-01" or a `datetime.date`, and comes back as the last.
    Answers come by date, and then from easy to hard.
    """

    def goal(state: State) -> Iterator[State]:
        # An earlier goal may have bound these two, and then only the facts that match are parsed.
        when, level = reify((date, difficulty), state)
        day = None if isvar(when) else as_date(when)
        for fact in current_base().between(day, day, level if isinstance(level, str) else None):
            its_day = _Day.fromisoformat(str(fact.date))
            yield from same(
                (day or when, level, regions, dominoes, placement),
                (its_day, fact.difficulty, fact.regions, fact.dominoes, fact.solution),
            )(state)

    return goal
