"""Cells on squared paper, for Pips and Fillomino alike."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Cell = tuple[int, int]
T = TypeVar("T", bound=Hashable)


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four cells that share a side with `cell`, in reading order."""
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def is_dark(cell: Cell) -> bool:
    """Colour the cells as on a chessboard, and every domino covers one dark cell and one light."""
    return sum(cell) % 2 == 0


def reachable(start: T, neighbours_of: Callable[[T], Iterable[T]]) -> list[T]:
    """A flood fill: `start`, its neighbours, their neighbours and so on, nearest first."""
    found, seen = [start], {start}
    for cell in found:
        for other in neighbours_of(cell):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def parts_of(cells: Iterable[T], neighbours_of: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    """What is reachable from each of `cells`, each part once."""
    seen: set[T] = set()
    for start in cells:
        if start not in seen:
            part = reachable(start, neighbours_of)
            seen.update(part)
            yield part


def connected_parts(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The cells split into parts that share no side, all in reading order."""
    inside = set(cells)
    parts = parts_of(sorted(inside), lambda cell: inside.intersection(neighbours(cell)))
    return [sorted(part) for part in parts]


def cell_name(cell: Cell) -> str:
    """A cell as messages name it. People count from 1."""
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def short_name(cell: Cell) -> str:
    """A cell as steps name it: 'r3c4' for row 3, column 4."""
    return f"r{cell[0] + 1}c{cell[1] + 1}"
