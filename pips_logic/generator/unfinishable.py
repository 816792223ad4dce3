"""Why a draft was not finished: no such puzzle exists, or none was found."""

from collections.abc import Iterable, Sequence

from pips_logic.core.conflicts import minimal_conflict
from pips_logic.core.copies import with_only_rules
from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Puzzle, domino_name
from pips_logic.core.wording import counted, listed
from pips_logic.errors import PuzzleError
from pips_logic.formats.draft import Draft
from pips_logic.generator.answers import Answers, Tray, every_tray, loosest
from pips_logic.generator.seeded import SeededRandom
from pips_logic.generator.shapes import random_tiling
from pips_logic.reasoning.diagnosis import conflict_words, find_clash
from pips_logic.rules import can_hold, rule_words
from pips_logic.search.narrowing import cells_named
from pips_logic.solving import count, differing_cells

_NONE_EXISTS = "No puzzle with one solution keeps this draft."
_NONE_FOUND = "No puzzle with one solution was found for this draft, though one may exist."


class NotFinished(PuzzleError):
    """`cells` are those that stay open, or those of the rules that clash.

    `pairings` may hold two ways to lay some of the dominoes that show the same pips.
    """

    def __init__(self, message: str, cells: Iterable[Cell] = (), is_proven: bool = False) -> None:
        super().__init__(message)
        self.cells, self.is_proven = tuple(cells), is_proven
        self.pairings: tuple[PartialPlacement, ...] = ()

    def as_json(self) -> dict[str, object]:
        status = "impossible" if self.is_proven else "undecided"
        where = {"cells": self.cells, "pairings": self.pairings}
        return {"status": status, "message": str(self), **where}


def sketch(draft: Draft, tray: Tray | None = None) -> Puzzle:
    """The draft with no more rules than it gives, and with `tray` or else 0 for each open half."""
    tray = tray or tuple((first or 0, second or 0) for first, second in draft.dominoes)
    labels = [region.label for region in draft.regions]
    return Puzzle(map(loosest, draft.regions), tray, labels=labels)


def require_possible(draft: Draft, deadline: Deadline) -> None:
    """Refuse a shape or a rule that no tray could satisfy."""
    p = sketch(draft)
    if random_tiling(set(p.cells), SeededRandom("any")) is None and (
        clash := find_clash(p, deadline)
    ):
        raise _failure(clash.message, clash.cells)
    for label, region in zip(p.labels, p.regions, strict=True):
        if not can_hold(*region[:2], len(region.cells)):
            rule, size = rule_words(*region[:2]), counted(len(region.cells), "cell")
            raise _failure(
                f"The rule of region {label} ({rule}) cannot hold on {size}.", region.cells
            )


def why_not_finished(answers: Answers, deadline: Deadline) -> NotFinished:
    draft = answers.draft
    if answers.trays == []:
        return _clash(draft, every_tray(draft.dominoes) or [], deadline)
    if answers.has_any or not answers.nearest:
        given = [r.cells for r in map(loosest, draft.regions) if r.kind != "empty"]
        reason = "No way to keep its rules was found that reasoning could then arrive at."
        return _failure(reason, sorted(c for cells in given for c in cells), is_proven=False)
    p, solutions, cells = answers.nearest
    if not answers.may_split:
        reason = (
            f"At best, {len(cells)} cells stay open, even with a rule on every cell: "
            f"{cells_named(cells)}. Split a region there, as --tighten does, or change a domino."
        )
        return _failure(reason, cells, is_proven=answers.is_exhausted)
    cells = differing_cells(p, solutions[:2])
    pairings = tuple(tuple(at if at[0] in cells else None for at in way) for way in solutions[:2])
    dominoes = [domino_name(d) for d, at in zip(p.dominoes, pairings[0], strict=True) if at]
    reason = (
        f"In every solution{'' if answers.is_exhausted else ' that was tried'}, the same pips can "
        f"be paired into dominoes in two ways, which no rule can tell apart. Here it is "
        f"{listed(dominoes)}, on {cells_named(cells)}. One of the dominoes must change."
    )
    failure = _failure(reason, cells, is_proven=answers.is_exhausted)
    failure.pairings = pairings if p.dominoes == draft.dominoes else ()
    return failure


def _clash(draft: Draft, trays: Sequence[Tray], deadline: Deadline) -> NotFinished:
    """The given rules cannot hold with any of the trays."""
    puzzles = [sketch(draft, tray) for tray in trays]
    p = puzzles[0]
    if len(trays) == 1 and (clash := find_clash(p, deadline)):
        return _failure(clash.message, clash.cells)

    def can_be_kept(kept: list[int]) -> bool:
        loosened = (with_only_rules(each, kept) for each in puzzles)
        return any(count(each, limit=1, timeout=deadline.remaining()) for each in loosened)

    ruled = [index for index, region in enumerate(p.regions) if region.kind != "empty"]
    conflict = minimal_conflict(ruled, can_be_kept)
    cells = sorted(cell for index in conflict for cell in p.regions[index].cells)
    return _failure(f"{conflict_words(p, conflict)} No choice of the open halves helps.", cells)


def _failure(reason: str, cells: Iterable[Cell], *, is_proven: bool = True) -> NotFinished:
    return NotFinished(f"{_NONE_EXISTS if is_proven else _NONE_FOUND} {reason}", cells, is_proven)
