"""Changes to a puzzle's rules that cut its solutions, and the few that cut them most.

A change gives a rule to cells that have none, puts a total in place of a < or a >, or splits a
region in two. Each is read off a known solution, so that one is always left. Known solutions are
the bits of an integer, so what a change leaves of them takes no search to find out.
`generator.tightening` chains the same changes until one solution is left.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import combinations, product
from math import prod
from operator import and_
from typing import NamedTuple

from pips_logic.core.checker import broken_rules, check
from pips_logic.core.copies import givens, is_given, rest_of, with_regions
from pips_logic.core.grid import Cell, connected_parts, neighbours, reachable, short_name
from pips_logic.core.limits import Deadline
from pips_logic.core.model import NO_LABEL, Placement, Puzzle, Region, require_puzzle
from pips_logic.core.wording import counted, listed
from pips_logic.rules import PIPS, allowed_totals, holds, rule_symbol, rule_words
from pips_logic.search.budget import Budget

Cells = tuple[Cell, ...]

_SUGGESTED = 3
_SECONDS_TO_IMPROVE = 1.5  # Once there are enough to suggest. Only plain Python needs so long.
_MOST_LISTED = 500
_WORK, _WORK_FOR_A_SEARCH = 20_000, 1500
_RAREST = 60  # Of a sample that is not all the solutions, only so many have changes read off them.
_LARGEST_PATCH = 3
_MOST_CELLS_NAMED = 8


class RuleChange(NamedTuple):
    old: Region | None  # None where cells with no rule get one.
    new: tuple[Region, ...]  # The new rule, and then what is left of `old`.

    @property
    def cost(self) -> int:
        """How far it alters a puzzle's look: a split most, and more for each given that it adds."""
        return sum(map(is_given, self.new)) + (2 * len(self.new) if self.old else 0)


