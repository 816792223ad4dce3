"""The predicates that a query may call. Each takes the surroundings, and gives a goal."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from cons import cons
from kanren import eq, var

from pips_logic import fd
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Puzzle, as_date, as_partial_placement
from pips_logic.core.wording import printable, quoted
from pips_logic.errors import PuzzleError
from pips_logic.facts.base import current_base
from pips_logic.relation.dated import day_or_none
from pips_logic.relation.fast import pips_solution_fast
from pips_logic.relation.game import pips_solution
from pips_logic.relation.terms import (
    Goal,
    State,
    Term,
    all_of,
    fail,
    has_variables,
    is_open,
    items_and_tail,
    one_of,
    project,
    same,
    succeed,
)

MAX_LENGTH = 10_000
OPERATORS = ("=", "#<", "#>", "#\\=")


class Surroundings(NamedTuple):
    facts: Sequence[Puzzle]  # Those consulted, which go before the base's.
    draw: Callable[[Puzzle, PartialPlacement], None]
    deadline: Callable[[], Deadline]  # At a prompt, each answer has its own.


def refusal(name: str) -> PuzzleError:
    return PuzzleError(
        f"`{printable(name[:40])}` is not known here. This is not a whole Prolog: it has only "
        ", ; = member/2, length/2, between/3, puzzle/5, pips_solution/3 and /4, "
        "pips_solution_fast/3, draw/3, #<, #>, #\\=, all_different/1, sum/3 and label/1"
    )


def _member(_: Surroundings, x: Term, xs: Term) -> Goal:
    def options(known: Term) -> Iterator[Goal]:
        items, tail = items_and_tail(known)
        yield from (eq(x, item) for item in items)
        if is_open(tail):
            yield from (eq(tail, cons(*_fresh(n), x, var())) for n in itertools.count())

    return project(xs, lambda known: one_of(options(known)))


def _length(_: Surroundings, xs: Term, n: Term) -> Goal:
    def goal(known: Term) -> Goal:
        (items, tail), wanted = items_and_tail(known[0]), known[1]
        if not is_open(tail):
            return eq(n, len(items)) if tail is None else fail
        if is_open(wanted):
            more = itertools.count()
            return one_of(eq((tail, n), (_fresh(k), len(items) + k)) for k in more)
        if _integer(wanted, "length") < len(items):
            return fail
        return same(tail, _fresh(wanted - len(items)))

    return project((xs, n), goal)


def _between(_: Surroundings, low: Term, high: Term, x: Term) -> Goal:
    def goal(known: Term) -> Goal:
        first = _integer(known[0], "between")
        last = 2**62 if known[1] in ("inf", "infinite") else _integer(known[1], "between")
        if is_open(known[2]):
            return one_of(eq(x, n) for n in range(first, last + 1))
        return succeed if type(known[2]) is int and first <= known[2] <= last else fail

    return project((low, high, x), goal)


def _puzzle(around: Surroundings, date: Term, *others: Term) -> Goal:
    """As the `puzzle` goal, but an open date becomes a number, as it is in a fact file."""

    def facts(when: Term) -> Iterable[Puzzle]:
        own = {(p.date, p.difficulty) for p in around.facts}
        day = None if is_open(when) or when is None else _day(when, is_written=not is_open(date))
        if is_open(when) or when is None or day:
            yield from (p for p in around.facts if is_open(when) or p.date == day)
        if is_open(when) or day:
            base = current_base().between(day, day)
            yield from (p for p in base if (p.date, p.difficulty) not in own)

    def matches(when: Term, p: Puzzle) -> Goal:
        around.deadline().check()
        number = p.date and int(p.date.isoformat().replace("-", ""))
        fact = number if is_open(when) else when, p.difficulty, p.regions, p.dominoes, p.solution
        return same((when, *others), fact)

    return project(date, lambda when: one_of(matches(when, p) for p in facts(when)))


def _day(when: Term, is_written: bool) -> Term:
    if type(when) is tuple and [*map(type, when)] == [int] * 3:
        when = "{:04}-{:02}-{:02}".format(*when)
    return as_date(when) if is_written else day_or_none(when)


def _solution(_: Surroundings, *arguments: Term) -> Goal:
    return pips_solution(*arguments)


def _fast_solution(around: Surroundings, regions: Term, dominoes: Term, placement: Term) -> Goal:
    def goal(state: State) -> Iterator[State]:
        given = 0
        while True:
            seconds = around.deadline().remaining()
            solved = pips_solution_fast(regions, dominoes, placement, timeout=seconds)
            try:
                for answer in itertools.islice(solved(state), given, None):
                    given += 1
                    yield answer
                return
            except TimeoutError:
                # Its clock also ran while the prompt waited for a key, so it may start again.
                around.deadline().check()

    return goal


def _draw(around: Surroundings, *arguments: Term) -> Goal:
    def goal(known: Term) -> Goal:
        regions, dominoes, placement = known
        if has_variables((regions, dominoes)):
            raise PuzzleError(
                "draw needs the regions and the tray: put the goal that binds them first"
            )
        p = Puzzle(regions, dominoes)
        entries, tail = items_and_tail(() if placement is None else placement)
        placed = [None if has_variables(entry) else entry for entry in entries]
        if placement is None or is_open(tail):
            placed += [None] * (len(p.dominoes) - len(placed))
        around.draw(p, as_partial_placement(placed, p))
        return succeed

    return project(arguments, goal)


def _sum(_: Surroundings, xs: Term, comparison: Term, target: Term) -> Goal:
    total, above = var(), var()
    comparisons = {
        "#=": [fd.equal(total, target)],
        "#\\=": [fd.different([total, target])],
        "#<": [fd.less(total, target)],
        "#>": [fd.less(target, total)],
        "#=<": [fd.total([target, 1], above), fd.less(total, above)],
        "#>=": [fd.total([total, 1], above), fd.less(target, above)],
    }
    if comparison not in list(comparisons):
        raise PuzzleError(f"sum compares by one of {' '.join(comparisons)}")
    return all_of(fd.total(xs, total), *comparisons[comparison])


def _integer(term: Term, predicate: str) -> int:
    if type(term) is not int:
        found = "an unbound variable" if is_open(term) else quoted(term)
        raise PuzzleError(f"{predicate} needs an integer, not {found}")
    return term


def _fresh(count: int) -> tuple[Term, ...]:
    if count > MAX_LENGTH:
        raise PuzzleError(f"the list is too long: the limit is {MAX_LENGTH:,} items")
    return tuple(var() for _ in range(count))


PREDICATES: dict[tuple[str, int], Callable[..., Goal]] = {
    ("=", 2): lambda _, x, y: eq(x, y),
    ("member", 2): _member,
    ("length", 2): _length,
    ("between", 3): _between,
    ("puzzle", 5): _puzzle,
    ("pips_solution", 3): _solution,
    ("pips_solution", 4): _solution,
    ("pips_solution_fast", 3): _fast_solution,
    ("draw", 3): _draw,
    ("#<", 2): lambda _, x, y: fd.less(x, y),
    ("#>", 2): lambda _, x, y: fd.less(y, x),
    ("#\\=", 2): lambda _, x, y: fd.different([x, y]),
    ("all_different", 1): lambda _, xs: fd.different(xs),
    ("sum", 3): _sum,
    ("label", 1): lambda _, xs: fd.label(xs, in_order=True),
    # The names in the Prolog project that this one mirrors.
    ("solucio_pips", 3): _solution,
    ("solucio_pips_rapid", 3): _fast_solution,
    ("imprimeix_tauler", 3): _draw,
}
FAST = {name for (name, _), make in PREDICATES.items() if make is _fast_solution}
AT_MOST_ONCE = {*OPERATORS, "all_different", "sum", "draw", "imprimeix_tauler"}
QUICK_TO_RETRY = {"member", "puzzle"}
