"""The puzzles that someone may have meant, given one slip in the tray, the rules or the board."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from itertools import combinations, combinations_with_replacement
from math import sqrt
from typing import NamedTuple

from pips_logic.core.copies import with_domino, with_regions
from pips_logic.core.grid import Cell, cell_name, connected_parts, is_dark, neighbours
from pips_logic.core.limits import MAX_SIDE
from pips_logic.core.model import NO_LABEL, Domino, Puzzle, Region, domino_name
from pips_logic.core.wording import capital
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS, rule_symbol

# Roughly how common each kind of rule is in real puzzles, on one cell and on several.
_SHARE_ON_ONE_CELL = {"sum": 35, "empty": 44, "greater": 11, "less": 10}
_SHARE_ON_SEVERAL = {"sum": 55, "equals": 36, "unequal": 4, "less": 2.5, "greater": 1.5, "empty": 1}
_SHARE_OF_AN_IDLE_RULE = 0.01  # One that is true whatever its cells show.
_ODDS_OF_A_TWIN = 0.1  # Real trays seldom repeat a domino.

# How often each slip is made somewhere in a puzzle, as estimates that only compare them.
_HALF_OFF_BY_ONE, _BOTH_HALVES, _SWAPPED_RULES = 0.3, 0.04, 1.0
_MISPAINTED, _EXCHANGED, _SHIFTED_CELL, _SHIFTED_ROW = 1.5, 0.3, 0.5, 0.5
# Real puzzles have no region in pieces, so mending one outweighs all else.
_ODDS_OF_A_PIECE = 1e-6

_DIRECTIONS = {(0, -1): "left", (0, 1): "right", (-1, 0): "up", (1, 0): "down"}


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
            chance * _commonness(meant) / _commonness(typed) / len(p.regions),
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
        odds = (
            _commonness(meant[i]) * _commonness(meant[j]) / _commonness(first) / _commonness(second)
        )
        one, other = _region_name(p, i), _region_name(p, j)
        yield Slip(
            partial(with_regions, p, meant),
            _SWAPPED_RULES * odds / len(p.regions) ** 2,
            f"Are the rules of {one} and {other} swapped?",
            f"The rule of {one} is now {_symbol(second)}, and that of {other} is {_symbol(first)}.",
            first.cells + second.cells,
            tuple(("rule", p.labels[k]) for k in (i, j) if p.labels[k] != NO_LABEL),
        )


def _commonness(region: Region) -> float:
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


def mispainted_cells(p: Puzzle) -> Iterator[Slip]:
    """A cell that belongs to a region beside it, or to none."""
    owner = _owners(p)
    for cell, typed in sorted(owner.items()):
        region = p.regions[typed]
        if len(region.cells) == 1 and region.kind != "empty":
            continue  # Its rule would be left with no cell.
        rest = region._replace(cells=tuple(other for other in region.cells if other != cell))
        name = cell_name(cell)
        suspects = (("cells", p.labels[typed]),) * (region.kind != "empty")
        was = "had no rule" if region.kind == "empty" else f"was in region {p.labels[typed]}"
        beside = sorted({owner[other] for other in neighbours(cell) if other in owner} - {typed})
        for meant in (index for index in beside if p.regions[index].kind != "empty"):
            grown = p.regions[meant]._replace(cells=tuple(sorted((*p.regions[meant].cells, cell))))
            changed = {typed: rest, meant: grown}
            yield Slip(
                partial(with_regions, p, changed),
                _MISPAINTED * _odds(p, changed) / len(owner),
                f"Does {name} belong to region {p.labels[meant]}?",
                f"{capital(name)} {was}, and is now in region {p.labels[meant]}.",
                (cell,),
                (*suspects, ("cells", p.labels[meant])),
            )
        if region.kind != "empty":
            yield Slip(
                partial(with_regions, p, {typed: rest}, [Region("empty", None, (cell,))]),
                _MISPAINTED * _odds(p, {typed: rest}) / len(owner) / 2,
                f"Is {name} a cell with no rule?",
                f"{capital(name)} {was}, and now has no rule.",
                (cell,),
                suspects,
            )


def shifted_rows(p: Puzzle) -> Iterator[Slip]:
    """A row one place too far left or right: all of it, or the part after a lost or added gap."""
    cells = p.cells
    for row in sorted({row for row, _ in cells}):
        columns = [column for r, column in cells if r == row]
        for start in columns:
            for step in (-1, 1):
                if step == -1 and start - 1 in columns:
                    continue
                part = f"row {row + 1}" + f" from column {start + 1} on" * (start > columns[0])
                way = _DIRECTIONS[0, step]
                yield from _moving(
                    p,
                    {(row, column): (row, column + step) for column in columns if column >= start},
                    _SHIFTED_ROW / len(columns) if start > columns[0] else _SHIFTED_ROW,
                    f"Should {part} be one place further {way}?",
                    f"{capital(part)} moved one place {way}.",
                )


def shifted_cells(p: Puzzle) -> Iterator[Slip]:
    """A cell that changed places with the gap or the cell beside it."""
    owner = _owners(p)
    for cell in sorted(owner):
        name = cell_name(cell)
        for (down, right), way in _DIRECTIONS.items():
            other = cell[0] + down, cell[1] + right
            if other not in owner:
                moves, chance = {cell: other}, _SHIFTED_CELL
                question = f"Should the cell at {name} be one place further {way}?"
                change = f"The cell at {name} moved one place {way}."
            elif cell < other and owner[cell] != owner[other]:
                moves, chance = {cell: other, other: cell}, _EXCHANGED
                both = f"the cells at {name} and {cell_name(other)}"
                question = f"Should {both} change places?"
                change = f"{capital(both)} changed places."
            else:
                continue
            yield from _moving(p, moves, chance / len(owner), question, change)


def pieces(region: Region) -> int:
    """How many more parts than one a region with a rule is in."""
    return 0 if region.kind == "empty" else len(connected_parts(region.cells)) - 1


def _moving(
    p: Puzzle, moves: Mapping[Cell, Cell], chance: float, question: str, change: str
) -> Iterator[Slip]:
    """The slip that these moves undo, unless the board that they leave is plainly unsound."""
    typed = [cell for region in p.regions for cell in region.cells]
    moved = [moves.get(cell, cell) for cell in typed]
    if 2 * sum(map(is_dark, moved)) != len(moved):
        return
    # A board that touched the first row or column goes on doing so, and none may cross them.
    top, left = (
        min(new) if min(old) == 0 else 0
        for old, new in zip(zip(*typed, strict=True), zip(*moved, strict=True), strict=True)
    )
    place = {old: (row - top, col - left) for old, (row, col) in zip(typed, moved, strict=True)}
    if max(map(max, place.values())) >= MAX_SIDE:
        return
    changed = {
        index: region._replace(cells=tuple(sorted(place[cell] for cell in region.cells)))
        for index, region in enumerate(p.regions)
        if any(place[cell] != cell for cell in region.cells)
    }
    cells = tuple(sorted(place[cell] for cell in moves))
    mend = partial(with_regions, p, changed)
    suspects = (("row", str(min(moves)[0] + 1)),)
    yield Slip(mend, chance * _odds(p, changed), question, change, cells, suspects)


def _odds(p: Puzzle, changed: Mapping[int, Region]) -> float:
    """How much more like a real puzzle these regions make it."""
    odds = 1.0
    for index, meant in changed.items():
        typed = p.regions[index]
        if meant.cells:
            odds *= _commonness(meant) / _commonness(typed)
            odds *= _ODDS_OF_A_PIECE ** max(-2, pieces(meant) - pieces(typed))
    return odds


def _owners(p: Puzzle) -> dict[Cell, int]:
    return {cell: index for index, region in enumerate(p.regions) for cell in region.cells}
