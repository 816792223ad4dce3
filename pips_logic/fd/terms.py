"""Terms and ways to join goals: the little that is needed beyond stock miniKanren.

The hooks here and in `store` are registered for this package's own types, so importing it changes
nothing about any other.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from numbers import Integral
from typing import Any

from cons.core import ConsPair
from kanren import core, eq
from kanren.constraints import ConstrainedState, ConstrainedVar
from unification import Var, isvar, reify, unify
from unification.core import _reify, _unify

Term = Any  # A value, a logic variable, or a list or tuple of terms.
State = Mapping[Term, Term]  # The substitution: what each variable is bound to.
Goal = Callable[[State], Iterator[State]]

succeed: Goal = core.succeed
fail: Goal = core.fail


class Unknown:
    """A variable that can carry constraints, as an attributed variable does in Prolog.

    A logic variable is bound to one when it is first constrained, and is then its `variable`. A
    model makes its own, which is quicker, and gives each a `name` for traces.
    """

    __slots__ = ("name", "variable")

    def __init__(self, *name: object, variable: Term = None) -> None:
        self.name, self.variable = name, variable

    def __repr__(self) -> str:
        return repr(self.variable) if self.variable else f"Unknown{self.name}"


class _ListOrTuple(type):
    def __ne__(cls, other: object) -> bool:
        """`appendo` refuses to join lists whose types differ, and asks that with `!=`."""
        return other not in (cls, list, tuple)


class Items(tuple[Term, ...], metaclass=_ListOrTuple):
    """A tuple that unifies with a list too. A plain one never does, and JSON is all lists."""

    __slots__ = ()

    def __getitem__(self, index: Any) -> Term:
        """The tail that `cons` takes off stays an `Items`."""
        item = super().__getitem__(index)
        return Items(item) if isinstance(index, slice) else item

    def __add__(self, other: Any) -> "Items":
        """So does the list that `cons` builds."""
        return Items(super().__add__(other))

    def __reduce__(self) -> Any:
        """A saved answer is a plain tuple, and opens without this package."""
        return tuple, (tuple(self),)


_VARIABLES = {Var, ConstrainedVar, Unknown}
_ATOMS = {int, str, type(None)}
_LISTS = (tuple, list)
_VALUES = {*_ATOMS, *_LISTS, Items, ConsPair}


def is_variable(term: Term) -> bool:
    return type(term) in _VARIABLES or (type(term) not in _VALUES and isvar(term))


def is_integer(term: Term) -> bool:
    """NumPy's integers count. True and 1.0 do not, though they equal 1."""
    return type(term) is int or (isinstance(term, Integral) and not isinstance(term, bool))


def bindings_of(state: Any) -> State:
    """The plain dict inside a state, which `neq` or `typeo` may have wrapped."""
    bindings: State = state.data if type(state) is ConstrainedState else state
    return bindings


def walk(term: Term, bindings: State) -> Term:
    """What a variable is bound to, through any chain of variables. Any other term is itself."""
    while is_variable(term) and (value := bindings.get(term, term)) is not term:
        term = value
    return term


def resolved(term: Term, state: State) -> Term:
    """`reify`, with tuples for lists, and many times quicker on lists and numbers."""
    return _resolved(term, bindings_of(state), tuple, [])


def variables_in(term: Term, state: State) -> list[Term]:
    """The unbound variables of a term, each as often as it stands there."""
    found: list[Term] = []
    _resolved(term, bindings_of(state), tuple, found)
    return found


def _resolved(term: Term, bindings: State, as_list: Any, variables: list[Term]) -> Term:
    if type(term) is tuple or isinstance(term := walk(term, bindings), _LISTS):
        items = []
        for x in term:
            items.append(x if type(x) in _ATOMS else _resolved(x, bindings, as_list, variables))
        return as_list(items)
    if type(term) in _ATOMS:
        return term
    if type(term) is ConsPair:
        heads = []
        while type(term) is ConsPair:
            heads.append(_resolved(term.car, bindings, as_list, variables))
            term = walk(term.cdr, bindings)
        tail = _resolved(term, bindings, as_list, variables)
        return as_list([*heads, *tail]) if isinstance(tail, tuple) else linked(heads, tail)
    if not is_variable(term):
        return int(term) if is_integer(term) else reify(term, bindings)
    if type(term) is Unknown:
        term = term.variable or term
    # Reifying after `neq` wraps each variable, and two wrappers of one variable may be unequal.
    variables.append(Var(term.token) if type(term) is ConstrainedVar else term)
    return variables[-1]


def linked(items: Sequence[Term], tail: Term) -> Term:
    """`cons(*items, tail)`, which itself would take a tail of None for the empty list."""
    for item in reversed(items):
        cell = ConsPair(item, "")
        cell.cdr, tail = tail, cell
    return tail


def is_open(term: Term) -> bool:
    """Whether a resolved term is a variable, or a list that ends in one."""
    while type(term) is ConsPair:
        term = term.cdr
    return is_variable(term)


