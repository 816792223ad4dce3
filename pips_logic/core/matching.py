"""Pair cells off into dominoes, whatever their pips: a matching, by augmenting paths.

A cell may be any hashable value. `neighbours_of` gives the cells that a cell may pair with, in the
order in which to try them. They must be of the other colour on a chessboard.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def largest_matching(cells: Iterable[T], neighbours_of: Callable[[T], Iterable[T]]) -> dict[T, T]:
    """The partner of each cell that has one, with as few of `cells` left single as can be."""
    partner: dict[T, T] = {}
    for cell in cells:
        if cell not in partner:
            pair_off(cell, neighbours_of, partner)
    return partner


def pair_off(single: T, neighbours_of: Callable[[T], Iterable[T]], partner: dict[T, T]) -> bool:
    """Add a single cell to `partner`. Others may change partners, but none is left single."""
    tried: set[T] = set()

    def find_partner(cell: T) -> bool:
        for other in neighbours_of(cell):
            if other not in tried:
                tried.add(other)
                if other not in partner or find_partner(partner[other]):
                    partner[cell], partner[other] = other, cell
                    return True
        return False

    return find_partner(single)
