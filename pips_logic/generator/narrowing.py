"""The single rules that would cut a puzzle's solutions most, and leave at least one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from pips_logic.grid import Cell, cell_name, neighbours
from pips_logic.limits import Deadline
from pips_logic.model import NO_LABEL, Puzzle, Region, require_puzzle
from pips_logic.reasoning.editing import with_regions
from pips_logic.reasoning.effort import Effort
from pips_logic.rules import PIPS, holds, rule_symbol, rule_words

_SUGGESTED = 3
_LOOKS, _LOOKS_FOR_A_COUNT = 20_000, 1500
_NO_LIMIT = 10**15


class Narrowing(NamedTuple):
    text: str  # "total 5 on row 2, column 3 leaves 2"
    rule: str  # As it is typed.
    cells: tuple[Cell, ...]
    solutions: int
    puzzle: Puzzle


def narrowing_rules(p: Puzzle, *, timeout: float | None = None) -> list[Narrowing]:
    """Up to three, best first. If time runs out, they are the best of those that were counted."""
    require_puzzle(p)
    effort = Effort(_LOOKS, Deadline(timeout))
    counts: list[tuple[int, Region]] = []
    best: list[tuple[int, Region]] = []
    with suppress(TimeoutError):
        for rule in _likely_first(p):
            # A rule that leaves more than the third best need not be counted to the end.
            limit = best[-1][0] + 1 if len(best) == _SUGGESTED else _NO_LIMIT
            left = effort.count(_with_rule(p, rule), limit, most_looks=_LOOKS_FOR_A_COUNT)
            if left is None:
                break
            if 0 < left < limit and effort.count(p, left + 1, most_looks=_LOOKS) == left + 1:
                counts.append((left, rule))
                best = _best(counts)
    return [_narrowing(p, rule, left) for left, rule in best]


def _best(counts: list[tuple[int, Region]]) -> list[tuple[int, Region]]:
    """Of rules that leave as many, those on another place and on fewer cells come first."""
    best: list[tuple[int, Region]] = []
    for _ in range(min(_SUGGESTED, len(counts))):
        places = {rule.cells for _, rule in best}
        others = (pair for pair in counts if pair not in best)
        best.append(min(others, key=lambda n: (n[0], n[1].cells in places, len(n[1].cells))))
    return best


def _likely_first(p: Puzzle) -> list[Region]:
    """The rules to try. Those that few of the tray's halves could keep tend to cut most."""
    halves = Counter(half for domino in p.dominoes for half in domino)
    pairs = list(product(halves, repeat=2))

    def share(rule: Region) -> float:
        if len(rule.cells) == 1:
            return sum(halves[n] for n in PIPS if holds(*rule[:2], [n])) / halves.total()
        if len(rule.cells) == 2:
            ways = sum(halves[a] * halves[b] for a, b in pairs if holds(*rule[:2], [a, b]))
            return ways / halves.total() ** 2
        return 1

    return sorted(filter(share, _possible_rules(p)), key=share)


def _possible_rules(p: Puzzle) -> Iterator[Region]:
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
            totals = (n for n in range(6 * len(cells) + 1) if holds(kind, target, [n]))
            yield from (Region("sum", total, cells) for total in totals)


def _with_rule(p: Puzzle, rule: Region) -> Puzzle:
    touched = {i: region for i, region in enumerate(p.regions) if {*region.cells} & {*rule.cells}}
    if [{*region.cells} for region in touched.values()] == [{*rule.cells}]:
        return with_regions(p, dict.fromkeys(touched, rule))
    rests = {
        index: region._replace(cells=tuple(c for c in region.cells if c not in rule.cells))
        for index, region in touched.items()
    }
    return with_regions(p, rests, [rule])


def _narrowing(p: Puzzle, rule: Region, left: int) -> Narrowing:
    place = " and ".join(map(cell_name, rule.cells))
    for label, region in zip(p.labels, p.regions, strict=True):
        if region.cells == rule.cells and label != NO_LABEL and region.kind != "empty":
            place = f"region {label}, in place of '{rule_symbol(*region[:2])}',"
    text = f"{rule_words(*rule[:2])} on {place} leaves {left:,}"
    return Narrowing(text, rule_symbol(*rule[:2]), rule.cells, left, _with_rule(p, rule))
