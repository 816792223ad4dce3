"""What a region's rule leaves to its cells and asks of the tray, given each cell's pips."""

from functools import reduce
from operator import and_, or_

from pips_logic.reasoning import masks
from pips_logic.reasoning.masks import is_single, mask_of, members, remembered
from pips_logic.rules import PIPS


@remembered
def allowed_pips(kind: str, totals: int, pips: tuple[int, ...]) -> tuple[int, ...]:
    """What a rule leaves of each cell's pips. Some cell is left none if it cannot hold."""
    if kind == "equals":
        common = reduce(and_, pips) & mask_of(v for v in PIPS if totals >> v * len(pips) & 1)
        return (common,) * len(pips)
    if kind == "unequal":
        if reduce(or_, pips).bit_count() < len(pips):
            return (0,) * len(pips)
        pips = tuple(
            mine & ~reduce(or_, filter(is_single, _without(pips, index)), 0)
            for index, mine in enumerate(pips)
        )
    kept = {
        mine: mine & masks.minus(totals, masks.sums(_without(pips, pips.index(mine))))
        for mine in set(pips)
    }
    return tuple(kept[mine] for mine in pips)


def _without(pips: tuple[int, ...], index: int) -> tuple[int, ...]:
    return pips[:index] + pips[index + 1 :]


@remembered
def fewest(kind: str, totals: int, cells: tuple[int, ...], pips: int) -> int:
    """The fewest cells that show one of `pips`, however the region keeps its rule."""
    certain = sum(not mask & ~pips for mask in cells)
    if kind == "unequal":
        others = mask_of(value for mask in cells for value in members(mask & ~pips))
        return max(certain, len(cells) - others.bit_count())
    if kind in ("empty", "equals") or masks.sums(tuple(m & ~pips or m for m in cells)) & totals:
        return certain
    reach = [1]  # For each number of cells that show one of `pips`, the totals so far.
    for mask in cells:
        reach = [
            masks.plus(same, mask & ~pips) | masks.plus(fewer, mask & pips)
            for same, fewer in zip([*reach, 0], [0, *reach], strict=True)
        ]
    return next((count for count, made in enumerate(reach) if made & totals), certain)


@remembered
def still_needed(
    kind: str, totals: int, cells: tuple[int, ...], laid: tuple[int, ...]
) -> tuple[int, ...]:
    """`fewest`, for each of 0 to 6 pips, less those already `laid` in the region."""
    return tuple([max(0, fewest(kind, totals, cells, 1 << v) - laid.count(v)) for v in PIPS])
