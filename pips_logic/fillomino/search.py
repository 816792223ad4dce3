"""Backtracking over the techniques, with the standard library alone."""

from collections import Counter
from collections.abc import Iterator

from pips_logic.fillomino.board import Bits, each_bit
from pips_logic.fillomino.model import Grid
from pips_logic.fillomino.position import Position
from pips_logic.fillomino.techniques import settle


def search(start: Position) -> Iterator[Grid | None]:
    """Each solution once, and None at each dead end, so that the caller can ration the work."""
    blame: Counter[Bits] = Counter()
    stack = [start.copy()]
    while stack:
        position = stack.pop()
        if dead_end := settle(position):
            blame.update(each_bit(dead_end.subject))
            yield None
        elif not position.blank:
            yield position.grid()
        else:
            number, cell = branch(position, blame)
            other = position.copy()
            other.cross_out(number, cell)
            position.fill(number, cell)
            stack += other, position


def branch(position: Position, blame: Counter[Bits]) -> tuple[int, Bits]:
    """A number and a cell to split the cases on: a way out of the most hard-pressed group."""
    if position.groups:
        group = min(
            position.groups.values(),
            key=lambda g: position.exits(g).bit_count() / (1 + blame[g.cells & -g.cells]),
        )
        return group.number, next(each_bit(position.exits(group)))
    cell = position.blank & -position.blank
    return next(n for n in range(1, position.cap + 1) if position.open_to(n) & cell), cell
