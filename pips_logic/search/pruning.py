"""What follows from a position without a guess. Nothing here ever removes a solution."""

from pips_logic.search import board, region_pruning, word

# A set of faces is an 8 by 8 matrix of bits: a row for each head, a column for each foot.
# These masks have names because Cython would compute with a wide literal as a Python integer.
FIRST_COLUMN = 0x01010101010101
CORNERS_OF_2 = 0x00AA00AA00AA00AA  # The top right quarter of each 2 by 2 block, and so on.
CORNERS_OF_4 = 0x0000CCCC0000CCCC
CORNERS_OF_8 = 0x00000000F0F0F0F0

_memory: list[bytearray] = []
FACES_WITH_HEAD = word.allocate(_memory, 128)  # For each set of pips.


def _fill_table() -> None:
    for pips in range(128):
        for row in range(7):
            FACES_WITH_HEAD[pips] |= (pips >> row & 1) * 127 * word.bit(8 * row)


_fill_table()


def head_pips(faces: int) -> int:
    rows = (faces + 127 * FIRST_COLUMN) >> 7 & FIRST_COLUMN  # A row that is not empty carries.
    rows |= rows >> 7
    rows |= rows >> 14
    return (rows | rows >> 28) & 127


def foot_pips(faces: int) -> int:
    faces |= faces >> 32
    faces |= faces >> 16
    return (faces | faces >> 8) & 127


def other_faces(faces: int) -> int:
    """Each domino turned round, which transposes the matrix. A double has no other face."""
    swap = (faces ^ faces >> 7) & CORNERS_OF_2
    faces ^= swap ^ swap << 7
    swap = (faces ^ faces >> 14) & CORNERS_OF_4
    faces ^= swap ^ swap << 14
    swap = (faces ^ faces >> 28) & CORNERS_OF_8
    return (faces ^ swap ^ swap << 28) & ~region_pruning.DOUBLES


class Pruner:
    def __init__(self, position: board.Board) -> None:
        self.board = position
        self.regions = region_pruning.RegionPruner(position)
        cells = self.board.cell_count
        self.options = word.allocate(self.board.memory, 4 * cells)  # By cell: the moves on it,
        self.degree = word.tail(self.options, cells)  # its live edges,
        self.reached = word.tail(self.degree, cells)  # the pips that those moves show there,
        self.claim = word.tail(self.reached, cells)  # and 1 + the edge that must cover it, or 0.
        self.fit_once = self.fit_twice = self.fit_thrice = 0  # Dominoes with that many moves.
        self.changed = False

    def settle(self) -> bool:
        """Prune and lay forced dominoes until nothing more follows. False at a dead end."""
        self.changed = True
        while self.changed and self.board.unlaid:
            self.changed = False
            if not self.regions.prune():
                return False
            self.narrow_edges()
            if not (self.narrow_cells() and self.lay_forced()):
                return False
        return True

    def narrow_edges(self) -> None:
        """Keep on each edge the faces that suit both its cells, and count what is kept."""
        b = self.board
        for index in range(4 * b.cell_count):
            self.options[index] = 0  # This clears the three arrays that follow it, too.
        kept = once = twice = thrice = 0
        for index in range(b.live_count):
            edge = b.live[2 * index]
            head, foot = b.head[edge], b.foot[edge]
            faces = b.live[2 * index + 1] & b.faces_in_tray
            faces &= FACES_WITH_HEAD[b.pips[head]] & b.pips[foot] * FIRST_COLUMN
            if faces and b.region_of[head] == b.region_of[foot]:
                faces &= self.regions.faces_inside(b.region_of[head], b.pips[head], b.pips[foot])
            if not faces:
                continue
            b.live[2 * kept], b.live[2 * kept + 1] = edge, faces
            kept += 1
            count = word.size(faces)
            self.options[head] += count
            self.options[foot] += count
            self.degree[head] += 1
            self.degree[foot] += 1
            self.reached[head] |= head_pips(faces)
            self.reached[foot] |= foot_pips(faces)
            thrice |= twice & faces
            twice |= once & faces
            once |= faces
        b.live_count = kept
        other_once, other_twice = other_faces(once), other_faces(twice)
        self.fit_once = once | other_once
        self.fit_twice = twice | other_twice | once & other_once
        self.fit_thrice = thrice | other_faces(thrice) | twice & other_once | once & other_twice

    def narrow_cells(self) -> bool:
        b = self.board
        for cell in range(b.cell_count):
            if b.pips[cell] != self.reached[cell]:
                if not self.reached[cell]:
                    return b.blame(cell)
                b.pips[cell] = self.reached[cell]
                self.changed = True
        return not b.faces_in_tray & ~self.fit_once

    def lay_forced(self) -> bool:
        """Make each move that is the only one for its cell or for its domino."""
        b = self.board
        for index in range(b.live_count):
            edge, faces = b.live[2 * index], b.live[2 * index + 1]
            head, foot = b.head[edge], b.foot[edge]
            if self.options[head] != 1 and self.options[foot] != 1:
                faces &= ~self.fit_twice
            if faces:
                self.changed = True
                if faces & (faces - 1) or not b.lay(64 * edge + word.lowest(faces)):
                    return b.blame(head)
            elif self.degree[head] == 1 or self.degree[foot] == 1:
                self.claim[head] = self.claim[foot] = 1 + edge
        self.drop_rival_edges()
        return True

    def drop_rival_edges(self) -> None:
        """A cell with one live edge takes its neighbour, whose other edges are then of no use."""
        b = self.board
        for index in range(b.live_count):
            edge = b.live[2 * index]
            head, foot = self.claim[b.head[edge]], self.claim[b.foot[edge]]
            if (head and head != 1 + edge) or (foot and foot != 1 + edge):
                b.live[2 * index + 1] = 0
                self.changed = True


class Tiling:
    """Whether the free cells can still be tiled: a perfect matching along the live edges.

    It keeps one tiling from call to call, and mends only the pairs that have been broken.
    """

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
