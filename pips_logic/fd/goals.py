"""The constraints, as goals. All but `dif` take integers, or variables that stand for them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError, TooLittleKnown, WrongType
from pips_logic.fd import propagators
from pips_logic.fd.domains import EVERY_MASKED, INFINITY, Domain, Function, between, domain_of
from pips_logic.fd.store import Maker, Store, changed
from pips_logic.fd.terms import (
    Goal,
    State,
    Term,
    all_of,
    fail,
    is_integer,
    is_open,
    is_variable,
    one_of,
    project,
)

_MOST_VALUES = 1_000_000


class Constraint:
    """A goal that only changes the store, so that `together` can add many at once."""

    __slots__ = ("arguments", "change")

    def __init__(self, change: Callable[..., object], *arguments: Any) -> None:
        self.change, self.arguments = change, arguments

    def __call__(self, state: State) -> Iterator[State]:
        new = changed(state, self.change, *self.arguments)
        return iter(() if new is None else [new])


def dif(a: Term, b: Term) -> Goal:
    """`a` and `b` never become the same term. A list is the same as a tuple of its items."""
    return Constraint(Store.keep_apart, a, b)


def within(x: Term, values: Iterable[int]) -> Goal:
    """`x` is one of these integers."""
    return all_within([x], values)


def all_within(xs: Term, values: Iterable[int]) -> Goal:
    """Each of `xs` is one of these integers."""
    if isinstance(values, range) and values.step == 1:
        domain = between(values.start, values.stop - 1)
    else:
        given = list(islice(values, _MOST_VALUES + 1)) if isinstance(values, Iterable) else [None]
        if len(given) > _MOST_VALUES:
            raise PuzzleError(f"within takes a range in steps of 1, or {_MOST_VALUES:,} values")
        if not all(map(is_integer, given)):
            raise WrongType(f"within needs integers for its values, not {quoted(values)}")
        domain = domain_of(map(int, given))
    return with_items(xs, lambda items: confined(items, domain))


def confined(xs: Sequence[Term], domain: Domain) -> Goal:
    """Each of `xs` is in `domain`."""
    return Constraint(Store.confine, xs, domain)


def equal(x: Term, y: Term) -> Goal:
    """`x` and `y` are the same integer."""
    return confined([x], between(y, y)) if type(y) is int else Constraint(Store.equate, x, y)


def less(x: Term, y: Term) -> Goal:
    """`x` is less than `y`."""
    return linear([(1, x), (-1, y)], "<=", -1)


def total(xs: Term, t: Term) -> Goal:
    """`xs` add up to `t`."""

    def on(items: Sequence[Term]) -> Goal:
        if len(items) == 1:
            return equal(items[0], t)
        return linear([*[(1, x) for x in items], (-1, t)], "=", 0)

    return with_items(xs, on)


def linear(terms: Iterable[tuple[int, Term]], comparison: str, constant: int) -> Goal:
    """The sum of each `(factor, x)` multiplied out is "=", "!=" or "<=" to `constant`."""
    factors, xs = [], []
    for factor, x in terms:
        if type(x) is int:
            constant -= factor * x
        else:
            factors.append(factor)
            xs.append(x)
    if comparison == "!=":
        return Constraint(Store.post, propagators.sum_is_not, xs, factors, constant)
    lowest: Any = {"=": constant, "<=": -INFINITY}[comparison]
    if factors == [1]:
        return confined(xs, between(lowest, constant))
    if factors == [-1]:
        return confined(xs, between(-constant, -lowest))
    return Constraint(Store.post, propagators.sum_between, xs, factors, lowest, constant)


def different(xs: Term) -> Goal:
    """No two of `xs` are equal."""
    return with_items(
        xs,
        lambda items: Constraint(Store.post, propagators.different, items) if items else all_of(),
    )


def maps(function: Function, x: Term, y: Term) -> Goal:
    """`y` is `function` of `x`."""
    return Constraint(_post_on_masks, propagators.maps, (x, y), function)


def exactly_one(xs: Sequence[tuple[Function, Term]], y: Term, nothing: int) -> Goal:
    """All of `xs` but one are `nothing`, and `y` is that one's function of it."""
    terms, functions = [x for _, x in xs] + [y], [function for function, _ in xs]
    return Constraint(_post_on_masks, propagators.exactly_one, terms, functions, nothing)


def equal_at(index: Term, xs: Sequence[Term], ys: Sequence[Term]) -> Goal:
    """`xs[index]` and `ys[index]` are equal."""
    terms = [index, *(term for pair in zip(xs, ys, strict=True) for term in pair)]
    return together(
        [within(index, range(len(xs))), Constraint(Store.post, propagators.equal_at, terms)]
    )


def only_at(indexes: Sequence[Term], xs: Sequence[Term], values: Sequence[int]) -> Goal:
    """`xs[n]` is `values[n]` only where `n` is one of `indexes`."""
    return Constraint(_post_on_masks, propagators.only_at, [*xs, *indexes], values)


def same_items(xs: Sequence[Term], ys: Sequence[Term], key: Function) -> Goal:
    """`ys` are `xs` in some order, where values with the same `key` count as the same."""
    known, terms = [y for y in ys if type(y) is int], [*xs, *(y for y in ys if type(y) is not int)]
    with_keys = range(len(key.values))
    if len(xs) != len(ys) or not set(known).issubset(with_keys):
        return fail
    post = Constraint(Store.post, propagators.same_items, terms, len(xs), key, known)
    return together([confined(terms, between(0, len(with_keys) - 1)), post])


def _post_on_masks(store: Store, make: Maker, terms: Sequence[Term], *parameters: object) -> None:
    """Post a constraint whose propagator works on bit masks alone."""
    slots, domains = store.slots, store.domains
    for x in terms:
        if x not in slots or type(domains[slots[x]]) is not int:
            store.confine([x], EVERY_MASKED)
    store.unposted.append((make, terms, parameters))


def together(goals: Iterable[Goal]) -> Goal:
    """All of `goals` hold. The constraints among them go first, and propagate as one."""
    goals = list(goals)
    others = [goal for goal in goals if type(goal) is not Constraint]
    constraints = Constraint(_change_all, [goal for goal in goals if type(goal) is Constraint])
    return all_of(constraints, *others) if others else constraints


def _change_all(store: Store, constraints: list[Constraint]) -> None:
    for constraint in constraints:
        constraint.change(store, *constraint.arguments)


def either(options: Sequence[Iterable[Goal]]) -> Iterable[Goal]:
    """Goals that hold when all those of one option do. With only one option, they are its own."""
    return options[0] if len(options) == 1 else [one_of([*map(together, options)])]


def with_items(xs: Term, make_goal: Callable[[Sequence[Term]], Goal]) -> Goal:
    """The goal on a list, or on the list that an earlier goal has bound `xs` to."""
    if isinstance(xs, (list, tuple, Iterable)):
        return make_goal(tuple(xs))
    if not is_open(xs):
        raise WrongType(f"a list is needed, not {quoted(xs)}")

    def on(items: Term) -> Goal:
        if is_open(items):
            raise TooLittleKnown("a whole list is needed: put the goal that binds it first")
        # What an earlier goal has bound is no mistake in this call, so a bad value only fails.
        is_good = type(items) is tuple and all(is_integer(x) or is_variable(x) for x in items)
        return make_goal(items) if is_good else fail

    return project(xs, on)
