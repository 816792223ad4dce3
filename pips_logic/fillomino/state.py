"""What is known part of the way through a puzzle, and the findings that add to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pips_logic.core.grid import Cell, short_name
from pips_logic.core.limits import Deadline
from pips_logic.core.wording import counted, listed
from pips_logic.fillomino.bits import BitGrid, Bits
from pips_logic.fillomino.model import Grid

_MOST_CELLS_NAMED = 12


class Group(NamedTuple):
    number: int
    cells: Bits
    rim: Bits  # The cells beside it.
    missing: int  # How many more cells it needs.
    reach: Bits  # It cannot grow beyond these cells. Until that is measured, the whole board.
    # The cells of its number in and beside `reach`, when that was measured.
    same_number_nearby: Bits = 0


class GridState:
    """A grid being solved: the numbers that are written, and those that are crossed out.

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

    def copy(self) -> "GridState":
        twin = object.__new__(GridState)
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
        """Return the blanks in which `number` is not crossed out."""
        return self.blank & ~self.crossed.get(number, 0)

    def exits(self, group: Group) -> Bits:
        return group.rim & self.blank & ~self.crossed.get(group.number, 0)

    def each_group(self) -> Iterator[Group]:
        """Yield the groups, but none that grows or closes while the caller goes through them."""
        groups = self.groups
        return (group for group in list(groups.values()) if group.cells in groups)

    def numbers_for(self, pocket: Bits) -> list[int]:
        """Return the numbers that fit in the pocket, and those of groups beside it."""
        fits = min(pocket.bit_count(), self.cap)
        beside = {g.number for g in self.groups.values() if g.rim & pocket and g.number > fits}
        return [*range(1, fits + 1), *sorted(beside)]

    def room_for(self, number: int, cells: Bits) -> Bits:
        """Return those of `cells` that a group of `number` can reach, or where a new one fits."""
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
        """Return `cells`, with the rest of each group of `numbers` that lies partly in them."""
        for number in numbers:
            held = self.holding.get(number, 0)
            cells |= self.board.flood(cells & held, held)
        return cells

    def grid(self) -> Grid:
        return self.board.grid(self.holding)


FILL, CROSS_OUT, DEAD_END = "fill", "cross out", "dead end"


@dataclass(eq=False, slots=True)
class Finding:
    """`number` goes in `cells`, or cannot go there, or the state has no solution.

    Solving never reads the reason, so `why` is a template, which `clause` fills in.
    """

    effect: str
    number: int
    cells: Bits
    subject: Bits  # The group or the space that the reason is about.
    evidence: Bits  # The reason rests on what is written, and on `number` crossed out, in these.
    why: str
    # If there are any, it rests on groups of every number, and on these crossed out in `subject`.
    rivals: tuple[int, ...] = ()
    technique: str = ""
    blank: Bits = 0  # The blank cells when it was found.
    what_if: tuple["Finding", ...] = ()  # A trial's own findings.

    def apply(self, state: GridState) -> None:
        if self.effect == FILL:
            state.fill(self.number, self.cells)
        elif self.effect == CROSS_OUT:
            state.cross_out(self.number, self.cells)

    def clause(self, board: BitGrid) -> str:
        subject = board.cells(self.subject)
        return self.why.format(
            number=self.number,
            cells=cells_name(board.cells(self.cells)),
            place=short_name(subject[0]),
            group=f"the {self.number} at {short_name(subject[0])}",
            size=counted(len(subject), "cell"),
            missing=counted(self.number - len(subject), "more cell"),
        )


def cells_name(cells: tuple[Cell, ...]) -> str:
    """'r1c2', 'r1c2, r1c3 and r2c1', or a count of many."""
    if len(cells) > _MOST_CELLS_NAMED:
        return f"the {len(cells)} cells from {short_name(cells[0])} to {short_name(cells[-1])}"
    return listed(map(short_name, cells))
