"""Reading the arguments of the two solving goals, any part of which may be a variable.

A mistake that is written in the call raises `PuzzleError`. A bad value that another goal has bound
only makes the goal fail, as it would if that goal came afterwards.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from unification import var

from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.limits import MAX_DOMINOES, MAX_SIDE
from pips_logic.core.model import Position, Puzzle, as_dominoes, as_placement, as_regions
from pips_logic.core.validation import as_tuple
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError, TooLittleKnown
from pips_logic.fd.terms import (
    Goal,
    State,
    Term,
    has_variables,
    is_open,
    is_variable,
    items_and_tail,
    resolved,
    same,
    variables_in,
)
from pips_logic.rules import KINDS_WITH_TARGET, PIPS


class Condition(NamedTuple):
    """A position that is known in part, or whose variables are constrained or used twice."""

    position: Term  # Two cells, each an integer or a variable for its row and for its column.
    options: list[Position]  # The positions on the board that fit its integers.


class Arguments(NamedTuple):
    """The arguments as a goal finds them, with a pair of halves for each domino."""

    cells: Sequence[Cell]  # The board, in reading order.
    regions: Sequence[Term]  # Those whose cells are known.
    open_regions: Sequence[Term]  # The others.
    more_regions: Term  # The variable that ends a partial list of regions, or None.
    dominoes: Sequence[Term]
    placement: Term
    shows: Sequence[Term]
    conditions: Mapping[int, Condition]  # By the domino's number.


def with_arguments(
    regions: Term, dominoes: Term, placement: Term, shows: Term, play: Callable[[Arguments], Goal]
) -> Goal:
    """The goal that `play` makes from the arguments, as they stand when its turn comes."""
    written = _with_lists(regions), _listed(dominoes, "the tray"), _listed(shows, "shows")

    def goal(state: State) -> Iterator[State]:
        known: tuple[Term, Term, Term] = resolved(written, state)
        if not is_well_formed(*known):
            _require_well_formed(*resolved(written, {}))
        elif given := _arguments(*known, resolved(placement, state)):
            for shaped, filled_in in _with_shapes(given, state):
                conditions = _conditions(filled_in, known, shaped)
                yield from play(filled_in._replace(conditions=conditions))(shaped)

    return goal


def _with_lists(regions: Term) -> Term:
    regions = _listed(regions, "the list of regions")
    if not isinstance(regions, (list, tuple)):
        return regions
    return [
        (region[0], region[1], _listed(region[2], "a region")) if _is_triple(region) else region
        for region in regions
    ]


def _listed(term: Term, what: str) -> Term:
    """`Puzzle` takes a set or an iterator for a list. A goal may run twice, so it reads one now."""
    if isinstance(term, (list, tuple, str, bytes, dict)) or not isinstance(term, Iterable):
        return term
    return as_tuple(term, what, 2 * MAX_DOMINOES)


def _arguments(regions: Term, dominoes: Term, shows: Term, placement: Term) -> Arguments | None:
    """None if the regions are open, and no board with the known ones could have the placement."""
    drawn, undrawn, more = _split(regions)
    cells = sorted([cell for _, _, its_cells in drawn for cell in its_cells])
    if undrawn or more is not None:
        covered = _cells_of(placement)
        if not covered or not set(cells) <= set(covered):
            return None
        cells = covered
    if is_open(shows):
        raise TooLittleKnown("a whole list is needed for shows: put the goal that binds it first")
    return Arguments(cells, drawn, tuple(undrawn), more, dominoes, placement, shows, {})


def _cells_of(placement: Term) -> list[Cell]:
    """The board that a placement covers, or nothing if no board could have that placement."""
    if has_variables(placement):
        raise TooLittleKnown(
            "the cells of every region are needed, or else the whole placement: "
            "put the goal that binds them first"
        )
    try:
        cells = sorted(cell for position in as_placement(placement) for cell in position)
        as_regions([("empty", None, cells)])
    except PuzzleError:
        return []
    return cells


def _with_shapes(given: Arguments, state: State) -> Iterator[tuple[State, Arguments]]:
    """Bind what is open to lists of the right lengths, unless it cannot have them."""
    size = len(given.cells) // 2
    shapes = {
        "open_regions": tuple((var(), var(), var()) for _ in given.open_regions),
        "shows": _pairs(given.shows, len(given.shows)),
        "dominoes": _pairs(given.dominoes, size),
        "placement": given.placement,
    }
    # A constrained variable is in the state, where it is bound to its constraints.
    if not is_variable(given.placement) or given.placement in state:
        shapes["placement"] = tuple(_pairs(pair, 2) for pair in _pairs(given.placement, size))
    if (wanted := given._replace(**shapes)) == given:
        yield state, given
        return
    for shaped in same([getattr(given, name) for name in shapes], [*shapes.values()])(state):
        yield shaped, Arguments._make([given.cells, *resolved(wanted[1:-1], shaped), {}])


def _pairs(term: Term, count: int) -> Term:
    """A list of `count` pairs for `term` to unify with: its own, as far as it has them."""
    own = term[:count] if type(term) is tuple else ()
    pairs = [item if type(item) is tuple and len(item) == 2 else (var(), var()) for item in own]
    return (*pairs, *[(var(), var()) for _ in range(count - len(own))])


def _conditions(given: Arguments, others: Term, state: State) -> dict[int, Condition]:
    if is_variable(given.placement):
        return {}
    board = set(given.cells)
    uses = Counter(variables_in(given.placement, {}))
    uses.update(variables_in(others, state) if uses else ())
    conditions = {}
    for number, (first, second) in enumerate(given.placement):
        if not all(is_variable(x) and uses[x] == 1 and x not in state for x in (*first, *second)):
            seconds = set(cells_like(second, board))
            firsts = sorted(cells_like(first, board))
            options = [(a, b) for a in firsts for b in neighbours(a) if b in seconds]
            conditions[number] = Condition((first, second), options)
    return conditions


def cells_like(term: Term, board: Collection[Cell]) -> list[Cell]:
    """The cells of `board` that a resolved term may stand for."""
    if is_open(term):
        return list(board)
    if type(term) is not tuple or len(term) != 2:
        return []
    row, column = term
    if type(row) is int and type(column) is int:
        return [term] if term in board else []
    # True and 1.0 would unify with 1, and the checker takes neither.
    if not all(type(x) is int or is_variable(x) for x in term):
        return []
    return [
        cell
        for cell in board
        if type(row) is not int or row == cell[0]
        if type(column) is not int or column == cell[1]
    ]


def is_well_formed(regions: Term, dominoes: Term, shows: Term = ()) -> bool:
    try:
        _require_well_formed(regions, dominoes, shows)
    except PuzzleError:
        return False
    return True


def _require_well_formed(regions: Term, dominoes: Term, shows: Term) -> None:
    """Validate resolved terms as `Puzzle` does, with a stand-in for each thing that is unknown."""
    drawn, undrawn, more_regions = _split(regions)
    board = list(map(_region_or_stand_in, drawn))
    listed, more_dominoes = _list(dominoes, "the tray")
    tray = list(map(_domino_or_stand_in, listed))
    cells = None
    if undrawn or more_regions is not None:
        as_dominoes(tray)
        if entries := items_and_tail(regions)[0]:
            as_regions([_rule_alone(entry, number) for number, entry in enumerate(entries)])
        if board:
            as_regions(board)
    else:
        if more_dominoes is not None:
            size = sum(len(region.cells) for region in as_regions(board)) // 2
            tray += [(0, 0)] * (size - len(tray))
        p = Puzzle(board, tray)
        cells = p.cells if shows else None
    for shown in _list(shows, "shows")[0]:
        _require_cell_and_pips(shown, cells)


def _split(regions: Term) -> tuple[list[Term], list[Term], Term]:
    """The regions whose cells are known, the others, and the open tail of their list or None."""
    entries, tail = _list(regions, "the regions")
    drawn: list[Term] = []
    undrawn: list[Term] = []
    for entry in entries:
        is_undrawn = _has_open_cells(entry[2]) if _is_triple(entry) else is_open(entry)
        (undrawn if is_undrawn else drawn).append(entry)
    return drawn, undrawn, tail


def _has_open_cells(cells: Term) -> bool:
    for cell in _list(cells, "a region's cells")[0]:
        if type(cell) is not tuple or len(cell) != 2 or not (type(cell[0]) is type(cell[1]) is int):
            return has_variables(cells)
    return type(cells) is not tuple


def _list(term: Term, what: str) -> tuple[Sequence[Term], Term]:
    items, tail = items_and_tail(term)
    if tail is not None and not is_open(tail):
        raise PuzzleError(f"a list is needed for {what}, not {quoted(term)}")
    return items, tail


def _is_triple(term: Term) -> bool:
    return isinstance(term, (tuple, list)) and len(term) == 3


def _region_or_stand_in(region: Term) -> Term:
    if not _is_triple(region):
        return region
    kind, target, cells = region
    if is_variable(kind):
        kind = "empty" if target is None else "sum"
    if is_variable(target):
        target = 0 if kind in KINDS_WITH_TARGET else None
    return kind, target, cells


def _rule_alone(region: Term, number: int) -> Term:
    """A region's rule on a cell of its own, so that it can be checked while its cells are open."""
    kind, target, _ = region if _is_triple(region) else ("empty", None, None)
    return _region_or_stand_in((kind, target, [divmod(number, MAX_SIDE)]))


def _domino_or_stand_in(domino: Term) -> Term:
    if type(domino) is not tuple and not is_open(domino):
        return domino
    halves, more = items_and_tail(domino)
    known = [half if type(half) is int or not is_variable(half) else 0 for half in halves]
    return known if more is None else known + [0] * (2 - len(known))


def _require_cell_and_pips(shown: Term, board: Sequence[Cell] | None) -> None:
    if is_open(shown):
        return
    if type(shown) is not tuple or len(shown) != 2:
        raise PuzzleError(f"each of shows is (cell, pips), not {quoted(shown)}")
    cell, pips = shown
    if not is_variable(pips) and (type(pips) is not int or pips not in PIPS):
        raise PuzzleError(f"shows gives a cell {quoted(pips)}, but pips run from 0 to 6")
    if board and not cells_like(cell, board):
        raise PuzzleError(f"shows names {quoted(cell)}, which is not a cell of the board")
