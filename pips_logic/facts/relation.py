"""The knowledge base as a miniKanren goal."""

from collections.abc import Iterator

from unification import isvar, reify

from pips_logic.facts.base import Base
from pips_logic.model import as_date
from pips_logic.relational.terms import Goal, State, Term, same


def puzzle(date: Term, difficulty: Term, regions: Term, dominoes: Term, placement: Term) -> Goal:
    """The knowledge base holds this fact. Any argument may be a variable, or have some inside.

    A date is given as 20250101, "2025-01-01" or a `datetime.date`, and comes back as the last.
    Answers come by date, and then from easy to hard.
    """

    def goal(state: State) -> Iterator[State]:
        # An earlier goal may have bound these two, and then only the facts that match are parsed.
        when, level = reify((date, difficulty), state)
        day = None if isvar(when) else as_date(when)
        for fact in Base().between(day, day, level if isinstance(level, str) else None):
            yield from same(
                (day or when, level, regions, dominoes, placement),
                (fact.date, fact.difficulty, fact.regions, fact.dominoes, fact.solution),
            )(state)

    return goal
