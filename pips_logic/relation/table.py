"""The relation's nouns: a board, a tray, and the variables that the rules speak of."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pips_logic import fd
from pips_logic.core.grid import Cell
from pips_logic.core.limits import MAX_TARGET
from pips_logic.fd.terms import Goal, Term, is_open
from pips_logic.relation.arguments import Arguments, cells_like
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS

# A constraint's variables are integers, so a face is its place in this list.
FACES = list(product(PIPS, PIPS))
FACE_NUMBER = {pair: number for number, pair in enumerate(FACES)}
DOUBLES = [FACE_NUMBER[pips, pips] for pips in PIPS]
NOTHING = len(FACES)  # What lies on a pair of cells that no domino joins.
TARGETS = range(MAX_TARGET + 1)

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
    halves: tuple[Term, Term]
    faces: tuple[Term, Term]  # As it is written, and turned round.


class Table:
    def __init__(self, given: Arguments) -> None:
        self.pips = {cell: fd.Unknown(cell) for cell in given.cells}
        self.lies_on = {
            (cell, other): fd.Unknown(cell, other)
            for cell in given.cells
            for other in ((cell[0], cell[1] + 1), (cell[0] + 1, cell[1]))
            if other in self.pips
        }
        self.regions = [self.region(*region) for region in given.regions]
        self.open_regions, self.more_regions = given.open_regions, given.more_regions
        self.in_no_region = sorted(set(given.cells).difference(*(r.cells for r in self.regions)))
        self.tray = [Domino(halves, _faces(halves)) for halves in given.dominoes]
        self.halves = [half for halves in given.dominoes for half in halves]
        self.open_halves = [half for half in self.halves if type(half) is not int]
        self.placement, self.shows = given.placement, given.shows
        # A domino whose position has a condition gets variables for its way and its pair of cells.
        self.conditions = given.conditions
        self.ways = {number: fd.Unknown("way", number) for number in given.conditions}
        self.pairs = {number: fd.Unknown("pair", number) for number in given.conditions}

    def region(self, kind: Term, target: Term, cells: Sequence[Cell]) -> Region:
        total = self.pips[cells[0]] if len(cells) == 1 else fd.Unknown("total")
        return Region(kind, target, cells, total)

    def ranges(self) -> Iterator[Goal]:
        """What the variables may be before any rule is stated."""
        yield fd.all_within([*self.pips.values(), *self.open_halves], PIPS)
        yield fd.all_within([r.total for r in self.regions], range(max(PIPS) * len(self.pips) + 1))
        faces = [face for domino in self.tray for face in domino.faces]
        may_lie = range(NOTHING + 1) if self.open_halves else [*faces, NOTHING]
        yield fd.all_within(self.lies_on.values(), may_lie)
        for (a, b), (face, turned) in self.tray:
            if type(face) is not int:
                yield from (fd.maps(FIRST_HALF, face, a), fd.maps(SECOND_HALF, face, b))
                yield from (fd.maps(FIRST_HALF, turned, b), fd.maps(SECOND_HALF, turned, a))

    def unknowns(self) -> list[Term]:
        return [*self.pips.values(), *self.lies_on.values(), *self.open_halves]

    def like(self, cell: Term) -> list[Cell]:
        """The cells of the board that a term, perhaps with variables in it, may stand for."""
        return cells_like(cell, self.pips)


def _faces(halves: tuple[Term, Term]) -> tuple[Term, Term]:
    if halves in FACE_NUMBER:
        return FACE_NUMBER[halves], FACE_NUMBER[halves[::-1]]
    return fd.Unknown("face"), fd.Unknown("face")
