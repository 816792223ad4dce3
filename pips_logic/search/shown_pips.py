"""Judge a board by its pips alone, as a player sees it, without the outlines of the dominoes."""

from collections import Counter
from collections.abc import Mapping

from pips_logic import search
from pips_logic.core.checker import Violation, broken_rules
from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle
from pips_logic.core.wording import counted


def check_pips(
    p: Puzzle, pips: Mapping[Cell, int], *, timeout: float | None = None
) -> tuple[list[Violation], Placement | None]:
    """What keeps `pips` from being a solution, and a placement that shows them, if there is one.

    To the checker's kinds of violation this adds "tray": the dominoes cannot make these pips.
    """
    board = set(p.cells)
    misplaced = [
        Violation("off_board", f"{cell_name(cell)} shows pips, but is not on the board", (cell,))
        for cell in sorted(pips.keys() - board)
    ] + [
        Violation("uncovered", f"{cell_name(cell)} is not covered", (cell,))
        for cell in sorted(board - pips.keys())
    ]
    broken = broken_rules(p, pips)
    if misplaced:
        return misplaced + broken, None
    pinned = Puzzle([("sum", pips[cell], [cell]) for cell in p.cells], p.dominoes)
    placement = next(search.solutions(pinned, Deadline(timeout)), None)
    if placement is not None:
        return broken, placement
    reason, cells = _why_not_from_the_tray(p, pips)
    opening = "" if broken else "every rule holds, but "
    message = f"{opening}these pips cannot be made from the tray: {reason}"
    return [*broken, Violation("tray", message, cells)], None


def _why_not_from_the_tray(p: Puzzle, pips: Mapping[Cell, int]) -> tuple[str, tuple[Cell, ...]]:
    halves = Counter(half for domino in p.dominoes for half in domino)
    shown = Counter(pips.values())
    if surplus := sorted(shown - halves):
        reasons = (
            f"{value} shows on {counted(shown[value], 'cell')}, and the tray has "
            f"{'only ' + str(halves[value]) if halves[value] else 'none'}"
            for value in surplus
        )
        return "; ".join(reasons), tuple(cell for cell in p.cells if pips[cell] in surplus)
    return "the numbers are all there, but they do not pair up into its dominoes", p.cells
