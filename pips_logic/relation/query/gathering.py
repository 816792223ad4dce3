"""The goals with which findall/3, aggregate_all/3 and distinct/2 take note of each answer."""

from collections import defaultdict
from collections.abc import Callable
from itertools import count

from pips_logic.fd.terms import State, Term
from pips_logic.formats.prolog_syntax import Compound, Variable
from pips_logic.relation.query.arithmetic import value_of
from pips_logic.relation.query.lists import sort_key
from pips_logic.relation.query.terms import VARIABLES, fold, walk
from pips_logic.relation.query.writing import constraints_on, needed, refusal

Step = Callable[[State], list[State]]

_AGGREGATES: dict[str, Callable[[list[int]], int]] = {"sum": sum, "min": min, "max": max}


def findall(template: Term, result: Term) -> tuple[Step, Term]:
    """Return a goal that notes an answer and fails, and the goal to run after the last."""
    copies: list[Term] = []
    afterwards = ["true", Compound("=", [result, copies])]  # The constraints, and the result.

    def note(state: State) -> list[State]:
        new: dict[Term, Term] = defaultdict(Variable)

        def copy(term: Term) -> Term:
            return fold(term, state, lambda leaf: new[leaf] if type(leaf) in VARIABLES else leaf)

        copies.append(copy(template))
        for constraint in constraints_on(list(new), state):
            afterwards[0] = Compound(",", [afterwards[0], copy(constraint)])
        return []

    return note, Compound(",", afterwards)


def aggregate_all(template: Term, result: Term, state: State) -> tuple[Step, Term]:
    """As `findall`. With no answers there is no least or greatest, so those fail."""
    match Compound("sum", [1]) if walk(template, state) == "count" else walk(template, state):
        case Compound(name, [expression]) if name in _AGGREGATES:
            so_far = [0] if name == "sum" else []
        case _:
            error = needed("one of count, sum(X), min(X) and max(X)", template, state)
            raise refusal(str(error), type(error))

    def note(state: State) -> list[State]:
        so_far[:] = [_AGGREGATES[name]([*so_far, value_of(expression, state)])]
        return []

    return note, Compound("=", [[result], so_far])


def first_of_each(witness: Term) -> Step:
    """Return a goal that holds once for each witness, whatever its variables are called."""
    seen = set()

    def goal(state: State) -> list[State]:
        numbers: dict[Term, int] = defaultdict(count().__next__)
        if (key := sort_key(witness, state, numbers.__getitem__)) in seen:
            return []
        seen.add(key)
        return [state]

    return goal
