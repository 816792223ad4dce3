"""The relation's nouns: a board, a tray, and the variables that the rules speak of."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pips_logic import fd
from pips_logic.core.grid import Cell, neighbours
from pips_logic.relation.terms import Goal, Term, cells_like, is_open
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS

# A constraint's variables are integers, so a face is its place in this list.
FACES = list(product(PIPS, PIPS))
FACE_NUMBER = {pair: number for number, pair in enumerate(FACES)}
DOUBLES = [FACE_NUMBER[pips, pips] for pips in PIPS]
NOTHING = len(FACES)  # What lies on a pair of cells that no domino joins.

FIRST_HALF = fd.Function([first for first, _ in FACES])
SECOND_HALF = fd.Function([second for _, second in FACES])
EITHER_WAY_ROUND = fd.Function([*(FACE_NUMBER[min(face), max(face)] for face in FACES), NOTHING])
AS_THEY_ARE = fd.Function(PIPS)


class Region(NamedTuple):
    kind: Term
    target: Term
    cells: Sequence[Cell]
    total: Term

    def kinds(self) -> Sequence[str]:
        """Its kind or, while that is open, those that go with its target."""
        if not is_open(self.kind):
            return [self.kind]
        if is_open(self.target):
            return KINDS
        return [kind for kind in KINDS if (kind in KINDS_WITH_TARGET) == (self.target is not None)]


class Domino(NamedTuple):
    number: int
    halves: tuple[Term, Term]
    faces: tuple[Term, Term]  # As it is written, and turned round.
    position: Term  # Its entry in the placement.


class OpenRegions(NamedTuple):
    """The part of the caller's list of regions whose cells are not known."""

    entries: Sequence[Term]
    tail: Term  # The variable that ends a partial list, or None.


class Table:
    def __init__(
        self,
        cells: Sequence[Cell],
        regions: Sequence[Term],
        open_regions: OpenRegions,
        dominoes: Sequence[Term],
        positions: Sequence[Term],
        shows: Sequence[Term],
    ) -> None:
        self.pips = {cell: fd.Unknown(cell) for cell in cells}
        self.lies_on = {
            (cell, other): fd.Unknown(cell, other)
            for cell in cells
            for other in neighbours(cell)[2:]
            if other in self.pips
        }
        self.regions = [self.region(*region) for region in regions]
        self.open_regions = open_regions
        self.in_no_region = sorted(set(cells).difference(*(r.cells for r in self.regions)))
        self.tray = [
            Domino(number, halves, _faces(number, halves), position)
            for number, (halves, position) in enumerate(zip(dominoes, positions, strict=True))
        ]
        self.shows = shows
        self.owners: dict[frozenset[Cell], Term] = {}

    def region(self, kind: Term, target: Term, cells: Sequence[Cell]) -> Region:
        total = self.pips[cells[0]] if len(cells) == 1 else fd.Unknown("total")
        return Region(kind, target, cells, total)

    def ranges(self) -> Iterator[Goal]:
        """What the variables may be before any rule is stated."""
        yield fd.all_within([*self.pips.values(), *filter(is_open, self.halves())], PIPS)
        yield fd.all_within([r.total for r in self.regions], range(max(PIPS) * len(self.pips) + 1))
        faces = [face for domino in self.tray for face in domino.faces]
        are_known = all(type(face) is int for face in faces)
        yield fd.all_within(
            self.lies_on.values(), [*(faces if are_known else range(NOTHING)), NOTHING]
        )
        for _, (a, b), (face, turned), _ in self.tray:
            if type(face) is not int:
                yield from (fd.maps(FIRST_HALF, face, a), fd.maps(SECOND_HALF, face, b))
                yield from (fd.maps(FIRST_HALF, turned, b), fd.maps(SECOND_HALF, turned, a))

    def unknowns(self) -> list[Term]:
        return [*self.pips.values(), *self.lies_on.values(), *filter(is_open, self.halves())]

    def halves(self) -> list[Term]:
        return [half for domino in self.tray for half in domino.halves]

    def like(self, cell: Term) -> list[Cell]:
        """The cells of the board that a term, perhaps with variables in it, may stand for."""
        return cells_like(cell, self.pips)

    def owner(self, first: Cell, second: Cell) -> Term:
        """A variable for the number of the domino that lies on these two cells."""
        return self.owners.setdefault(frozenset((first, second)), fd.Unknown("owner"))

    def targets_to_try(self, region: Region) -> range:
        """Up to the first target that every total is less than, in each region that shares it."""
        sharing = [other for other in (region, *self.regions) if other.target is region.target]
        return range(max(PIPS) * max(len(other.cells) for other in sharing) + 2)


def _faces(number: int, halves: tuple[Term, Term]) -> tuple[Term, Term]:
    if halves in FACE_NUMBER:
        return FACE_NUMBER[halves], FACE_NUMBER[halves[::-1]]
    return fd.Unknown("domino", number), fd.Unknown("domino", number)
