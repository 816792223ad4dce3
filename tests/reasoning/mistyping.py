"""Random slips in a puzzle, made without the code that repairs them."""

from pips_logic import Puzzle, solve
from pips_logic.core.grid import neighbours
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS


def one_half(regions, dominoes, rng):
    rng.choice(dominoes)[rng.randrange(2)] = rng.choice(PIPS)


def both_halves(regions, dominoes, rng):
    domino = rng.choice(dominoes)
    domino[:] = rng.choices([pips for pips in PIPS if pips not in domino], k=2)


def target(regions, dominoes, rng):
    region = rng.choice(regions)
    if region[1] is not None:
        region[1] = rng.randrange(6 * len(region[2]) + 1)


def kind_of_rule(regions, dominoes, rng):
    region = rng.choice(regions)
    region[0] = rng.choice(
        [k for k in KINDS if (k in KINDS_WITH_TARGET) == (region[1] is not None)]
    )


def two_rules_swapped(regions, dominoes, rng):
    first, second = rng.sample(regions, 2) if len(regions) > 1 else regions * 2
    first[:2], second[:2] = second[:2], first[:2]


def cell_in_the_next_region(regions, dominoes, rng):
    region, cell = _any_cell(regions, rng)
    beside = [r for r in regions if r is not region and set(neighbours(cell)) & set(r[2])]
    if beside and (len(region[2]) > 1 or region[0] == "empty"):
        region[2].remove(cell)
        rng.choice(beside)[2].append(cell)


def cell_shifted(regions, dominoes, rng):
    _, cell = _any_cell(regions, rng)
    other = rng.choice(neighbours(cell))
    _move(regions, lambda at: {cell: other, other: cell}.get(at, at))


def row_shifted(regions, dominoes, rng):
    _, (row, _) = _any_cell(regions, rng)
    step = rng.choice((-1, 1))
    _move(regions, lambda at: (at[0], at[1] + step * (at[0] == row)))


def gap_lost_or_added(regions, dominoes, rng):
    _, (row, column) = _any_cell(regions, rng)
    step = 1 if any((row, column - 1) in cells for *_, cells in regions) else rng.choice((-1, 1))
    _move(regions, lambda at: (at[0], at[1] + step * (at[0] == row and at[1] >= column)))


SLIPS = (
    one_half,
    both_halves,
    target,
    kind_of_rule,
    two_rules_swapped,
    cell_in_the_next_region,
    cell_shifted,
    row_shifted,
    gap_lost_or_added,
)


def mistyped(p, slip, rng):
    """`p` with a slip of this kind that leaves no solution, if 100 tries find one."""
    for _ in range(100):
        regions = [[kind, number, list(cells)] for kind, number, cells in p.regions]
        dominoes = [list(domino) for domino in p.dominoes]
        slip(regions, dominoes, rng)
        typed = Puzzle([region for region in regions if region[2]], dominoes)
        if solve(typed) is None:
            return typed
    return None


def identity(p):
    """What two puzzles share when they differ only in order, position or how blanks are grouped."""
    top, left = map(min, zip(*p.cells, strict=True))
    regions = frozenset(
        (kind, number, frozenset((row - top, column - left) for row, column in part))
        for kind, number, cells in p.regions
        for part in ([[cell] for cell in cells] if kind == "empty" else [cells])
    )
    return regions, tuple(sorted(tuple(sorted(domino)) for domino in p.dominoes))


def _any_cell(regions, rng):
    return rng.choice([(region, cell) for region in regions for cell in region[2]])


def _move(regions, place):
    top, left = map(min, zip(*(place(c) for *_, cells in regions for c in cells), strict=True))
    for region in regions:
        region[2] = [(row - top, column - left) for row, column in map(place, region[2])]
