"""The puzzles that someone may have meant, given one slip in the tray or in the rules."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import combinations, combinations_with_replacement
from math import sqrt
from typing import NamedTuple

from pips_logic.core.copies import with_domino, with_regions
from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.model import NO_LABEL, Domino, Puzzle, Region, domino_name
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS, rule_symbol

# Roughly how common each kind of rule is in real puzzles, on one cell and on several.
_SHARE_ON_ONE_CELL = {"sum": 35, "empty": 44, "greater": 11, "less": 10}
_SHARE_ON_SEVERAL = {"sum": 55, "equals": 36, "unequal": 4, "less": 2.5, "greater": 1.5, "empty": 1}
_SHARE_OF_AN_IDLE_RULE = 0.01  # One that is true whatever its cells show.
_ODDS_OF_A_TWIN = 0.1  # Real trays seldom repeat a domino.

# How often each slip is made somewhere in a puzzle, as estimates that only compare them.
_HALF_OFF_BY_ONE, _BOTH_HALVES, _SWAPPED_RULES = 0.3, 0.04, 1.0


class Slip(NamedTuple):
    """A way in which the typed puzzle may differ from the original."""

    mend: Callable[[], Puzzle]  # Most slips are never tried, so their puzzles are not built.
    chance: float  # Of that puzzle and then this slip. It serves only to rank slips.
    question: str
    change: str
    cells: tuple[Cell, ...]  # Where the mended puzzle differs.
    suspects: tuple[tuple[str, str], ...]  # What to compare, as ("rule", "C") or ("row", "2").


def domino_slips(p: Puzzle) -> Iterator[Slip]:
    """One half misread, or both. Of twins, only the first is changed."""
    copies = Counter(map(frozenset, p.dominoes))
    firsts = {frozenset(domino): i for i, domino in reversed(list(enumerate(p.dominoes)))}
    for index in sorted(firsts.values()):
        typed = p.dominoes[index]
        for meant, chance in _other_dominoes(typed):
            more_twins = bool(copies[frozenset(meant)]) - (copies[frozenset(typed)] > 1)
            old, new = domino_name(typed), domino_name(meant)
            yield Slip(
                partial(with_domino, p, index, meant),
                chance * _ODDS_OF_A_TWIN**more_twins / len(p.dominoes),
                f"Did you mean {new} for {old}?",
                f"The domino {old} is now {new}.",
                (),
                (("domino", old),),
            )


def _other_dominoes(typed: Domino) -> Iterator[tuple[Domino, float]]:
    first, second = typed
    for pips in PIPS:
        if pips != second:
            yield (first, pips), _nearness(pips, second)
        if pips != first != second:
            yield (pips, second), _nearness(pips, first)
    for low, high in combinations_with_replacement(sorted({*PIPS} - {*typed}), 2):
        yield (low, high), _BOTH_HALVES


def rule_slips(p: Puzzle, index: int) -> Iterator[Slip]:
    """A region's target or its kind of rule mistyped."""
    typed, label = p.regions[index], p.labels[index]
    for meant, chance in _other_rules(typed):
        yield Slip(
            partial(with_regions, p, {index: meant}),
            chance * commonness(meant) / commonness(typed) / len(p.regions),
            f"Did you mean {_symbol(meant)} for {_symbol(typed)} in region {label}?",
            f"The rule of region {label} is now {_symbol(meant)}, not {_symbol(typed)}.",
            typed.cells,
            (("rule", label),),
        )


def _other_rules(typed: Region) -> Iterator[tuple[Region, float]]:
    kind, target, cells = typed
    for other in KINDS:
        if other not in KINDS_WITH_TARGET:
            if other != kind:
                yield Region(other, None, cells), 0.3 if target is None else 0.02
        elif target is None:
            yield from ((Region(other, n, cells), 0.005) for n in _targets(other, len(cells)))
        elif other != kind:
            yield Region(other, target, cells), 0.3
        else:
            others = (n for n in _targets(kind, len(cells)) if n != target)
            yield from ((Region(kind, n, cells), _nearness(n, target)) for n in others)


def swapped_rules(p: Puzzle, conflict: Collection[int]) -> Iterator[Slip]:
    """Two regions, one of them in the conflict, each given the other's rule."""
    for (i, first), (j, second) in combinations(enumerate(p.regions), 2):
        if first[:2] == second[:2] or not (i in conflict or j in conflict):
            continue
        meant = {i: second._replace(cells=first.cells), j: first._replace(cells=second.cells)}
        odds = commonness(meant[i]) * commonness(meant[j]) / commonness(first) / commonness(second)
        one, other = _region_name(p, i), _region_name(p, j)
        yield Slip(
            partial(with_regions, p, meant),
            _SWAPPED_RULES * odds / len(p.regions) ** 2,
            f"Are the rules of {one} and {other} swapped?",
            f"The rule of {one} is now {_symbol(second)}, and that of {other} is {_symbol(first)}.",
            first.cells + second.cells,
            tuple(("rule", p.labels[k]) for k in (i, j) if p.labels[k] != NO_LABEL),
        )


def commonness(region: Region) -> float:
    """How usual this rule is in real puzzles, on a region of this size."""
    kind, target, cells = region
    if kind == "less" and target is not None and target > 6 * len(cells):
        return _SHARE_OF_AN_IDLE_RULE
    shares = _SHARE_ON_ONE_CELL if len(cells) == 1 else _SHARE_ON_SEVERAL
    return shares.get(kind, _SHARE_OF_AN_IDLE_RULE)


def _region_name(p: Puzzle, index: int) -> str:
    if p.labels[index] == NO_LABEL:
        return f"the cell at {cell_name(p.regions[index].cells[0])}"
    return f"region {p.labels[index]}"


def _symbol(region: Region) -> str:
    return f"'{rule_symbol(region.kind, region.target)}'"


def _targets(kind: str, size: int) -> range:
    """The targets that `size` cells can meet. A higher limit than these would add nothing."""
    most = 6 * size
    return {"sum": range(most + 1), "less": range(1, most + 2), "greater": range(most)}[kind]


def _nearness(meant: int, typed: int) -> float:
    return _HALF_OFF_BY_ONE / sqrt(abs(meant - typed))
