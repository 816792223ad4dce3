"""The placement and the board. The rules speak of cells, and a placement speaks of dominoes.

Most positions are simply read off the labelled board. One that the caller has put a condition on
gets a variable of its own, its *way*: a pair of cells, and which way round the domino lies there.
Constraints tie that to the caller's variables and to the board, so the condition prunes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from pips_logic import fd
from pips_logic.core.model import Domino, Position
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
from pips_logic.relation.table import EITHER_WAY_ROUND, FACES, NOTHING, Table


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
    """Each domino takes a pair of cells on which one like it lies.

    This is where a double turns round and identical dominoes change places. Neither can save a
    failing search, so both wait until the board is labelled.
    """

    def goal(state: State) -> Iterator[State]:
        bindings = bindings_of(state)
        taken = {walk(pair, bindings) for pair in table.pairs.values()}
        laid = defaultdict(list)
        for number, (pair, x) in enumerate(table.lies_on.items()):
            if (face := walk(x, bindings)) != NOTHING and number not in taken:
                laid[EITHER_WAY_ROUND.values[face]].append((face, pair))
        faces = [walk(face, bindings) for face, _ in table.faces]
        found = []
        for number, face in enumerate(faces):
            if number in table.ways:
                found.append(resolved(table.placement[number], state))
            else:
                its_face, pair = laid[EITHER_WAY_ROUND.values[face]].pop(0)
                found.append(pair if its_face == face else pair[::-1])
        return in_each_arrangement(table, found, [FACES[face] for face in faces], state)

    return all_of(fd.label(table.ways.values()), goal) if table.ways else goal


def in_each_arrangement(
    table: Table, found: Sequence[Position], dominoes: Sequence[Domino], state: State
) -> Iterator[State]:
    """The placement is `found`, and then each way to turn its doubles and swap its twins."""
    alike = defaultdict(list)
    for number, domino in enumerate(dominoes):
        if number not in table.ways:
            alike[frozenset(domino)].append(number)
    doubles = {number for pips, numbers in alike.items() if len(pips) == 1 for number in numbers}

    def swapped(placement: Term, groups: list[list[int]]) -> Iterator[Term]:
        if not groups:
            yield placement
            return
        for order in permutations(groups[0]):
            new = list(placement)
            for number, other in zip(groups[0], order, strict=True):
                at = placement[other]
                new[number] = at if dominoes[number] == dominoes[other] else at[::-1]
            yield from swapped(new, groups[1:])

    for each in swapped(found, [numbers for numbers in alike.values() if len(numbers) > 1]):
        turns = [(at, at[::-1]) if number in doubles else (at,) for number, at in enumerate(each)]
        for placement in product(*turns):
            fd.tell_of_work(state)
            yield from same(table.placement, placement)(state)
