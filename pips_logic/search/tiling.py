"""Whether the free cells can still be tiled: a perfect matching along the live edges."""

from pips_logic.search import board, word


class Tiling:
    """Keeps one tiling from call to call, and mends only the pairs that have been broken."""

    def __init__(self, position: board.Board) -> None:
        self.board = position
        cells = self.board.cell_count
        self.links = word.allocate(self.board.memory, 7 * cells)  # Four neighbours for each cell.
        self.degree = word.tail(self.links, 4 * cells)
        self.mate = word.tail(self.degree, cells)
        self.visited = word.tail(self.mate, cells)
        self.visit = 0

    def exists(self) -> bool:
        b = self.board
        for cell in range(b.cell_count):
            self.degree[cell] = 0
        for index in range(b.live_count):
            edge = b.live[2 * index]
            self.link(b.head[edge], b.foot[edge])
            self.link(b.foot[edge], b.head[edge])
        for cell in range(b.cell_count):
            if not self.is_paired(cell):
                self.mate[cell] = cell  # Its own mate: single.
        for cell in range(b.cell_count):
            if b.pips[cell] and self.mate[cell] == cell:
                self.visit += 1
                if not self.pair_up(cell):
                    return b.blame(cell)
        return True

    def link(self, cell: int, other: int) -> None:
        self.links[4 * cell + self.degree[cell]] = other
        self.degree[cell] += 1

    def is_paired(self, cell: int) -> bool:
        for index in range(4 * cell, 4 * cell + self.degree[cell]):
            if self.links[index] == self.mate[cell]:
                return self.mate[self.mate[cell]] == cell
        return False

    def pair_up(self, cell: int) -> bool:
        """Find a mate for a cell, taking one from a cell that can find another."""
        for index in range(4 * cell, 4 * cell + self.degree[cell]):
            other = self.links[index]
            if self.visited[other] != self.visit:
                self.visited[other] = self.visit
                if self.mate[other] == other or self.pair_up(self.mate[other]):
                    self.mate[cell], self.mate[other] = other, cell
                    return True
        return False
