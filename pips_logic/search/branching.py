"""Which moves to try. Every solution makes exactly one of them, so none is found twice."""

from pips_logic.search import board, pruning, word


def fewest_moves(pruner: pruning.Pruner) -> list[int]:
    """The moves of the cell or the domino that has the fewest."""
    b = pruner.board
    best, least_cost = 0, 9999
    for region in range(b.region_count):
        # Finishing regions first keeps the memo's keys few, which halves the time of a large count.
        weight = 1 if b.is_half_filled(region) else 3
        for cell in range(b.first_cell[region], b.first_cell[region + 1]):
            if 0 < weight * pruner.options[cell] < least_cost:
                best, least_cost = cell, weight * pruner.options[cell]
    with_two_moves = b.faces_in_tray & ~pruner.fit_thrice if pruner.options[best] > 2 else 0
    while with_two_moves:
        face = word.lowest(with_two_moves)
        if b.copies[board.kind_of(face)] == 1:  # Twins would make both moves.
            return moves_among(b, -1, word.bit(face) | word.bit(board.turned(face)))
        with_two_moves ^= word.bit(face)
    return moves_among(b, best, -1)


def most_troubled(b: board.Board, choices: word.Words, least: int) -> int:
    """Of cells with `least` choices or more, the one with the fewest for each dead end, or -1."""
    best, fewest, weight = -1, 1, 0
    for cell in range(b.cell_count):
        if choices[cell] >= least and choices[cell] * weight < fewest * (1 + b.failures[cell]):
            best, fewest, weight = cell, choices[cell], 1 + b.failures[cell]
    return best


def moves_among(b: board.Board, cell: int, wanted_faces: int) -> list[int]:
    """The live moves on a cell with one of the wanted faces. For either, -1 means any."""
    moves = []
    for index in range(b.live_count):
        edge = b.live[2 * index]
        if cell < 0 or b.head[edge] == cell or b.foot[edge] == cell:
            faces = b.live[2 * index + 1] & wanted_faces
            while faces:
                moves.append(64 * edge + word.lowest(faces))
                faces &= faces - 1
    return moves
