"""The puzzles that someone may have meant, given one slip in drawing the board."""

from collections.abc import Iterator, Mapping
from functools import partial

from pips_logic.core.copies import with_regions
from pips_logic.core.grid import Cell, cell_name, connected_parts, is_dark, neighbours
from pips_logic.core.limits import MAX_SIDE
from pips_logic.core.model import Puzzle, Region
from pips_logic.core.wording import capital
from pips_logic.reasoning.slips import Slip, commonness

# How often each slip is made somewhere in a puzzle, on the scale of those in `slips.py`.
_MISPAINTED, _EXCHANGED, _SHIFTED_CELL, _SHIFTED_ROW = 1.5, 0.3, 0.5, 0.5
# No real puzzle that was looked at has a region in pieces, so mending one outweighs all else.
_ODDS_OF_A_PIECE = 1e-6

_DIRECTIONS = {(0, -1): "left", (0, 1): "right", (-1, 0): "up", (1, 0): "down"}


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
    p: Puzzle,
    moves: Mapping[Cell, Cell],
    chance: float,
    question: str,
    change: str,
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
            odds *= commonness(meant) / commonness(typed)
            odds *= _ODDS_OF_A_PIECE ** max(-2, pieces(meant) - pieces(typed))
    return odds


def _owners(p: Puzzle) -> dict[Cell, int]:
    return {cell: index for index, region in enumerate(p.regions) for cell in region.cells}
