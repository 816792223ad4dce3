"""Answers for a draft that can be made its only solution.

An answer is *pinned* by giving the pips of every cell that may get a new rule. No new region can
say more than that, so an answer can be made the only one exactly when it is the only one once
pinned. Any other solution of the pinned answer is its *rival*.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations_with_replacement, product
from math import prod
from typing import NamedTuple

from pips_logic.core.copies import givens
from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import (
    NO_LABEL,
    Domino,
    PartialPlacement,
    Placement,
    Position,
    Puzzle,
    Region,
)
from pips_logic.formats.draft import Draft, DraftDomino, DraftRegion
from pips_logic.generator.plan import RegionPlan, grow_regions, random_plan
from pips_logic.generator.seeded import SeededRandom
from pips_logic.generator.shapes import random_tiling
from pips_logic.generator.styles import Style
from pips_logic.rules import KINDS_WITH_TARGET, PIPS, allowed_totals, holds
from pips_logic.search.budget import Budget
from pips_logic.solving import differing_cells

Tray = tuple[Domino, ...]

_WORK_FOR_A_SEARCH = 30
_WORK_FOR_A_TRAY = 300
_TRIES_BEFORE_LISTING, _LISTED_FOR_A_TRY, _MOST_TRAYS_LISTED = 10, 8, 1500
_WAYS_TO_LAY_AGAIN, _PERCENT_LIFTED = 6, 20
_GUESSES_AT_A_TRAY, _STEPS_A_CELL = 4, 12


class Answer(NamedTuple):
    regions: tuple[Region, ...]  # The drawn regions, in the draft's order, each with a rule.
    tray: Tray
    solution: Placement
    plans: tuple[RegionPlan, ...] = ()  # New regions that the answer suits.


class Rivals(NamedTuple):
    pinned: Puzzle
    solutions: list[Placement]
    cells: list[Cell]  # In which they differ.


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

    def __init__(
        self, draft: Draft, style: Style, rng: SeededRandom, budget: Budget, *, may_split: bool
    ) -> None:
        self.draft, self.style, self.rng, self.budget = draft, style, rng, budget
        self.may_split = may_split  # Whether the cells of drawn regions are pinned too.
        self.free = sorted(c for r in draft.regions if r.label == NO_LABEL for c in r.cells)
        self._drawn = [region for region in draft.regions if region.label != NO_LABEL]
        self._loosest = [loosest(region) for region in self._drawn]
        # The trays that are not yet known to leave no solution, if all could be listed.
        self.trays = every_tray(draft.dominoes)
        self.nearest: Rivals | None = None  # Those that differ in the fewest cells.
        self.has_any = False  # Whether an answer has been found that has no rival.
        self.is_exhausted = False  # Whether every answer has been shown to have a rival.

    def found_in(self, tries: int) -> Iterator[Answer]:
        """Answers drawn at random or, if the first tries give none, picked from a list of all.

        The second half of the tries may repeat a domino, so it is made only if need be.
        """
        for number in range(tries):
            if number == _TRIES_BEFORE_LISTING and not self.has_any:
                yield from self._every_one(_LISTED_FOR_A_TRY * tries)
            may_repeat = number >= tries // 2
            if self.is_exhausted or not self.budget.left or (self.has_any and may_repeat):
                return
            if answer := self._at_random(may_repeat):
                yield answer

    def pinned(self, answer: Answer) -> Puzzle:
        """The answer's regions as they are, and a given on each other cell."""
        pips = dict(zip(chain(*answer.solution), chain(*answer.tray), strict=True))
        return Puzzle([*answer.regions, *givens({c: pips[c] for c in self.free})], answer.tray)

    def _at_random(self, may_repeat: bool) -> Answer | None:
        """One try: choose a tray and rules that can hold, and lay the tray to suit some plans."""
        tray = self._random_tray(may_repeat)
        if tray is None or (regions := self._random_rules(tray)) is None:
            return None
        new = self._new_regions(regions, tray)
        plans = tuple(RegionPlan(kind, len(cells), cells) for kind, _, cells in new)
        p = self._puzzle(self.rng.shuffled([*regions, *new]), tray)
        placed: PartialPlacement = ()
        for _ in tray:
            found, _is_all = self.budget.solutions(
                p, _WAYS_TO_LAY_AGAIN, units=_WORK_FOR_A_TRAY, placed=placed
            )
            if not found:
                break
            answer = Answer(regions, tray, self.rng.choice(found), plans)
            if not (cells := self._open_cells(answer)):
                return None if cells is None else answer
            # The dominoes that a rival moves are lifted, with a few others, and laid again.
            placed = tuple(
                None if at[0] in cells or self.rng.chance(_PERCENT_LIFTED) else at
                for at in answer.solution
            )
        return None

    def _every_one(self, limit: int) -> Iterator[Answer]:
        """All such answers, under the tightest rules, unless there are over `limit` to try."""
        tries, is_sure = 0, self.trays is not None
        for tray in sorted(self.trays or (), key=_repeats):
            p = self._puzzle(self._loosest, tray)
            found, is_all = self.budget.solutions(p, limit, units=_WORK_FOR_A_TRAY)
            is_sure &= is_all
            for solution in found:
                pips = p.pips_shown(solution)
                for regions in product(*(_tightest(region, pips) for region in self._drawn)):
                    if (tries := tries + 1) > limit:
                        return
                    cells = self._open_cells(answer := Answer(regions, tray, solution))
                    is_sure &= bool(cells)
                    if cells == []:
                        yield answer
        self.is_exhausted = is_sure

    def _open_cells(self, answer: Answer) -> list[Cell] | None:
        """The cells in which the answer's rivals differ from it. None if that is undecided."""
        p = self.pinned(answer)
        if self.may_split:
            p = Puzzle(givens(p.pips_shown(answer.solution)), answer.tray)
        found, is_all = self.budget.solutions(p, 4, units=_WORK_FOR_A_TRAY)
        if len(found) < 2:
            self.has_any |= is_all
            return [] if is_all else None
        rivals = Rivals(p, found, differing_cells(p, found))
        self.nearest = min(self.nearest or rivals, rivals, key=lambda each: len(each.cells))
        return rivals.cells

    def _random_rules(self, tray: Tray) -> tuple[Region, ...] | None:
        """The drawn regions, with a rule for each open one, such that all can hold together."""
        regions = list(self._loosest)
        for index in self.rng.shuffled(i for i, r in enumerate(self._drawn) if is_open(r)):
            rules = self._rules_to_try(self._drawn[index].kind, self._drawn[index].cells)
            others = regions[:index] + regions[index + 1 :]
            rule = next((rule for rule in rules if self._can_hold([*others, rule], tray)), None)
            if rule is None:
                return None
            regions[index] = rule
        return tuple(regions)

    def _puzzle(self, regions: Sequence[Region], tray: Tray) -> Puzzle:
        """These regions, and no rule on the other cells."""
        taken = {cell for region in regions for cell in region.cells}
        rest = tuple(cell for cell in self.free if cell not in taken)
        return Puzzle([*regions, *[Region("empty", None, rest)] * bool(rest)], tray)

    def _can_hold(self, regions: Sequence[Region], tray: Tray) -> bool:
        p = self._puzzle(regions, tray)
        return self.budget.count(p, 1, units=_WORK_FOR_A_SEARCH) == 1

    def _random_tray(self, may_repeat: bool) -> Tray | None:
        """A tray with which the given rules can hold. It repeats no domino that it need not."""
        if self.trays is None:
            regions = [*self._loosest, *(Region("empty", None, (cell,)) for cell in self.free)]
            given = [(a, b) for a, b in self.draft.dominoes if a is not None and b is not None]
            for _ in range(_GUESSES_AT_A_TRAY):
                tray = _likely_tray(self.draft.dominoes, regions, self.rng, self.budget.deadline)
                is_welcome = may_repeat or _repeats(tray) == _repeats(given)
                if is_welcome and self._can_hold(self._loosest, tray):
                    return tray
            return None
        trays = self.rng.shuffled(self.trays)
        for tray in trays if may_repeat else sorted(trays, key=_repeats):
            p = self._puzzle(self._loosest, tray)
            solutions = self.budget.count(p, 1, units=_WORK_FOR_A_TRAY)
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
            rooms = sorted(range(1, most + 2), key=lambda room: room + self.rng.below(3))
            targets = (room if kind == "less" else most - room for room in rooms)
            return [Region(kind, target, cells) for target in targets if target >= 0]
        spread = 7 if len(cells) == 1 else self.rng.between(2, most + 1)
        telling = {n: min(n, most - n) + self.rng.below(spread) for n in range(most + 1)}
        rules = [Region("sum", n, cells) for n in sorted(telling, key=telling.__getitem__)]
        if kind is None and len(cells) > 1:
            first = self.rng.weighted({k: self.style.rules[k] for k in ("sum", "equals")})
            rules.insert(0 if first == "equals" else len(cells), Region("equals", None, cells))
            if len(cells) > 3 and self.rng.chance(self.style.rules["unequal"]):
                rules.insert(0, Region("unequal", None, cells))
        return rules

    def _new_regions(self, drawn: Sequence[Region], tray: Tray) -> list[Region]:
        """Regions in the generator's style on the cells with no rule, to steer the answer."""
        free, new = set(self.free), list[Region]()
        plans = [random_plan(self.style, self.rng) for _ in range(len(free) * 2 // 3)]
        for kind, size, _ in sorted(plans, key=lambda plan: -plan.size):
            places = grow_regions(free, size, lambda _: True, self.rng)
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


def every_tray(given: Sequence[DraftDomino]) -> list[Tray] | None:
    """Each different way to fill in the open halves, or None if they are too many to list."""
    options = [_ways_to_fill(domino) for domino in given]
    if prod(map(len, options)) > _MOST_TRAYS_LISTED:
        return None
    return list({_as_set(tray): tray for tray in product(*options)}.values())


def _repeats(tray: Sequence[Domino]) -> int:
    return len(tray) - len(set(_as_set(tray)))


def _likely_tray(
    given: Sequence[DraftDomino], regions: Sequence[Region], rng: SeededRandom, deadline: Deadline
) -> Tray:
    """A tray that has a good chance of keeping the rules. Each rule must be able to hold alone.

    Pips that keep the rules are written on a tiling, and rewritten a region at a time while that
    brings its dominoes nearer to the given ones. The other dominoes fill in the open halves.
    """
    tiling = random_tiling({cell for region in regions for cell in region.cells}, rng)
    assert tiling is not None
    pips = {cell: n for region in regions for cell, n in _random_pips(region, rng).items()}
    faults, tray = _read_off(given, tiling, pips)
    for _ in range(_STEPS_A_CELL * len(pips)):
        deadline.check()
        if not faults:
            break
        other_pips = pips | _random_pips(rng.choice(regions), rng)
        if rng.chance(50):
            other_pips |= _random_pips(rng.choice(regions), rng)
        other_faults, other_tray = _read_off(given, tiling, other_pips)
        if other_faults <= faults:
            faults, tray, pips = other_faults, other_tray, other_pips
    return tray


def _read_off(
    given: Sequence[DraftDomino], tiling: Sequence[Position], pips: Mapping[Cell, int]
) -> tuple[int, Tray]:
    """How far the dominoes on the board are from the given ones, and the tray that they suggest."""
    unclaimed = [(pips[first], pips[second]) for first, second in tiling]
    tray: dict[int, Domino] = {}
    misses = 0
    for index in sorted(range(len(given)), key=lambda index: given[index].count(None)):
        first, second = given[index]
        ways = ((a, b, lying) for lying in unclaimed for a, b in (lying, lying[::-1]))
        fitting = (way for way in ways if first in (None, way[0]) and second in (None, way[1]))
        if way := next(fitting, None):
            unclaimed.remove(way[2])
            tray[index] = way[:2]
        else:
            misses += 1
            tray[index] = _ways_to_fill(given[index])[
                sum(unclaimed[0]) % 7 * (None in given[index])
            ]
    filled = tuple(tray[index] for index in range(len(given)))
    return 2 * misses + _repeats(filled), filled


def _random_pips(region: Region, rng: SeededRandom) -> dict[Cell, int]:
    kind, target, cells = region
    if kind == "equals":
        return dict.fromkeys(cells, rng.choice(PIPS))
    if kind == "unequal":
        return dict(zip(cells, rng.shuffled(PIPS), strict=False))
    if target is None:
        return {cell: rng.choice(PIPS) for cell in cells}
    pips: dict[Cell, int] = {}
    total = rng.choice(allowed_totals(kind, target, len(cells)))
    for cell in rng.shuffled(cells):
        room_after = 6 * (len(cells) - len(pips) - 1)
        pips[cell] = rng.between(max(0, total - room_after), min(6, total))
        total -= pips[cell]
    return pips


def _ways_to_fill(domino: DraftDomino) -> list[Domino]:
    if domino == (None, None):
        return [(low, high) for low, high in combinations_with_replacement(PIPS, 2)]
    firsts, seconds = (PIPS if half is None else [half] for half in domino)
    return list(product(firsts, seconds))


def _as_set(tray: Sequence[Domino]) -> Tray:
    return tuple(sorted((a, b) if a <= b else (b, a) for a, b in tray))
