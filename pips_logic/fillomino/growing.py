"""Techniques that look at groups and the ways in which they can grow."""

from collections.abc import Iterator

from pips_logic.core.wording import counted
from pips_logic.fillomino.bits import BitGrid, Bits, each_bit
from pips_logic.fillomino.state import CROSS_OUT, DEAD_END, FILL, Finding, GridState, Group

# "Must join" is for large numbers. The others cope with the rest, by easier reasons.
SMALLEST_TO_JOIN = 10
# With more cells than this to stray with, the pieces can join in too many ways to try first.
_FEW_TO_STRAY_WITH = 3


def finished_group(state: GridState) -> Iterator[Finding]:
    """A group that has all its cells can touch no more of its number."""
    for group in [group for group in state.groups.values() if group.missing <= 0]:
        number, cells = group.number, group.cells
        if group.missing:
            why = "{group} is in a group of {size}, which is too many"
            yield Finding(DEAD_END, number, cells, cells, cells, why)
        del state.groups[cells]
        if exits := state.exits(group):
            why = "{group} is finished, so {cells} beside it cannot be {number}"
            yield Finding(CROSS_OUT, number, exits, cells, cells, why)


def one_way_out(state: GridState) -> Iterator[Finding]:
    """An unfinished group with one open cell beside it takes that cell."""
    for group in state.each_group():
        exits = state.exits(group)
        if group.missing > 0 and not exits & (exits - 1):
            number, cells = group.number, group.cells
            if exits:
                why = "{group} needs {missing} and has one way out, so {cells} is {number}"
                yield Finding(FILL, number, exits, cells, cells | group.rim, why)
            else:
                why = "{group} needs {missing} and has no way out"
                yield Finding(DEAD_END, number, cells, cells, cells | group.rim, why)


def too_big(state: GridState) -> Iterator[Finding]:
    """A cell cannot join groups that would have too many cells together."""
    board = state.board
    beside: dict[int, Bits] = {}
    for group in state.groups.values():
        number = group.number
        earlier = beside.get(number, 0)
        beside[number] = earlier | group.rim
        if earlier & group.rim:
            for cell in each_bit(earlier & state.exits(group)):
                merged = board.flood(cell, state.holding[number])
                if merged.bit_count() > number:
                    why = "writing {number} in {cells} would make a group of {size}, too many"
                    yield Finding(CROSS_OUT, number, cell, merged, merged, why)


def needed_cell(state: GridState) -> Iterator[Finding]:
    """A group takes a cell without which it could not reach its size."""
    board = state.board
    for group in state.each_group():
        number, cells, reach = group.number, group.cells, group.reach
        held = state.holding[number]
        if group.missing <= 0:
            continue
        no_new_neighbours = held & board.spread(reach) == group.same_number_nearby
        if no_new_neighbours and not reach & ~(state.open_to(number) | held):
            continue  # Nothing has changed for this group since its reach was measured.
        state.deadline.check()
        reach = _reach(state, group)
        zone = board.spread(reach)
        spare = reach.bit_count() - number
        if spare < 0:
            why = f"{_needs(group, reach & held)} and can reach only {group.missing + spare}"
            yield Finding(DEAD_END, number, cells, cells, zone, why)
        elif spare == 0:
            why = f"{_needs(group, reach & held)} and can reach no more, so it takes {{cells}}"
            yield Finding(FILL, number, reach & ~held, cells, zone, why)
        elif found := _bottleneck(state, group, reach):
            cell, rest = found
            left = (rest ^ cells).bit_count() or "none"
            why = (
                f"{_needs(group, rest & held)} and could reach only {left} without {{cells}}, "
                "so that cell is {number}"
            )
            yield Finding(FILL, number, cell, cells, board.spread(rest), why)
        else:
            state.changed |= group.reach ^ reach if group.same_number_nearby else zone
            state.groups[cells] = Group(*group[:4], reach, held & zone)


def _needs(group: Group, written: Bits) -> str:
    joining = "" if written == group.cells else ", counting any {number} that it joins,"
    return "{group} needs {missing}" + joining


def _reach(state: GridState, group: Group) -> Bits:
    """Return the cells that the group could get to with the cells that it is missing."""
    board = state.board
    held = state.holding[group.number]
    allowed = state.open_to(group.number) | held
    reach = group.cells
    strangers = held ^ reach
    for left in reversed(range(group.missing)):
        grown = board.spread(reach) & allowed
        if met := board.spread(grown) & strangers:
            for other in board.parts(strangers, met):
                strangers ^= other
                if other.bit_count() > left:
                    allowed &= ~board.spread(other)
            grown &= allowed
        if grown == reach:
            break
        reach = grown
    return reach


