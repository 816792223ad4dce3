"""Regions that the caller has left open: their targets and, if need be, their cells."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from math import inf

from cons import cons
from unification import var

from pips_logic import fd
from pips_logic.core.grid import Cell, connected_parts, neighbours
from pips_logic.relation.arguments import is_well_formed
from pips_logic.relation.table import Region, Table
from pips_logic.relation.terms import (
    Goal,
    State,
    Term,
    all_of,
    fail,
    is_open,
    project,
    same,
    succeed,
)

Rule = Callable[[Table, Region], Iterable[Goal]]
Suits = Callable[[int, tuple[Cell, ...]], bool]  # Whether the nth open region may have these cells.


def some_regions(table: Table, rule_holds: Rule) -> Goal:
    """Each open target takes a value, and the cells in no region form regions with true rules."""
    entries, tail = table.open_regions

    def drawn(parts: list[list[Cell]]) -> Goal:
        terms = [(var(), var(), cells) for cells in parts]
        return all_of(
            same(entries, terms[: len(entries)]),
            succeed if tail is None else same(tail, terms[len(entries) :]),
            *(project(term, with_a_true_rule) for term in terms),
        )

    def with_a_true_rule(term: Term) -> Goal:
        kind, target, cells = term
        if not is_well_formed(cons(term, var()), var()):
            return fail
        region = table.region(kind, target, cells)
        return all_of(fd.together(rule_holds(table, region)), _targets_take_values([region]))

    def goal(state: State) -> Iterator[State]:
        @cache
        def suits(place: int, part: tuple[Cell, ...]) -> bool:
            """An entry's own rule turns down a part before the rest of the board is cut up."""
            if place >= len(entries):
                return True
            term = var(), var(), part
            fits = all_of(same(entries[place], term), project(term, with_a_true_rule))
            return next(fits(state), None) is not None

        most = len(entries) if tail is None else inf
        for parts in _partitions(frozenset(table.in_no_region), most, suits):
            yield from drawn(parts)(state)

    return all_of(_targets_take_values(table.regions), goal)


def _targets_take_values(regions: list[Region]) -> Goal:
    targets = [region.target for region in regions if is_open(region.target)]
    if not targets:
        return succeed
    return project(targets, lambda now: fd.label(filter(is_open, now)))


def _partitions(
    cells: frozenset[Cell], most: float, suits: Suits, place: int = 0
) -> Iterator[list[list[Cell]]]:
    """Each way to cut `cells` into at most so many connected parts, all in reading order."""
    if not cells:
        yield []
    elif len(pieces := connected_parts(cells)) > most:
        return
    elif most == 1:
        yield pieces
    else:
        for part in _connected_sets(frozenset([min(cells)]), cells):
            if suits(place, tuple(sorted(part))):
                for others in _partitions(cells - part, most - 1, suits, place + 1):
                    yield [sorted(part), *others]


def _connected_sets(part: frozenset[Cell], allowed: frozenset[Cell]) -> Iterator[frozenset[Cell]]:
    """`part`, and each connected set of allowed cells that holds it, once."""
    yield part
    around = {other for cell in part for other in neighbours(cell)} - part
    for cell in sorted(around & allowed):
        yield from _connected_sets(part | {cell}, allowed)
        allowed -= {cell}
