"""Backtracking over the techniques, with the standard library alone."""

from collections import Counter
from collections.abc import Iterator

from pips_logic.fillomino.board import Bits, each_bit
from pips_logic.fillomino.joining import hard_to_join
from pips_logic.fillomino.model import Grid
from pips_logic.fillomino.state import State
from pips_logic.fillomino.techniques import settle

# How many dead ends each cell had a part in. Branching there keeps the search on the hard spot.
Blame = Counter[Bits]


def search(start: State) -> Iterator[Grid | None]:
    """Each solution once, and None at each other node, so that the caller can ration the work."""
    blame = Blame()
    stack = [start.copy()]
    while stack:
        state = stack.pop()
        if dead_end := settle(state):
            blame.update(each_bit(dead_end.evidence))
            yield None
        elif not state.blank:
            yield state.grid()
        else:
            number, cell = branches(state, blame)[0]
            other = state.copy()
            other.cross_out(number, cell)
            state.fill(number, cell)
            stack += other, state
            yield None


def branches(state: State, blame: Blame) -> list[tuple[int, Bits]]:
    """Numbers and cells to split the cases on, best first: the ways out of hard-pressed groups."""
    scored, pieces = [], hard_to_join(state)
    for group in state.groups.values():
        exits = state.exits(group)
        # The more pieces a group must join, the less freedom each has, and the more it decides.
        freedom = (exits.bit_count() / pieces.get(group.number, 1)) ** 2
        scored += [(freedom / (1 + blame[cell]), group.number, cell) for cell in each_bit(exits)]
    if scored:
        return [(number, cell) for _, number, cell in sorted(scored)]
    cell = state.blank & -state.blank
    return [(next(n for n in range(1, state.cap + 1) if state.open_to(n) & cell), cell)]
