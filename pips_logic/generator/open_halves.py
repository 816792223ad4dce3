"""Trays for a draft in which some halves are still to be chosen."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement, product
from math import prod

from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Domino, Position, Region
from pips_logic.formats.draft import DraftDomino
from pips_logic.generator.dice import Dice
from pips_logic.generator.tiling import random_tiling
from pips_logic.rules import PIPS, allowed_totals

Tray = tuple[Domino, ...]

_MOST_LISTED = 1500
_STEPS_A_CELL = 12


def every_tray(given: Sequence[DraftDomino]) -> list[Tray] | None:
    """Each different way to fill in the open halves, or None if they are too many to list."""
    options = [_ways_to_fill(domino) for domino in given]
    if prod(map(len, options)) > _MOST_LISTED:
        return None
    return list({_as_set(tray): tray for tray in product(*options)}.values())


def repeats(tray: Sequence[Domino]) -> int:
    return len(tray) - len(set(_as_set(tray)))


def likely_tray(
    given: Sequence[DraftDomino], regions: Sequence[Region], dice: Dice, deadline: Deadline
) -> Tray:
    """A tray that has a good chance of keeping the rules. Each rule must be able to hold alone.

    Pips that keep the rules are written on a tiling, and rewritten a region at a time while that
    brings its dominoes nearer to the given ones. The other dominoes fill in the open halves.
    """
    tiling = random_tiling({cell for region in regions for cell in region.cells}, dice)
    assert tiling is not None
    pips = {cell: n for region in regions for cell, n in _random_pips(region, dice).items()}
    faults, tray = _read_off(given, tiling, pips)
    for _ in range(_STEPS_A_CELL * len(pips)):
        deadline.check()
        if not faults:
            break
        other_pips = pips | _random_pips(dice.choice(regions), dice)
        if dice.chance(50):
            other_pips |= _random_pips(dice.choice(regions), dice)
        other_faults, other_tray = _read_off(given, tiling, other_pips)
        if other_faults <= faults:
            faults, tray, pips = other_faults, other_tray, other_pips
    return tray


def can_hold(region: Region) -> bool:
    """Whether any pips at all keep this rule."""
    if region.target is None:
        return region.kind != "unequal" or len(region.cells) <= len(PIPS)
    return bool(allowed_totals(region.kind, region.target, len(region.cells)))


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
    return 2 * misses + repeats(filled), filled


def _random_pips(region: Region, dice: Dice) -> dict[Cell, int]:
    kind, target, cells = region
    if kind == "equals":
        return dict.fromkeys(cells, dice.choice(PIPS))
    if kind == "unequal":
        return dict(zip(cells, dice.shuffled(PIPS), strict=False))
    if target is None:
        return {cell: dice.choice(PIPS) for cell in cells}
    pips: dict[Cell, int] = {}
    total = dice.choice(allowed_totals(kind, target, len(cells)))
    for cell in dice.shuffled(cells):
        room_after = 6 * (len(cells) - len(pips) - 1)
        pips[cell] = dice.between(max(0, total - room_after), min(6, total))
        total -= pips[cell]
    return pips


def _ways_to_fill(domino: DraftDomino) -> list[Domino]:
    if domino == (None, None):
        return [(low, high) for low, high in combinations_with_replacement(PIPS, 2)]
    firsts, seconds = (PIPS if half is None else [half] for half in domino)
    return list(product(firsts, seconds))


def _as_set(tray: Sequence[Domino]) -> Tray:
    return tuple(sorted((a, b) if a <= b else (b, a) for a, b in tray))
