"""Loosen a puzzle one region at a time, starting with the pips of every cell given."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from pips_logic.core.copies import givens
from pips_logic.core.grid import Cell
from pips_logic.core.model import Domino, Position, Puzzle, Region
from pips_logic.generator.plan import RegionPlan, grow_regions
from pips_logic.generator.seeded import SeededRandom
from pips_logic.rules import KINDS_WITH_TARGET

_PLACES_TRIED = 4  # For each plan.


class Loosening:
    """A puzzle on a fixed answer. It takes only those changes that leave it acceptable."""

    def __init__(
        self,
        solution: Sequence[Position],
        tray: Sequence[Domino],
        kept: Iterable[Region],
        rng: SeededRandom,
        is_acceptable: Callable[[Puzzle], bool],
    ) -> None:
        """Each cell outside the `kept` regions starts as a given."""
        self._solution, self._tray = solution, tray
        self._rng, self._is_acceptable = rng, is_acceptable
        self._answer = dict(zip(chain(*solution), chain(*tray), strict=True))
        self._can_turn = [(a, b) for a, b in solution if self._answer[a] != self._answer[b]]
        self._regions = list(kept)
        self._givens = set(self._answer).difference(*(region.cells for region in self._regions))
        self._refused: set[Region] = set()  # What is too loose now will be so later too.

    def puzzle(self, *added: Region) -> Puzzle:
        given = self._givens.difference(*(region.cells for region in added))
        pinned = givens({cell: self._answer[cell] for cell in given})
        regions = sorted([*self._regions, *added, *pinned], key=lambda region: region.cells)
        return Puzzle(regions, self._tray, self._solution)

    def loosened(
        self, planned: Iterable[RegionPlan], spare: Iterable[RegionPlan]
    ) -> Iterator[Puzzle]:
        """The puzzle once the planned plans are tried, and again after each spare one that fits."""
        for plan in planned:
            self._try_plan(plan)
        yield self.puzzle()
        for plan in spare:
            if self._try_plan(plan):
                yield self.puzzle()

    def _try_plan(self, plan: RegionPlan) -> bool:
        """Put such a region in the place of some givens, if there is an acceptable one."""
        if (plan.kind, plan.size) == ("sum", 1):
            return False  # That is what a given is already.
        for region in islice(self._candidates(plan), _PLACES_TRIED):
            if self._is_acceptable(self.puzzle(region)):
                self._regions.append(region)
                self._givens.difference_update(region.cells)
                return True
            self._refused.add(region)
        return False

    def _candidates(self, plan: RegionPlan) -> Iterator[Region]:
        kind, size, place = plan

        def allows(cells: Sequence[Cell]) -> bool:
            if any(a in cells and b in cells for a, b in self._can_turn):
                return False
            different = len({self._answer[cell] for cell in cells})
            return different == {"equals": 1, "unequal": len(cells)}.get(kind, different)

        planned = [place] if place and self._givens.issuperset(place) and allows(place) else []
        for cells in chain(planned, grow_regions(self._givens, size, allows, self._rng)):
            if (region := self._region(kind, cells)) and region not in self._refused:
                yield region

    def _region(self, kind: str, cells: tuple[Cell, ...]) -> Region | None:
        """The rule that the answer keeps on these cells, unless it would tell next to nothing."""
        if kind not in KINDS_WITH_TARGET:
            return Region(kind, None, cells)
        total, most = sum(self._answer[cell] for cell in cells), 6 * len(cells)
        if kind == "sum":
            is_telling = len(cells) < 3 or min(total, most - total) <= len(cells) + 2
            return Region(kind, total, cells) if is_telling else None
        # How many totals the rule lets through. One alone would be a given in disguise.
        room = max(
            2, (total if kind == "less" else most - total) + self._rng.weighted({1: 3, 2: 1})
        )
        if room > len(cells) + 3:
            return None
        return Region(kind, room if kind == "less" else most - room, cells)
