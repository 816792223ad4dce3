"""The fewest changes to a puzzle's rules that leave it one solution.

Each solution is tried in turn as the one to keep. A beam search finds few changes that tell it from
every known solution, and the fast search then looks for rivals. Any that it finds become known, and
the beam search runs again. So millions of solutions never need to be listed.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pips_logic.core.checker import check_so_far
from pips_logic.core.copies import givens
from pips_logic.core.grid import neighbours
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Position, Puzzle, Region
from pips_logic.generator.seeded import SeededRandom
from pips_logic.search.budget import Budget
from pips_logic.search.narrowing import Sample, changed, ruled
from pips_logic.solving import differing_cells

_LISTED, _MOST_LISTED, _RIVALS_LISTED, _TRIES_AT_A_DOMINO = 400, 20_000, 12, 1000
_WORK, _WORK_FOR_A_SEARCH = 30_000, 1500
_BEAM, _MOST_TIES = 4, 4
_STEPS = 1000  # Once there is a result, no more than these are spent on a better one.


class _Rules(NamedTuple):
    changes: int
    cost: int
    regions: tuple[Region, ...]


class Tightening:
    """The search for those changes. Where it fails, it remembers why."""

    def __init__(self, p: Puzzle, rng: SeededRandom, deadline: Deadline) -> None:
        self._p, self._rng, self._budget = p, rng, Budget(_WORK, deadline)
        self._sample, self._steps = Sample(p), 0
        self.twins: list[tuple[Placement, Placement]] = []  # Solutions that show the same pips.
        self.has_seen_all = False  # Whether every solution has been listed.
        self.has_candidate = False  # Whether one of them has no twin.

    def best(self) -> list[Puzzle]:
        """A few puzzles that tie for the fewest and mildest changes, each with its solution."""
        worst, ties = (2 * len(self._p.cells), 0), list[Puzzle]()
        try:
            for index in self._solutions_to_keep():
                if rules := self._singling_out(index, worst):
                    p = replace(self._puzzle(rules), solution=self._sample.solutions[index])
                    ties, worst = [*ties, p] if rules[:2] == worst else [p], rules[:2]
                if not self._budget.left or (ties and self._steps > _STEPS):
                    break
        except TimeoutError:
            if not ties:
                raise
        return ties[:_MOST_TIES]

    def _solutions_to_keep(self) -> Iterator[int]:
        """Those that have no twin. Each source of them is tried only if the last gave none."""
        sample = self._sample
        for indexes in (self._listed(_LISTED), self._unlike_twins(), self._listed(_MOST_LISTED)):
            for index in indexes:
                if not (self.has_seen_all or sample.twin(index)):
                    self._count(Puzzle(givens(sample.pips[index]), self._p.dominoes))
                if twin := sample.twin(index):
                    self.twins.append((sample.solutions[index], twin))
                else:
                    self.has_candidate = True
                    yield index
            if self.has_candidate or self.has_seen_all:
                return

    def _listed(self, limit: int) -> Iterator[int]:
        """Rare pips take the fewest changes, so the solutions that show them come first."""
        self.has_seen_all = self._sample.fill(limit, self._budget)
        indexes = self._rng.shuffled(range(len(self._sample.solutions)))
        yield from sorted(indexes, key=self._sample.commonness)

    def _unlike_twins(self) -> Iterator[int]:
        """Solutions with some domino laid where the latest twins differ, and where others did."""
        p, rng, sample = self._p, self._rng, self._sample
        placed: list[Position | None] = [None] * len(p.dominoes)
        for _ in range(_TRIES_AT_A_DOMINO if self.twins else 0):
            cell, tried = rng.choice(differing_cells(p, self.twins[-1])), list(placed)
            first, second = rng.shuffled([cell, rng.choice(neighbours(cell))])
            tried[rng.below(len(tried))] = first, second
            known = len(sample.solutions)
            if not check_so_far(p, tried):
                sample.add(self._budget.solutions(p, 3, units=1, placed=tuple(tried))[0])
            new = range(known, len(sample.solutions))
            placed = tried if new else [None] * len(tried) if rng.chance(10) else placed
            yield from new

    def _singling_out(self, index: int, worst: tuple[int, int]) -> _Rules | None:
        """Rules that leave this solution alone, with no more changes and cost than `worst`."""
        start = _Rules(0, 0, ruled(self._p))
        while (rules := self._fewest(start, index, worst[0])) and rules[:2] <= worst:
            if (found := self._count(self._puzzle(rules))) < 2:
                return rules if found else None
            if self._steps > _STEPS:
                start = rules  # To add to these ends much sooner than to start afresh.
        return None

    def _fewest(self, start: _Rules, index: int, most_changes: int) -> _Rules | None:
        """Rules that this solution keeps, and no other that is known."""
        beam = {self._sample.keeping(start.regions): start}  # By the solutions that are left.
        while beam and 1 << index not in beam:
            after: dict[int, _Rules] = {}
            for left in sorted(beam, key=lambda left: (left.bit_count(), beam[left].cost))[:_BEAM]:
                changes, cost, regions = beam[left]
                if changes == most_changes:
                    return None
                self._budget.deadline.check()
                self._steps += 1
                for change, kept in self._sample.changes(regions, index):
                    is_known = kept in after and after[kept].cost <= cost + change.cost
                    if left & ~kept and not is_known:
                        new = (*(rule for rule in regions if rule != change.old), *change.new)
                        after[kept] = _Rules(changes + 1, cost + change.cost, new)
            beam = after
        return beam.get(1 << index)

    def _puzzle(self, rules: _Rules) -> Puzzle:
        return changed(self._p, [rule for rule in rules.regions if rule not in self._p.regions])

    def _count(self, p: Puzzle) -> int:
        """Learn a few solutions, and return how many. 0 says that uniqueness is undecided."""
        found, is_all = self._budget.solutions(p, _RIVALS_LISTED, units=_WORK_FOR_A_SEARCH)
        self._sample.add(found)
        self._steps += 1
        return len(found) if is_all or len(found) > 1 else 0
