"""The relation's nouns: a board, a tray, and the variables that the rules speak of."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pips_logic import fd
from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.limits import MAX_TARGET
from pips_logic.core.model import Position
from pips_logic.fd.terms import Goal, Term, is_open, is_variable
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


class Regions(NamedTuple):
    drawn: Sequence[Term]  # Those whose cells are known.
    undrawn: Sequence[Term]
    more: Term  # The variable that ends a partial list, or None.


class Table:
    """The arguments of a solving goal, once `arguments` has given each list its length."""

    def __init__(
        self, cells: Sequence[Cell], regions: Regions, dominoes: Term, placement: Term, shows: Term
    ) -> None:
        self.pips = {cell: fd.Unknown(cell) for cell in cells}
        self.lies_on = {
            (cell, other): fd.Unknown(cell, other)
            for cell in cells
            for other in ((cell[0], cell[1] + 1), (cell[0] + 1, cell[1]))
            if other in self.pips
        }
        drawn, self.open_regions, self.more_regions = regions
        self.regions = [self.region(*region) for region in drawn]
        self.in_no_region = sorted(set(cells).difference(*(r.cells for r in self.regions)))
        self.dominoes, self.placement, self.shows = dominoes, placement, shows
        self.faces = [*map(_faces, dominoes)]  # Each as it is written, and turned round.
        self.halves = [half for domino in dominoes for half in domino]
        self.open_halves = [half for half in self.halves if type(half) is not int]
        # By its number, each domino whose position has a condition: see `placing`.
        self.options: dict[int, list[Position]] = {}
        self.ways: dict[int, Term] = {}
        self.pairs: dict[int, Term] = {}

    def region(self, kind: Term, target: Term, cells: Sequence[Cell]) -> Region:
        total = self.pips[cells[0]] if len(cells) == 1 else fd.Unknown()
        return Region(kind, target, cells, total)

    def add_condition(self, number: int) -> None:
        """Note the positions that fit a domino's own, and give it a way and a pair of cells."""
        firsts, seconds = (set(cells_like(cell, self.pips)) for cell in self.placement[number])
        self.options[number] = [
            (a, b) for a in sorted(firsts) for b in neighbours(a) if b in seconds
        ]
        self.ways[number], self.pairs[number] = fd.Unknown(self, number), fd.Unknown()

    def is_backwards(self, number: int) -> bool:
        """Whether a domino has its larger half first. It shares its twins' ways, turned round."""
        face, turned = self.faces[number]
        return type(face) is int and face > turned

    def positions(self, is_backwards: bool = False) -> list[Position]:
        """The position that each way stands for."""
        pairs = [(b, a) for a, b in self.lies_on] if is_backwards else self.lies_on
        return [position for a, b in pairs for position in ((a, b), (b, a))]

    def ranges(self) -> Iterator[Goal]:
        """What the variables may be before any rule is stated."""
        yield fd.all_within([*self.pips.values(), *self.open_halves], PIPS)
        yield fd.all_within([r.total for r in self.regions], range(max(PIPS) * len(self.pips) + 1))
        faces = [face for both in self.faces for face in both]
        may_lie = range(NOTHING + 1) if self.open_halves else [*faces, NOTHING]
        yield fd.all_within(self.lies_on.values(), may_lie)
        for (a, b), (face, turned) in zip(self.dominoes, self.faces, strict=True):
            if type(face) is not int:
                yield from (fd.maps(FIRST_HALF, face, a), fd.maps(SECOND_HALF, face, b))
                yield from (fd.maps(FIRST_HALF, turned, b), fd.maps(SECOND_HALF, turned, a))

    def unknowns(self) -> list[Term]:
        return [*self.pips.values(), *self.lies_on.values(), *self.open_halves]


def _faces(domino: tuple[Term, Term]) -> tuple[Term, Term]:
    if domino in FACE_NUMBER:
        return FACE_NUMBER[domino], FACE_NUMBER[domino[::-1]]
    return fd.Unknown(), fd.Unknown()


def cells_like(term: Term, board: Collection[Cell]) -> list[Cell]:
    """The cells of `board` that a resolved term may stand for."""
    if is_open(term):
        return list(board)
    # True and 1.0 would unify with 1, and the checker takes neither.
    if not (is_tuple_of(2, term) and all(type(x) is int or is_variable(x) for x in term)):
        return []
    row, column = term
    if type(row) is type(column) is int:
        return [term] if term in board else []
    in_the_row = [cell for cell in board if is_variable(row) or cell[0] == row]
    return [cell for cell in in_the_row if is_variable(column) or cell[1] == column]


def is_tuple_of(length: int, term: Term) -> bool:
    return type(term) is tuple and len(term) == length
