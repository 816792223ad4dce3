"""Arithmetic on integers that are known, and constraints on those that are not."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable

from pips_logic import fd
from pips_logic.errors import PuzzleError, TooLittleKnown, WrongType
from pips_logic.fd.domains import INFINITY, from_spans
from pips_logic.fd.terms import Goal, State, Term
from pips_logic.formats.prolog_syntax import Compound
from pips_logic.relation.query.lists import integer, whole_list
from pips_logic.relation.query.residuals import joined
from pips_logic.relation.query.terms import (
    VARIABLES,
    bindings,
    fold,
    shared,
    unify,
    variables_in,
    walk,
)
from pips_logic.relation.query.writing import needed, refusal

MAX_BITS = 300_000  # One multiplication cannot be interrupted, so it must stay short.
FUNCTIONS: dict[tuple[str, int], Callable[..., int]] = {
    ("+", 1): operator.pos,
    ("-", 1): operator.neg,
    ("+", 2): operator.add,
    ("-", 2): operator.sub,
    ("*", 2): operator.mul,
    ("//", 2): lambda a, b: a // b if a * b >= 0 else -(-a // b),  # Prolog rounds towards zero.
    ("mod", 2): operator.mod,
    ("abs", 1): abs,
    ("min", 2): min,
    ("max", 2): max,
}
COMPARISONS = {
    "<": operator.lt,
    ">": operator.gt,
    "=<": operator.le,
    ">=": operator.ge,
    "=:=": operator.eq,
    "=\\=": operator.ne,
}
# Each is a constraint on Left - Right: times the sign, it has this relation to this constant.
CONSTRAINTS = {
    "#=": (1, "=", 0),
    "#\\=": (1, "!=", 0),
    "#=<": (1, "<=", 0),
    "#<": (1, "<=", -1),
    "#>=": (-1, "<=", 0),
    "#>": (-1, "<=", -1),
}
Linear = Counter[Term]  # The coefficient of each variable. The constant is under the key 1.


def value_of(expression: Term, state: State) -> int:
    if type(expression := walk(expression, state)) is not Compound:
        return integer(expression, state)
    # SWI-Prolog works from the right, which decides what it says of two mistakes.
    return int(fold(expression, state, lambda leaf: integer(leaf, state), _apply, reversed))


def _apply(name: str, backwards: list[int]) -> int:
    if (key := (name, len(backwards))) not in FUNCTIONS:
        raise refusal(f"`{name}/{len(backwards)}` is not a function here", WrongType)
    if (value := FUNCTIONS[key](*backwards[::-1])).bit_length() > MAX_BITS:
        raise PuzzleError(f"a number is too large: the limit is {MAX_BITS:,} bits")
    return value


def evaluate(state: State, x: Term, expression: Term) -> list[State]:
    return unify(state, (x, value_of(expression, state)))


def compare(name: str, state: State, left: Term, right: Term) -> list[State]:
    return [state] if COMPARISONS[name](value_of(left, state), value_of(right, state)) else []


def constrain(name: str, state: State, left: Term, right: Term) -> list[State]:
    try:
        linear = _linear(Compound("-", (left, right)), state)
    except ZeroDivisionError:
        return []
    sign, relation, bound = CONSTRAINTS[name]
    constant = bound - sign * linear.pop(1, 0)
    factors = [sign * factor for factor in linear.values()]
    if relation == "=" and factors in ([1], [-1]):
        # This is the step of most recursions, and it needs no constraint.
        return unify(state, (next(iter(linear)), factors[0] * constant))
    xs, state = shared(list(linear), state)
    if relation == "=" and not constant and len(xs) == 2 and factors[0] == -factors[1] != 0:
        return list(fd.equal(*xs)(state))
    return list(fd.linear(zip(factors, xs, strict=True), relation, constant)(state))


def _linear(expression: Term, state: State) -> Linear:
    def leaf(term: Term) -> Linear:
        return Counter({term: 1} if type(term) in VARIABLES else {1: value_of(term, state)})

    def node(name: str, parts: list[Linear]) -> Linear:
        known = [part[1] for part in parts if part.keys() <= {1}]
        if len(known) == len(parts) or (name, len(parts)) not in FUNCTIONS:
            return Counter({1: _apply(name, [part[1] for part in reversed(parts)])})
        if name == "*" and known:
            factors = [0 if part.keys() <= {1} else known[0] for part in parts]
        elif name in ("+", "-"):
            factors = [1] * (len(parts) - 1) + [1 if name == "+" else -1]
        else:
            raise refusal(f"a constraint must be linear, and `{name}` here is not", TooLittleKnown)
        total: Linear = Counter()
        for factor, part in zip(factors, parts, strict=True):
            total.update({x: factor * coefficient for x, coefficient in part.items()})
        return total

    return Counter(fold(expression, state, leaf, node))


def total(state: State, xs: Term, comparison: Term, target: Term) -> list[State]:
    items = _integers(xs, state)
    if (name := walk(comparison, state)) not in CONSTRAINTS:
        raise needed(f"one of {' '.join(CONSTRAINTS)}", name, state)
    return constrain(name, state, joined("+", [0, *items]), target)


def within(state: State, xs: Term, domain: Term) -> list[State]:
    if open_ones := variables_in(domain, state):
        raise needed("a range", open_ones[0], state)
    spans: list[tuple[Term, Term]] = []
    pending = [domain]
    while pending:
        match part := walk(pending.pop(), state):
            case int():
                spans.append((part, part))
            case Compound("\\/", [left, right]):
                pending += [left, right]
            case Compound("..", [low, high]):
                low = -INFINITY if walk(low, state) == "inf" else integer(low, state)
                high = INFINITY if walk(high, state) == "sup" else integer(high, state)
                spans.append((low, high))
            case _:
                raise needed("a range such as 1..6", part, state)
    values = from_spans(spans)
    return list(_on_integers(lambda items: fd.confined(items, values), state, xs))


def all_different(state: State, xs: Term) -> list[State]:
    return list(_on_integers(fd.different, state, xs))


def label(state: State, xs: Term) -> Iterable[State]:
    return _on_integers(lambda items: fd.label(items, in_order=True), state, xs)


def dif(state: State, a: Term, b: Term) -> list[State]:
    if bindings([(a, b)], state) is None:
        return [state]
    pair, state = shared([a, b], state)
    return list(fd.dif(*pair)(state))


def _on_integers(make_goal: Callable[[Term], Goal], state: State, xs: Term) -> Iterable[State]:
    items, state = shared(_integers(xs, state), state)
    return make_goal(items)(state)


def _integers(xs: Term, state: State) -> list[Term]:
    return [x if type(x) in VARIABLES else integer(x, state) for x in whole_list(xs, state)]
