"""The imperative search, as a miniKanren goal."""

from collections.abc import Iterator
from itertools import islice, product
from math import prod

from pips_logic import fd, search
from pips_logic.core.checker import check_so_far
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Placement, Puzzle
from pips_logic.errors import TooLittleKnown
from pips_logic.fd.terms import Goal, State, Term, same, variables_in
from pips_logic.relation.arguments import with_table
from pips_logic.relation.game import pips_solution
from pips_logic.relation.placing import each_placement
from pips_logic.relation.table import Table

# The search takes only whole positions, so each way to meet the caller's conditions is tried in
# turn. Past this many ways the relation is quicker, since it prunes with them.
_MOST_WAYS_TO_TRY = 2000


def pips_solution_fast(
    regions: Term,
    dominoes: Term,
    placement: Term,
    *,
    distinct: bool = False,
    timeout: float | None = None,
) -> Goal:
    """The answers of `pips_solution`, for regions and dominoes that have no unknowns."""

    def solved(table: Table) -> Goal:
        drawn = [region[:3] for region in table.regions]
        if table.open_regions or table.more_regions or table.open_halves or variables_in(drawn, {}):
            raise TooLittleKnown(
                "pips_solution_fast needs a puzzle with no unknowns: put the goal that binds them "
                "first, or let pips_solution find them"
            )
        return lambda state: _answers(Puzzle(drawn, table.dominoes), table, distinct, state)

    return fd.within_time(timeout, with_table(regions, dominoes, placement, (), solved))


def _answers(p: Puzzle, table: Table, distinct: bool, state: State) -> Iterator[State]:
    options = [table.options.get(number, [None]) for number in range(len(p.dominoes))]
    ways = prod(map(len, options))
    sure = tuple(its[0] if len(its) == 1 else None for its in options)
    if ways > 1 and not any(_completions(p, sure, state)):
        return
    if ways > _MOST_WAYS_TO_TRY:
        yield from pips_solution(p.regions, p.dominoes, table.placement, distinct=distinct)(state)
        return
    seen = set()  # Two ways to lay a double or a twin can lead to one solution.
    positions = [table.placement[number] for number in table.ways]
    for laid in product(*options):
        fd.tell_of_work(state)
        for met in same(positions, [laid[number] for number in table.ways])(state):
            for found in _completions(p, laid, state):
                answers = each_placement(table, found, shown := p.pips_shown(found), met)
                if not distinct or ways == 1:
                    yield from islice(answers, 1 if distinct else None)
                    continue
                solution = frozenset(map(frozenset, found)), frozenset(shown.items())
                if solution not in seen and (answer := next(answers, None)) is not None:
                    seen.add(solution)
                    yield answer


def _completions(p: Puzzle, laid: PartialPlacement, state: State) -> Iterator[Placement]:
    if not (any(laid) and check_so_far(p, laid)):
        yield from search.completions(p, laid, _Observed(state))


class _Observed(Deadline):
    """A deadline that leaves it to the state's observer to stop the search."""

    def __init__(self, state: State) -> None:
        super().__init__(None)
        self._state = state

    def check(self) -> None:
        fd.tell_of_work(self._state)
