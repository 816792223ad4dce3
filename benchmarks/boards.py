"""Boards for the benchmarks: the shared ones if they are at hand, and seeded random ones."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from random import Random

from pips_logic import Puzzle, Region, load
from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.model import Domino, Position
from pips_logic.rules import PIPS, holds
from tests.support import DATA, ROOT, read_archive, read_large

HAS_DATA = (DATA / "nyt").is_dir()
DOUBLE_SIX = list(combinations_with_replacement(PIPS, 2))
# Each is drawn from at random, so a repeat is a weight.
SIZES = (1, 1, 1, 2, 2, 2, 3, 3, 4)
KINDS = ("sum",) * 5 + ("equals",) * 8 + ("unequal", "less", "greater", "empty")


def daily_boards() -> list[tuple[Puzzle, int | None]]:
    """The real puzzles with their published counts, or else as many of the bundled ones."""
    if HAS_DATA:
        return read_archive()
    return [(p, None) for p in load(ROOT / "knowledge_base" / "puzzles.jsonl")[:318]]


def large_boards(dominoes: int) -> list[Puzzle]:
    if HAS_DATA:
        return read_large(dominoes)
    return [random_board(dominoes, seed) for seed in range(20 if dominoes < 100 else 5)]


def random_board(dominoes: int, seed: object) -> Puzzle:
    """A board whose rules describe a hidden answer."""
    random = Random(f"{dominoes} {seed}")
    tiling, tray = random_tiling(dominoes, random), random_tray(dominoes, random)
    halves = [half for domino in tray for half in random.sample(domino, 2)]
    pips = dict(zip((cell for position in tiling for cell in position), halves, strict=True))
    groups = random_groups(sorted(pips), SIZES, random)
    return Puzzle([describe(group, pips, random) for group in groups], sorted(tray))


def equal_board(dominoes: int, seed: object) -> Puzzle:
    """Nearly all = pairs, with a tray of different dominoes, so few tilings can work."""
    random = Random(f"{dominoes} {seed}")
    cells = sorted(cell for position in random_tiling(dominoes, random) for cell in position)
    groups = random_groups(cells, (2, 2, 2, 2, 3), random)
    regions = [("equals" if len(group) > 1 else "empty", None, group) for group in groups]
    return Puzzle(regions, random_tray(dominoes, random))


def random_tiling(dominoes: int, random: Random) -> list[Position]:
    """Dominoes dropped into a square with a little room to spare, which leaves some holes."""
    side = 1 + int((2 * dominoes) ** 0.5)
    while True:
        square = [(row, column) for row in range(side) for column in range(side)]
        free, tiling = set(square), []
        for cell in square:
            if cell in free and (others := [other for other in neighbours(cell) if other in free]):
                tiling.append((cell, random.choice(others)))
                free.difference_update(tiling[-1])
        if len(tiling) >= dominoes:
            return tiling[:dominoes]
        side += 1


def random_tray(dominoes: int, random: Random) -> list[Domino]:
    """Dominoes from as few whole sets as hold that many."""
    return random.sample(DOUBLE_SIX * -(-dominoes // len(DOUBLE_SIX)), dominoes)


def random_groups(cells: Sequence[Cell], sizes: Sequence[int], random: Random) -> list[list[Cell]]:
    """The cells in connected groups, each of one of `sizes` unless it runs out of room."""
    free, groups = set(cells), []
    for start in cells:
        if start in free:
            group, size = [start], random.choice(sizes)
            free.remove(start)
            while len(group) < size and (
                rim := [other for cell in group for other in neighbours(cell) if other in free]
            ):
                group.append(random.choice(rim))
                free.remove(group[-1])
            groups.append(group)
    return groups


def describe(group: list[Cell], pips: dict[Cell, int], random: Random) -> Region:
    """A rule of one of `KINDS` that the group's pips keep or, failing that, their sum."""
    shown = [pips[cell] for cell in group]
    total, slack = sum(shown), random.randint(1, 2)
    targets = {"sum": total, "less": total + slack, "greater": max(0, total - slack)}
    true_kinds = [
        kind
        for kind in KINDS
        if holds(kind, targets.get(kind), shown)
        and (len(group) > 1 or kind not in ("equals", "unequal"))
    ]
    kind = random.choice(true_kinds or ["sum"])
    return Region(kind, targets.get(kind), tuple(sorted(group)))
