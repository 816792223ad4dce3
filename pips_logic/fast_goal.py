"""The imperative search, as a miniKanren goal."""

from collections.abc import Iterator

from unification import reify
from unification.core import isground

from pips_logic.errors import PuzzleError
from pips_logic.grid import neighbours
from pips_logic.model import Placement, Position, Puzzle
from pips_logic.relational.table import CellsForHalves, cells_left_open, unknown_pairs
from pips_logic.relational.terms import Goal, State, Term, same
from pips_logic.solving import completions


def pips_solution_fast(regions: Term, dominoes: Term, placement: Term) -> Goal:
    """`pips_solution` for a puzzle with no unknowns, giving each solution once.

    It accepts a double either way round and twins in either order, and generates only one of those.
    """

    def goal(state: State) -> Iterator[State]:
        p = _known_puzzle(*reify((regions, dominoes), state))
        positions = unknown_pairs(len(p.dominoes))
        for shaped in same(placement, positions)(state):
            cells = p.cells
            wishes = [cells_left_open(position, cells) for position in reify(positions, shaped)]
            # Only twins and doubles that the caller has pinned down can bring a solution twice.
            seen: set[object] = set()
            for found in _solutions_within(p, wishes, []):
                for answer in same(positions, found)(shaped):
                    if not any(wishes) or _is_new(p, found, seen):
                        yield answer

    return goal


def _known_puzzle(regions: Term, dominoes: Term) -> Puzzle:
    try:
        return Puzzle(regions, dominoes)
    except PuzzleError:
        if isground((regions, dominoes), {}):
            raise
    raise PuzzleError(
        "pips_solution_fast needs a puzzle with no unknowns: put the goal that binds them first, "
        "or let pips_solution find a domino or the target of a sum"
    )


def _solutions_within(
    p: Puzzle, wishes: list[CellsForHalves | None], placed: list[Position | None]
) -> Iterator[Placement]:
    """Try each position that a wish allows, and leave the other dominoes to the search."""
    found = completions(p, placed + [None] * (len(wishes) - len(placed)))
    waiting = [(index, wish) for index, wish in enumerate(wishes) if wish and index >= len(placed)]
    if not waiting:
        yield from found
        return
    index, (for_first, for_second) = waiting[0]
    options = [(a, b) for a in sorted(for_first) for b in neighbours(a) if b in for_second]
    if len(options) < 2 or next(found, None):
        for position in options:
            yield from _solutions_within(
                p, wishes, [*placed, *[None] * (index - len(placed)), position]
            )


def _is_new(p: Puzzle, placement: Placement, seen: set[object]) -> bool:
    solution = (frozenset(map(frozenset, placement)), frozenset(p.pips_shown(placement).items()))
    is_new = solution not in seen
    seen.add(solution)
    return is_new
