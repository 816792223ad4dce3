"""The checks that every `Puzzle` goes through, from lists of anything to tuples of integers.

In plain Python they cost three times as much as solving a real puzzle, so this module is compiled
as the search is, with the C types in validation.pxd.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from string import ascii_uppercase
from typing import Any, TypeVar

from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.limits import MAX_DOMINOES, MAX_SIDE, MAX_TARGET
from pips_logic.core.wording import counted, listed, quoted
from pips_logic.errors import PuzzleError
from pips_logic.rules import KINDS, KINDS_WITH_TARGET

PlainRegion = tuple[str, int | None, tuple[Cell, ...]]
R = TypeVar("R", bound=PlainRegion)

NO_LABEL = "*"
_SHORT_LABELS = tuple(ascii_uppercase + ascii_uppercase.lower())
_new_tuple = tuple.__new__  # A named tuple's own constructor is a much slower Python function.


def as_tuple(value: object, what: str, limit: int) -> tuple[Any, ...]:
    if not isinstance(value, (list, tuple)):
        if isinstance(value, (str, bytes, dict)) or not isinstance(value, Iterable):
            raise PuzzleError(f"{what} must be a list, not {quoted(value)}")
        value = list(islice(value, limit + 1))
    if len(value) > limit:
        raise PuzzleError(f"{what} is too long: the limit is {MAX_DOMINOES} dominoes")
    return tuple(value)


def as_pair(value: object, least: int, most: int) -> tuple[int, int] | None:
    """Two integers from `least` to `most`, or None if `value` is anything else."""
    if isinstance(value, (list, tuple)) and len(value) == 2:
        a, b = value
        if _is_between(a, least, most) and _is_between(b, least, most):
            return a, b
    return None


def _is_between(value: Any, least: int, most: int) -> bool:
    # True and 1.0 equal 1, but in a puzzle they are mistakes.
    if type(value) is not int:
        return False
    try:
        number = value  # A C integer in the compiled form, which is quick to compare.
    except OverflowError:
        return False
    return least <= number <= most


def as_dominoes(value: object) -> tuple[tuple[int, int], ...]:
    tray: list[tuple[int, int]] = []
    for entry in as_tuple(value, "the tray", MAX_DOMINOES):
        domino = as_pair(entry, 0, 6)
        if domino is None:
            name = f"domino {len(tray) + 1}"
            if as_pair(entry, -MAX_TARGET, MAX_TARGET):
                raise PuzzleError(f"{name} is {entry[0]}-{entry[1]}, but pips run from 0 to 6")
            raise PuzzleError(f"{name} needs two pips from 0 to 6, not {quoted(entry)}")
        tray.append(domino)
    return tuple(tray)


def as_regions(value: object, region_class: type[R]) -> tuple[R, ...]:
    regions: list[R] = []
    cells: list[Cell] = []
    for entry in as_tuple(value, "the list of regions", 2 * MAX_DOMINOES):
        region = _as_region(entry, len(regions) + 1)
        cells.extend(region[2])
        regions.append(_new_tuple(region_class, region))
    if not regions:
        raise PuzzleError("the board has no regions")
    if len(set(cells)) < len(cells):
        _refuse_repeated_cell(regions)
    return tuple(regions)


def _as_region(value: object, number: int) -> PlainRegion:
    if not isinstance(value, (list, tuple)) or len(value) != 3:
        raise PuzzleError(f"region {number} must be (kind, target, cells), not {quoted(value)}")
    kind, target, entries = value
    if kind not in KINDS:
        raise PuzzleError(
            f"region {number} has the rule {quoted(kind)}; the rules are {listed(KINDS)}"
        )
    if kind not in KINDS_WITH_TARGET:
        if target is not None:
            raise PuzzleError(
                f"region {number} is '{kind}', which takes no target, not {quoted(target)}"
            )
    elif not _is_between(target, 0, MAX_TARGET):
        raise PuzzleError(
            f"region {number} is '{kind}', which needs a whole number from 0 to {MAX_TARGET:,} "
            f"as its target, not {quoted(target)}"
        )
    if not isinstance(entries, (list, tuple)) or len(entries) > 2 * MAX_DOMINOES:
        entries = as_tuple(entries, f"the list of cells in region {number}", 2 * MAX_DOMINOES)
    cells = []
    for entry in entries:
        cell = as_pair(entry, 0, MAX_SIDE - 1)
        if cell is None:
            raise PuzzleError(
                f"region {number} has the cell {quoted(entry)}; a cell is a row and a column from "
                f"0 to {MAX_SIDE - 1}, since a board must fit within {MAX_SIDE} by {MAX_SIDE}"
            )
        cells.append(cell)
    if not cells:
        raise PuzzleError(f"region {number} has no cells")
    return kind, target, tuple(cells)


def _refuse_repeated_cell(regions: Sequence[PlainRegion]) -> None:
    owners: dict[Cell, int] = {}
    for number, (_, _, cells) in enumerate(regions, 1):
        for cell in cells:
            if owners.get(cell) == number:
                raise PuzzleError(f"region {number} lists {cell_name(cell)} twice")
            if owners.setdefault(cell, number) != number:
                raise PuzzleError(f"{cell_name(cell)} is in regions {owners[cell]} and {number}")


def require_one_half_for_each_cell(regions: Sequence[PlainRegion], dominoes: int) -> None:
    cells = 0
    for region in regions:
        cells += len(region[2])
    if cells == 2 * dominoes:
        return
    are_listed = f"{dominoes} {'is' if dominoes == 1 else 'are'} listed"
    if cells % 2:
        raise PuzzleError(
            f"the board has {counted(cells, 'cell')}, an odd number, and each domino covers two "
            f"({are_listed})"
        )
    raise PuzzleError(
        f"{cells} cells need {counted(cells // 2, 'domino', 'dominoes')}, and {are_listed}"
    )


def default_labels(regions: Sequence[PlainRegion]) -> tuple[str, ...]:
    """A to Z and then a to z or, on a board that needs still more, AA, AB and so on."""
    named = [region[0] != "empty" or len(region[2]) > 1 for region in regions]
    names = iter(_SHORT_LABELS)
    if named.count(True) > len(_SHORT_LABELS):
        names = iter([a + b for a in ("", *ascii_uppercase) for b in ascii_uppercase])
    return tuple([next(names) if needs_name else NO_LABEL for needs_name in named])
