"""Labelling: either a variable takes a value, or it does not, and so on until none is left."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf
from random import Random

from unification.utils import transitive_get as walk

from pips_logic.fd.domains import Domain, all_but, between, least, members, size
from pips_logic.fd.goals import Goal, confined, slots_of, with_items
from pips_logic.fd.store import State, Store, Term, changed, store_of

# An early choice that is wrong can hide under a huge tree. So until its first answer the search
# starts again after this many failures, and is a quarter more patient each time.
FIRST_PATIENCE = 30


def label(xs: Term, *, in_order: bool = False) -> Goal:
    """Each of `xs` takes a value, with one answer for each way.

    A variable that has no finite range yet takes its value when a later constraint gives it one.
    The search picks the order that it expects to be quickest. With `in_order` it goes from left to
    right and from the least value up, as Prolog's does.
    """
    return with_items(xs, lambda items: lambda state: _label(items, state, in_order))


def _label(xs: Sequence[Term], state: State, in_order: bool) -> Iterator[State]:
    ready: list[Term] = []

    def sort_out(store: Store, bindings: State) -> None:
        terms = [*store.unlabelled, *xs]
        sizes = [size(store.domains[slot]) for slot in slots_of(terms, store, bindings)]
        ready.extend(walk(x, bindings) for x, n in zip(terms, sizes, strict=True) if 1 < n < inf)
        store.failures = Counter()
        store.unlabelled = tuple(x for x, n in zip(terms, sizes, strict=True) if n == inf)

    if (start := changed(state, sort_out)) is not None:
        yield from _search(ready, start, in_order)


def _search(xs: Sequence[Term], start: State, in_order: bool) -> Iterator[State]:
    """Depth first, on a stack of goals that wait their turn, since a model may be very deep."""
    patience, failed = inf if in_order else FIRST_PATIENCE, 0
    random: Random | None = None
    stack = [iter((start,))]

    def branch(event: str, x: Term, value: int, domain: Domain, state: State) -> Iterator[State]:
        nonlocal failed
        _tell(state, event, x, value)
        has_failed = True
        for new in confined([x], domain)(state):
            has_failed = False
            yield new
        if has_failed:
            _tell(state, "fail", x, value)
            if store := store_of(state):
                store.failures[store.slots[x]] += 1
            failed += 1

    while stack:
        if failed > patience:
            _tell(start, "restart", None, failed)
            patience, failed, random = patience * 1.25, 0, random or Random(0)
            stack = [iter((start,))]
        if (state := next(stack[-1], None)) is None:
            stack.pop()
        elif choice := _choice(xs, state, random, in_order):
            x, value = choice
            stack.append(branch("otherwise", x, value, all_but(value), state))
            stack.append(branch("try", x, value, between(value, value), state))
        else:
            patience = inf  # Starting again would now repeat answers.
            yield state


def _choice(
    xs: Sequence[Term], state: State, random: Random | None, in_order: bool
) -> tuple[Term, int] | None:
    """The variable with the fewest values for its constraints and its failures, and a value."""
    store = store_of(state)
    if store is None or not (unbound := [x for x in xs if x in store.slots]):
        return None

    def values_for_its_weight(x: Term) -> float:
        slot = store.slots[x]
        weight = (store.watchers[slot].bit_count() or 1) * (1 + store.failures.get(slot, 0))
        return float(size(store.domains[slot]) / weight)

    x = unbound[0] if in_order else min(unbound, key=values_for_its_weight)
    domain = store.domains[store.slots[x]]
    if random and type(domain) is int:
        return x, random.choice(list(members(domain)))
    return x, least(domain)


def _tell(state: State, event: str, x: Term, value: int) -> None:
    if (store := store_of(state)) and store.observer:
        store.observer(event, x, value)
