"""The placement and the board. The rules speak of cells, and a placement speaks of dominoes."""

from collections import defaultdict
from collections.abc import Iterator

from kanren import eq

from pips_logic import fd
from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.model import Position
from pips_logic.relation.table import EITHER_WAY_ROUND, Domino, Table
from pips_logic.relation.terms import (
    Goal,
    Term,
    all_of,
    either,
    is_open,
    one_of,
    same,
    with_bindings,
)


def known_positions_are_kept(table: Table) -> Iterator[Goal]:
    """A domino whose position is known, even in part, lies on two cells that fit it."""

    def lies_on(domino: Domino, first: Cell, second: Cell) -> Iterator[Goal]:
        face = domino.faces[0] if first < second else domino.faces[1]
        yield fd.equal(table.lies_on[min(first, second), max(first, second)], face)
        yield fd.equal(table.owner(first, second), domino.number)
        if domino.position != (first, second):
            yield same(domino.position, (first, second))

    choices = []
    for domino in table.tray:
        if _says_where(domino.position):
            firsts, seconds = map(table.like, _two_cells(domino.position))
            for cells, half in zip((firsts, seconds), domino.halves, strict=True):
                if len(cells) == 1:  # Each place would say this, but only once it is chosen.
                    yield fd.equal(table.pips[cells[0]], half)
            places = [(a, b) for a in firsts for b in neighbours(a) if b in seconds]
            choices.append([lies_on(domino, *place) for place in places])
    for options in sorted(choices, key=len):
        yield from either(options)


def placement_is_read_off(table: Table) -> Goal:
    """Each other domino takes a pair of cells on which one like it lies.

    This is where a double turns round and identical dominoes change places. Neither can save a
    failing search, so both wait until the board is labelled.
    """

    def takes_one_of(domino: Domino, positions: list[Position]) -> Goal:
        return one_of(
            [
                all_of(eq(table.owner(*at), domino.number), same(domino.position, at))
                for at in positions
            ]
        )

    def goal(value_of: Term) -> Goal:
        laid = {pair: value_of(face) for pair, face in table.lies_on.items()}
        # A domino's sort is the same either way round. The rules have put the tray's sorts on the
        # board, so the two lists match once they are in order, with the bare pairs left over.
        sort_of = EITHER_WAY_ROUND.values
        pairs = sorted(laid, key=lambda pair: sort_of[laid[pair]])
        sorts = sorted(sort_of[value_of(domino.faces[0])] for domino in table.tray)
        pairs_of = defaultdict(list)
        for sort, pair in zip(sorts, pairs, strict=False):
            pairs_of[sort].append(pair)

        def places_for(domino: Domino) -> list[Position]:
            face, turned = map(value_of, domino.faces)
            own = pairs_of[sort_of[face]]
            places = [pair if laid[pair] == face else pair[::-1] for pair in own]
            return places + [place[::-1] for place in places if face == turned]

        unplaced = [domino for domino in table.tray if not _says_where(domino.position)]
        # A position with a shape may refuse a place, so it goes before those that take any.
        unplaced.sort(key=lambda domino: is_open(domino.position))
        options = [(domino, places_for(domino)) for domino in unplaced]
        sure = [(domino.position, places[0]) for domino, places in options if len(places) == 1]
        return all_of(
            same(tuple(entry for entry, _ in sure), [place for _, place in sure]),
            *(takes_one_of(domino, places) for domino, places in options if len(places) > 1),
        )

    return with_bindings(goal)


def _says_where(term: Term) -> bool:
    """Whether there is more in a position than variables."""
    return any(map(_says_where, term)) if type(term) is tuple else not is_open(term)


def _two_cells(position: Term) -> Term:
    return position if type(position) is tuple and len(position) == 2 else (None, None)
