"""Techniques that look at a pocket of blank cells and the numbers that it can hold."""

from collections.abc import Iterator

from pips_logic.core.wording import counted, listed
from pips_logic.fillomino.bits import BitGrid, Bits, each_bit
from pips_logic.fillomino.state import CROSS_OUT, DEAD_END, FILL, Finding, GridState

_SMALL_POCKET = 10
_MOST_CELLS_TO_TRY_OUT = 6  # A person can still list the ways of filling this many.


def no_room(state: GridState) -> Iterator[Finding]:
    """A number cannot go in a cramped space that is too small for its group."""
    board = state.board
    for pocket, numbers in small_pockets(state, state.changed):
        for number in numbers:
            open_cells = state.open_to(number)
            for space in board.parts(open_cells & pocket):
                if space.bit_count() < number:
                    zone = board.spread(space)
                    if not zone & state.holding.get(number, 0):
                        why = (
                            "the space open to {number} at {place} has only {size}, "
                            "so {number} is crossed out there"
                        )
                        yield Finding(CROSS_OUT, number, space, space, zone, why)


def out_of_reach(state: GridState) -> Iterator[Finding]:
    """A number cannot go where no group of it can get to and no new one fits."""
    board = state.board
    for pocket, numbers in small_pockets(state, state.changed):
        for number in numbers:
            open_cells = state.open_to(number)
            if lost := open_cells & pocket ^ state.room_for(number, pocket):
                passable = open_cells | state.holding.get(number, 0)
                zone = board.spread(board.near(lost, passable, number - 1))
                why = (
                    "no {number} on the board can reach {cells}, and a new group of {number} "
                    "has no room there, so {number} is crossed out"
                )
                yield Finding(CROSS_OUT, number, lost, lost, zone, why)


def one_number_left(state: GridState) -> Iterator[Finding]:
    """A cell in which every other number is crossed out takes the last one."""
    for pocket, numbers in small_pockets(state, state.changed):
        once = twice = 0
        for number in numbers:
            open_cells = state.open_to(number)
            twice |= once & open_cells
            once |= open_cells
        if cell := pocket & ~once or pocket & ~twice:
            cell &= -cell
            last = next((number for number in numbers if state.open_to(number) & cell), 0)
            why = _last_number_reason(pocket.bit_count(), state.cap, numbers, last)
            zone = state.board.spread(pocket)
            yield Finding(FILL if last else DEAD_END, last, cell, cell, zone, why, tuple(numbers))


def closed_pocket(state: GridState) -> Iterator[Finding]:
    """A small pocket that no group can reach is filled by groups of its own, in few ways."""
    board = state.board
    for pocket, numbers in small_pockets(state, state.changed):
        if pocket.bit_count() > _MOST_CELLS_TO_TRY_OUT or any(
            state.exits(group) & pocket for group in state.groups.values()
        ):
            continue
        allowed = {number: state.open_to(number) for number in numbers}
        fillings = list(_fillings(board, pocket, allowed))
        zone, rivals = board.spread(pocket), tuple(numbers)
        why = "no group can reach the pocket of {size} at {place}, and "
        if not fillings:
            why += "no new groups fit it"
            yield Finding(DEAD_END, 0, pocket, pocket, zone, why, rivals)
        why += "the only way" if len(fillings) == 1 else f"each of the {len(fillings)} ways"
        why += " to fill it with new groups puts {number} in {cells}"
        for number in numbers:
            agreed = pocket
            for filling in fillings:
                agreed &= filling.get(number, 0)
            if agreed:
                yield Finding(FILL, number, agreed, pocket, zone, why, rivals)
                break


def small_pockets(state: GridState, cells: Bits) -> Iterator[tuple[Bits, list[int]]]:
    """Yield the pockets that hold any of `cells`, with the numbers that each may hold.

    A large pocket is left out: each of its cells has room for two numbers that nothing has crossed
    out, so none can be down to its last.
    """
    largest = _SMALL_POCKET
    while largest in state.crossed or largest - 1 in state.crossed:
        largest += 1
    enough = largest if state.cap >= largest else 0
    cells &= state.blank
    while cells:
        state.deadline.check()
        pocket = state.board.flood(cells & -cells, state.blank, enough)
        cells &= ~pocket
        if min(pocket.bit_count(), state.cap) < largest:
            yield pocket, state.numbers_for(pocket)


def _last_number_reason(size: int, cap: int, numbers: list[int], last: int) -> str:
    fits = min(size, cap)
    small = f"1 to {fits}" if fits > 2 else listed(numbers[:fits], "or")
    pocket = "is a lone blank" if size == 1 else f"is in a pocket of {counted(size, 'blank')}"
    why = f"{{cells}} {pocket}, so it is {small}"
    if cap < size:
        why = f"{{cells}} is {small}, the largest number allowed"
    if beside := numbers[fits:]:
        why += f", or {listed(beside, 'or')} from a group beside the pocket"
    if not last:
        return f"{why}, but each of those is crossed out"
    if len(numbers) == 1:
        return f"{why}: no unfinished group touches it" if size == 1 else why
    return f"{why}; only {last} is not crossed out, so it is {last}"


def _fillings(board: BitGrid, left: Bits, allowed: dict[int, Bits]) -> Iterator[dict[int, Bits]]:
    """Yield each way to divide `left` into groups, as the cells of each number."""
    if not left:
        yield {}
        return
    shapes = {left & -left}
    while shapes:
        for shape in sorted(shapes):
            number = shape.bit_count()
            if not shape & ~allowed.get(number, 0):
                apart = {**allowed, number: allowed[number] & ~board.spread(shape)}
                for rest in _fillings(board, left ^ shape, apart):
                    yield {**rest, number: rest.get(number, 0) | shape}
        shapes = {s | cell for s in shapes for cell in each_bit(board.spread(s) & left & ~s)}
