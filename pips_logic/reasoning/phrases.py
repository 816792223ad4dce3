"""The noun phrases that steps are made of: cells, regions, pips and dominoes, as players say them."""

from collections.abc import Iterable, Mapping, Sequence

from pips_logic.grid import cell_name
from pips_logic.model import NO_LABEL, Domino, domino_name
from pips_logic.reasoning import masks
from pips_logic.reasoning.board import Area, Board
from pips_logic.reasoning.masks import members
from pips_logic.reasoning.state import Move, State
from pips_logic.wording import listed

# Counts are spelled out, so that a digit always means pips.
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIRECTIONS = {
    (-1, 0): "above it",
    (1, 0): "below it",
    (0, -1): "to its left",
    (0, 1): "to its right",
}
_LONGEST_LIST = 4


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def spelled(count: int) -> str:
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def some(count: int, singular: str, plural: str | None = None) -> str:
    """'one cell', 'three cells'."""
    return f"{spelled(count)} {singular if count == 1 else plural or singular + 's'}"


def one_of(numbers: int) -> str:
    """'4', '4 or 6', '2 to 5'."""
    values = members(numbers)
    if len(values) > 3 and values[-1] - values[0] == len(values) - 1:
        return f"{values[0]} to {values[-1]}"
    return listed(values, "or")


def plurals(pips: int, conjunction: str = "and") -> str:
    """'5s and 6s'."""
    return listed((f"{value}s" for value in members(pips)), conjunction)


def halves(count: int, pips: int) -> str:
    """'one 6', 'three 6s', 'four halves of 5 or 6'."""
    if masks.is_single(pips):
        return some(count, one_of(pips))
    return f"{some(count, 'half', 'halves')} of {one_of(pips)}"


def domino(state: State, pair: Domino) -> str:
    """A domino of the tray, the way round that it lies there."""
    index = state.tray.indexes[min(pair), max(pair)][0]
    return domino_name(state.board.puzzle.dominoes[index])


def dominoes(state: State, lies: int, conjunction: str = "and") -> str:
    both_ways = masks.pairs(masks.either_way(lies))
    return listed((domino(state, (a, b)) for a, b in both_ways if a <= b), conjunction)


def direction(board: Board, start: int, neighbour: int) -> str:
    (row, column), (to_row, to_column) = board.cells[start], board.cells[neighbour]
    return _DIRECTIONS[to_row - row, to_column - column]


def region(board: Board, area: Area) -> str:
    if len(area.cells) == 1 or area.label == NO_LABEL:
        return listed(cell(board, number) for number in area.cells)
    return f"region {area.label}"


def cell(board: Board, number: int) -> str:
    """'cell C', 'the top cell of region A' or 'the cell at row 1, column 4'."""
    area = board.area_of[number]
    if area.label != NO_LABEL:
        if len(area.cells) == 1:
            return f"cell {area.label}"
        if place := _place_in_region(board, number):
            return f"the {place} cell of region {area.label}"
    return f"the cell at {cell_name(board.cells[number])}"


def cells(state: State, numbers: Iterable[int]) -> str:
    """Several cells, by region where that is shorter."""
    groups: dict[Area, list[int]] = {}
    for number in sorted(numbers):
        groups.setdefault(state.board.area_of[number], []).append(number)
    return listed(name for area, group in groups.items() for name in _names(state, area, group))


def surroundings(state: State, numbers: Sequence[int]) -> str:
    """Roughly where some cells are: 'region A and cell C'."""
    areas = dict.fromkeys(state.board.area_of[number] for number in numbers)
    if len(areas) > _LONGEST_LIST:
        return "the marked cells"
    return listed(region(state.board, area) for area in areas)


def edge(state: State, number: int) -> str:
    """'cell C and the cell below it', 'the two cells of region A'."""
    board = state.board
    first, second = pair = board.edges[number]
    area = board.area_of[first]
    if area is board.area_of[second] and len(names := _names(state, area, list(pair))) == 1:
        return names[0]
    if len(cell(board, second)) < len(cell(board, first)):
        first, second = second, first
    return f"{cell(board, first)} and the cell {direction(board, first, second)}"


def showing(state: State, pips: Mapping[int, int], verbs: tuple[str, str] = ("is", "are")) -> str:
    """'cell C is 4 and the two cells of region A are 0 or 1'."""
    groups: dict[int, list[int]] = {}
    for number in sorted(pips):
        groups.setdefault(pips[number], []).append(number)
    clauses = []
    for mask, group in groups.items():
        if len(group) == 1:
            clauses.append(f"{cell(state.board, group[0])} {verbs[0]} {one_of(mask)}")
        else:
            values = plurals(mask) if masks.is_single(mask) else f"each {one_of(mask)}"
            clauses.append(f"{cells(state, group)} {verbs[1]} {values}")
    return ", and ".join(clauses) if len(clauses) == 2 else listed(clauses)


def must_show(state: State, pips: Mapping[int, int]) -> str:
    return showing(state, pips, ("must be", "must be")).replace("must be each", "must each be")


def lying(state: State, move: Move, focus: Sequence[int] = ()) -> str:
    """'with its 0 on cell F and its 4 above it', starting from a cell of `focus` if it has one."""
    board = state.board
    ends = list(zip(board.edges[move.edge], move[1:], strict=True))
    ends.sort(key=lambda end: (end[0] not in focus[:1], len(cell(board, end[0]))))
    (start, a), (end, b) = ends
    if a == b:
        return f"on {cell(board, start)} and the cell {direction(board, start, end)}"
    return f"with its {a} on {cell(board, start)} and its {b} {direction(board, start, end)}"


def _names(state: State, area: Area, group: list[int]) -> list[str]:
    if len(group) > 1 and area.label != NO_LABEL:
        count, name = spelled(len(group)), f"region {area.label}"
        if len(group) == len(area.cells):
            return [f"the {count} cells of {name}"]
        if group == state.empty_in(area):
            return [f"the {count} empty cells of {name}"]
        places = [_place_in_region(state.board, number) for number in group]
        if all(places):
            return [f"the {listed(places)} cells of {name}"]
    return [cell(state.board, number) for number in group]


def _place_in_region(board: Board, number: int) -> str | None:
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
