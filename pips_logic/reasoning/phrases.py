"""Cells, regions, pips and dominoes, as players say them."""

from collections.abc import Iterable, Mapping, Sequence

from pips_logic.core.grid import short_name
from pips_logic.core.model import NO_LABEL, Domino, domino_name
from pips_logic.core.wording import listed
from pips_logic.reasoning import masks
from pips_logic.reasoning.board import Area, Board, Move
from pips_logic.reasoning.masks import ANY_PIPS, is_single, members
from pips_logic.reasoning.state import State

LONGEST_STEP = 60  # Words.
MOST_WORDS = 48  # For a reason. This leaves room to name a domino after it.

# Counts are spelled out, so that they cannot be taken for pips.
_COUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_MOST_REGIONS_NAMED = 3
_MOST_CELLS_NAMED = 4


def length(text: str) -> int:
    return len(text.split())


def fitted(*wordings: str, most: int = MOST_WORDS) -> str:
    """The first wording that is short enough for a step, or else the last."""
    return next((text for text in wordings if length(text) <= most), wordings[-1])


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


def one_of(pips: int, negation: str = "anything but") -> str:
    """As `any_number`, or 'anything but 3' where that is shorter."""
    return f"{negation} {any_number(ANY_PIPS & ~pips)}" if is_long(pips) else any_number(pips)


def being(pips: int, several: bool = False) -> str:
    """'is 4', 'are 4s', 'are each 1 or 2', 'cannot be 3'."""
    if is_long(pips):
        return f"cannot be {any_number(ANY_PIPS & ~pips)}"
    if not several:
        return f"is {any_number(pips)}"
    return f"are {plurals(pips)}" if is_single(pips) else f"are each {any_number(pips)}"


def being_all(pips: int) -> str:
    """Of an equal region: 'is all 4s', 'is all 1s or 2s', 'cannot be 3s'."""
    if pips.bit_count() > 4:
        return f"cannot be {plurals(ANY_PIPS & ~pips, 'or')}"
    return f"is all {plurals(pips, 'or')}" if pips else "has no number left"


def is_long(pips: int) -> bool:
    """Whether it is quicker to say which pips are left out."""
    return pips != ANY_PIPS and (pips.bit_count() == 6 or any_number(pips).count(",") > 2)


def plurals(pips: int, conjunction: str = "and") -> str:
    """'5s and 6s'."""
    return listed((f"{value}s" for value in members(pips)), conjunction)


def halves(count: int, pips: int) -> str:
    """'one 6', 'three 6s', 'four halves that are 5 or 6'."""
    if is_single(pips):
        return some(count, one_of(pips))
    return f"{some(count, 'half that is', 'halves that are')} {one_of(pips)}"


def domino(state: State, pair: Domino) -> str:
    """'the 5-2': a domino of the tray, the way round that it lies there."""
    index = state.tray.indexes[min(pair), max(pair)][0]
    return f"the {domino_name(state.board.puzzle.dominoes[index])}"


def dominoes(state: State, faces: int, conjunction: str = "and") -> str:
    """'the 5-2, 0-1 and 3-3'."""
    names = (domino(state, pair).removeprefix("the ") for pair in masks.dominoes(faces))
    return f"the {listed(names, conjunction)}"


def cell(board: Board, number: int) -> str:
    return short_name(board.cells[number])


def region(board: Board, area: Area) -> str:
    """'region A', or the name of its cell if it has only one."""
    if len(area.cells) == 1:
        return cell(board, area.cells[0])
    return "the cells with no rule" if area.label == NO_LABEL else f"region {area.label}"


def regions(board: Board, areas: Iterable[Area]) -> str:
    """'r1c4 and regions A and B'."""
    labels, others = [], []
    for area in areas:
        if len(area.cells) > 1 and area.label != NO_LABEL:
            labels.append(area.label)
        else:
            others.append(region(board, area))
    if labels:
        others.append(f"region{'s' * (len(labels) > 1)} {listed(labels)}")
    return listed(others)


def after_needs(state: State, pips: int, besides: Area, *, by_rule: bool) -> tuple[str, str]:
    """'after the 6s that region C needs, ', and the same without the names."""
    if not pips:
        return "", ""
    takers, start = state.takers(pips, besides, by_rule=by_rule), f"after the {plurals(pips)} that"
    briefly = f"{start} other cells need, "
    if not 0 < len(takers) <= _MOST_REGIONS_NAMED:
        return briefly, briefly
    return f"{start} {regions(state.board, takers)} need{'s' * (len(takers) == 1)}, ", briefly


def cells(state: State, numbers: Iterable[int]) -> str:
    """'r1c1 and r1c2', or 'the empty cells of region A' where that is shorter."""
    numbers = sorted(numbers)
    area = state.board.area_of[numbers[0]]
    if len(numbers) > _MOST_CELLS_NAMED and area.label != NO_LABEL:
        if tuple(numbers) == area.cells:
            return f"the cells of region {area.label}"
        if numbers == state.empty_in(area):
            return f"the empty cells of region {area.label}"
    return listed(cell(state.board, number) for number in numbers)


def surroundings(state: State, numbers: Sequence[int]) -> str:
    """Roughly where some cells are, by the letters on the board: 'regions A and B and cell C'."""
    places: dict[str, dict[str, None]] = {}
    for number in numbers:
        area = state.board.area_of[number]
        name = cell(state.board, number) if area.label == NO_LABEL else area.label
        is_region = len(area.cells) > 1 and area.label != NO_LABEL
        places.setdefault("region" if is_region else "cell", {})[name] = None
    if sum(map(len, places.values())) > _MOST_REGIONS_NAMED:
        return "the marked cells"
    return listed(f"{noun}{'s' * (len(of) > 1)} {listed(of)}" for noun, of in places.items())


def edge(state: State, number: int) -> str:
    """'r1c1 and r1c2'."""
    return cells(state, state.board.edges[number])


def showing(state: State, pips: Mapping[int, int]) -> str:
    """'r1c1 is 4, and r2c1 and r2c2 are each 0 or 1'."""
    groups: dict[int, list[int]] = {}
    for number in sorted(pips):
        groups.setdefault(pips[number], []).append(number)
    clauses = [
        f"{cells(state, group)} {being(mask, len(group) > 1)}" for mask, group in groups.items()
    ]
    if len(clauses) > 1 and len(pips) > len(clauses):
        return f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
    return listed(clauses)


def lying(state: State, move: Move) -> str:
    """'with its 0 on r4c2 and its 4 on r3c2'."""
    if move.first == move.second:
        return f"on {edge(state, move.edge)}"
    first, second = (cell(state.board, end) for end in state.board.edges[move.edge])
    return f"with its {move.first} on {first} and its {move.second} on {second}"


def reaching(state: State, move: Move, start: int) -> str:
    """'the 0-4, with its 4 on r3c2', in a sentence about the cell `start`."""
    ends = dict(zip(state.board.edges[move.edge], move[1:], strict=True))
    near = ends.pop(start)
    [(end, far)] = ends.items()
    name, is_paired = domino(state, move[1:]), len(state.open_links(start)) == 1
    if is_paired and (near == far or is_single(state.pips[start])):
        return name
    if near == far:
        return f"{name}, on {edge(state, move.edge)}"
    if is_paired:
        end, far = start, near
    return f"{name}, with its {far} on {cell(state.board, end)}"