class Sample:
    """Some solutions of a puzzle, or of changed copies of it. Solution n is bit n of a set."""

    def __init__(self, p: Puzzle) -> None:
        self.solutions: list[Placement] = []
        self.pips: list[dict[Cell, int]] = []
        self._p = p
        self._free = tuple(sorted(c for r in p.regions if r.kind == "empty" for c in r.cells))
        self._known: set[frozenset[frozenset[tuple[Cell, int]]]] = set()
        self._showing = {cell: Counter[int]() for cell in p.cells}  # For each number, a set.
        self._totals: dict[Cells, dict[int, int]] = {}
        self._keeping: dict[Region, int] = {}

    def fill(self, limit: int, budget: Budget) -> bool:
        """Add up to `limit` of the puzzle's solutions, and say whether those are all of them."""
        p = self._p
        found, is_all = budget.solutions(p, limit, units=budget.left // 3)
        self.add(found)
        # The first solutions are much alike, so look also for the pips that none of them shows.
        for index, region in enumerate(() if is_all else p.regions):
            for cell, shown in product(region.cells, PIPS):
                if not (self._showing[cell][shown] or broken_rules(p, pin := {cell: shown})):
                    pinned = with_regions(p, {index: rest_of(region, pin)}, givens(pin))
                    self.add(s for s in budget.solutions(pinned, 3, units=1)[0] if not check(p, s))
        return is_all

    def add(self, solutions: Iterable[Placement]) -> None:
        for solution in solutions:
            pips = self._p.pips_shown(solution)
            dominoes = frozenset(frozenset((c, pips[c]) for c in cells) for cells in solution)
            if dominoes not in self._known:
                self._known.add(dominoes)
                for cell, shown in pips.items():
                    self._showing[cell][shown] |= 1 << len(self.solutions)
                self.solutions.append(solution)
                self.pips.append(pips)
                self._totals, self._keeping = {}, {}

    def twin(self, index: int) -> Placement | None:
        """Another solution with the same pips as this one. No rule can tell the two apart."""
        others = reduce(and_, self._sharing_pips(index)) ^ 1 << index
        return self.solutions[others.bit_length() - 1] if others else None

    def commonness(self, index: int) -> int:
        """A figure that is low where few other solutions show the pips of this one."""
        return prod(map(int.bit_count, self._sharing_pips(index)))

    def keeping(self, rules: Iterable[Region]) -> int:
        """The solutions that keep all these rules."""
        kept = (1 << len(self.solutions)) - 1
        for rule in rules:
            if rule not in self._keeping:
                self._keeping[rule] = self._keeping_one(*rule)
            kept &= self._keeping[rule]
        return kept

    def changes(self, rules: Sequence[Region], index: int) -> Iterator[tuple[RuleChange, int]]:
        """Each change to `rules` that keeps this solution, with all the solutions that it keeps."""
        pips, left = self.pips[index], self.keeping(rules)
        free = frozenset(self._free).difference(*(rule.cells for rule in rules))
        for old, cells in [*((None, c) for c in _patches(free)), *((r, r.cells) for r in rules)]:
            # The parts of an = or a != say nothing of each other, so they may let in more.
            may_widen = old and old.target is None
            others = self.keeping(rule for rule in rules if rule != old) if may_widen else left
            for change in _changes_on(old, cells, tuple(pips[cell] for cell in cells)):
                yield change, others & self.keeping(change.new if may_widen else change.new[:1])

    def _sharing_pips(self, index: int) -> Iterator[int]:
        return (self._showing[cell][shown] for cell, shown in self.pips[index].items())

    def _keeping_one(self, kind: str, target: int | None, cells: Cells) -> int:
        if target is not None:
            by_total = self._by_total(cells)
            return sum(by_total[total] for total in by_total if holds(kind, target, [total]))
        kept = -1  # Every bit.
        for first, second in combinations((self._showing[cell] for cell in cells), 2):
            alike = sum(first[shown] & second[shown] for shown in PIPS)
            kept &= {"empty": -1, "equals": alike, "unequal": ~alike}[kind]
        return kept

    def _by_total(self, cells: Cells) -> dict[int, int]:
        """For each total, the solutions that have it on these cells."""
        if len(cells) == 1:
            return self._showing[cells[0]]
        if cells not in self._totals:
            totals = self._totals[cells] = defaultdict(int)
            for total, having in self._by_total(cells[:-1]).items():
                for shown, showing in self._showing[cells[-1]].items():
                    if both := having & showing:
                        totals[total + shown] |= both
        return self._totals[cells]


@lru_cache(4096)
def _changes_on(old: Region | None, cells: Cells, pips: tuple[int, ...]) -> list[RuleChange]:
    """The changes that keep `pips` on the cells of `old`, or on cells with no rule."""
    total = Region("sum", sum(pips), cells)
    if old is None:
        # A single cell reads better with a < or a >, as in real puzzles, where that is enough.
        bounds = [("less", max(2, pips[0] + 1)), ("greater", min(4, pips[0] - 1))]
        rules = bounds if len(cells) == 1 else [("equals", None), ("unequal", None)]
        others = [Region(k, t, cells) for k, t in rules if t != -1 and holds(k, t, pips)]
        return [RuleChange(None, (rule,)) for rule in (total, *others)]
    # Only an = or a != of several cells says something that their total does not.
    says_more = old.kind in ("equals", "unequal") and len(cells) > 1
    changes = [] if says_more else [RuleChange(old, (total,))]
    for part in _parts(cells):
        if old.kind == "equals" and len(part) > 1:
            break
        shown = {cell: pips[cells.index(cell)] for cell in part}
        rule, rest = Region("sum", sum(shown.values()), part), rest_of(old, shown)
        as_total = Region("sum", sum(pips) - sum(shown.values()), rest.cells)
        # A rule that leaves the rest one total, as <1 does, is clearer as that total.
        is_settled = len(allowed_totals(*rest[:2], len(rest.cells))) == 1
        if is_settled or (old.kind == "equals" and len(rest.cells) == 1):
            rest = as_total
        changes.append(RuleChange(old, (rule, rest)))
        if old.kind == "unequal":  # The rest could repeat the part, unless it too has a total.
            changes.append(RuleChange(old, (rule, as_total)))
    return changes


@lru_cache(1024)
def _patches(cells: frozenset[Cell], largest: int = _LARGEST_PATCH) -> list[Cells]:
    """Compact groups of up to `largest` of the cells, smallest first."""
    patches = set()
    for first_way in range(4):
        beside = {c: [n for n in (2 * neighbours(c))[first_way:] if n in cells] for c in cells}
        for nearest in (reachable(start, beside.__getitem__) for start in cells):
            patches |= {tuple(sorted(nearest[: size + 1])) for size in range(largest)}
    return sorted(patches, key=lambda patch: (len(patch), patch))


@lru_cache(1024)
def _parts(cells: Cells) -> list[Cells]:
    """The patches that can be split off a region without breaking up the rest."""
    pieces = len(connected_parts(cells))
    patches = _patches(frozenset(cells), max(_LARGEST_PATCH, len(cells) // 2))
    return [p for p in patches if 0 < len(connected_parts(set(cells) - set(p))) <= pieces]


def ruled(p: Puzzle) -> tuple[Region, ...]:
    return tuple(region for region in p.regions if region.kind != "empty")


def changed(p: Puzzle, new: Collection[Region]) -> Puzzle:
    """The puzzle with these regions on their cells. The largest part of a split keeps its label."""
    added, replaced = sorted(new, key=lambda region: region.cells), {}
    for index, old in enumerate(p.regions):
        rest = tuple(cell for cell in old.cells if not any(cell in r.cells for r in new))
        replaced[index] = old._replace(cells=rest)
        if not rest and p.labels[index] != NO_LABEL and (parts := parts_within(old.cells, added)):
            replaced[index] = max(parts, key=lambda part: len(part.cells))
            added.remove(replaced[index])
    return with_regions(p, replaced, added)


def parts_within(cells: Collection[Cell], regions: Iterable[Region]) -> list[Region]:
    return [region for region in regions if set(region.cells).issubset(cells)]


def change_words(old: str, new: Sequence[Region]) -> str:
    """'Split A (total 7): total 3 on r1c1; total 4 on r1c2', where `old` is 'A (total 7)'."""
    action = f"{'Split' if new[1:] else 'Tighten'} {old}" if old else "Add a region"
    return f"{action}: " + "; ".join(f"{rule_words(k, t)} on {cells_named(c)}" for k, t, c in new)


def cells_named(cells: Iterable[Cell]) -> str:
    """'r1c1, r1c2 and r2c1'. A long list ends as in 'and 5 more'."""
    names = [short_name(cell) for cell in sorted(cells)]
    if len(names) > _MOST_CELLS_NAMED:
        names[_MOST_CELLS_NAMED - 1 :] = [f"{len(names) - _MOST_CELLS_NAMED + 1} more"]
    return listed(names)


class Suggestion(NamedTuple):
    text: str
    rule: str  # As it is typed.
    cells: Cells
    solutions: int
    puzzle: Puzzle  # With the change made. Each of its solutions solves the original.

    def as_json(self) -> dict[str, object]:
        return {name: value for name, value in self._asdict().items() if name != "puzzle"}


def narrowing_rules(p: Puzzle, *, timeout: float | None = None) -> list[Suggestion]:
    """Up to three changes, best first. If time runs out, the best of those that were counted."""
    require_puzzle(p)
    budget, best = Budget(_WORK, Deadline(timeout)), list[tuple[int, RuleChange]]()
    with suppress(TimeoutError):
        for at_least, change in _likeliest_first(p, budget):
            # A change that leaves more than the third best need not be counted to the end.
            limit = best[-1][0] + 1 if len(best) == _SUGGESTED else 10**15
            if at_least >= limit:
                break
            left = budget.count(changed(p, change.new), limit, units=_WORK_FOR_A_SEARCH)
            if left is None:
                break
            if left < limit and _adds_no_solution(p, change, budget):
                if len(best) == _SUGGESTED - 1:
                    budget.deadline = Deadline(budget.deadline.at_most(_SECONDS_TO_IMPROVE))
                best = _best([*best, (left, change)])
    return [_suggestion(p, *each) for each in best]


def _likeliest_first(p: Puzzle, budget: Budget) -> list[tuple[int, RuleChange]]:
    """The changes that cut a sample of the solutions, each with how many of those it leaves."""
    sample = Sample(p)
    is_all = sample.fill(_MOST_LISTED, budget)
    everyone = range(len(sample.solutions))
    found: dict[frozenset[Region], tuple[int, RuleChange]] = {}
    # A change that left only solutions with twins would lead nowhere.
    to_keep = [index for index in everyone if not sample.twin(index)] or everyone
    for index in to_keep if is_all else sorted(to_keep, key=sample.commonness)[:_RAREST]:
        budget.deadline.check()
        for change, kept in sample.changes(ruled(p), index):
            if kept.bit_count() < len(everyone):
                found.setdefault(frozenset(change.new), (kept.bit_count(), change))
    return sorted(found.values(), key=lambda entry: (entry[0], entry[1].cost))


def _adds_no_solution(p: Puzzle, change: RuleChange, budget: Budget) -> bool:
    """The parts of an = or a != say nothing of each other, so such a split must be checked."""
    if change.old is None or change.old.target is not None:
        return True
    found, is_all = budget.solutions(changed(p, change.new), _MOST_LISTED, units=_WORK_FOR_A_SEARCH)
    return is_all and not any(check(p, solution) for solution in found)


def _best(counted: list[tuple[int, RuleChange]]) -> list[tuple[int, RuleChange]]:
    """Of changes that leave as many solutions, those in another place come first."""
    best: list[tuple[int, RuleChange]] = []
    for _ in counted[:_SUGGESTED]:
        places = {old or new[0].cells for _, (old, new) in best}
        others = (entry for entry in counted if entry not in best)
        best.append(min(others, key=lambda e: (e[0], (e[1].old or e[1].new[0].cells) in places)))
    return best


def _suggestion(p: Puzzle, left: int, change: RuleChange) -> Suggestion:
    old, new = change
    name = f"{p.labels[p.regions.index(old)]} ({rule_words(*old[:2])})" if old else ""
    text = f"{change_words(name, new)}. That leaves {counted(left, 'solution')}"
    return Suggestion(text, rule_symbol(*new[0][:2]), new[0].cells, left, changed(p, new))
