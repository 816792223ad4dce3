"""The constraints, as goals. Each takes integers or variables."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from unification import isvar, reify

from pips_logic.fd import propagators
from pips_logic.fd.domains import EVERY_MASKED, Domain, between, domain_of
from pips_logic.fd.functions import Function
from pips_logic.fd.propagators import Propagator, Slots
from pips_logic.fd.store import (
    Contradiction,
    Observer,
    State,
    Store,
    Term,
    Unknown,
    changed,
    store_of,
)

Goal = Callable[[State], Iterator[State]]


class Constraint:
    """A goal that only adds to the store, so that `together` can add many at once."""

    __slots__ = ("add",)

    def __init__(self, add: Callable[[Store, State], object]) -> None:
        self.add = add

    def __call__(self, state: State) -> Iterator[State]:
        new = changed(state, self.add)
        if new is None:
            return iter(())
        store = store_of(new)
        if store and store.unlabelled:
            from pips_logic.fd.labelling import label

            return label(())(new)
        return iter((new,))


def within(x: Term, values: Iterable[int]) -> Goal:
    """`x` is one of these integers."""
    if not isinstance(values, range):
        values = list(values)
        if any(type(value) is not int for value in values):
            raise TypeError(f"within needs integers for its values, not {values!r}")
    return confined([x], domain_of(values))


def confined(xs: Iterable[Term], domain: Domain) -> Goal:
    def add(store: Store, bindings: State) -> None:
        for slot in slots_of(xs, store, bindings):
            store.narrow(slot, domain)

    return Constraint(add)


def all_within(xs: Iterable[Term], values: Iterable[int]) -> Goal:
    """Each of `xs` is one of these integers."""
    return confined(list(xs), domain_of(values))


def equal(x: Term, y: Term) -> Goal:
    """`x` and `y` are the same integer."""
    return Constraint(lambda store, bindings: store.merge(*slots_of((y, x), store, bindings)))


def less(x: Term, y: Term) -> Goal:
    """`x` is less than `y`."""
    return _on_integers(propagators.less, (x, y))


def different(xs: Term) -> Goal:
    """No two of `xs` are equal."""

    def on(items: Sequence[Term]) -> Goal:
        if len(items) < 2:
            return Constraint(lambda store, bindings: slots_of(items, store, bindings))
        return _on_integers(propagators.different, items)

    return with_items(xs, on)


def total(xs: Term, t: Term) -> Goal:
    """`xs` add up to `t`."""

    def on(items: Sequence[Term]) -> Goal:
        if len(items) < 2:
            return equal(items[0] if items else 0, t)
        return _on_integers(propagators.total, (*items, t))

    return with_items(xs, on)


def maps(function: Function, x: Term, y: Term) -> Goal:
    """`y` is `function` of `x`."""
    return _on_masks(partial(propagators.maps, function), (x, y), repeats=False)


def exactly_one(xs: Sequence[tuple[Function, Term]], y: Term, nothing: int) -> Goal:
    """All of `xs` but one are `nothing`, and `y` is that one's function of it."""
    if not xs:
        return confined([y], 0)
    make = partial(propagators.exactly_one, [function for function, _ in xs], nothing)
    return _on_masks(make, [x for _, x in xs] + [y], repeats=False)


def same_items(xs: Sequence[Term], ys: Sequence[Term], key: Function) -> Goal:
    """`ys` are `xs` in some order, where values with the same `key` count as the same."""
    if len(xs) != len(ys) or not xs:
        return equal(len(xs), len(ys))
    have_keys = between(0, len(key.values) - 1)
    return _on_masks(partial(propagators.same_items, key), (*xs, *ys), True, have_keys)


def together(goals: Iterable[Goal]) -> Goal:
    """All of `goals` hold. The constraints among them go first, and propagate as one."""
    goals = list(goals)
    constraints = [goal for goal in goals if type(goal) is Constraint]
    others = [goal for goal in goals if type(goal) is not Constraint]

    def add(store: Store, bindings: State) -> None:
        for constraint in constraints:
            constraint.add(store, bindings)

    def goal(state: State) -> Iterator[State]:
        states = Constraint(add)(state)
        for other in others:
            states = chain.from_iterable(map(other, states))
        return states

    return goal


def observed(observer: Observer) -> Goal:
    """From here on, tell `observer` what the search does. It may raise an error, to stop it.

    Labelling tells it "try", "otherwise", "fail" and "restart". Between those it hears "work".
    """
    return Constraint(lambda store, _: setattr(store, "observer", observer))


def with_items(xs: Term, make_goal: Callable[[Sequence[Term]], Goal]) -> Goal:
    """The goal on a list, or on the list that an earlier goal has bound `xs` to."""
    if isinstance(xs, Iterable):
        return make_goal(tuple(xs))

    def goal(state: State) -> Iterator[State]:
        items = reify(xs, state)
        if not isinstance(items, list | tuple):
            raise TypeError(f"a list of known length is needed, not {items!r}")
        # What an earlier goal has bound is no mistake in this call, so a bad item only fails.
        if all(type(item) is int or isvar(item) for item in items):
            yield from make_goal(items)(state)

    return goal


def slots_of(terms: Iterable[Term], store: Store, bindings: State) -> tuple[int, ...]:
    known = store.slots
    try:
        return tuple(
            [
                known[x] if type(x) is Unknown and x in known else store.slot(x, bindings)
                for x in terms
            ]
        )
    except Contradiction:
        for term in terms:
            if type(term) is not int and not isvar(term):
                raise TypeError(f"an integer or a variable is needed, not {term!r}") from None
        raise


def _on_integers(make: Callable[[Slots], Propagator], terms: Sequence[Term]) -> Goal:
    return Constraint(lambda store, bound: store.add(make, slots_of(terms, store, bound), True))


def _on_masks(
    make: Callable[[Slots], Propagator],
    terms: Sequence[Term],
    repeats: bool,
    allowed: int = EVERY_MASKED,
) -> Goal:
    def add(store: Store, bindings: State) -> None:
        slots = slots_of(terms, store, bindings)
        for slot in slots:
            if type(domain := store.domains[slot]) is not int or domain > allowed:
                store.narrow(slot, allowed)
        store.add(make, slots, repeats)

    return Constraint(add)
