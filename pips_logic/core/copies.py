"""Copies of a puzzle with other regions or dominoes. They keep its labels, title and credit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, product
from string import ascii_lowercase, ascii_uppercase

from pips_logic.core.grid import Cell
from pips_logic.core.model import NO_LABEL, Domino, Puzzle, Region
from pips_logic.core.wording import listed


def with_regions(p: Puzzle, changed: Mapping[int, Region], added: Sequence[Region] = ()) -> Puzzle:
    """`changed` replaces regions by index. One that is left with no cells is dropped."""
    named = [
        (label, changed.get(index, region))
        for index, (label, region) in enumerate(zip(p.labels, p.regions, strict=True))
    ]
    named = [pair for pair in (*named, *((NO_LABEL, region) for region in added)) if pair[1].cells]
    regions = [region for _, region in named]
    labels = labels_for(regions, [label for label, _ in named])
    return replace(p, regions=tuple(regions), labels=tuple(labels), solution=None)


def with_domino(p: Puzzle, index: int, domino: Domino) -> Puzzle:
    tray = (*p.dominoes[:index], domino, *p.dominoes[index + 1 :])
    return replace(p, dominoes=tray, solution=None)


def with_only_rules(p: Puzzle, kept: Iterable[int]) -> Puzzle:
    """The puzzle with no rules but those of the regions `kept`."""
    dropped = set(range(len(p.regions))).difference(kept)
    return with_regions(p, {i: Region("empty", None, p.regions[i].cells) for i in dropped})


def givens(pips: Mapping[Cell, int]) -> list[Region]:
    """The regions that pin these pips: each cell alone, with its pips as its total."""
    return [Region("sum", shown, (cell,)) for cell, shown in pips.items()]


def is_given(region: Region) -> bool:
    return region.kind == "sum" and len(region.cells) == 1


def rest_of(region: Region, pips: Mapping[Cell, int]) -> Region:
    """The region without the cells of `pips`, and with their pips taken off its target.

    An = or a != stays as it is, though it then says nothing of the cells that have gone.
    """
    kind, target, cells = region
    rest = tuple(cell for cell in cells if cell not in pips)
    if target is not None:
        target -= sum(pips.get(cell, 0) for cell in cells)
    is_idle = len(rest) == 1 if target is None else target < 0  # Only a > can be passed and hold.
    return Region("empty", None, rest) if is_idle else Region(kind, target, rest)


def labels_for(regions: Sequence[Region], labels: Sequence[str]) -> list[str]:
    """`labels`, with one that is not yet in use for each region that has a rule and no label."""
    pairs = map("".join, product(ascii_uppercase, repeat=2))
    unused = (name for name in chain(ascii_uppercase, ascii_lowercase, pairs) if name not in labels)
    return [
        next(unused) if label == NO_LABEL and region.kind != "empty" else label
        for region, label in zip(regions, labels, strict=True)
    ]


def regions_named(p: Puzzle, indexes: Sequence[int]) -> str:
    """'region A', 'regions A and C'."""
    return f"region{'s' * (len(indexes) > 1)} {listed(p.labels[index] for index in indexes)}"
