"""Choose where the dominoes lie before choosing their pips, for boards full of = regions.

Dominoes that join the same two = regions are copies of each other, and one inside an = region is
a double. So the tray rules out most tilings whatever the pips are. A search that lays pips finds
that out again for each of thousands of ways to give the regions their values.

A *join* says that some domino covers an edge. As a move it is negative: -1 - edge.
"""

from pips_logic.search import board, branching, pruning, word


def suits(b: board.Board) -> bool:
    """Whether most of the board lies in = regions."""
    equal_cells = 0
    for cell in range(b.cell_count):
        equal_cells += b.rule[b.region_of[cell]] == board.EQUALS
    return 2 * equal_cells > b.cell_count


def joins_to_try(pruner: pruning.Pruner) -> list[int]:
    """The joins of the cell that has the fewest for each dead end met there, if any has two."""
    b = pruner.board
    best = branching.most_troubled(b, pruner.degree, 2)
    joins = []
    for index in range(b.live_count):
        if touches(b, b.live[2 * index], best):
            joins.append(-1 - b.live[2 * index])
    return joins


def join(b: board.Board, move: int) -> None:
    edge = -1 - move
    for index in range(b.live_count):
        other = b.live[2 * index]
        if other != edge and (touches(b, other, b.head[edge]) or touches(b, other, b.foot[edge])):
            b.live[2 * index + 1] = 0


def settle(pruner: pruning.Pruner) -> bool:
    """Prune as usual, and by the copies and doubles in the tray. False at a dead end."""
    while pruner.settle():
        if not pruner.board.unlaid:
            return True
        if not (limit_copies(pruner) and limit_doubles(pruner)):
            return False
        if not pruner.changed:
            return True
    return False


def limit_copies(pruner: pruning.Pruner) -> bool:
    b = pruner.board
    for index in range(b.live_count):
        edge, faces = b.live[2 * index], b.live[2 * index + 1]
        if is_joined(pruner, edge) and (pair := equal_regions(b, edge)):
            copies = 0
            while faces:
                copies = max(copies, b.copies[board.kind_of(word.lowest(faces))])
                faces &= faces - 1
            if not limit_joins(pruner, pair, copies):
                return False
    return True


def limit_doubles(pruner: pruning.Pruner) -> bool:
    doubles = 0
    for value in range(board.PIP_VALUES):
        doubles += pruner.board.copies[8 * value + value]
    return limit_joins(pruner, 0, doubles)


def limit_joins(pruner: pruning.Pruner, pair: int, room: int) -> bool:
    """Allow only `room` dominoes between a pair of = regions or, for 0, inside any of them."""
    b = pruner.board
    for index in range(b.live_count):
        edge = b.live[2 * index]
        if is_joined(pruner, edge) and is_among(b, edge, pair):
            room -= 1
            if room < 0:
                return b.blame(b.head[edge])
    if not room:
        for index in range(b.live_count):
            edge = b.live[2 * index]
            if not is_joined(pruner, edge) and is_among(b, edge, pair):
                b.live[2 * index + 1] = 0
                pruner.changed = True
    return True


def is_among(b: board.Board, edge: int, pair: int) -> bool:
    if pair:
        return equal_regions(b, edge) == pair
    return b.region_of[b.head[edge]] == b.region_of[b.foot[edge]] and equal_regions(b, edge) != 0


def equal_regions(b: board.Board, edge: int) -> int:
    """A number for the pair of regions that an edge joins, or 0 unless both are = regions."""
    one, other = b.region_of[b.head[edge]], b.region_of[b.foot[edge]]
    if b.rule[one] != board.EQUALS or b.rule[other] != board.EQUALS:
        return 0
    return 1 + min(one, other) * b.region_count + max(one, other)


def is_joined(pruner: pruning.Pruner, edge: int) -> bool:
    return pruner.degree[pruner.board.head[edge]] == 1


def touches(b: board.Board, edge: int, cell: int) -> bool:
    return b.head[edge] == cell or b.foot[edge] == cell
