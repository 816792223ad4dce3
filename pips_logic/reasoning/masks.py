"""Small sets as the bits of an integer, which keeps deduction quick in plain Python.

A set of *pips* has bit n for n pips, and a set of *totals* has bit n for a total of n. A set of
*faces* has bit 8a + b for a domino that lies with a on an edge's first cell and b on its second.
"""

from collections.abc import Iterable
from functools import lru_cache

from pips_logic.core.model import Domino
from pips_logic.rules import PIPS

cached = lru_cache(maxsize=1 << 14)


def mask_of(numbers: Iterable[int]) -> int:
    mask = 0
    for number in numbers:
        mask |= 1 << number
    return mask


@cached
def members(mask: int) -> tuple[int, ...]:
    return tuple(number for number in range(mask.bit_length()) if mask >> number & 1)


def is_single(mask: int) -> bool:
    return mask.bit_count() == 1


def faces_of(dominoes: Iterable[Domino]) -> int:
    """The dominoes, both ways round."""
    return mask_of(bit for a, b in dominoes for bit in (8 * a + b, 8 * b + a))


@cached
def both_faces(domino: Domino) -> int:
    return faces_of([domino])


ANY_PIPS = mask_of(PIPS)
ANY_FACE = faces_of((a, b) for a in PIPS for b in PIPS)
DOUBLES = faces_of((a, a) for a in PIPS)
# For each set of pips, the faces that show one of them on the first cell, and on the second.
FIRST_IN = [sum(ANY_PIPS << 8 * a for a in members(pips)) for pips in range(ANY_PIPS + 1)]
SECOND_IN = [pips * mask_of(8 * a for a in PIPS) for pips in range(ANY_PIPS + 1)]
SHOWING = (FIRST_IN, SECOND_IN)  # By the side of the edge.


@cached
def pairs(faces: int) -> tuple[Domino, ...]:
    return tuple(divmod(bit, 8) for bit in members(faces))


@cached
def halves(faces: int) -> tuple[int, int]:
    """The pips that `faces` can show on the first cell, and on the second."""
    return mask_of(a for a, _ in pairs(faces)), mask_of(b for _, b in pairs(faces))


@cached
def either_way(faces: int) -> int:
    return faces_of(pairs(faces))


@cached
def dominoes(faces: int) -> tuple[Domino, ...]:
    """The dominoes among `faces`, each once and with its smaller half first."""
    return tuple((a, b) for a, b in pairs(either_way(faces)) if a <= b)


@cached
def faces_totalling(totals: int) -> int:
    return faces_of((a, b) for a in PIPS for b in PIPS if totals >> a + b & 1)


def plus(totals: int, addends: int) -> int:
    """Every sum of one number from each set."""
    sums = 0
    for addend in members(addends):
        sums |= totals << addend
    return sums


def minus(totals: int, parts: int) -> int:
    """Every difference, 0 or more, of one number from each set."""
    differences = 0
    for part in members(parts):
        differences |= totals >> part
    return differences


@cached
def sums(sets: tuple[int, ...]) -> int:
    """Every total of one number from each set."""
    totals = 1
    for addends in sets:
        totals = plus(totals, addends)
    return totals


@cached
def shortfalls(totals: int, sets: tuple[int, ...]) -> int:
    """Every amount that makes up one of `totals` together with one number from each set."""
    return minus(totals, sums(sets))
