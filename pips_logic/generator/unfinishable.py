"""Why a draft was not finished: no such puzzle exists, or none was found."""

from collections.abc import Iterable, Sequence

from pips_logic.core.conflicts import minimal_conflict
from pips_logic.core.copies import with_only_rules
from pips_logic.core.grid import Cell, short_name
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import counted, listed
from pips_logic.errors import PuzzleError
from pips_logic.formats.draft import Draft
from pips_logic.generator.answers import Answers, loosest
from pips_logic.generator.dice import Dice
from pips_logic.generator.open_halves import Tray, can_hold, every_tray
from pips_logic.generator.tiling import random_tiling
from pips_logic.reasoning.diagnosis import conflict_words, find_clash
from pips_logic.rules import rule_words
from pips_logic.solving import count

_NONE_EXISTS = "No puzzle with one solution keeps this draft."
_NONE_FOUND = "No puzzle with one solution was found for this draft, though one may exist."
_MOST_CELLS_NAMED = 8


class NotFinished(PuzzleError):
    """`cells` are those that stay open, or those of the rules that clash."""

    def __init__(self, message: str, cells: Iterable[Cell] = (), is_proven: bool = False) -> None:
        super().__init__(message)
        self.cells, self.is_proven = tuple(cells), is_proven


def sketch(draft: Draft, tray: Tray | None = None) -> Puzzle:
    """The draft with no more rules than it gives, and with `tray` or else 0 for each open half."""
    tray = tray or tuple((first or 0, second or 0) for first, second in draft.dominoes)
    labels = [region.label for region in draft.regions]
    return Puzzle(map(loosest, draft.regions), tray, labels=labels)


def require_possible(draft: Draft, deadline: Deadline) -> None:
    """Refuse a shape or a rule that no tray could satisfy."""
    p = sketch(draft)
    if random_tiling(set(p.cells), Dice("any")) is None and (clash := find_clash(p, deadline)):
        raise _proven(clash.message, clash.cells)
    for label, region in zip(p.labels, p.regions, strict=True):
        if not can_hold(region):
            rule, size = rule_words(*region[:2]), counted(len(region.cells), "cell")
            raise _proven(
                f"The rule of region {label} ({rule}) cannot hold on {size}.", region.cells
            )


def why_not_finished(draft: Draft, answers: Answers, deadline: Deadline) -> NotFinished:
    if answers.trays == []:
        return _clash(draft, every_tray(draft.dominoes) or [], deadline)
    cells = answers.open_cells
    if not cells:
        given = [r.cells for r in map(loosest, draft.regions) if r.kind != "empty"]
        reason = "No way to keep its rules was found that reasoning could then arrive at."
        return NotFinished(f"{_NONE_FOUND} {reason}", sorted(c for cells in given for c in cells))
    names = [short_name(cell) for cell in cells]
    if len(cells) > _MOST_CELLS_NAMED:
        names[_MOST_CELLS_NAMED - 1 :] = [f"{len(cells) - _MOST_CELLS_NAMED + 1} more"]
    reason = (
        f"At best, {len(cells)} cells stay open, even with a rule on every cell: {listed(names)}. "
        "Split a region there, or change a domino."
    )
    if answers.is_exhausted:
        return _proven(reason, cells)
    return NotFinished(f"{_NONE_FOUND} {reason}", cells)


def _clash(draft: Draft, trays: Sequence[Tray], deadline: Deadline) -> NotFinished:
    """The given rules cannot hold with any of the trays."""
    puzzles = [sketch(draft, tray) for tray in trays]
    p = puzzles[0]
    if len(trays) == 1 and (clash := find_clash(p, deadline)):
        return _proven(clash.message, clash.cells)

    def can_be_kept(kept: list[int]) -> bool:
        loosened = (with_only_rules(each, kept) for each in puzzles)
        return any(count(each, limit=1, timeout=deadline.remaining()) for each in loosened)

    ruled = [index for index, region in enumerate(p.regions) if region.kind != "empty"]
    conflict = minimal_conflict(ruled, can_be_kept)
    cells = sorted(cell for index in conflict for cell in p.regions[index].cells)
    return _proven(f"{conflict_words(p, conflict)} No choice of the open halves helps.", cells)


def _proven(reason: str, cells: Iterable[Cell]) -> NotFinished:
    return NotFinished(f"{_NONE_EXISTS} {reason}", cells, is_proven=True)
