"""A board during a search: its geometry, what has been laid, and what is still possible.

Everything is a small integer. Cells are numbered region by region. A set of pips is 7 bits. An
*edge* joins two neighbouring cells, its head and its foot. A *face* is an oriented domino,
8 * (pips on the head) + (pips on the foot), so a set of faces fits one word. A *kind* is the
smaller of a domino's two faces. A *move* lays a face on an edge: 64 * edge + face.
"""

from pips_logic.grid import Cell
from pips_logic.model import Domino, Placement, Region
from pips_logic.search import word

ANY_PIPS = 0b1111111

# The other four rules are all a least and a greatest total.
TOTAL = 0
EQUALS = 1
UNEQUAL = 2


def turned(face: int) -> int:
    return (face & 7) << 3 | face >> 3


def kind_of(face: int) -> int:
    return min(face, turned(face))


class Board:
    def __init__(self, regions: tuple[Region, ...], dominoes: tuple[Domino, ...]) -> None:
        self.domino_count = self.unlaid = len(dominoes)
        self.cell_count = cells = 2 * self.domino_count
        self.region_count = count = len(regions)
        self.flag_words = (3 * self.domino_count + 61) // 62
        self.faces_in_tray = self.live_count = 0
        self.memory: list[bytearray] = []

        # What never changes.
        self.coordinates: list[Cell] = []
        self.first_cell = word.allocate(self.memory, count + 1)
        self.rule = word.allocate(self.memory, count)
        self.region_of = word.allocate(self.memory, cells)
        self.head = word.allocate(self.memory, 2 * cells)
        self.foot = word.allocate(self.memory, 2 * cells)
        self.tray = word.allocate(self.memory, self.domino_count)
        self.first_flag = word.allocate(self.memory, 55)

        # What a move changes lies in one block, so that one copy saves or restores it.
        self.fixed_size = 3 + 55 + 7 + self.flag_words + 4 * count + cells
        self.state = word.allocate(self.memory, self.fixed_size + 4 * cells)
        self.copies = word.tail(self.state, 3)  # By kind: how many are in the tray.
        self.supply = word.tail(self.copies, 55)  # By pips: how many halves are in the tray.
        self.flags = word.tail(self.supply, 7)  # A bit for each covered cell and laid domino.
        self.blanks = word.tail(self.flags, self.flag_words)  # By region: cells not yet covered,
        self.low = word.tail(self.blanks, count)  # the least that they must add up to,
        self.high = word.tail(self.low, count)  # the most that they may,
        self.allowed = word.tail(self.high, count)  # and the pips that = or != leaves them.
        self.pips = word.tail(self.allowed, count)  # By cell: what it may show; 0 once covered.
        self.live = word.tail(self.pips, cells)  # Pairs of an edge and the faces that fit it.

        self.laid = word.allocate(self.memory, self.domino_count)  # The latest move comes first.
        self.covering = word.allocate(self.memory, cells)  # By cell: the move that covers it.
        self.failures = word.allocate(self.memory, cells)  # By cell: the dead ends met there.
        self.key_words = word.allocate(self.memory, self.flag_words + count)
        self.read_regions(regions)
        self.read_tray(dominoes)
        self.find_edges()

    def read_regions(self, regions: tuple[Region, ...]) -> None:
        cell = 0
        for region in range(self.region_count):
            kind, target, cells = regions[region]
            for place in cells:
                self.coordinates.append(place)
                self.region_of[cell] = region
                self.pips[cell] = ANY_PIPS
                cell += 1
            self.first_cell[region + 1] = cell
            self.blanks[region] = blanks = cell - self.first_cell[region]
            self.allowed[region] = ANY_PIPS
            self.high[region] = 6 * blanks
            if target is None:
                if blanks > 1 and kind != "empty":
                    self.rule[region] = EQUALS if kind == "equals" else UNEQUAL
                continue
            total = target  # A C integer in the compiled form, which None cannot be.
            if kind != "less":
                self.low[region] = total if kind == "sum" else total + 1
            if kind != "greater":
                self.high[region] = min(6 * blanks, total if kind == "sum" else total - 1)

    def read_tray(self, dominoes: tuple[Domino, ...]) -> None:
        for index in range(self.domino_count):
            a, b = dominoes[index]
            self.tray[index] = face = 8 * a + b
            self.copies[kind_of(face)] += 1
            self.supply[a] += 1
            self.supply[b] += 1
            self.faces_in_tray |= word.bit(face) | word.bit(turned(face))
        flag = self.cell_count
        for kind in range(55):
            self.first_flag[kind] = flag
            flag += self.copies[kind]

    def find_edges(self) -> None:
        spots = word.allocate(self.memory, self.cell_count)
        height = width = 0
        for cell in range(self.cell_count):
            row, column = self.coordinates[cell]
            spots[cell] = row << 8 | column
            height, width = max(height, row + 2), max(width, column + 2)
        numbers = word.allocate(self.memory, height * width)  # 1 + the cell; 0 for a gap.
        for cell in range(self.cell_count):
            spots[cell] = (spots[cell] >> 8) * width + (spots[cell] & 255)
            numbers[spots[cell]] = 1 + cell
        for cell in range(self.cell_count):
            self.add_edge(cell, numbers[spots[cell] + 1] - 1)
            self.add_edge(cell, numbers[spots[cell] + width] - 1)

    def add_edge(self, head: int, foot: int) -> None:
        if foot >= 0:
            edge = self.live_count
            self.head[edge], self.foot[edge] = head, foot
            self.live[2 * edge], self.live[2 * edge + 1] = edge, self.faces_in_tray
            self.live_count += 1

    def lay(self, move: int) -> bool:
        """Make a move. If it breaks a rule, say so: the board must then be restored."""
        edge, face = move >> 6, move & 63
        kind = kind_of(face)
        if not self.copies[kind]:
            return False
        self.copies[kind] -= 1
        if not self.copies[kind]:
            self.faces_in_tray &= ~(word.bit(face) | word.bit(turned(face)))
        self.raise_flag(self.first_flag[kind] + self.copies[kind])
        self.unlaid -= 1
        head, foot = self.head[edge], self.foot[edge]
        self.laid[self.unlaid] = self.covering[head] = self.covering[foot] = move
        return self.cover(head, face >> 3) and self.cover(foot, face & 7)

    def cover(self, cell: int, value: int) -> bool:
        region = self.region_of[cell]
        if not self.pips[cell] & self.allowed[region] & word.bit(value):
            return False
        self.pips[cell] = 0
        self.raise_flag(cell)
        self.supply[value] -= 1
        self.blanks[region] -= 1
        if self.rule[region] == EQUALS:
            self.allowed[region] = word.bit(value)
        elif self.rule[region] == UNEQUAL:
            self.allowed[region] &= ~word.bit(value)
        # Clipping gives the same key to positions that differ only in room that cannot be used.
        self.low[region] = max(self.low[region] - value, 0)
        self.high[region] = min(self.high[region] - value, 6 * self.blanks[region])
        return self.low[region] <= self.high[region]

    def raise_flag(self, flag: int) -> None:
        self.flags[flag // 62] |= word.bit(flag % 62)

    def blame(self, cell: int) -> bool:
        """Note where a dead end showed. Always False, for the caller to return."""
        self.failures[cell] += 1
        return False

    def lay_at(self, index: int, first: Cell, second: Cell) -> bool:
        """Lay a domino of the tray on two adjacent cells."""
        head = self.coordinates.index(min(first, second))
        foot = self.coordinates.index(max(first, second))
        edge = 0
        while self.head[edge] != head or self.foot[edge] != foot:
            edge += 1
        face = self.tray[index]
        return self.lay(64 * edge + (face if first < second else turned(face)))

    def save(self) -> bytes:
        self.state[0], self.state[1] = self.unlaid, self.live_count
        self.state[2] = self.faces_in_tray
        return word.freeze(self.state, self.fixed_size + 2 * self.live_count)

    def restore(self, saved: bytes) -> None:
        word.thaw(self.state, saved)
        self.unlaid, self.live_count = self.state[0], self.state[1]
        self.faces_in_tray = self.state[2]

    def is_half_filled(self, region: int) -> bool:
        return 0 < self.blanks[region] < self.first_cell[region + 1] - self.first_cell[region]

    def key(self) -> bytes:
        """All that the rest of the search depends on: free cells, tray and half-filled regions."""
        length = self.flag_words
        for index in range(length):
            self.key_words[index] = self.flags[index]
        for region in range(self.region_count):
            if self.is_half_filled(region):
                needs = self.low[region] << 16 | self.high[region]
                self.key_words[length] = needs << 8 | self.allowed[region]
                length += 1
        return word.freeze(self.key_words, length)

    def placement(self) -> Placement:
        """A full board in tray order. Of identical dominoes, the first was laid first."""
        skip = word.allocate(self.memory, 55)  # By kind: how many moves have been looked at.
        positions = []
        for index in range(self.domino_count):
            face = self.tray[index]
            kind = kind_of(face)
            while True:
                skip[kind] += 1
                move = self.laid[self.domino_count - skip[kind]]
                if kind_of(move & 63) == kind:
                    break
            head = self.coordinates[self.head[move >> 6]]
            foot = self.coordinates[self.foot[move >> 6]]
            positions.append((head, foot) if move & 63 == face else (foot, head))
        self.memory.pop()
        return tuple(positions)
