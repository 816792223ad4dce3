"""The little that the relations need beyond stock miniKanren."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from cons.core import ConsPair
from kanren import core, eq
from kanren.constraints import ConstrainedState
from unification import Var, isvar, reify, unify
from unification.core import _reify, _unify
from unification.utils import transitive_get as walk

from pips_logic import fd
from pips_logic.core.grid import Cell

Term = Any  # A value, a logic variable, or a list or tuple of terms.
State = Mapping[Term, Term]  # The substitution: what each variable is bound to.
Goal = Callable[[State], Iterator[State]]

_VARIABLES = {Var, fd.Unknown}

succeed: Goal = core.succeed
fail: Goal = core.fail


class Items(tuple[Term, ...]):
    """A tuple that unifies with a list too. A plain one never does, and JSON is all lists."""

    def __getitem__(self, index: Any) -> Term:
        """The tail that `cons` takes off is as tolerant as the whole."""
        item = super().__getitem__(index)
        return Items(item) if isinstance(index, slice) else item


def _unify_items(left: Term, right: Term, state: State) -> Term:
    return unify(tuple(left), tuple(right), state)


# The library has no public way to unify a new type inside other terms, so its version is bounded.
_unify.add((Items, list, Mapping), _unify_items)
_unify.add((list, Items, Mapping), _unify_items)


def _as_items(value: Term) -> Term:
    if not isinstance(value, (list, tuple)):
        return value
    return Items([item if type(item) is int else _as_items(item) for item in value])


def same(term: Term, value: Term) -> Goal:
    """`eq`, with no difference between lists and tuples, now or in any later goal."""
    goal: Goal = eq(term, _as_items(value))
    return goal


def project(term: Term, make_goal: Callable[[Term], Goal]) -> Goal:
    """The goal that `make_goal` builds from what `term` is bound to when its turn comes."""
    return lambda state: make_goal(resolved(term, state))(state)


def with_bindings(make_goal: Callable[[Callable[[Term], Term]], Goal]) -> Goal:
    """As `project`, for a goal that looks up the values that it needs."""
    return lambda state: make_goal(lambda term: state.get(term, term))(state)


def resolved(term: Term, state: State) -> Term:
    """`reify`, with tuples for lists, and many times quicker on lists and numbers."""
    return _resolved(term, state.data if isinstance(state, ConstrainedState) else state)


def _resolved(term: Term, bindings: State) -> Term:
    if type(term) is str or term is None:
        return term
    if not isinstance(term, (list, tuple)):
        term = walk(term, bindings)
    if isinstance(term, (list, tuple)):
        return tuple([item if type(item) is int else _resolved(item, bindings) for item in term])
    if type(term) is ConsPair:
        return ConsPair(_resolved(term.car, bindings), _resolved(term.cdr, bindings))
    if type(term) is int or type(term) in _VARIABLES:
        return term
    return Var(term.token) if isvar(term) else reify(term, bindings)


# The library's own way takes a generator for each list, and an answer is all small lists.
_reify.add((Items, Mapping), resolved)


def is_open(term: Term) -> bool:
    """Whether a resolved term is a variable, or a list that ends in one."""
    if type(term) is ConsPair:
        return is_open(term.cdr)
    return type(term) in _VARIABLES


def has_variables(term: Term) -> bool:
    if type(term) is tuple:
        return any(type(item) is not int and has_variables(item) for item in term)
    return is_open(term)


def items_and_tail(term: Term) -> tuple[Sequence[Term], Term]:
    """The items of a resolved list, and the tail if it does not end as a list should."""
    if type(term) is tuple:
        return term, None
    items = []
    while type(term) is ConsPair:
        items.append(term.car)
        term = term.cdr
    return items, "None" if term is None else term


def cells_like(term: Term, board: Collection[Cell]) -> list[Cell]:
    """The cells of `board` that a resolved term may stand for."""
    if is_open(term):
        return list(board)
    # True and 1.0 would unify with 1, and the checker takes neither.
    if type(term) is not tuple or len(term) != 2 or {*map(type, term)} - {int, *_VARIABLES}:
        return []
    if not has_variables(term):
        return [term] if term in board else []
    row, column = term
    return [
        cell
        for cell in board
        if row == cell[0] or is_open(row)
        if column == cell[1] or is_open(column)
    ]


def one_of(goals: Iterable[Goal]) -> Goal:
    """Prolog's semicolon. The stock `lany` of no goals succeeds.

    An iterator of goals may be endless, but then the result can run only once.
    """
    return lambda state: chain.from_iterable(goal(state) for goal in goals)


def either(options: Sequence[Iterable[Goal]]) -> Iterable[Goal]:
    """Goals that hold when all those of one option do. With only one option, they are its own."""
    return options[0] if len(options) == 1 else [one_of([*map(fd.together, options)])]


def all_of(*goals: Goal) -> Goal:
    """Prolog's comma. The stock `lall` slows down quadratically with the number of answers."""

    def goal(state: State) -> Iterator[State]:
        states = iter([state])
        for step in goals:
            states = chain.from_iterable(map(step, states))
        return states

    return goal


def first_answer(goal: Goal) -> Goal:
    """Prolog's `once`."""
    return lambda state: islice(goal(state), 1)