def items_and_tail(term: Term) -> tuple[Sequence[Term], Term]:
    """The items of a resolved list, and its tail, which is None if it ends as a list should."""
    if type(term) is tuple:
        return term, None
    items = []
    while type(term) is ConsPair:
        items.append(term.car)
        term = term.cdr
    return items, "None" if term is None else term


def unifier(left: Term, right: Term, bindings: State) -> dict[Term, Term] | None:
    """The further bindings that would make two terms the same, or None if none can.

    A list is the same as a tuple of its items. Constraints are not consulted.
    """
    new: dict[Term, Term] = {}
    pending = [(left, right)]
    met: dict[tuple[int, int], Term] = {}  # Terms that hold themselves would go round for ever.

    def current(term: Term) -> Term:
        while is_variable(term := walk(term, bindings)) and term in new:
            term = new[term]
        return Var(term.token) if type(term) is ConstrainedVar else term

    while pending:
        a, b = pending.pop()
        if type(a) in _ATOMS and type(b) in _ATOMS:
            if a != b:
                return None
        elif (a := current(a)) is (b := current(b)) or (id(a), id(b)) in met:
            continue
        elif is_variable(b) and (type(a) is Unknown or not is_variable(a)):
            new[b] = a
        elif is_variable(a):
            new[a] = b
        elif (parts := _parts_to_unify(a, b, bindings)) is None:
            return None
        else:
            met[id(a), id(b)] = a, b
            pending += parts
    return new


def _parts_to_unify(a: Term, b: Term, bindings: State) -> Iterable[tuple[Term, Term]] | None:
    if isinstance(a, _LISTS) and isinstance(b, _LISTS):
        return zip(reversed(a), reversed(b), strict=True) if len(a) == len(b) else None
    if type(b) is ConsPair:
        a, b = b, a
    if type(a) is ConsPair and type(b) is ConsPair:
        return (a.cdr, b.cdr), (a.car, b.car)
    if type(a) is ConsPair and isinstance(b, _LISTS):
        return ((a.cdr, b[1:]), (a.car, b[0])) if b else None
    found = unify(_as_items(a, bindings), _as_items(b, bindings), {})
    return None if found is False else list(found.items())


def _as_items(term: Term, bindings: State) -> Term:
    return _resolved(term, bindings, Items, [])


def same(left: Term, right: Term) -> Goal:
    """`eq`, with no difference between lists and tuples, now or in any later goal."""

    def goal(state: State) -> Iterator[State]:
        if (new := unifier(left, right, bindings_of(state))) is None:
            return iter(())
        values = _as_items(list(new.values()), {})
        if type(state) is dict and Unknown not in map(type, new):
            return iter([state | dict(zip(new, values, strict=True))])
        waking_constraints: Goal = eq(tuple(new), values)
        return waking_constraints(state)

    return goal


def project(term: Term, make_goal: Callable[[Term], Goal]) -> Goal:
    """The goal that `make_goal` builds from what `term` is bound to when its turn comes."""
    return lambda state: make_goal(resolved(term, state))(state)


def one_of(goals: Iterable[Goal]) -> Goal:
    """Prolog's semicolon. The stock `lany` of no goals succeeds.

    An iterator of goals may be endless, but then the result can run only once.
    """
    return lambda state: chain.from_iterable(goal(state) for goal in goals)


def all_of(*goals: Goal) -> Goal:
    """Prolog's comma. The stock `lall` slows down quadratically with the number of answers."""

    def goal(state: State) -> Iterator[State]:
        states = iter([state])
        for step in goals:
            states = chain.from_iterable(map(step, states))
        return states

    return goal


def once(goal: Goal) -> Goal:
    """Prolog's `once`: only the first answer of a goal."""
    return lambda state: islice(goal(state), 1)


def holds_in(state: State, goal: Goal) -> bool:
    """Whether a goal has an answer. The empty state is one, though it is false to Python."""
    return next(goal(state), None) is not None


def negation(*goals: Goal) -> Goal:
    r"""Prolog's `\+`: the goals have no answer, with what is known when this runs."""

    def goal(state: Any) -> Iterator[State]:
        # `neq` and `typeo` change a wrapped state in place, so they are given a copy of it.
        return iter(() if holds_in(state.copy(), all_of(*goals)) else [state])

    return goal


def _reify_ours(term: Term, state: State) -> Iterator[Term]:
    """The last thing yielded is the result. `isground` looks for variables among the others."""
    variables: list[Term] = []
    result = _resolved(term, bindings_of(state), Items, variables)
    for each in (*variables, result):  # noqa: UP028  The library calls `send`, which tuples lack.
        yield each


def _unify_items(left: Term, right: Term, state: State) -> Term:
    return _unify(tuple(left), tuple(right), state)


# The library has no public way to unify a new type inside other terms, so its version is bounded.
_reify.add(((Items, Unknown), Mapping), _reify_ours)
_unify.add((Items, list, Mapping), _unify_items)
_unify.add((list, Items, Mapping), _unify_items)
