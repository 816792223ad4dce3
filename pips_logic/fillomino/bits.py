"""Sets of cells as the bits of one integer, so that a whole set takes a step at once."""

from collections.abc import Iterator

from pips_logic.core.grid import Cell
from pips_logic.fillomino.model import BLANK, Grid, numbers_in, with_numbers

Bits = int


def each_bit(cells: Bits) -> Iterator[Bits]:
    """Yield each cell as a set of its own, in reading order."""
    while cells:
        first = cells & -cells
        yield first
        cells ^= first


class BitGrid:
    """The geometry of a grid. An unused bit after each row keeps steps from wrapping round."""

    def __init__(self, rows: int, columns: int) -> None:
        self.empty, self.stride = ((BLANK,) * columns,) * rows, columns + 1
        self.everywhere: Bits = sum(((1 << columns) - 1) << r * self.stride for r in range(rows))

    def bit(self, cell: Cell) -> Bits:
        return 1 << cell[0] * self.stride + cell[1]

    def cells(self, cells: Bits) -> tuple[Cell, ...]:
        return tuple(divmod(bit.bit_length() - 1, self.stride) for bit in each_bit(cells))

    def spread(self, cells: Bits) -> Bits:
        """Return the cells and their neighbours, perhaps with bits that are off the board."""
        return cells | cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride

    def flood(self, cells: Bits, within: Bits, enough: int = 0) -> Bits:
        """Return what `cells` connect to inside `within`, stopping once there are `enough`."""
        stride = self.stride
        while True:
            # This is `spread`, written out because solving spends most of its time here.
            grown = cells | (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & within
            if grown == cells or (enough and grown.bit_count() >= enough):
                return grown
            cells = grown

    def near(self, cells: Bits, within: Bits, steps: int) -> Bits:
        """Return what `cells` connect to inside `within`, in at most so many steps."""
        for _ in range(steps):
            before, cells = cells, self.spread(cells) & within
            if cells == before:
                break
        return cells

    def narrows(self, cells: Bits) -> Bits:
        """Return the cells that may split `cells`: their neighbours do not join up round them."""
        up, down = cells << self.stride, cells >> self.stride
        left, right = cells << 1, cells >> 1
        # Going clockwise round a cell, each run of its neighbours ends at one of these.
        a, b = up & ~(right & up >> 1), right & ~(down & down >> 1)
        c, d = down & ~(left & down << 1), left & ~(up & up << 1)
        return cells & (a & b | c & d | (a | b) & (c | d))

    def parts(self, within: Bits, seeds: Bits = -1) -> Iterator[Bits]:
        """Yield the connected parts of `within`, or only those that hold one of `seeds`."""
        seeds &= within
        while seeds:
            part = self.flood(seeds & -seeds, within)
            yield part
            seeds &= ~part

    def holding(self, grid: Grid) -> dict[int, Bits]:
        """Return the cells of each number in `grid`."""
        holding: dict[int, Bits] = {}
        for cell, number in numbers_in(grid).items():
            holding[number] = holding.get(number, 0) | self.bit(cell)
        return holding

    def grid(self, holding: dict[int, Bits]) -> Grid:
        numbers = {cell: number for number, cells in holding.items() for cell in self.cells(cells)}
        return with_numbers(self.empty, numbers)
