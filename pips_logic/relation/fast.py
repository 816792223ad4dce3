"""The imperative search, as a miniKanren goal."""

from collections.abc import Iterator
from itertools import islice, product
from math import prod

from pips_logic import fd, search
from pips_logic.core.checker import check_so_far
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Placement, Puzzle
from pips_logic.errors import TooLittleKnown
from pips_logic.fd.terms import Goal, State, Term, has_variables, same
from pips_logic.relation.arguments import Arguments, with_arguments
from pips_logic.relation.game import pips_solution
from pips_logic.relation.placing import rearranged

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

    def solved(given: Arguments) -> Goal:
        known = given.regions, given.dominoes
        if given.open_regions or given.more_regions is not None or has_variables(known):
            raise TooLittleKnown(
                "pips_solution_fast needs a puzzle with no unknowns: put the goal that binds them "
                "first, or let pips_solution find them"
            )
        return lambda state: _answers(Puzzle(*known), given, distinct, state)

    return fd.within_time(timeout, with_arguments(regions, dominoes, placement, (), solved))


def _answers(p: Puzzle, given: Arguments, distinct: bool, state: State) -> Iterator[State]:
    conditions, clock = given.conditions, _Observed(state)
    options = [conditions[n].options if n in conditions else [None] for n in range(len(p.dominoes))]
    ways = prod(map(len, options))
    if ways > 1:
        sure = tuple(its[0] if len(its) == 1 else None for its in options)
        if next(_completions(p, sure, clock), None) is None:
            return
    if ways > _MOST_WAYS_TO_TRY:
        yield from pips_solution(p.regions, p.dominoes, given.placement, distinct=distinct)(state)
        return
    seen = set()
    positions = [condition.position for condition in conditions.values()]
    for laid in product(*options):
        clock.check()
        for met in same(positions, [laid[number] for number in conditions])(state):
            for found in _completions(p, laid, clock):
                answers = _rearranged(found, p, given, met)
                if not distinct:
                    yield from answers
                elif ways == 1:
                    yield from islice(answers, 1)
                # Two ways to lay a double or a twin can lead to one solution.
                elif (solution := _laid_faces(p, found)) not in seen:
                    for answer in islice(answers, 1):
                        seen.add(solution)
                        yield answer


def _completions(p: Puzzle, laid: PartialPlacement, clock: Deadline) -> Iterator[Placement]:
    return iter(()) if any(laid) and check_so_far(p, laid) else search.completions(p, laid, clock)


def _rearranged(found: Placement, p: Puzzle, given: Arguments, state: State) -> Iterator[State]:
    for placement in rearranged(found, p.dominoes, given.conditions):
        fd.tell_of_work(state)
        yield from same(given.placement, placement)(state)


def _laid_faces(p: Puzzle, placement: Placement) -> object:
    """What two placements share just when they are the same solution."""
    pips = p.pips_shown(placement)
    return frozenset((min(at), max(at), pips[min(at)], pips[max(at)]) for at in placement)


class _Observed(Deadline):
    """A deadline that leaves it to the state's observer to stop the search."""

    def __init__(self, state: State) -> None:
        super().__init__(None)
        self._state = state

    def check(self) -> None:
        fd.tell_of_work(self._state)
