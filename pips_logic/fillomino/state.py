"""What is known part of the way through a puzzle: the numbers written and those crossed out."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pips_logic.core.limits import Deadline
from pips_logic.fillomino.board import BitGrid, Bits
from pips_logic.fillomino.model import Grid


class Group(NamedTuple):
    number: int
    cells: Bits
    rim: Bits  # The cells beside it.
    missing: int  # How many more cells it needs.
    reach: Bits  # It cannot grow beyond these cells. Until that is measured, the whole board.
    # The cells of its number in and beside `reach`, when that was measured.
    same_number_nearby: Bits = 0


class State:
    """A grid being solved.

    No list of numbers is kept for a blank cell, since with no cap it would be as long as the board
    is large. A cell may hold any number that its pocket allows and that is not crossed out there.
    """

    __slots__ = ("blank", "board", "cap", "changed", "crossed", "deadline", "groups", "holding")

    def __init__(self, grid: Grid, max_number: int | None, deadline: Deadline) -> None:
        self.board = BitGrid(len(grid), len(grid[0]))
        self.cap = max_number or len(grid) * len(grid[0])
        self.deadline = deadline
        self.blank: Bits = self.board.everywhere
        self.holding: dict[int, Bits] = {}
        self.crossed: dict[int, Bits] = {}
        self.groups: dict[Bits, Group] = {}  # By their cells, until they are finished and closed.
        self.changed: Bits = self.blank  # Where things have changed since the last standstill.
        for number, cells in self.board.holding(grid).items():
            self.fill(number, cells)

    def copy(self) -> "State":
        twin = object.__new__(State)
        twin.board, twin.cap, twin.deadline = self.board, self.cap, self.deadline
        twin.blank, twin.changed = self.blank, self.changed
        twin.holding, twin.crossed = self.holding.copy(), self.crossed.copy()
        twin.groups = self.groups.copy()
        return twin

    def fill(self, number: int, cells: Bits) -> None:
        board = self.board
        self.blank &= ~cells
        self.holding[number] = held = self.holding.get(number, 0) | cells
        for part in board.parts(held, cells):
            if part & ~cells:
                for absorbed in board.parts(part & ~cells):
                    self.groups.pop(absorbed, None)
            zone = board.spread(part)
            self.changed |= zone
            missing = number - part.bit_count()
            self.groups[part] = Group(number, part, zone ^ part, missing, board.everywhere)

    def cross_out(self, number: int, cells: Bits) -> None:
        self.crossed[number] = self.crossed.get(number, 0) | cells
        self.changed |= cells

    def open_to(self, number: int) -> Bits:
        """The blank cells in which `number` is not crossed out."""
        return self.blank & ~self.crossed.get(number, 0)

    def exits(self, group: Group) -> Bits:
        return group.rim & self.blank & ~self.crossed.get(group.number, 0)

    def each_group(self) -> Iterator[Group]:
        """The groups, leaving out any that grows or closes while the caller goes through them."""
        groups = self.groups
        return (group for group in list(groups.values()) if group.cells in groups)

    def numbers_for(self, pocket: Bits) -> list[int]:
        """What a pocket may hold: the numbers that fit in it, and those of groups beside it."""
        fits = min(pocket.bit_count(), self.cap)
        beside = {g.number for g in self.groups.values() if g.rim & pocket and g.number > fits}
        return [*range(1, fits + 1), *sorted(beside)]

    def room_for(self, number: int, cells: Bits) -> Bits:
        """Those of `cells` that a group of `number` can reach, or where a new one would fit."""
        open_cells = self.open_to(number)
        unreached = cells = cells & open_cells
        for group in self.groups.values():
            if group.number == number:
                unreached &= ~group.reach
        if unreached:
            apart = open_cells & ~self.board.spread(self.holding.get(number, 0))
            for space in self.board.parts(apart, unreached):
                if space.bit_count() >= number:
                    unreached &= ~space
        return cells & ~unreached

    def with_groups(self, cells: Bits, numbers: Iterable[int]) -> Bits:
        """`cells`, and the rest of each group of one of `numbers` that lies partly in them."""
        for number in numbers:
            held = self.holding.get(number, 0)
            cells |= self.board.flood(cells & held, held)
        return cells

    def grid(self) -> Grid:
        return self.board.grid(self.holding)
