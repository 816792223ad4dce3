"""The constraints that an answer still depends on."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pips_logic.core.grid import reachable
from pips_logic.fd import propagators
from pips_logic.fd.domains import EVERY_INTEGER, INFINITY, describe, ends, least
from pips_logic.fd.labelling import label
from pips_logic.fd.store import Posted, Store, store_of
from pips_logic.fd.terms import State, Term, bindings_of, holds_in, resolved, variables_in, walk


class InRange(NamedTuple):
    x: Term
    domain: str  # As CLP(FD) writes it.


class Linear(NamedTuple):
    """The arguments of `linear`."""

    terms: list[tuple[int, Term]]
    comparison: str
    constant: int


class Different(NamedTuple):
    xs: Sequence[Term]


class Dif(NamedTuple):
    a: Term
    b: Term


Residual = InRange | Linear | Different | Dif


def can_hold(state: State) -> bool:
    """Whether the variables that have finite ranges can all take values."""
    store = store_of(state)
    finite = store and [
        x for x, n in store.slots.items() if store.domains[n].bit_count() < INFINITY
    ]
    return not finite or holds_in(state, label(finite))


def remaining(state: State, terms: Iterable[Term]) -> list[Residual]:
    """The constraints on the variables in `terms`, and on any that they lead to. Ranges first."""
    if (store := store_of(state)) is None:
        return []
    variables = {slot: resolved(x, state) for x, slot in store.slots.items()}
    others = [each for c in store.constraints for each in _undecided(c, store, variables)]
    others += [Dif(*resolved((a, b), state)) for a, b, _ in store.disequalities]
    # A graph in which each constraint, by its number, is next to each of its variables.
    links: dict[Term, list[Term]] = {None: variables_in(list(terms), state)}
    for number, constraint in enumerate(others):
        links[number] = variables_in(constraint, {})
        for x in links[number]:
            links.setdefault(x, []).append(number)
    reached = reachable(None, lambda node: links.get(node, []))
    slots = [store.slots.get(walk(x, bindings_of(state))) for x in reached]
    ranges: list[Residual] = [
        InRange(variables[slot], describe(store.domains[slot]))
        for slot in slots
        if slot is not None and store.domains[slot] != EVERY_INTEGER
    ]
    return ranges + [others[n] for n in sorted(n for n in reached if type(n) is int)]


def _undecided(posted: Posted, store: Store, variables: dict[int, Term]) -> Iterator[Residual]:
    """The constraint as a value, unless the domains alone make it hold."""
    make, slots, parameters = posted
    domains = store.domains
    terms = [variables.get(slot) or least(domains[slot]) for slot in slots]
    if len(variables.keys() & slots) < 2:
        return
    if make is propagators.different:
        yield Different(terms)
    elif make is propagators.some_pair_differs:
        if all(domains[x] & domains[y] for x, y in zip(slots[::2], slots[1::2], strict=True)):
            yield Dif(*terms) if len(terms) == 2 else Dif(tuple(terms[::2]), tuple(terms[1::2]))
    elif make in (propagators.sum_between, propagators.sum_is_not):
        parts = propagators.gathered(slots, parameters[0])
        unbound = [(factor, variables[slot]) for slot, factor in parts if slot in variables]
        given = sum(
            factor * least(domains[slot]) for slot, factor in parts if slot not in variables
        )
        most = sum(max(factor * end for end in ends(domains[slot])) for slot, factor in parts)
        comparison = "!=" if len(parameters) == 2 else "<=" if parameters[1] == -INFINITY else "="
        if unbound and (comparison != "<=" or most > parameters[-1]):
            yield Linear(unbound, comparison, parameters[-1] - given)