def _bottleneck(state: GridState, group: Group, reach: Bits) -> tuple[Bits, Bits] | None:
    """Return a blank that the group cannot do without, and what it could reach without it."""
    flood, number = state.board.flood, group.number
    # A needed cell is in every way of finishing the group, so each way found clears suspects.
    suspects = state.board.narrows(reach) & state.blank
    while suspects:
        state.deadline.check()
        cell = suspects & group.rim or suspects
        cell &= -cell
        rest = flood(group.cells, reach ^ cell, number)
        if rest.bit_count() < number:
            return cell, rest
        suspects &= rest
    return None


def overcrowded(state: GridState) -> Iterator[Finding]:
    """Groups that cannot join each other need their cells separately, and there may be too few."""
    apart: dict[int, Bits] = {}
    needs: dict[int, int] = {}
    reach = 0
    for group in sorted(state.groups.values(), key=lambda group: group.reach.bit_count()):
        number = group.number
        reach |= group.reach
        if group.reach & apart.get(number, 0):
            needs[number] -= group.cells.bit_count()
        else:
            apart[number] = apart.get(number, 0) | group.cells
            needs[number] = needs.get(number, 0) + group.missing
    needed, space = sum(n for n in needs.values() if n > 0), reach & state.blank
    if needed > space.bit_count():
        why = (
            f"the unfinished groups need at least {needed} more cells between them, "
            f"and can reach only {space.bit_count()}"
        )
        zone = state.board.spread(reach)
        yield Finding(DEAD_END, 0, space, zone & state.blank, zone, why, tuple(needs))


def must_join(state: GridState) -> Iterator[Finding]:
    """With no room for a second group, a number's pieces must join, and cannot stray far."""
    board = state.board
    for number, pieces in _pieces_to_join(state).items():
        cells, open_cells = sum(pieces), state.open_to(number)
        missing = number - cells.bit_count()
        gaps, least = _gaps(board, pieces, open_cells, missing)
        why = (
            f"the numbers on the board leave {counted(max(_spare_cells(state), 0), 'cell')} to "
            "spare, too few for another group of {number}, so the unfinished {number}s are one "
            "group. It needs {missing}, and joining its pieces takes "
        )
        if least > missing:
            why += "more than that"
            yield Finding(DEAD_END, number, cells, cells, board.everywhere, why, (number,))
        elif lost := open_cells & ~board.near(gaps, gaps | open_cells, missing - least):
            why += f"at least {least}, which leaves too few to get to {{cells}}"
            why += ", so {number} is crossed out there"
            yield Finding(CROSS_OUT, number, lost, cells, board.everywhere, why, (number,))


def hard_to_join(state: GridState) -> dict[int, int]:
    """Return the count of pieces for each number that needs nearly all its cells to join them."""
    found = {}
    for number, pieces in _pieces_to_join(state).items():
        missing = number - sum(pieces).bit_count()
        _, least = _gaps(state.board, pieces, state.open_to(number), missing)
        if missing - least <= _FEW_TO_STRAY_WITH:
            found[number] = len(pieces)
    return found


def _pieces_to_join(state: GridState) -> dict[int, list[Bits]]:
    """Return the unfinished groups of each large number, if they must all become one."""
    pieces: dict[int, list[Bits]] = {}
    for group in state.groups.values():
        if group.number >= SMALLEST_TO_JOIN:
            pieces.setdefault(group.number, []).append(group.cells)
    return {
        number: some
        for number, some in pieces.items()
        if len(some) > 1 and sum(some).bit_count() <= number and number > _spare_cells(state)
    }


def _spare_cells(state: GridState) -> int:
    """Count the blanks that are left when each number on the board has as few groups as it can."""
    missing = sum(-cells.bit_count() % number for number, cells in state.holding.items())
    return state.blank.bit_count() - missing


def _gaps(board: BitGrid, pieces: list[Bits], open_cells: Bits, most: int) -> tuple[Bits, int]:
    """Add rings of cells round the pieces until they meet. Return the cells and the ring count.

    Each ring cuts a piece off from another, and no two share a cell, so joining the pieces takes a
    cell from each. Counting stops just above `most`.
    """
    covered, rings = sum(pieces), 0
    while len(pieces) > 1 and rings <= most:
        rims = (board.spread(piece) & open_cells & ~covered for piece in pieces)
        covered |= min(rims, key=int.bit_count)
        rings += 1
        pieces = list(board.parts(covered))
    return covered, rings
