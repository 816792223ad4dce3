"""The knowledge base as a miniKanren goal."""

from collections.abc import Iterator

from unification import var

from pips_logic import fd
from pips_logic.core.model import as_date
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import current_base
from pips_logic.fd.terms import Goal, State, Term, is_variable, resolved, same


def puzzle(date: Term, difficulty: Term, regions: Term, dominoes: Term, placement: Term) -> Goal:
    """The knowledge base holds this fact. Any argument may be a variable, or have some inside.

    A date is an integer, such as 20250101. "2025-01-01" or a `datetime.date` that is written in the
    call is converted. Answers come by date, and then from easy to hard.
    """

    def goal(state: State) -> Iterator[State]:
        # An earlier goal may have bound these two, and then only the facts that match are parsed.
        when, level = resolved((date, difficulty), state)
        try:
            day = None if is_variable(when) else as_date(when)
        except PuzzleError:
            if is_variable(date):
                return
            raise
        asked = date if is_variable(date) else var(), level, regions, dominoes, placement
        for p in current_base().between(day, day, level if isinstance(level, str) else None):
            fd.tell_of_work(state)
            number = int(str(p.date).replace("-", ""))
            fact = number, p.difficulty, p.regions, p.dominoes, p.solution
            yield from same(asked, fact)(state)

    return goal
