"""The placement and the board. The rules speak of cells, and a placement speaks of dominoes.

Most positions are simply read off the labelled board. One that the caller has put a condition on
gets a variable of its own, its *way*: a pair of cells, and which way round the domino lies there.
Constraints tie that to the caller's variables and to the board, so the condition prunes.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from pips_logic import fd
from pips_logic.core.grid import Cell
from pips_logic.core.model import Position
from pips_logic.fd.terms import (
    Goal,
    State,
    Term,
    all_of,
    bindings_of,
    resolved,
    same,
    succeed,
    walk,
)
from pips_logic.relation.table import NOTHING, Table


def ways_fit_the_conditions(table: Table) -> Goal:
    """Each way gives its position's rows and columns. Only ways that those allow are kept."""
    if not table.ways:
        return succeed
    positions = table.positions()
    way_of = {at: way for way, at in enumerate(positions)}
    pair_of = fd.Function([way // 2 for way in range(len(positions))])
    coordinate_of = [fd.Function([(*a, *b)[n] for a, b in positions]) for n in range(4)]
    goals = []
    for number, way in table.ways.items():
        (first, second), options = table.placement[number], table.options[number]
        if table.is_backwards(number):
            first, second, options = second, first, [at[::-1] for at in options]
        goals += [fd.within(way, map(way_of.__getitem__, options))]
        goals += [fd.maps(pair_of, way, table.pairs[number])]
        for function, x in zip(coordinate_of, (*first, *second), strict=True):
            if type(x) is not int and options:
                goals.append(fd.maps(function, way, x))
    undecided = [table.ways[n] for n, options in table.options.items() if options[1:]]
    return fd.together([*goals, fd.probed(undecided)])


def each_domino_lies_its_way(table: Table) -> Iterator[Goal]:
    """A domino is on the pair of cells that its way names, and no two are on one."""
    if not table.ways:
        return
    on_pairs = list(table.lies_on.values())
    on_ways = [face for face in on_pairs for _ in range(2)]
    alike = defaultdict(list)
    for number, as_written in enumerate(table.faces):
        faces = as_written[::-1] if table.is_backwards(number) else as_written
        alike[faces].append(number)
        if len(options := table.options.get(number, [])) == 1:
            [(a, b)] = options
            yield fd.equal(table.lies_on[min(a, b), max(a, b)], as_written[a > b])
        elif number in table.ways:
            yield fd.equal_at(table.ways[number], on_ways, faces * len(on_pairs))
    for faces, numbers in alike.items():
        if len(numbers) > 1 and not table.open_halves:
            yield fd.different([table.pairs[n] for n in numbers if n in table.pairs])
        counts = [len(table.options.get(number, ())) for number in numbers]
        if table.open_halves or min(counts) == 0 or max(counts) == 1:
            continue
        # Each has a way, so their faces lie nowhere else. A double's two ways show the same face.
        if faces[0] == faces[1]:
            yield fd.only_at([table.pairs[n] for n in numbers], on_pairs, faces[:1] * len(on_pairs))
        else:
            yield fd.only_at([table.ways[n] for n in numbers], on_ways, faces * len(on_pairs))
    if table.open_halves:  # Any two may turn out to be alike.
        yield fd.different(table.pairs.values())


def placement_is_read_off(table: Table) -> Goal:
    """Each domino gets its position on the labelled board."""

    def goal(state: State) -> Iterator[State]:
        bindings = bindings_of(state)
        shown = {cell: walk(pips, bindings) for cell, pips in table.pips.items()}
        tiling = [pair for pair, face in table.lies_on.items() if walk(face, bindings) != NOTHING]
        return each_placement(table, tiling, shown, state)

    return all_of(fd.label(table.ways.values()), goal) if table.ways else goal


def each_placement(
    table: Table, tiling: Iterable[Position], shown: Mapping[Cell, int], state: State
) -> Iterator[State]:
    """Each domino that has no way takes a pair of cells of its own, which shows its pips.

    This is where a double turns round and identical dominoes change places. Neither can save a
    failing search, so both wait until the board is solved.
    """
    fixed = {number: resolved(table.placement[number], state) for number in table.ways}
    taken = {cell for position in fixed.values() for cell in position}
    showing = defaultdict(list)
    for a, b in tiling:
        if a not in taken:
            showing[shown[a], shown[b]].append((a, b))
            showing[shown[b], shown[a]].append((b, a))
    dominoes = resolved(table.dominoes, state) if table.open_halves else table.dominoes
    options = [[fixed[n]] if n in fixed else showing[domino] for n, domino in enumerate(dominoes)]
    found = [its[0] if len(its) == 1 else None for its in options]
    return _completed(found, options, table.placement, state)


def _completed(
    found: list[Position | None], options: list[list[Position]], placement: Term, state: State
) -> Iterator[State]:
    if None not in found:
        fd.tell_of_work(state)
        yield from same(placement, found)(state)
        return
    for at in options[number := found.index(None)]:
        if at not in found and at[::-1] not in found:
            fuller = [*found[:number], at, *found[number + 1 :]]
            yield from _completed(fuller, options, placement, state)
