"""The little that the relations need beyond stock miniKanren."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from typing import Any

from kanren import core, eq, lany
from unification import Var, reify, unify
from unification.core import _unify
from unification.utils import transitive_get as walk

Term = Any  # A value, a logic variable, or a list or tuple of terms.
State = Mapping[Term, Term]  # The substitution: what each variable is bound to.
Goal = Callable[[State], Iterator[State]]

succeed: Goal = core.succeed
fail: Goal = core.fail


class Items(tuple[Term, ...]):
    """A tuple that unifies with a list too. A plain one never does, and JSON is all lists."""


def _unify_items(left: Term, right: Term, state: State) -> Term:
    return unify(tuple(left), tuple(right), state)


_unify.add((Items, list, Mapping), _unify_items)
_unify.add((list, Items, Mapping), _unify_items)


def _as_items(value: Term) -> Term:
    return Items(map(_as_items, value)) if isinstance(value, list | tuple) else value


def same(term: Term, value: Term) -> Goal:
    """`eq`, with no difference between lists and tuples, now or in any later goal."""
    goal: Goal = eq(term, _as_items(value))
    return goal


def with_state(make_goal: Callable[[State], Goal]) -> Goal:
    """The goal that `make_goal` builds, when its turn comes, from all that is known by then."""
    return lambda state: make_goal(state)(state)


def project(term: Term, make_goal: Callable[[Term], Goal]) -> Goal:
    """The goal that `make_goal` builds from what `term` is bound to when its turn comes."""
    return with_state(lambda state: make_goal(_resolved(term, state)))


def _resolved(term: Term, state: State) -> Term:
    """`reify`, with short cuts for lists and numbers, on which it is many times slower."""
    if not isinstance(term, list | tuple):
        term = walk(term, state)
    if isinstance(term, list | tuple):
        return tuple(item if type(item) is int else _resolved(item, state) for item in term)
    return term if type(term) in (int, str, Var) else reify(term, state)


def true(condition: bool) -> Goal:
    return succeed if condition else fail


def one_of(goals: Iterator[Goal]) -> Goal:
    """`lany`, except that with no goals it fails. The stock one succeeds."""
    goal: Goal = lany([fail, *goals])
    return goal


def all_of(*goals: Goal) -> Goal:
    """Prolog's comma. The stock `lall` slows down quadratically with the number of answers."""

    def goal(state: State) -> Iterator[State]:
        states = iter([state])
        for step in goals:
            states = chain.from_iterable(map(step, states))
        return states

    return goal
