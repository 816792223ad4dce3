"""The single rules that would cut a puzzle's solutions most, and leave at least one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import product
from math import prod
from typing import NamedTuple

from pips_logic.core.copies import with_regions
from pips_logic.core.grid import Cell, cell_name, connected_parts, neighbours
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle, Region, require_puzzle
from pips_logic.rules import PIPS, allowed_totals, holds, rule_symbol, rule_words
from pips_logic.search.budget import Budget

_SUGGESTED = 3
_WORK, _WORK_FOR_A_COUNT = 20_000, 1500
_NO_LIMIT = 10**15


class Narrowing(NamedTuple):
    text: str  # "total 5 on row 2, column 3 leaves 2"
    rule: str  # As it is typed.
    cells: tuple[Cell, ...]
    solutions: int
    puzzle: Puzzle


class _Counted(NamedTuple):
    rule: Region
    solutions: int


def narrowing_rules(p: Puzzle, *, timeout: float | None = None) -> list[Narrowing]:
    """Up to three, best first. If time runs out, they are the best of those that were counted.

    A cell is taken out of its region only if too few other rules help.
    """
    require_puzzle(p)
    budget = Budget(_WORK, Deadline(timeout))
    best: list[_Counted] = []
    with suppress(TimeoutError):
        for rules in (_whole_rules(p), _cells_of_regions(p)):
            if len(best) == _SUGGESTED:
                break
            for rule in _likely_first(p, rules):
                # A rule that leaves more than the third best need not be counted to the end.
                limit = best[-1].solutions + 1 if len(best) == _SUGGESTED else _NO_LIMIT
                left = budget.count(_with_rule(p, rule), limit, units=_WORK_FOR_A_COUNT)
                if left is None:
                    return [_narrowing(p, *each) for each in best]
                if 0 < left < limit and budget.count(p, left + 1, units=_WORK) == left + 1:
                    best = _best([*best, _Counted(rule, left)])
    return [_narrowing(p, *each) for each in best]


def _best(counted: list[_Counted]) -> list[_Counted]:
    """Of rules that leave as many, those on another place and on fewer cells come first."""
    best: list[_Counted] = []
    for _ in counted[:_SUGGESTED]:
        places = {each.rule.cells for each in best}
        others = (each for each in counted if each not in best)
        best.append(
            min(others, key=lambda n: (n.solutions, n.rule.cells in places, len(n.rule.cells)))
        )
    return best


def _likely_first(p: Puzzle, rules: Iterable[Region]) -> list[Region]:
    """The rules to try. Those that few of the tray's halves could keep tend to cut most."""
    halves = Counter(half for domino in p.dominoes for half in domino)

    @cache
    def share(kind: str, target: int | None, size: int) -> float:
        if size > 2:
            return 1
        keeping = (pips for pips in product(halves, repeat=size) if holds(kind, target, pips))
        return sum(prod(halves[n] / halves.total() for n in pips) for pips in keeping)

    shares = {rule: share(rule.kind, rule.target, len(rule.cells)) for rule in rules}
    return sorted(filter(shares.get, shares), key=shares.__getitem__)


def _whole_rules(p: Puzzle) -> Iterator[Region]:
    """A rule on one or two cells that have none, or a total in the place of a < or a >."""
    free = {cell for kind, _, cells in p.regions if kind == "empty" for cell in cells}
    for cell in sorted(free):
        yield from (Region("sum", total, (cell,)) for total in PIPS)
        for other in neighbours(cell):
            if other > cell and other in free:
                yield from (Region("sum", total, (cell, other)) for total in range(13))
                yield from (Region(kind, None, (cell, other)) for kind in ("equals", "unequal"))
    for kind, target, cells in p.regions:
        if kind in ("less", "greater"):
            totals = allowed_totals(kind, target, len(cells))
            yield from (Region("sum", total, cells) for total in totals)


def _cells_of_regions(p: Puzzle) -> Iterator[Region]:
    """A total on one cell of a region, which must stay in one piece without it."""
    for kind, target, cells in p.regions:
        for cell in cells if kind != "empty" else ():
            if len(connected_parts(set(cells) - {cell})) == 1:
                totals = (n for n in PIPS if target is None or kind == "greater" or n <= target)
                yield from (Region("sum", total, (cell,)) for total in totals)


def _rests(p: Puzzle, rule: Region) -> dict[int, Region]:
    """By index, what is left of each region that `rule` takes cells from."""
    rests = {}
    for index, (kind, target, cells) in enumerate(p.regions):
        rest = tuple(cell for cell in cells if cell not in rule.cells)
        if rest != cells:
            target = None if target is None else target - (rule.target or 0)
            is_idle = len(rest) == 1 if target is None else target < 0
            rests[index] = Region("empty", None, rest) if is_idle else Region(kind, target, rest)
    return rests


def _with_rule(p: Puzzle, rule: Region) -> Puzzle:
    rests = _rests(p, rule)
    if [rest.cells for rest in rests.values()] == [()]:
        return with_regions(p, dict.fromkeys(rests, rule))  # It takes over the region's label.
    return with_regions(p, rests, [rule])


def _narrowing(p: Puzzle, rule: Region, left: int) -> Narrowing:
    place = " and ".join(map(cell_name, rule.cells))
    for index, rest in _rests(p, rule).items():
        region, old = f"region {p.labels[index]}", p.regions[index]
        if old.kind != "empty" and rest.cells:
            place += f", with {rule_words(*rest[:2])} on the rest of {region},"
        elif old.kind != "empty":
            place = f"{region}, in place of '{rule_symbol(*old[:2])}',"
    text = f"{rule_words(*rule[:2])} on {place} leaves {left:,}"
    return Narrowing(text, rule_symbol(*rule[:2]), rule.cells, left, _with_rule(p, rule))
