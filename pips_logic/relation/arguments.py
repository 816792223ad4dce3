"""From the relation's arguments, any part of which may be a variable, to a `Table`."""

from collections.abc import Callable, Iterable, Sequence

from unification import var

from pips_logic.core.grid import Cell
from pips_logic.core.limits import MAX_DOMINOES, MAX_SIDE
from pips_logic.core.model import Puzzle, as_dominoes, as_placement, as_regions
from pips_logic.core.validation import as_tuple
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError
from pips_logic.fd import Unknown
from pips_logic.relation.table import OpenRegions, Table
from pips_logic.relation.terms import (
    Goal,
    Term,
    all_of,
    cells_like,
    fail,
    has_variables,
    is_open,
    items_and_tail,
    project,
    resolved,
    same,
)
from pips_logic.rules import KINDS_WITH_TARGET, PIPS


def on_the_table(
    regions: Term, dominoes: Term, placement: Term, shows: Term, play: Callable[[Table], Goal]
) -> Goal:
    """Give the tray and the placement an entry for each domino, and then `play`."""
    regions, dominoes = with_lists(regions, dominoes)
    shows = _listed(shows, "shows")

    def lay_out(known: Term) -> Goal:
        if not is_well_formed(known[0], known[1], known[3]):
            # A mistake in the call is an error. A bad value from another goal is just no answer.
            require_well_formed(*resolved((regions, dominoes, shows), {}))
            return fail
        return _laid_out(play, *known)

    return project((regions, dominoes, placement, shows), lay_out)


def with_lists(regions: Term, dominoes: Term) -> tuple[Term, Term]:
    """`Puzzle` takes a set or an iterator for a list. A goal may run twice, so it reads one now."""
    regions = _listed(regions, "the list of regions")
    if isinstance(regions, (list, tuple)):
        regions = tuple(
            (*region[:2], _listed(region[2], "a region"))
            if isinstance(region, (list, tuple)) and len(region) == 3
            else region
            for region in regions
        )
    return regions, _listed(dominoes, "the tray")


def _listed(term: Term, what: str) -> Term:
    if isinstance(term, (list, tuple, str, bytes, dict)) or not isinstance(term, Iterable):
        return term
    return as_tuple(term, what, 2 * MAX_DOMINOES)


def is_well_formed(regions: Term, dominoes: Term, shows: Term = ()) -> bool:
    try:
        require_well_formed(regions, dominoes, shows)
    except PuzzleError:
        return False
    return True


def require_well_formed(regions: Term, dominoes: Term, shows: Term = ()) -> None:
    """Validate as `Puzzle` does, with a stand-in for each thing that is unknown."""
    drawn, open_regions = _split(regions)
    board = list(map(_region_or_stand_in, drawn))
    listed, more = _list(dominoes, "the tray")
    tray = list(map(_domino_or_stand_in, listed))
    cells = None
    if open_regions.entries or open_regions.tail is not None:
        as_dominoes(tray)
        if entries := items_and_tail(regions)[0]:
            as_regions([_rule_alone(entry, number) for number, entry in enumerate(entries)])
        if board:
            as_regions(board)
    else:
        if more is not None:
            size = sum(len(region.cells) for region in as_regions(board)) // 2
            tray += [(0, 0)] * (size - len(tray))
        cells = Puzzle(board, tray).cells
    for shown in _list(shows, "shows")[0]:
        _require_cell_and_pips(shown, cells)


def _laid_out(
    play: Callable[[Table], Goal], regions: Term, dominoes: Term, placement: Term, shows: Term
) -> Goal:
    drawn, open_regions = _split(regions)
    cells = sorted(cell for _, _, its_cells in drawn for cell in its_cells)
    if open_regions.entries or open_regions.tail is not None:
        covered = _cells_of(placement)
        if not covered or not set(cells) <= set(covered):
            return fail
        cells = covered
    shown, more = items_and_tail(shows)
    if more is not None:
        raise PuzzleError(
            "pips_solution needs a whole list for shows: put the goal that binds it first"
        )

    def set_out(known: Term) -> Goal:
        tray, positions, named = known
        return play(Table(cells, drawn, open_regions, tray, positions, named))

    size = len(cells) // 2
    unknown = tuple(Unknown("position", number) for number in range(size))
    positions = unknown if is_open(placement) else _pairs(placement, size)
    shapes = [_pairs(dominoes, size), positions, _pairs(shown, len(shown))]
    terms = dominoes, placement, shown
    unshaped = [
        same(term, shape) for term, shape in zip(terms, shapes, strict=True) if term != shape
    ]
    return all_of(*unshaped, project(shapes, set_out))


def _pairs(term: Term, count: int) -> Term:
    """A list of `count` pairs for `term` to unify with: its own, as far as it has them."""
    own = items_and_tail(term)[0][:count] if is_open(term) or type(term) is tuple else ()
    is_pair = [type(item) is tuple and len(item) == 2 for item in own]
    is_pair += [False] * (count - len(own))
    return tuple(own[n] if is_pair[n] else (var(), var()) for n in range(count))


def _cells_of(placement: Term) -> list[Cell]:
    """The board that a placement covers, or nothing if no board could have that placement."""
    if has_variables(placement):
        raise PuzzleError(
            "pips_solution needs the cells of every region, or else the whole placement: "
            "put the goal that binds them first"
        )
    try:
        cells = sorted(cell for position in as_placement(placement) for cell in position)
        as_regions([("empty", None, cells)])
    except PuzzleError:
        return []
    return cells


def _split(regions: Term) -> tuple[list[Term], OpenRegions]:
    """The regions whose cells are known, and the others."""
    entries, tail = _list(regions, "the regions")
    drawn: list[Term] = []
    others: list[Term] = []
    for entry in entries:
        is_undrawn = is_open(entry) or (_is_triple(entry) and has_variables(entry[2]))
        (others if is_undrawn else drawn).append(entry)
    return drawn, OpenRegions(others, tail)


def _list(term: Term, what: str) -> tuple[Sequence[Term], Term]:
    items, tail = items_and_tail(term)
    if tail is not None and not is_open(tail):
        raise PuzzleError(f"pips_solution needs a list for {what}, not {quoted(term)}")
    return items, tail


def _is_triple(term: Term) -> bool:
    return type(term) is tuple and len(term) == 3


def _region_or_stand_in(region: Term) -> Term:
    if not _is_triple(region):
        return region
    kind, target, cells = region
    if is_open(kind):
        kind = "empty" if target is None else "sum"
    if is_open(target):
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
    known = [0 if is_open(half) else half for half in halves]
    return known if more is None else known + [0] * (2 - len(known))


def _require_cell_and_pips(shown: Term, board: Sequence[Cell] | None) -> None:
    if is_open(shown):
        return
    if type(shown) is not tuple or len(shown) != 2:
        raise PuzzleError(f"each of shows is (cell, pips), not {quoted(shown)}")
    cell, pips = shown
    if not is_open(pips) and (type(pips) is not int or pips not in PIPS):
        raise PuzzleError(f"shows gives a cell {quoted(pips)}, but pips run from 0 to 6")
    if board and not cells_like(cell, board):
        raise PuzzleError(f"shows names {quoted(cell)}, which is not a cell of the board")
