"""Cells, regions, pips and dominoes, as players say them.

Where a function takes `inside`, the sentence has already named the cells' region, and "the top
cell of region A" shrinks to "its top cell".
"""

from collections.abc import Iterable, Mapping, Sequence

from pips_logic.grid import cell_name
from pips_logic.model import NO_LABEL, Domino, domino_name
from pips_logic.reasoning import masks
from pips_logic.reasoning.geometry import Area, Geometry
from pips_logic.reasoning.masks import ANY_PIPS, is_single, members
from pips_logic.reasoning.state import Move, State
from pips_logic.wording import listed

# Counts are spelled out, so that they cannot be taken for pips.
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIRECTIONS = {(-1, 0): "above", (1, 0): "below", (0, -1): "to the left", (0, 1): "to the right"}
_MOST_REGIONS_NAMED = 4


def spelled(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def some(count: int, singular: str, plural: str | None = None) -> str:
    """'one cell', 'three cells'."""
    return f"{spelled(count)} {singular if count == 1 else plural or singular + 's'}"


def any_number(numbers: int) -> str:
    """'4', '4 or 6', '2 to 5'."""
    values = members(numbers)
    if len(values) > 3 and values[-1] - values[0] == len(values) - 1:
        return f"{values[0]} to {values[-1]}"
    return listed(values, "or")


def one_of(pips: int) -> str:
    """As `any_number`, or 'anything but 3' where that is shorter."""
    return f"anything but {any_number(ANY_PIPS & ~pips)}" if _is_long(pips) else any_number(pips)


def being(pips: int, several: bool = False) -> str:
    """'is 4', 'are 4s', 'are each 1 or 2', 'cannot be 3'."""
    if _is_long(pips):
        return f"cannot be {any_number(ANY_PIPS & ~pips)}"
    if not several:
        return f"is {any_number(pips)}"
    return f"are {plurals(pips)}" if is_single(pips) else f"are each {any_number(pips)}"


def _is_long(pips: int) -> bool:
    return any_number(pips).count(",") > 2


def plurals(pips: int, conjunction: str = "and") -> str:
    """'5s and 6s'."""
    return listed((f"{value}s" for value in members(pips)), conjunction)


def halves(count: int, pips: int) -> str:
    """'one 6', 'three 6s', 'four halves that are 5 or 6'."""
    if is_single(pips):
        return some(count, one_of(pips))
    return f"{some(count, 'half that is', 'halves that are')} {one_of(pips)}"


def domino(state: State, pair: Domino) -> str:
    """'the 5-2': a domino of the tray, the way round that it faces there."""
    index = state.tray.indexes[min(pair), max(pair)][0]
    return f"the {domino_name(state.board.puzzle.dominoes[index])}"


def dominoes(state: State, faces: int, conjunction: str = "and") -> str:
    return listed((domino(state, pair) for pair in masks.dominoes(faces)), conjunction)


def direction(board: Geometry, start: int, neighbour: int) -> str:
    (row, column), (to_row, to_column) = board.cells[start], board.cells[neighbour]
    return _DIRECTIONS[to_row - row, to_column - column]


def beside(board: Geometry, start: int, neighbour: int) -> str:
    """'the cell below it', 'the cell to its left'."""
    way = direction(board, start, neighbour)
    return f"the cell {way.replace('the', 'its')}" if " " in way else f"the cell {way} it"


def region(board: Geometry, area: Area) -> str:
    if len(area.cells) == 1 or area.label == NO_LABEL:
        return listed(cell(board, number) for number in area.cells)
    return f"region {area.label}"


def cell(board: Geometry, number: int, inside: bool = False) -> str:
    """'cell C', 'the top cell of region A' or 'the cell at row 1, column 4'."""
    area = board.area_of[number]
    if area.label != NO_LABEL:
        if len(area.cells) == 1:
            return "it" if inside else f"cell {area.label}"
        if place := _place_in_region(board, number):
            return _part_of(area, f"{place} cell", inside)
    return f"the cell at {cell_name(board.cells[number])}"


def cells(state: State, numbers: Iterable[int], inside: bool = False) -> str:
    """Several cells, by region where that is shorter."""
    groups: dict[Area, list[int]] = {}
    for number in sorted(numbers):
        groups.setdefault(state.board.area_of[number], []).append(number)
    return listed(name for group in groups.values() for name in _names(state, group, inside))


def surroundings(state: State, numbers: Sequence[int]) -> str:
    """Roughly where some cells are: 'region A and cell C'."""
    areas = dict.fromkeys(state.board.area_of[number] for number in numbers)
    if len(areas) > _MOST_REGIONS_NAMED:
        return "the marked cells"
    return listed(region(state.board, area) for area in areas)


def edge(state: State, number: int) -> str:
    """'cell C and the cell below it', 'the two cells of region A'."""
    board = state.board
    first, second = sorted(board.edges[number], key=lambda end: len(cell(board, end)))
    if board.area_of[first] is board.area_of[second]:
        names = _names(state, sorted((first, second)), inside=False)
        if len(names) == 1:
            return names[0]
    return f"{cell(board, first)} and {beside(board, first, second)}"


def showing(state: State, pips: Mapping[int, int], inside: bool = False) -> str:
    """'cell C is 4, and the two cells of region A are each 0 or 1'."""
    groups: dict[int, list[int]] = {}
    for number in sorted(pips):
        groups.setdefault(pips[number], []).append(number)
    return listed(
        f"{cells(state, group, inside)} {being(mask, len(group) > 1)}"
        for mask, group in groups.items()
    )


def lying(state: State, move: Move) -> str:
    """'with its 0 on cell F and its 4 above'."""
    board = state.board
    if move.first == move.second:
        return f"on {edge(state, move.edge)}"
    ends = zip(board.edges[move.edge], move[1:], strict=True)
    (start, a), (end, b) = sorted(ends, key=lambda end: len(cell(board, end[0])))
    return f"with its {a} on {cell(board, start)} and its {b} {direction(board, start, end)}"


def reaching(state: State, move: Move, start: int) -> str:
    """'the 0-4, with its 4 above', in a sentence about the cell `start`."""
    ends = dict(zip(state.board.edges[move.edge], move[1:], strict=True))
    near = ends.pop(start)
    [(end, far)] = ends.items()
    name, way = domino(state, move[1:]), direction(state.board, start, end)
    if near == far:
        return f"{name}, on this cell and the one {way}"
    here = "" if is_single(state.pips[start]) else f"its {near} on this cell and "
    return f"{name}, with {here}its {far} {way}"


def _names(state: State, group: list[int], inside: bool) -> list[str]:
    area = state.board.area_of[group[0]]
    if len(group) > 1 and area.label != NO_LABEL:
        if len(group) == len(area.cells):
            return [_part_of(area, f"{spelled(len(group))} cells", inside)]
        if group == state.empty_in(area):
            return [_part_of(area, f"{spelled(len(group))} empty cells", inside)]
        places = [_place_in_region(state.board, number) for number in group]
        if all(places):
            return [_part_of(area, f"{listed(places)} cells", inside)]
    return [cell(state.board, number, inside) for number in group]


def _part_of(area: Area, part: str, inside: bool) -> str:
    return f"its {part}" if inside else f"the {part} of region {area.label}"


def _place_in_region(board: Geometry, number: int) -> str | None:
    """The words that single a cell out in its region, if there are any."""
    region_cells = [board.cells[other] for other in board.area_of[number].cells]
    row, column = board.cells[number]
    rows, columns = zip(*region_cells, strict=True)
    vertical = {min(rows): "top", max(rows): "bottom"}.get(row)
    horizontal = {min(columns): "left", max(columns): "right"}.get(column)
    if vertical and rows.count(row) == 1:
        return vertical
    if horizontal and columns.count(column) == 1:
        return horizontal
    if len(set(rows)) == 1 or len(set(columns)) == 1:
        return "middle" if len(region_cells) == 3 else None
    return f"{vertical}-{horizontal}" if vertical and horizontal else None
