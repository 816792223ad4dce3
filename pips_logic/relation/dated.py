"""The knowledge base as a miniKanren goal."""

from collections.abc import Iterable, Iterator

from pips_logic import fd
from pips_logic.core.model import Puzzle, as_date
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import current_base
from pips_logic.fd.terms import Goal, State, Term, is_variable, resolved, same


def puzzle(date: Term, difficulty: Term, regions: Term, dominoes: Term, placement: Term) -> Goal:
    """The knowledge base holds this fact. Any argument may be a variable, or have some inside.

    A date is an integer, such as 20250101. "2025-01-01" or a `datetime.date` that is written in the
    call is converted. Answers come by date, and then from easy to hard.
    """

    def goal(state: State) -> Iterator[State]:
        day = date if is_variable(date) else date_number(resolved(date, state))
        for p in facts_like(*resolved((day, difficulty), state)):
            fd.tell_of_work(state)
            fact = date_number(p.date), p.difficulty, p.regions, p.dominoes, p.solution
            yield from same((day, difficulty, regions, dominoes, placement), fact)(state)

    return goal


def facts_like(date: Term, difficulty: Term) -> Iterable[Puzzle]:
    """The facts that may have this date and difficulty. No others are parsed."""
    try:
        day = None if is_variable(date) else as_date(date)
    except PuzzleError:
        return []
    return current_base().between(day, day, difficulty if isinstance(difficulty, str) else None)


def date_number(date: object) -> int:
    return int(as_date(date).isoformat().replace("-", ""))
