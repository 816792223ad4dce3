"""A board during a search: its geometry, what has been laid, and what is still possible.

Everything is a small integer. Cells are numbered region by region. A set of pips is 7 bits. An
*edge* joins two neighbouring cells, its head and its foot. A *face* is an oriented domino,
8 * (pips on the head) + (pips on the foot), so a set of faces fits one word. A *kind* is the
smaller of a domino's two faces. A *move* lays a face on an edge: 64 * edge + face.
"""

from pips_logic.core.grid import Cell
from pips_logic.core.model import Domino, Placement, Region
from pips_logic.errors import PuzzleError
from pips_logic.search import word

PIP_VALUES = 7
ANY_PIPS = 0b1111111
KIND_SLOTS = 55  # The length of a table by kind, since the largest kind is 8 * 6 + 6.
FLAGS_IN_A_WORD = 62  # This keeps clear of a signed word's top bit.
SAVED_FIELDS = 3  # The attributes that `save` copies into the start of the state.

# The other four rules are all a least and a greatest total.
TOTAL = 0
EQUALS = 1
UNEQUAL = 2


def turned(face: int) -> int:
    return (face & 7) << 3 | face >> 3


def kind_of(face: int) -> int:
    return min(face, turned(face))


def allowed_after(rule: int, allowed: int, value: int) -> int:
    """The pips that a rule leaves to a region's other cells, once one of them shows `value`."""
    if rule == EQUALS:
        return word.bit(value)
    return allowed & ~word.bit(value) if rule == UNEQUAL else allowed


def needs(low: int, high: int, allowed: int) -> int:
    """What the rest of a region needs, as one word of a key."""
    return (max(low, 0) << 16 | high) << 8 | allowed


def require(is_in_range: bool) -> None:
    """Compiled arrays have no bounds checks, so even a Puzzle is not taken on trust."""
    if not is_in_range:
        raise PuzzleError("this Puzzle was changed after it was validated")


class Board:
    def __init__(self, regions: tuple[Region, ...], dominoes: tuple[Domino, ...]) -> None:
        self.domino_count = self.unlaid = len(dominoes)
        self.cell_count = cells = 2 * self.domino_count
        self.region_count = count = len(regions)
        require(self.domino_count <= 255)  # The pruning counts cells in 9 bits.
        self.flag_words = (cells + self.domino_count - 1) // FLAGS_IN_A_WORD + 1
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
        self.first_flag = word.allocate(self.memory, KIND_SLOTS)

        # What a move changes lies in one block, so that one copy saves or restores it.
        self.fixed_size = (
            SAVED_FIELDS + KIND_SLOTS + PIP_VALUES + self.flag_words + 4 * count + cells
        )
        self.state = word.allocate(self.memory, self.fixed_size + 4 * cells)
        self.copies = word.tail(self.state, SAVED_FIELDS)  # By kind: the dominoes in the tray.
        self.supply = word.tail(self.copies, KIND_SLOTS)  # By pips: the halves in the tray.
        # There is a flag for each cell that is covered, and for each domino that is laid.
        self.flags = word.tail(self.supply, PIP_VALUES)
        # By region: how many cells are blank, the least and the most that those may add up to,
        # and the pips that an = or != rule leaves to them.
        self.blanks = word.tail(self.flags, self.flag_words)
        self.low = word.tail(self.blanks, count)
        self.high = word.tail(self.low, count)
        self.allowed = word.tail(self.high, count)
        self.pips = word.tail(self.allowed, count)  # By cell: what it may show; 0 once covered.
        # An edge is live while some face fits it. Each takes two words: the edge, then its faces.
        self.live = word.tail(self.pips, cells)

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
            require(0 < len(cells) <= self.cell_count - cell)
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
        require(0 < cell == self.cell_count)

    def read_tray(self, dominoes: tuple[Domino, ...]) -> None:
        for index in range(self.domino_count):
            a, b = dominoes[index]
            require(0 <= a < PIP_VALUES and 0 <= b < PIP_VALUES)
            self.tray[index] = face = 8 * a + b
            self.copies[kind_of(face)] += 1
            self.supply[a] += 1
            self.supply[b] += 1
            self.faces_in_tray |= word.bit(face) | word.bit(turned(face))
        flag = self.cell_count
        for kind in range(KIND_SLOTS):
            self.first_flag[kind] = flag
            flag += self.copies[kind]

    def find_edges(self) -> None:
        spots = word.allocate(self.memory, self.cell_count)
        height = width = 0
        for cell in range(self.cell_count):
            row, column = self.coordinates[cell]
            require(0 <= row < 256 and 0 <= column < 256)
            spots[cell] = row << 8 | column
            height, width = max(height, row + 2), max(width, column + 2)
        numbers = word.allocate(self.memory, height * width)  # 1 + the cell; 0 for a gap.
        for cell in range(self.cell_count):
            spots[cell] = (spots[cell] >> 8) * width + (spots[cell] & 255)
            require(not numbers[spots[cell]])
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
        self.allowed[region] = allowed_after(self.rule[region], self.allowed[region], value)
        # Clipping gives the same key to positions that differ only in room that cannot be used.
        self.low[region] = max(self.low[region] - value, 0)
        self.high[region] = min(self.high[region] - value, 6 * self.blanks[region])
        return self.low[region] <= self.high[region]

    def raise_flag(self, flag: int) -> None:
        self.flags[flag // FLAGS_IN_A_WORD] |= word.bit(flag % FLAGS_IN_A_WORD)

    def blame(self, cell: int) -> bool:
        """Note where a dead end showed. Always False, for the caller to return."""
        self.failures[cell] += 1
        return False

    def lay_at(self, index: int, first: Cell, second: Cell) -> bool:
        """Lay a domino of the tray on two adjacent cells."""
        head = self.coordinates.index(min(first, second))
        foot = self.coordinates.index(max(first, second))
        require(0 <= index < self.domino_count)
        face = self.tray[index]
        for edge in range(self.live_count):
            if self.head[edge] == head and self.foot[edge] == foot:
                return self.lay(64 * edge + (face if first < second else turned(face)))
        return False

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
                low, high = self.low[region], self.high[region]
                self.key_words[length] = needs(low, high, self.allowed[region])
                length += 1
        return word.freeze(self.key_words, length)

    def placement(self) -> Placement:
        """A full board in tray order. Of identical dominoes, the first was laid first."""
        skip = word.allocate(self.memory, KIND_SLOTS)  # By kind: the moves looked at so far.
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
