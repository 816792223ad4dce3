"""Terms while a query runs. A list is a chain of `LIST` cells that ends in `()`.

A state is miniKanren's. The library copies all of it at each binding, which would make deep
recursion quadratic, so a query's own bindings ride in it as a few layers that states share. A
variable that meets a constraint or a Pips goal is bound to a miniKanren variable: it is "shared".
Terms may be deep or even cyclic, so nothing here recurses on one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import unification
from cons.core import ConsPair

from pips_logic import fd
from pips_logic.errors import WrongType
from pips_logic.fd.terms import State, Term, linked
from pips_logic.formats.prolog_syntax import LIST, Compound, String, Variable

VARIABLES = {Variable, unification.Var, fd.Unknown}
Pair = tuple[Term, Term]

_LAYERS = object()  # The key of the bindings, as dicts from the newest to the oldest.
_NAMELESS = Variable()  # For a variable that a Pips goal made.
_HOLDS_ITSELF = "a term holds itself, so it has no end"


class _Name(String):
    """For miniKanren's goals, a compound term is a tuple that starts with one of these."""

    def __repr__(self) -> str:
        return self.text


def walk(term: Term, state: State) -> Term:
    """Return an open variable, an atomic term, or a Compound whose arguments are yet to walk."""
    while type(term) in VARIABLES:
        for layer in state.get(_LAYERS, ()):
            if term in layer:
                term = layer[term]
                break
        else:
            if type(term) is Variable or term not in state:
                return term
            term = state[term]
    if isinstance(term, (tuple, list)):  # A shared variable is bound to Python's own values.
        is_compound = term and type(term[0]) is _Name
        return Compound(term[0].text, term[1:]) if is_compound else compound(LIST, [*term, ()])
    if type(term) is ConsPair:
        return Compound(LIST, (term.car, term.cdr))
    return "nil" if term is None else term


def compound(name: str, parts: Sequence[Term]) -> Term:
    """Build a term. The parts of a LIST are any number of items, and then the tail."""
    if name != LIST:
        return Compound(name, parts)
    *items, term = parts
    for item in reversed(items):
        term = Compound(LIST, (item, term))
    return term


def renamed(term: Term, names: dict[Term, Term]) -> Term:
    """Copy a term from the reader. A variable becomes what `names` has for it, or a new one."""
    if type(term) is Variable:
        if term not in names:
            names[term] = Variable(term.name)
        return names[term]
    if type(term) is Compound:
        return compound(term.name, [renamed(part, names) for part in term.arguments])
    if type(term) is list:
        return compound(LIST, [*[renamed(item, names) for item in term], ()])
    return term


def bindings(pairs: Iterable[Pair], state: State) -> dict[Term, Term] | None:
    """Return what must be bound for each pair to be equal, or None if nothing would do."""
    new: dict[Term, Term] = {}
    state = {**state, _LAYERS: (new, *state.get(_LAYERS, ()))}
    pending, seen = list(pairs), set()
    fd.tell_of_work(state)
    while pending:
        a, b = pending.pop()
        a, b = walk(a, state), walk(b, state)
        if type(a) is Compound and type(b) is Compound:
            if a.name != b.name or len(a.arguments) != len(b.arguments):
                return None
            if a is not b and (a, b) not in seen:  # Cyclic terms come round to a pair again.
                seen.add((a, b))
                pending += zip(a.arguments[::-1], b.arguments[::-1], strict=True)
        elif a != b:
            # Of two variables the younger is bound, and a shared one counts as the oldest.
            age = a.number if type(a) is Variable else -1
            if type(a) not in VARIABLES or (type(b) is Variable and b.number > age):
                a, b = b, a
            if type(a) not in VARIABLES:
                return None
            new[a] = b
    return new


def unify(state: State, *pairs: Pair) -> list[State]:
    """Return the one state in which each pair is equal, or none."""
    if (new := bindings(pairs, state)) is None:
        return []
    own = {x: value for x, value in new.items() if type(x) is Variable}
    if len(own) == len(new):
        return [_extended(state, own)]
    # The library has no occurs check, and would never come back from a cyclic term.
    fold(list(new.keys() - own), _extended(state, new), lambda _: None, lambda *_: None)
    for_kanren, state = shared([[x, new[x]] for x in new if x not in own], _extended(state, own))
    for x, value in for_kanren:
        if (after := unification.unify(x, value, state)) is False:
            # Where a target or a date may be an integer it may be nil, so that is no mistake.
            is_plausible = value is None or type(value) in (int, *VARIABLES)
            if not is_plausible and unification.unify(x, object(), state) is False:
                raise WrongType("a variable with a range can only be an integer")
            return []
        state = after
    return [state]


def _extended(state: State, new: dict[Term, Term]) -> State:
    """Each layer is many times larger than the one before, so there are few to look through."""
    layers = state.get(_LAYERS, ())
    while layers and len(layers[0]) <= 8 * len(new):
        new, layers = layers[0] | new, layers[1:]
    return {**state, _LAYERS: (new, *layers)} if new else state


def items_and_tail(term: Term, state: State) -> tuple[list[Term], Term]:
    """Return a list's items and what follows them: `()`, a variable, or what is no list."""
    items, seen = [], set()
    while type(term := walk(term, state)) is Compound and term.name == LIST:
        if term in seen:
            raise WrongType(_HOLDS_ITSELF)
        seen.add(term)
        item, term = term.arguments
        items.append(item)
    return items, term


def fold(
    term: Term,
    state: State,
    leaf: Callable[[Term], Any],
    node: Callable[[str, list[Any]], Any] = compound,
    order: Callable[[Sequence[Term]], Iterator[Term]] = iter,
) -> Any:
    """Work out a value from the leaves up. `node` gets a name and the values of its parts.

    A whole list is one node, whose parts are its items and its tail.
    """
    stack: list[tuple[Term, Iterator[Term], list[Any]]] = [(None, iter([term]), [])]
    inside = set()
    while True:
        whole, parts, values = stack[-1]
        for part in parts:
            fd.tell_of_work(state)
            if type(part := walk(part, state)) is not Compound:
                values.append(leaf(part))
                continue
            if part in inside:
                raise WrongType(_HOLDS_ITSELF)
            inside.add(part)
            items, tail = items_and_tail(part, state)
            stack.append((part, order([*items, tail] if items else part.arguments), []))
            break
        else:
            stack.pop()
            if not stack:
                return values[0]
            inside.remove(whole)
            stack[-1][2].append(node(whole.name, values))


def variables_in(term: Term, state: State) -> list[Term]:
    """Return the open variables of a term, each once, from left to right."""
    leaves: dict[Term, None] = {}
    fold(term, state, leaves.setdefault, lambda *_: None)
    return [leaf for leaf in leaves if type(leaf) in VARIABLES]


def origin(x: Term) -> Variable:
    """Return the query's own Variable for an open one, which may be shared."""
    token = getattr(getattr(x, "variable", x), "token", x)
    return token if type(token) is Variable else _NAMELESS


def shared(term: Term, state: State) -> tuple[Term, State]:
    """Return the term as miniKanren's goals take it, and the state that shares its variables."""
    new: dict[Term, Term] = {}

    def leaf(part: Term) -> Term:
        if type(part) is Variable:
            return new.setdefault(part, unification.var(part))
        return None if part == "nil" else part

    def node(name: str, parts: list[Term]) -> Term:
        if name != LIST:
            return _Name(name), *parts
        *items, tail = parts
        return tuple(items) if tail == () else linked(items, tail)

    return fold(term, state, leaf, node), _extended(state, new)
