"""The constraints that an answer still depends on, as Prolog goals."""

from collections.abc import Sequence
from functools import reduce

from pips_logic import fd
from pips_logic.core.grid import reachable
from pips_logic.fd import propagators
from pips_logic.fd.domains import EVERY_INTEGER, INFINITY, Domain, ends, least, spans_of
from pips_logic.fd.store import Posted, store_of
from pips_logic.fd.terms import State, Term, holds_in
from pips_logic.formats.prolog_syntax import Compound, Variable
from pips_logic.relation.query.terms import variables_in


def can_hold(state: State) -> bool:
    """Whether the variables that have finite ranges can all take values."""
    if (store := store_of(state)) is None:
        return True
    finite = [x for x, slot in store.slots.items() if store.domains[slot].bit_count() < INFINITY]
    return holds_in(state, fd.label(finite))


def constraints_on(term: Term, state: State) -> list[Compound]:
    """The constraints on the variables of a term, and on any that they lead to. Ranges first."""
    starts = [x for x in variables_in(term, state) if type(x) is not Variable]
    if not starts or (store := store_of(state)) is None:
        return []
    variables = {slot: x for x, slot in store.slots.items()}
    goals = [goal for c in store.constraints if (goal := _as_goal(c, variables, store.domains))]
    goals += [Compound("dif", [a, b]) for a, b, _ in store.disequalities]
    # A graph in which each goal is next to each of its variables.
    links: dict[Term, list[Term]] = {None: starts}
    for goal in goals:
        links[goal] = variables_in(goal, state)
        for x in links[goal]:
            links.setdefault(x, []).append(goal)
    reached = dict.fromkeys(reachable(None, lambda node: links.get(node, [])))
    domains = {x: store.domains[store.slots[x]] for x in reached if x in store.slots}
    ranges = [Compound("in", [x, _range(d)]) for x, d in domains.items() if d != EVERY_INTEGER]
    return ranges + [goal for goal in goals if goal in reached]


def _as_goal(posted: Posted, variables: dict[int, Term], domains: list[Domain]) -> Compound | None:
    """None if the domains alone make the constraint hold."""
    make, slots, parameters = posted
    if len(variables.keys() & slots) < 2:
        return None
    terms = [variables.get(slot) or least(domains[slot]) for slot in slots]
    if make is propagators.different:
        return Compound("all_different", [terms])
    if make is propagators.some_pair_differs:
        if not all(domains[x] & domains[y] for x, y in zip(slots[::2], slots[1::2], strict=True)):
            return None
        return Compound("dif", terms if len(terms) == 2 else [terms[::2], terms[1::2]])
    if make not in (propagators.sum_between, propagators.sum_is_not):
        return None
    factors, *lowest, bound = parameters
    parts = propagators.gathered(slots, factors)
    name = "#\\=" if not lowest else "#=" if lowest == [bound] else "#=<"
    most = sum(max(factor * end for end in ends(domains[slot])) for slot, factor in parts)
    unbound = [(factor, variables[slot]) for slot, factor in parts if slot in variables]
    if not unbound or (name == "#=<" and most <= bound):
        return None
    bound -= sum(factor * least(domains[slot]) for slot, factor in parts if slot not in variables)
    if name == "#=<" and bound == -1:
        name, bound = "#<", 0
    return Compound(name, [_side(unbound, -bound), _side([(-f, x) for f, x in unbound], bound)])


def _side(multiples: list[tuple[int, Term]], constant: int) -> Term:
    """The sum of the parts that are positive. The rest stand on the other side."""
    parts = [x if f == 1 else Compound("*", [f, x]) for f, x in multiples if f > 0]
    return joined("+", [*parts, constant] if constant > 0 else parts or [0])


def _range(domain: Domain) -> Term:
    words = {-INFINITY: "inf", INFINITY: "sup"}
    spans = [[words.get(end, end) for end in span] for span in spans_of(domain)]
    return joined("\\/", [a if a == b else Compound("..", [a, b]) for a, b in spans])


def joined(operator: str, parts: Sequence[Term]) -> Term:
    return reduce(lambda *two: Compound(operator, two), parts)
