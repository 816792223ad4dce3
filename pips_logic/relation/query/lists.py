"""The predicates on lists. They give their answers in SWI-Prolog's order."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from pips_logic.errors import PuzzleError
from pips_logic.fd.terms import State, Term
from pips_logic.formats.prolog_syntax import LIST, Compound, String, Variable
from pips_logic.relation.query import terms
from pips_logic.relation.query.terms import VARIABLES, compound, items_and_tail, unify, walk
from pips_logic.relation.query.writing import needed

MAX_LENGTH = 100_000


def integer(term: Term, state: State) -> int:
    if type(value := walk(term, state)) is not int:
        raise needed("an integer", value, state)
    return value


def whole_list(term: Term, state: State) -> list[Term]:
    items, tail = items_and_tail(term, state)
    if tail != ():
        raise needed("a whole list", tail if type(tail) in VARIABLES else term, state)
    return [walk(item, state) for item in items]


def _items(xs: Term, state: State) -> Iterator[tuple[Term, State]]:
    """Yield each item of a list. One that ends in a variable grows, so the state changes."""
    while states := unify(state, (xs, Compound(LIST, (item := Variable(), rest := Variable())))):
        yield item, states[0]
        xs, state = rest, states[0]


def member(state: State, x: Term, xs: Term) -> Iterator[State]:
    for item, grown in _items(xs, state):
        yield from unify(grown, (x, item))


def nth(first: int, state: State, index: Term, xs: Term, x: Term) -> Iterator[State]:
    wanted = None if type(walk(index, state)) in VARIABLES else integer(index, state)
    numbers = count(first) if wanted is None else range(first, wanted + 1)
    for number, (item, grown) in zip(numbers, _items(xs, state), strict=False):
        yield from unify(grown, (index, number), (x, item))


def append(state: State, xs: Term, ys: Term, both: Term) -> Iterable[State]:
    def splits(state: State, xs: Term, both: Term) -> Iterator[State]:
        while True:
            yield from unify(state, (xs, ()), (ys, both))
            item, rest, others = Variable(), Variable(), Variable()
            cells = (xs, Compound(LIST, (item, rest))), (both, Compound(LIST, (item, others)))
            if not (states := unify(state, *cells)):
                return
            state, xs, both = states[0], rest, others

    items, tail = items_and_tail(xs, state)
    if tail == ():
        return unify(state, (both, compound(LIST, [*items, ys])))
    return splits(state, xs, both)


def length(state: State, xs: Term, n: Term) -> Iterable[State]:
    def with_length(size: int) -> list[State]:
        if size - len(items) > MAX_LENGTH:
            raise PuzzleError(f"the list is too long: the limit is {MAX_LENGTH:,} items")
        more = [Variable() for _ in range(size - len(items))]
        return unify(state, (tail, compound(LIST, [*more, ()])), (n, len(items) + len(more)))

    (items, tail), is_known = items_and_tail(xs, state), type(walk(n, state)) not in VARIABLES
    if is_known and integer(n, state) < 0:
        raise needed("a length of 0 or more", n, state)
    if tail == ():
        return with_length(len(items))
    if type(tail) not in VARIABLES:
        raise needed("a list", xs, state)
    if is_known or walk(n, state) == tail:
        return with_length(walk(n, state) if is_known else 0)
    return (grown for size in count(len(items)) for grown in with_length(size))


def between(state: State, low: Term, high: Term, x: Term) -> Iterable[State]:
    first = integer(low, state)
    last = None if walk(high, state) in ("inf", "infinite") else integer(high, state)
    if type(walk(x, state)) not in VARIABLES:
        value = integer(x, state)
        return [state] if first <= value and (last is None or value <= last) else []
    values = count(first) if last is None else range(first, last + 1)
    return (bound for value in values for bound in unify(state, (x, value)))


def sort(keeps_twins: bool, state: State, xs: Term, ordered: Term) -> list[State]:
    def age(x: Term) -> Term:
        return terms.origin(x).number, hash(x)

    keyed = [(sort_key(x, state, age), x) for x in whole_list(xs, state)]
    in_order = sorted(keyed if keeps_twins else dict(keyed).items(), key=lambda pair: pair[0])
    return unify(state, (ordered, compound(LIST, [*[x for _, x in in_order], ()])))


def sort_key(term: Term, state: State, number_of: Callable[[Term], Term]) -> tuple[Term, ...]:
    """Return a key for the standard order: variables, numbers, strings, atoms, compound terms."""

    def leaf(part: Term) -> tuple[Term, ...]:
        if type(part) in VARIABLES:
            return 0, number_of(part)
        rank = [int, String, tuple, str].index(type(part))
        return 1 + rank, part.text if type(part) is String else part

    def node(name: str, keys: list[tuple[Term, ...]]) -> tuple[Term, ...]:
        if name == LIST:
            return *[part for key in keys[:-1] for part in (5, 2, LIST, *key)], *keys[-1]
        return 5, len(keys), name, *[part for key in keys for part in key]

    return tuple(terms.fold(term, state, leaf, node))
