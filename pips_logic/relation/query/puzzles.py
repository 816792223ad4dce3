"""The predicates about Pips. They take a pair as [A,B], A-B or (A, B), and give it as a list."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence

from unification import var

from pips_logic.core.model import PartialPlacement, Puzzle, as_partial_placement
from pips_logic.errors import TooLittleKnown
from pips_logic.fd.terms import Goal, State, Term
from pips_logic.formats.prolog import PAIRS, Fact, date_in
from pips_logic.formats.prolog_syntax import LIST, Compound, String, Variable
from pips_logic.relation.dated import date_number, facts_like
from pips_logic.relation.query import terms
from pips_logic.relation.query.lists import whole_list
from pips_logic.relation.query.terms import VARIABLES, compound, shared, unify, variables_in, walk

Draw = Callable[[Puzzle, PartialPlacement], None]

_DATA = (*PAIRS, "region")


def puzzle(consulted: Sequence[Fact], state: State, date: Term, *others: Term) -> Iterator[State]:
    """The consulted facts come first, and hide the base's for the same date and level."""
    if type(date) not in VARIABLES and date != "nil" and not variables_in(date, state):
        date = date_number(date_in(_python_value(date, state, (*PAIRS, "date"))))
    pattern = _with_lists([date, *others], state)
    for p, written in consulted:
        yield from unify(state, (pattern, _as_term(p, written, state)))
    hidden = {(p.date, p.difficulty) for p, _ in consulted}
    for p in facts_like(*_python_value([date, others[0]], state)):
        if (p.date, p.difficulty) not in hidden:
            yield from unify(state, (pattern, _as_term(p, (), state)))


def _as_term(p: Puzzle, written: Sequence[Term], state: State) -> Term:
    """A part that the Puzzle lacks keeps the variables that it was written with."""
    regions = [Compound("region", region) for region in p.regions]
    parts = [p.date and date_number(p.date), p.difficulty, regions, p.dominoes, p.solution]
    names: dict[Term, Term] = {}
    for index in [index for index, part in enumerate(parts) if written and part is None]:
        if variables_in(part := terms.renamed(written[index], names), state):
            parts[index] = _with_lists(part, state)
    return [*parts[:-1], parts[-1] or Variable()]


def solve(make_goal: Callable[..., Goal], state: State, *arguments: Term) -> Iterator[State]:
    """Run a Pips goal. To it a region is a list, so those that it adds get their name later."""
    entries, tail = terms.items_and_tail(arguments[0], state)
    open_ones = {x for entry in entries if type(x := walk(entry, state)) in VARIABLES}
    shapes = [(x, Compound("region", [Variable(), Variable(), Variable()])) for x in open_ones]
    if not (shaped := unify(state, *shapes)):
        return
    more = {tail: Variable()} if type(tail) in VARIABLES else {}
    # A mistake written in the call is an error, but a bad value in a variable is only no answer.
    # So the goal gets the call as it is written, with its variables bound to their values.
    stand_ins = {x: var() for x in variables_in(arguments, {})}
    call, _ = shared(_with_lists(arguments, {}, _DATA, stand_ins), {})
    values, state = shared(_with_lists(list(stand_ins), shaped[0], _DATA, more), shaped[0])
    for solved in make_goal(*call)({**state, **dict(zip(stand_ins.values(), values, strict=True))}):
        added = [(x, [_region(r, solved) for r in whole_list(y, solved)]) for x, y in more.items()]
        yield from unify(solved, *added)


def _region(parts: Term, state: State) -> Term:
    return Compound("region", whole_list(parts, state))


def draw(show: Draw, state: State, regions: Term, dominoes: Term, placement: Term) -> list[State]:
    if variables_in([regions, dominoes], state):
        raise TooLittleKnown("draw needs the regions and the tray; bind them first")
    p = Puzzle(*_python_value([regions, dominoes], state))
    entries, tail = terms.items_and_tail(placement, state)
    placed = [None if variables_in(at, state) else _python_value(at, state) for at in entries]
    if tail == "nil" or type(tail) in VARIABLES:
        placed += [None] * (len(p.dominoes) - len(placed))
    show(p, as_partial_placement(placed, p))
    return [state]


def _python_value(term: Term, state: State, names: Container[str] = _DATA) -> Term:
    return shared(_with_lists(term, state, names), state)[0]


def _with_lists(
    term: Term, state: State, names: Container[str] = PAIRS, swaps: Mapping[Term, Term] = {}
) -> Term:
    """Copy a term, with a list for each compound of these names, and an atom for each string."""

    def node(name: str, parts: list[Term]) -> Term:
        return compound(LIST, [*parts, ()]) if name in names else compound(name, parts)

    return terms.fold(term, state, lambda x: x.text if type(x) is String else swaps.get(x, x), node)
