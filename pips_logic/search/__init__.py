"""The imperative search. `board.py` has its vocabulary, and `tree.py` its main loops.

At each position `pruning` lays what is forced, and `branching` picks the cell or the domino with
the fewest moves. `budget` and `narrowing` are built on the search, and are no part of it.

These modules are plain Python. Where a C compiler is at hand, Cython compiles them with the C types
in the `.pxd` files, which turn their arrays into pointers. Both forms take the same path.
"""

from collections.abc import Iterator

from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Placement, Puzzle
from pips_logic.search import tree
from pips_logic.search.board import Board


def form() -> str:
    """Which form of the search is running."""
    return "plain Python" if tree.__file__.endswith(".py") else "compiled"


def solutions(p: Puzzle, deadline: Deadline) -> Iterator[Placement]:
    return iter(tree.Search(Board(p.regions, p.dominoes), deadline).next_solution, None)


def completions(p: Puzzle, placed: PartialPlacement, deadline: Deadline) -> Iterator[Placement]:
    """The solutions that keep `placed`, whose positions are on the board and do not overlap."""
    # Laid dominoes go first in the tray, so that none of them changes places with a twin.
    order = sorted(range(len(placed)), key=lambda index: placed[index] is None)
    board = Board(p.regions, tuple(p.dominoes[index] for index in order))
    kept = [position for position in placed if position]
    if all(board.lay_at(slot, *position) for slot, position in enumerate(kept)):
        for found in iter(tree.Search(board, deadline).next_solution, None):
            positions = dict(zip(order, found, strict=True))
            yield tuple(position or positions[index] for index, position in enumerate(placed))


def count(p: Puzzle, deadline: Deadline, limit: int | None) -> int:
    return tree.Search(Board(p.regions, p.dominoes), deadline).count(limit)
