"""The knowledge base as a miniKanren goal."""

import datetime
from collections.abc import Iterator, Mapping

from unification import isvar, reify
from unification.core import _unify

from pips_logic.core.model import as_date
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import current_base
from pips_logic.relation.terms import Goal, State, Term, same


def day_or_none(value: Term) -> datetime.date | None:
    try:
        return as_date(value)
    except PuzzleError:
        return None


def _unify_spellings(left: Term, right: Term, state: State) -> Term:
    is_same_day = day_or_none(left) == day_or_none(right)
    return state if is_same_day and datetime.date in (type(left), type(right)) else False


# A date unifies with each of its spellings, so that `eq` and `neq` work before and after `puzzle`.
_unify.add((datetime.date, (int, str), Mapping), _unify_spellings)
_unify.add(((int, str), datetime.date, Mapping), _unify_spellings)


def puzzle(date: Term, difficulty: Term, regions: Term, dominoes: Term, placement: Term) -> Goal:
    """The knowledge base holds this fact. Any argument may be a variable, or have some inside.

    A date is given as 20250101, "2025-01-01" or a `datetime.date`, and comes back as the last.
    Answers come by date, and then from easy to hard.
    """

    def goal(state: State) -> Iterator[State]:
        # An earlier goal may have bound these two, and then only the facts that match are parsed.
        when, level = reify((date, difficulty), state)
        day = day_or_none(when) if isvar(date) else as_date(date)
        if day is None and not isvar(when):
            return
        for fact in current_base().between(day, day, level if isinstance(level, str) else None):
            yield from same(
                (day or when, level, regions, dominoes, placement),
                (fact.date, fact.difficulty, fact.regions, fact.dominoes, fact.solution),
            )(state)

    return goal
