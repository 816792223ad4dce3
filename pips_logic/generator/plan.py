"""A first idea of a puzzle: which regions it should have, and an answer that suits them."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import cycle, product
from typing import NamedTuple

from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.model import Position
from pips_logic.generator.seeded import SeededRandom
from pips_logic.generator.styles import Style
from pips_logic.rules import PIPS

_AMBIGUOUS = 1000  # The cost of pips that give a second solution. It outweighs every plan.


class RegionPlan(NamedTuple):
    """A region that would be welcome, and perhaps a place where the answer suits it."""

    kind: str
    size: int
    place: tuple[Cell, ...] = ()


def random_plan(style: Style, rng: SeededRandom) -> RegionPlan:
    kind = rng.weighted(style.rules)
    return RegionPlan(kind, rng.weighted(style.sizes[kind]))


def plan_regions(tiling: Sequence[Position], style: Style, rng: SeededRandom) -> list[RegionPlan]:
    """Plans that about fill the board, largest first, with a place for each larger one."""
    partner = {cell: other for pair in tiling for cell, other in (pair, pair[::-1])}
    plans: list[RegionPlan] = []
    while sum(plan.size for plan in plans) < len(partner):
        plans.append(random_plan(style, rng))

    def is_sound(cells: Sequence[Cell]) -> bool:
        # A domino that lies within one region could turn round, so it has to be a double.
        return sum(partner[cell] in cells for cell in cells) <= (2 if len(cells) > 2 else 0)

    free, planned = set(partner), []
    for kind, size, _ in sorted(plans, key=lambda plan: -plan.size):
        place = next(grow_regions(free, size, is_sound, rng), ()) if size > 1 else ()
        free.difference_update(place)
        planned.append(RegionPlan(kind, size, place))
    return planned


def grow_regions(
    free: Collection[Cell], size: int, allows: Callable[[Sequence[Cell]], bool], rng: SeededRandom
) -> Iterator[tuple[Cell, ...]]:
    """Connected groups of `size` free cells, at most one from each start.

    They favour lines and blocks, as a person's regions do.
    """
    for start in rng.shuffled(sorted(free)):
        group = [start]
        while len(group) < size:
            weights: dict[Cell, int] = {}
            for row, column in group:
                for cell in neighbours((row, column)):
                    if cell in free and cell not in group and allows([*group, cell]):
                        in_line = (2 * row - cell[0], 2 * column - cell[1]) in group
                        weights[cell] = 4 * weights.get(cell, 0) + (3 if in_line else 1)
            if not weights:
                break
            group.append(rng.weighted(weights))
        if len(group) == size:
            yield tuple(sorted(group))


def deal_answer(
    tiling: Sequence[Position], plans: Sequence[RegionPlan], rng: SeededRandom
) -> dict[Cell, int]:
    """The pips on each cell: as near to the plans as one set of dominoes, with no repeat, gets."""
    wanted = {cell: rng.choice(PIPS) for position in tiling for cell in position}
    urgency = dict.fromkeys(wanted, 1)
    equal_values = cycle(rng.shuffled(PIPS))
    for kind, size, place in plans:
        if place:
            shown = [next(equal_values)] * size if kind == "equals" else _pips_for(kind, size, rng)
            wanted.update(zip(place, shown, strict=True))
            urgency |= dict.fromkeys(place, 4 * size if kind == "equals" else size)

    answer: dict[Cell, int] = {}

    def misses(cell: Cell, partner: Cell) -> list[int]:
        """How badly each number of pips would suit the cell."""
        costs = [urgency[cell] * (abs(n - wanted[cell]) + 2 * (n != wanted[cell])) for n in PIPS]
        # Two dominoes side by side with equal pips on a diagonal could as well lie the other way.
        for diagonal in _diagonals_alongside(cell, partner, tiling):
            if diagonal in answer:
                costs[answer[diagonal]] += _AMBIGUOUS
        return costs

    unused = rng.shuffled(product(PIPS, PIPS))
    for first, second in sorted(tiling, key=lambda pair: -urgency[pair[0]] - urgency[pair[1]]):
        firsts, seconds = misses(first, second), misses(second, first)
        is_inside = any(first in plan.place and second in plan.place for plan in plans)
        costs = [firsts[a] + seconds[b] + _AMBIGUOUS * (is_inside and a != b) for a, b in unused]
        answer[first], answer[second] = halves = unused[costs.index(min(costs))]
        unused = [other for other in unused if other not in (halves, halves[::-1])]
    return answer


def _diagonals_alongside(cell: Cell, partner: Cell, tiling: Sequence[Position]) -> Iterator[Cell]:
    """In each 2 by 2 block that this domino fills with another, the cell opposite `cell`."""
    down, right = partner[1] - cell[1], partner[0] - cell[0]  # A step across the domino.
    for way in (-1, 1):
        near, far = ((row + way * down, column + way * right) for row, column in (cell, partner))
        if (near, far) in tiling or (far, near) in tiling:
            yield far


def _pips_for(kind: str, size: int, rng: SeededRandom) -> list[int]:
    """A total tells most when it is near the least or the greatest that its region can have."""
    if kind == "unequal":
        return rng.shuffled(PIPS)[:size]
    if kind == "sum" and size == 2 and rng.chance(45):
        return [rng.choice(PIPS), rng.choice(PIPS)]
    low = [rng.weighted({0: 5, 1: 3, 2: 1}) for _ in range(size)]
    is_low = kind == "less" or (kind == "sum" and rng.chance(50))
    return low if is_low else [6 - pips for pips in low]
