"""Cells on squared paper, for Pips and Fillomino alike."""

from collections.abc import Iterable

Cell = tuple[int, int]


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four cells that share a side with `cell`, in reading order."""
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def is_dark(cell: Cell) -> bool:
    """Colour the cells as on a chessboard, and every domino covers one dark cell and one light."""
    return sum(cell) % 2 == 0


def connected_parts(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The cells split into parts that share no side, all in reading order."""
    unseen = set(cells)
    parts = []
    for start in sorted(unseen):
        if start not in unseen:
            continue
        unseen.remove(start)
        part = [start]
        for cell in part:
            found = unseen.intersection(neighbours(cell))
            unseen -= found
            part.extend(found)
        parts.append(sorted(part))
    return parts


def cell_name(cell: Cell) -> str:
    """A cell as messages name it. People count from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
