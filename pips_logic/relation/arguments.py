"""From the arguments of a solving goal, any part of which may be a variable, to a `Table`.

A mistake that is written in the call raises `PuzzleError`. A bad value that another goal has bound
only makes the goal fail, as it would if that goal came afterwards.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from unification import var

from pips_logic.core.grid import Cell
from pips_logic.core.limits import MAX_DOMINOES, MAX_SIDE
from pips_logic.core.model import Puzzle, as_dominoes, as_placement, as_regions
from pips_logic.core.validation import as_tuple, require_one_half_for_each_cell
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError, TooLittleKnown
from pips_logic.fd.terms import (
    Goal,
    State,
    Term,
    all_of,
    is_open,
    is_variable,
    items_and_tail,
    resolved,
    same,
    variables_in,
)
from pips_logic.relation.table import Regions, Table, cells_like, is_tuple_of
from pips_logic.rules import KINDS_WITH_TARGET, PIPS


def with_table(
    regions: Term, dominoes: Term, placement: Term, shows: Term, play: Callable[[Table], Goal]
) -> Goal:
    """The goal that `play` makes from the arguments, as they stand when its turn comes."""
    written = _with_lists(regions), _listed(dominoes, "the tray"), _listed(shows, "shows")

    def goal(state: State) -> Iterator[State]:
        regions, dominoes, shows, placed = resolved((*written, placement), state)
        try:
            split = _validated(regions, dominoes, shows)
        except PuzzleError:
            _validated(*resolved(written, {}))
            return
        if not (cells := _board(split, placed)):
            return
        if is_open(shows):
            raise TooLittleKnown("shows must be a whole list: put the goal that binds it first")
        size = len(cells) // 2
        # A variable that is in the state is bound to its constraints.
        is_free = is_variable(placed) and placed not in state
        given = split.undrawn, dominoes, shows, placed
        shapes = (
            _tuples(split.undrawn, len(split.undrawn), 3),
            _tuples(dominoes, size),
            _tuples(shows, len(shows)),
            placed if is_free else tuple(_tuples(at, 2) for at in _tuples(placed, size)),
        )
        if shapes != given:  # What this binds may stand in other places too, so it starts again.
            yield from all_of(same(given, shapes), goal)(state)
            return
        table = Table(cells, split, dominoes, placed, shows)
        for number in [] if is_free else _with_conditions(placed, written, state):
            table.add_condition(number)
        yield from play(table)(state)

    return goal


def _with_lists(regions: Term) -> Term:
    if not isinstance(regions := _listed(regions, "the list of regions"), (list, tuple)):
        return regions
    return [
        (*r[:2], _listed(r[2], "a region")) if isinstance(r, (list, tuple)) and len(r) == 3 else r
        for r in regions
    ]


def _listed(term: Term, what: str) -> Term:
    """`Puzzle` takes a set or an iterator for a list. A goal may run twice, so it reads one now."""
    if isinstance(term, (list, tuple, str, bytes, dict)) or not isinstance(term, Iterable):
        return term
    return as_tuple(term, what, 2 * MAX_DOMINOES)


def _board(regions: Regions, placement: Term) -> list[Cell]:
    """The cells in reading order, or none if no board has these regions and this placement."""
    drawn, undrawn, more = regions
    cells = sorted([cell for _, _, its_cells in drawn for cell in its_cells])
    if not undrawn and more is None:
        return cells
    if variables_in(placement, {}):
        raise TooLittleKnown(
            "the cells of every region are needed, or else the whole placement: "
            "put the goal that binds them first"
        )
    try:
        covered = sorted(cell for position in as_placement(placement) for cell in position)
        as_regions([("empty", None, covered)])
    except PuzzleError:
        return []
    return covered if set(cells) <= set(covered) else []


def _tuples(term: Term, count: int, length: int = 2) -> tuple[Term, ...]:
    """A list of `count` tuples for `term` to unify with: its own, as far as it has them."""
    items = [*(term if type(term) is tuple else ()), *[None] * count][:count]
    return tuple(x if is_tuple_of(length, x) else (*(var() for _ in range(length)),) for x in items)


def _with_conditions(placement: Term, others: Term, state: State) -> Iterator[int]:
    """The number of each position that is known in part, or has a variable that is not its own."""
    uses = Counter(variables_in(placement, {}))
    uses.update(variables_in(others, state) if uses else ())
    for number, (first, second) in enumerate(placement):
        if not all(is_variable(x) and uses[x] == 1 and x not in state for x in (*first, *second)):
            yield number


def _validated(regions: Term, dominoes: Term, shows: Term) -> Regions:
    """Check resolved terms as `Puzzle` does, with a stand-in for each thing that is unknown."""
    with suppress(PuzzleError):  # Most calls have no unknowns, and this check is compiled.
        p = Puzzle(regions, dominoes)
        if (p.regions, p.dominoes, ()) == (regions, dominoes, shows):
            return Regions(regions, (), None)
    entries, more = _list(regions, "the regions")
    undrawn = tuple(filter(_has_open_cells, entries))
    drawn = [entry for entry in entries if entry not in undrawn]
    is_whole = not undrawn and more is None
    validate_rules(entries)
    unruled = [("empty", None, region[2]) if is_tuple_of(3, region) else region for region in drawn]
    board = as_regions(unruled) if drawn or is_whole else ()
    cells = [cell for region in board for cell in region.cells]
    listed, more_dominoes = _list(dominoes, "the tray")
    size = len(as_dominoes([*map(_domino_or_stand_in, listed)]))
    if is_whole:
        require_one_half_for_each_cell(board, max(size, len(cells) // 2) if more_dominoes else size)
    for shown in _list(shows, "shows")[0]:
        _validate_shown(shown, cells if is_whole else None)
    return Regions(drawn, undrawn, more)


def validate_rules(regions: Iterable[Term]) -> None:
    """Check the rule of each region on a cell of its own, since its cells may be open."""
    stand_ins = []
    for number, region in enumerate(regions):
        kind, target, _ = region if is_tuple_of(3, region) else ("empty", None, None)
        if is_variable(kind):
            kind = "empty" if target is None else "sum"
        if is_variable(target):
            target = 0 if kind in KINDS_WITH_TARGET else None
        stand_ins.append((kind, target, [divmod(number, MAX_SIDE)]))
    if stand_ins:
        as_regions(stand_ins)


def _list(term: Term, what: str) -> tuple[Sequence[Term], Term]:
    items, tail = items_and_tail(term)
    if tail is not None and not is_open(tail):
        raise PuzzleError(f"a list is needed for {what}, not {quoted(term)}")
    return items, tail


def _has_open_cells(region: Term) -> bool:
    if not is_tuple_of(3, region):
        return is_open(region)
    return bool(variables_in(_list(region[2], "a region's cells"), {}))


def _domino_or_stand_in(domino: Term) -> Term:
    if is_open(domino):
        domino = (*items_and_tail(domino)[0], 0, 0)[:2]
    return [0 if is_variable(x) else x for x in domino] if type(domino) is tuple else domino


def _validate_shown(shown: Term, board: Sequence[Cell] | None) -> None:
    if is_open(shown):
        return
    if not is_tuple_of(2, shown):
        raise PuzzleError(f"each of shows is (cell, pips), not {quoted(shown)}")
    cell, pips = shown
    if not is_variable(pips) and (type(pips) is not int or pips not in PIPS):
        raise PuzzleError(f"shows gives a cell {quoted(pips)}, but pips run from 0 to 6")
    if board and not cells_like(cell, board):
        raise PuzzleError(f"shows names {quoted(cell)}, which is not a cell of the board")
