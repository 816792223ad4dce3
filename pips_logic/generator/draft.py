"""Loosen a puzzle, one region at a time, for as long as it has one solution.

A draft starts with the pips of every cell given. The search is only ever asked whether a draft
has exactly one solution, so nothing here depends on which solution an engine finds first.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from pips_logic.generator.dice import Dice
from pips_logic.generator.plan import Wish, grow_regions
from pips_logic.grid import Cell
from pips_logic.limits import Deadline
from pips_logic.model import Position, Puzzle, Region
from pips_logic.rules import KINDS_WITH_TARGET
from pips_logic.solving import count

_PLACES_TRIED = 4  # For each wish.


class Draft:
    def __init__(
        self, tiling: Sequence[Position], answer: Mapping[Cell, int], dice: Dice, deadline: Deadline
    ) -> None:
        self._answer, self._dice, self._deadline = answer, dice, deadline
        # Neither the order of the tray nor the way round of a domino may hint at the answer.
        lower_first = (sorted(position, key=answer.__getitem__) for position in tiling)
        self._solution = sorted(lower_first, key=lambda cells: [answer[cell] for cell in cells])
        self._tray = [(answer[first], answer[second]) for first, second in self._solution]
        self._can_turn = [(a, b) for a, b in tiling if answer[a] != answer[b]]
        self._regions: list[Region] = []
        self.givens = set(answer)  # The cells that still state their pips.

    def puzzle(self, *added: Region) -> Puzzle:
        givens = self.givens.difference(*(region.cells for region in added))
        pinned = [Region("sum", self._answer[cell], (cell,)) for cell in givens]
        regions = sorted([*self._regions, *added, *pinned], key=lambda region: region.cells)
        return Puzzle(regions, self._tray, self._solution)

    def has_one_solution(self, *added: Region) -> bool:
        return count(self.puzzle(*added), limit=2, timeout=self._deadline.remaining()) == 1

    def grant(self, wish: Wish) -> bool:
        """Put such a region in the place of some givens, if that lets in no second solution."""
        for region in islice(self._candidates(wish), _PLACES_TRIED):
            if self.has_one_solution(region):
                self._regions.append(region)
                self.givens.difference_update(region.cells)
                return True
        return False

    def _candidates(self, wish: Wish) -> Iterator[Region]:
        kind, size, place = wish

        def allows(cells: Sequence[Cell]) -> bool:
            if any(a in cells and b in cells for a, b in self._can_turn):
                return False
            different = len({self._answer[cell] for cell in cells})
            return different == {"equals": 1, "unequal": len(cells)}.get(kind, different)

        planned = [place] if place and self.givens.issuperset(place) and allows(place) else []
        seen = set()
        for cells in chain(planned, grow_regions(self.givens, size, allows, self._dice)):
            if cells not in seen and (region := self._region(kind, cells)):
                seen.add(cells)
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
            2, (total if kind == "less" else most - total) + self._dice.weighted({1: 3, 2: 1})
        )
        if room > len(cells) + 3:
            return None
        return Region(kind, room if kind == "less" else most - room, cells)
