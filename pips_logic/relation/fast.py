"""The imperative search, as a miniKanren goal."""

from collections.abc import Iterator

from unification import var

from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Position, Puzzle
from pips_logic.errors import PuzzleError
from pips_logic.relation.arguments import is_well_formed, require_well_formed, with_lists
from pips_logic.relation.terms import (
    Goal,
    State,
    Term,
    cells_like,
    has_variables,
    is_open,
    resolved,
    same,
)
from pips_logic.solving import completions

CellsForHalves = list[list[Cell]]  # The cells that a position leaves to each of its two halves.


def pips_solution_fast(
    regions: Term, dominoes: Term, placement: Term, *, timeout: float | None = None
) -> Goal:
    """`pips_solution` for a puzzle with no unknowns, giving each solution once.

    It accepts a double either way round and twins in either order, and generates only one of those.
    """
    regions, dominoes = with_lists(regions, dominoes)

    def goal(state: State) -> Iterator[State]:
        known = with_lists(*resolved((regions, dominoes), state))
        if not is_well_formed(*known):
            require_well_formed(*resolved((regions, dominoes), {}))
            return
        if has_variables(known):
            raise PuzzleError(
                "pips_solution_fast needs a puzzle with no unknowns: put the goal that binds them "
                "first, or let pips_solution find them"
            )
        p, deadline = Puzzle(*known), Deadline(timeout)
        positions = [(var(), var()) for _ in p.dominoes]
        for shaped in same(placement, positions)(state):
            allowed = [_cells_allowed(entry, p) for entry in resolved(positions, shaped)]
            # Only twins and doubles that the caller has pinned down can bring a solution twice.
            seen: set[object] = set()
            for found in _solutions_within(p, allowed, [], deadline):
                for answer in same(positions, found)(shaped):
                    if not any(allowed) or _is_new(p, found, seen):
                        yield answer

    return goal


def _cells_allowed(position: Term, p: Puzzle) -> CellsForHalves:
    """Empty where the position says nothing."""
    return [] if all(map(is_open, position)) else [cells_like(cell, p.cells) for cell in position]


def _solutions_within(
    p: Puzzle, allowed: list[CellsForHalves], placed: list[Position | None], deadline: Deadline
) -> Iterator[Placement]:
    """Try each position that is allowed, and leave the other dominoes to the search."""
    in_the_tray = [None] * (len(allowed) - len(placed))
    found = completions(p, placed + in_the_tray, timeout=deadline.remaining())
    waiting = [index for index in range(len(placed), len(allowed)) if allowed[index]]
    if not waiting:
        yield from found
        return
    for_first, for_second = allowed[waiting[0]]
    options = [(a, b) for a in for_first for b in neighbours(a) if b in for_second]
    if len(options) < 2 or next(found, None):
        for position in options:
            skipped = [None] * (waiting[0] - len(placed))
            yield from _solutions_within(p, allowed, [*placed, *skipped, position], deadline)


def _is_new(p: Puzzle, placement: Placement, seen: set[object]) -> bool:
    solution = (frozenset(map(frozenset, placement)), frozenset(p.pips_shown(placement).items()))
    is_new = solution not in seen
    seen.add(solution)
    return is_new
