"""The pips that a free cell can still show, judged by its region and the halves in the tray.

Nothing here decides an answer. With every value allowed everywhere, the relation finds the same
answers, only far more slowly.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from pips_logic.grid import Cell
from pips_logic.relational.table import Board, Move
from pips_logic.relational.terms import State, Term
from pips_logic.rules import PIPS

Half = Sequence[int]  # The values that it may have: one or, while it is unknown, all seven.


class Gap(NamedTuple):
    """What is left of a region."""

    kind: str
    shown: list[int]
    cells: list[Cell]
    low: int  # The least and the most that those cells may add up to.
    high: int


def allowed_pips(
    board: Board, free: frozenset[Cell], halves: list[Half], state: State
) -> dict[Cell, set[int]]:
    smallest, largest = sorted([h[0] for h in halves]), sorted([h[-1] for h in halves])[::-1]

    gaps = []
    for kind, target, cells in board.regions:
        if blanks := [cell for cell in cells if cell in free]:
            shown = [state[board.shows[cell]] for cell in cells if cell not in free]
            low, high = _still_needed(kind, target, shown, len(blanks))
            least, most = sum(smallest[: len(blanks)]), sum(largest[: len(blanks)])
            if kind == "unequal":
                unused = sorted(set().union(*halves) - set(shown))
                least, most = sum(unused[: len(blanks)]), sum(unused[-len(blanks) :])
            gaps.append(Gap(kind, shown, blanks, max(low, least), min(high, most)))

    # The regions share out the tray's total, so what the others must take bounds each one.
    above_lows = sum(largest) - sum(gap.low for gap in gaps)
    below_highs = sum(gap.high for gap in gaps) - sum(smallest)

    def within_total(gap: Gap) -> range:
        low, high = max(gap.low, gap.high - below_highs), min(gap.high, gap.low + above_lows)
        size = len(gap.cells)
        if gap.kind == "equals":
            return range(max(-(-low // size), 0), min(high // size, 6) + 1)
        least, most = low - sum(largest[: size - 1]), high - sum(smallest[: size - 1])
        return range(max(least, 0), min(most, 6) + 1) if low <= high else range(0)

    # Halves go first to the cells that can show nothing else.
    ranges = [within_total(gap) for gap in gaps]
    supply = list(chain.from_iterable(halves))
    spare = [supply.count(pips) for pips in PIPS]
    for gap, values in zip(gaps, ranges, strict=True):
        if len(values) == 1:
            spare[values[0]] -= len(gap.cells)

    allowed = {}
    for gap, values in zip(gaps, ranges, strict=True):
        allowed.update(dict.fromkeys(gap.cells, _within_supply(gap, values, spare)))
    return allowed


def halves_agree(move: Move, board: Board, free: frozenset[Cell], state: State) -> bool:
    """Two halves that are each allowed in a region may still break its rule together."""
    for kind, target, cells in board.regions:
        if move.cells[0] in cells and move.cells[1] in cells:
            if kind in ("equals", "unequal"):
                return (move.pips[0] == move.pips[1]) == (kind == "equals")
            shown = [state[board.shows[cell]] for cell in cells if cell not in free]
            blanks = len(cells) - len(shown) - 2
            low, high = _still_needed(kind, target, [*shown, *move.pips], blanks)
            return max(low, 0) <= min(high, 6 * blanks)
    return True


def _still_needed(kind: str, target: Term, shown: list[int], blanks: int) -> tuple[int, int]:
    """The least and the most that a region's blank cells may add up to."""
    if kind == "equals" and shown:
        return shown[0] * blanks, shown[0] * blanks
    if not isinstance(target, int):
        return 0, 6 * blanks
    rest = target - sum(shown)
    return {"sum": (rest, rest), "less": (0, rest - 1), "greater": (rest + 1, 6 * blanks)}[kind]


def _within_supply(gap: Gap, values: range, spare: list[int]) -> set[int]:
    wanted = 0 if len(values) == 1 else len(gap.cells) if gap.kind == "equals" else 1
    possible = {pips for pips in values if spare[pips] >= wanted}
    if gap.kind == "unequal":
        possible.difference_update(gap.shown)
        return possible if len(possible) >= len(gap.cells) else set()
    return possible
