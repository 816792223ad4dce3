"""Answers for a draft that can be made its only solution.

An answer is *pinned* by giving the pips of every cell that has no rule. No new region can say more
than that, so an answer can be made the only one exactly when it is the only one once pinned.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from pips_logic.core.grid import Cell
from pips_logic.core.model import NO_LABEL, Placement, Puzzle, Region
from pips_logic.formats.draft import Draft, DraftRegion
from pips_logic.generator import open_halves
from pips_logic.generator.dice import Dice
from pips_logic.generator.open_halves import Tray
from pips_logic.generator.plan import RegionPlan, grow_regions, random_plan
from pips_logic.generator.styles import Style
from pips_logic.rules import KINDS_WITH_TARGET, holds
from pips_logic.search.budget import Budget
from pips_logic.solving import differing_cells

_WORK_FOR_A_SEARCH = 30
_WORK_FOR_A_TRAY = 300
_ANSWERS_FOR_A_CHOICE = 6  # Of those that one choice of rules leaves.
_MOST_ANSWERS_LISTED = 5000
_GUESSES_AT_A_TRAY = 4


class Answer(NamedTuple):
    regions: tuple[Region, ...]  # The drawn regions, in the draft's order, each with a rule.
    tray: Tray
    solution: Placement
    plans: tuple[RegionPlan, ...] = ()  # New regions that the answer suits.


def is_open(region: DraftRegion) -> bool:
    return region.kind is None or (region.kind in KINDS_WITH_TARGET and region.target is None)


def loosest(region: DraftRegion) -> Region:
    """A rule that holds whenever any that could be chosen for the region does."""
    if region.kind is not None and not is_open(region):
        return Region(region.kind, region.target, region.cells)
    if region.kind == "greater":
        return Region("greater", 0, region.cells)
    return Region("empty", None, region.cells)


class Answers:
    """The search for such answers, which remembers how near it came."""

    def __init__(self, draft: Draft, style: Style, dice: Dice, budget: Budget) -> None:
        self._draft, self._style, self._dice, self._budget = draft, style, dice, budget
        self._drawn = [region for region in draft.regions if region.label != NO_LABEL]
        self._free = sorted(c for r in draft.regions if r.label == NO_LABEL for c in r.cells)
        self._loosest = [loosest(region) for region in self._drawn]
        # The trays that are not yet known to leave no solution, if all could be listed.
        self.trays = open_halves.every_tray(draft.dominoes)
        self.open_cells: list[Cell] = []  # The fewest in which a pinned answer had a rival.
        self.is_exhausted = False  # Whether `every_one` has shown that there are none.

    def at_random(self, *, may_repeat: bool) -> Answer | None:
        """One try: choose a tray and then rules, each at random among those that can hold."""
        tray = self._random_tray(may_repeat)
        if tray is None:
            return None
        regions = list(self._loosest)
        for index in self._dice.shuffled(i for i, r in enumerate(self._drawn) if is_open(r)):
            rules = self._rules_to_try(self._drawn[index].kind, self._drawn[index].cells)
            others = regions[:index] + regions[index + 1 :]
            rule = next((rule for rule in rules if self._can_hold([*others, rule], tray)), None)
            if rule is None:
                return None
            regions[index] = rule
        new = self._new_regions(regions, tray)
        plans = tuple(RegionPlan(kind, len(cells), cells) for kind, _, cells in new)
        p = self.puzzle(self._dice.shuffled([*regions, *new]), tray)
        found, _ = self._budget.solutions(p, _ANSWERS_FOR_A_CHOICE, units=_WORK_FOR_A_TRAY)
        answers = (Answer(tuple(regions), tray, solution, plans) for solution in found)
        return next((answer for answer in answers if self._rivals(answer) == 0), None)

    def every_one(self) -> Iterator[Answer]:
        """All such answers, under the tightest rules, unless there are too many to go through."""
        tries, is_sure = 0, self.trays is not None
        for tray in sorted(self.trays or (), key=open_halves.repeats):
            p = self.puzzle(self._loosest, tray)
            found, _ = self._budget.solutions(p, _MOST_ANSWERS_LISTED, units=_WORK_FOR_A_TRAY)
            is_sure &= self._budget.count(p, len(found) + 1, units=_WORK_FOR_A_TRAY) == len(found)
            for solution in found:
                pips = p.pips_shown(solution)
                for regions in product(*(_tightest(region, pips) for region in self._drawn)):
                    if (tries := tries + 1) > _MOST_ANSWERS_LISTED:
                        return
                    rivals = self._rivals(answer := Answer(regions, tray, solution))
                    is_sure &= rivals == 1
                    if rivals == 0:
                        yield answer
        self.is_exhausted = is_sure

    def puzzle(self, regions: Sequence[Region], tray: Tray) -> Puzzle:
        """These regions, and no rule on the other cells."""
        taken = {cell for region in regions for cell in region.cells}
        rest = tuple(cell for cell in self._free if cell not in taken)
        return Puzzle([*regions, *[Region("empty", None, rest)] * bool(rest)], tray)

    def _can_hold(self, regions: Sequence[Region], tray: Tray) -> bool:
        p = self.puzzle(regions, tray)
        return self._budget.count(p, 1, units=_WORK_FOR_A_SEARCH) == 1

    def _rivals(self, answer: Answer) -> int | None:
        """1 if the pinned answer is not the only solution, 0 if it is, and None if undecided."""
        pips = self.puzzle(answer.regions, answer.tray).pips_shown(answer.solution)
        givens = [Region("sum", pips[cell], (cell,)) for cell in self._free]
        pinned = Puzzle([*answer.regions, *givens], answer.tray)
        solutions = self._budget.count(pinned, 2, units=_WORK_FOR_A_TRAY)
        if solutions == 2:
            rivals, _ = self._budget.solutions(pinned, 4, units=_WORK_FOR_A_TRAY)
            cells = differing_cells(pinned, rivals)
            if cells and (not self.open_cells or len(cells) < len(self.open_cells)):
                self.open_cells = cells
        return None if solutions is None else solutions - 1

    def _random_tray(self, may_repeat: bool) -> Tray | None:
        """A tray with which the given rules can hold. It repeats no domino that it need not."""
        if self.trays is None:
            regions = [*self._loosest, *(Region("empty", None, (cell,)) for cell in self._free)]
            given = [(a, b) for a, b in self._draft.dominoes if a is not None and b is not None]
            for _ in range(_GUESSES_AT_A_TRAY):
                tray = open_halves.likely_tray(
                    self._draft.dominoes, regions, self._dice, self._budget.deadline
                )
                is_welcome = may_repeat or open_halves.repeats(tray) == open_halves.repeats(given)
                if is_welcome and self._can_hold(self._loosest, tray):
                    return tray
            return None
        trays = self._dice.shuffled(self.trays)
        for tray in trays if may_repeat else sorted(trays, key=open_halves.repeats):
            p = self.puzzle(self._loosest, tray)
            solutions = self._budget.count(p, 1, units=_WORK_FOR_A_TRAY)
            if solutions:
                return tray
            if solutions == 0:
                self.trays.remove(tray)
        return None

    def _rules_to_try(self, kind: str | None, cells: tuple[Cell, ...]) -> list[Region]:
        """Every rule of this kind, or of any. One that tells more tends to come sooner."""
        most = 6 * len(cells)
        if kind in ("equals", "unequal"):
            return [Region(kind, None, cells)]
        if kind in ("less", "greater"):
            rooms = sorted(range(1, most + 2), key=lambda room: room + self._dice.below(3))
            targets = (room if kind == "less" else most - room for room in rooms)
            return [Region(kind, target, cells) for target in targets if target >= 0]
        spread = 7 if len(cells) == 1 else self._dice.between(2, most + 1)
        telling = {n: min(n, most - n) + self._dice.below(spread) for n in range(most + 1)}
        rules = [Region("sum", n, cells) for n in sorted(telling, key=telling.__getitem__)]
        if kind is None and len(cells) > 1:
            first = self._dice.weighted({k: self._style.rules[k] for k in ("sum", "equals")})
            rules.insert(0 if first == "equals" else len(cells), Region("equals", None, cells))
            if len(cells) > 3 and self._dice.chance(self._style.rules["unequal"]):
                rules.insert(0, Region("unequal", None, cells))
        return rules

    def _new_regions(self, drawn: Sequence[Region], tray: Tray) -> list[Region]:
        """Regions in the generator's style on the cells with no rule, to steer the answer."""
        free, new = set(self._free), list[Region]()
        plans = [random_plan(self._style, self._dice) for _ in range(len(free) * 2 // 3)]
        for kind, size, _ in sorted(plans, key=lambda plan: -plan.size):
            places = grow_regions(free, size, lambda _: True, self._dice)
            if kind != "empty" and (cells := next(places, None)):
                rules = self._rules_to_try(kind, cells)[:3]
                if rule := next(
                    (r for r in rules if self._can_hold([*drawn, *new, r], tray)), None
                ):
                    new.append(rule)
                    free.difference_update(cells)
        return new


def _tightest(region: DraftRegion, pips: Mapping[Cell, int]) -> list[Region]:
    """The rules that the region may take under these pips, less those that another implies."""
    shown = [pips[cell] for cell in region.cells]
    if not is_open(region):
        return [loosest(region)]
    if region.kind is not None:
        target = sum(shown) + {"sum": 0, "less": 1, "greater": -1}[region.kind]
        return [Region(region.kind, target, region.cells)]
    alike = [k for k in ("equals", "unequal") if len(shown) > 1 and holds(k, None, shown)]
    return [
        Region("sum", sum(shown), region.cells),
        *(Region(k, None, region.cells) for k in alike),
    ]
