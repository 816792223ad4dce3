"""The fewest changes to a puzzle's rules that leave it one solution.

Each solution is tried in turn as the one to keep. A beam search finds few changes that tell it from
every known solution, and the fast search then looks for rivals. Any that it finds become known, and
the beam search runs again. So millions of solutions never need to be listed.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pips_logic.core.copies import givens
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle, Region
from pips_logic.generator.seeded import SeededRandom
from pips_logic.search.budget import Budget
from pips_logic.search.narrowing import Sample, changed, ruled

_LISTED, _RIVALS_LISTED = 400, 12
_WORK, _WORK_FOR_A_SEARCH = 30_000, 1500
_BEAM, _MOST_TIES = 4, 4
_STEPS = 1000  # Once there is a result, no more than these are spent on a better one.


class _Rules(NamedTuple):
    changes: int
    cost: int
    regions: tuple[Region, ...]


class Tightening:
    def __init__(self, p: Puzzle, deadline: Deadline) -> None:
        self._p, self._budget = p, Budget(_WORK, deadline)
        self._sample, self._steps = Sample(p), 0
        self._worst = 2 * len(p.cells), 0  # The most changes, and cost, that are still of use.

    def best(self, rng: SeededRandom) -> list[Puzzle]:
        """A few puzzles that tie for the fewest and mildest changes, each with its solution."""
        ties: list[Puzzle] = []
        try:
            for index in self._solutions_to_keep(rng):
                if rules := self._singling_out(index):
                    p = replace(self._puzzle(rules), solution=self._sample.solutions[index])
                    ties, self._worst = [*ties, p] if rules[:2] == self._worst else [p], rules[:2]
                if not self._budget.left or (ties and self._steps > _STEPS):
                    break
        except TimeoutError:
            if not ties:
                raise
        return ties[:_MOST_TIES]

    def leaving_only(self, solution: Placement) -> Puzzle | None:
        """The puzzle with few changes that leave it this solution and no other."""
        self._sample.add([solution])
        rules = self._singling_out(0)
        return self._puzzle(rules) if rules else None

    def _solutions_to_keep(self, rng: SeededRandom) -> Iterator[int]:
        """Some that have no twin. Rare pips take the fewest changes, so they come first."""
        sample = self._sample
        is_all = sample.fill(_LISTED, self._budget)
        for index in sorted(rng.shuffled(range(len(sample.solutions))), key=sample.commonness):
            if not (is_all or sample.twin(index)):
                self._count(Puzzle(givens(sample.pips[index]), self._p.dominoes))
            if not sample.twin(index):
                yield index

    def _singling_out(self, index: int) -> _Rules | None:
        """Rules that leave this solution alone, unless they are worse than some already found."""
        start = _Rules(0, 0, ruled(self._p))
        while (rules := self._fewest(start, index)) and rules[:2] <= self._worst:
            if (found := self._count(self._puzzle(rules))) < 2:
                return rules if found else None
            if self._steps > _STEPS:
                start = rules  # To add to these ends much sooner than to start afresh.
        return None

    def _fewest(self, start: _Rules, index: int) -> _Rules | None:
        """Rules that this solution keeps, and no other that is known."""
        beam = {self._sample.keeping(start.regions): start}  # By the solutions that are left.
        while beam and 1 << index not in beam:
            after: dict[int, _Rules] = {}
            for left in sorted(beam, key=lambda left: (left.bit_count(), beam[left].cost))[:_BEAM]:
                changes, cost, regions = beam[left]
                if changes == self._worst[0]:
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
