"""The imperative search. `board.py` has its vocabulary, and `tree.py` its main loops.

These modules are plain Python. Where a C compiler is at hand, the build compiles them with the C
types in the `.pxd` files.
"""

from collections.abc import Iterator, Sequence

from pips_logic.limits import MAX_SIDE, Deadline
from pips_logic.model import Domino, PartialPlacement, Placement, Puzzle, Region
from pips_logic.search import dealing, tree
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


def cannot_deal(regions: Sequence[Region], dominoes: Sequence[Domino], deadline: Deadline) -> bool:
    """Whether counting proves that no deal of the tray's halves keeps all these regions' rules.

    The regions may be only some of a board's. The effort is bounded, so False proves nothing.
    """
    if spare := 2 * len(dominoes) - sum(len(region.cells) for region in regions):
        off_the_board = tuple((MAX_SIDE + n // 20, n % 20) for n in range(spare))
        regions = [*regions, Region("empty", None, off_the_board)]
    dealer = dealing.Dealer(Board(tuple(regions), tuple(dominoes)), deadline)
    return dealer.decide(dealing.MOST_STEPS) == dealing.IMPOSSIBLE
