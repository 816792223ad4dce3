"""Where a player stands: what is on the board, and what of it must come off."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import chain, count, islice
from typing import NamedTuple

from pips_logic.core.conflicts import fewest_to_drop
from pips_logic.core.grid import Cell, cell_name, neighbours
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Puzzle
from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError
from pips_logic.reasoning.lookahead import Lookahead
from pips_logic.rules import PIPS


class Standing(NamedTuple):
    placed: PartialPlacement
    halves: Mapping[Cell, int]  # Pips on cells that no domino of `placed` covers.
    mistakes: tuple[int, ...] = ()  # Tray indexes.
    wrong_halves: tuple[Cell, ...] = ()
    is_a_guess: bool = False  # Whether the pips could be paired into dominoes in another way.

    def corrected(self) -> "Standing":
        return Standing(
            tuple(None if i in self.mistakes else spot for i, spot in enumerate(self.placed)),
            {cell: pips for cell, pips in self.halves.items() if cell not in self.wrong_halves},
        )


def judge_placement(p: Puzzle, placed: PartialPlacement, deadline: Deadline) -> Standing:
    """The standing of a player who has laid these dominoes. The puzzle must have a solution."""
    lookahead = Lookahead(p, deadline)

    def possible(kept: list[int]) -> bool:
        return lookahead.can_finish(tuple(placed[i] if i in kept else None for i in indexes))

    indexes = range(len(placed))
    laid = [index for index in indexes if placed[index]]
    return Standing(placed, {}, tuple(fewest_to_drop(laid, possible, deadline)))


def judge_pips(p: Puzzle, pips: Mapping[Cell, int], deadline: Deadline) -> Standing:
    """The same for bare pips, which are right if any solution shows them, however it pairs them."""
    lookahead = Lookahead(p, deadline, pips)
    if not lookahead.can_finish():
        return _least_to_take_back(p, pips, deadline)
    if whole := next(_pairings(p, pips, 0, lookahead.can_finish, deadline), None):
        ways = islice(_pairings(p, pips, 0, lambda _: True, deadline), 2)
        return whole._replace(is_a_guess=len(list(ways)) > 1)
    # With no limit on lone halves, the first way pairs whatever can be paired.
    partly = next(_pairings(p, pips, len(pips), lookahead.can_finish, deadline))
    return partly._replace(is_a_guess=any(partly.placed))


def as_pips(shown: Mapping[Cell, int], p: Puzzle) -> dict[Cell, int]:
    board = set(p.cells)
    for cell, pips in shown.items():
        if cell not in board:
            is_cell = isinstance(cell, tuple) and [type(part) for part in cell] == [int, int]
            raise PuzzleError(f"{cell_name(cell) if is_cell else quoted(cell)} is not on the board")
        if type(pips) is not int or pips not in PIPS:
            raise PuzzleError(f"{cell_name(cell)} shows {quoted(pips)}, but pips run from 0 to 6")
    return {cell: shown[cell] for cell in p.cells if cell in shown}


def _least_to_take_back(p: Puzzle, pips: Mapping[Cell, int], deadline: Deadline) -> Standing:
    @cache  # The ways to pair the pips have most of their dominoes in common.
    def can_stay(cells: frozenset[Cell]) -> bool:
        return Lookahead(p, deadline, {cell: pips[cell] for cell in sorted(cells)}).can_finish()

    def blamed(way: Standing) -> Standing:
        pieces: list[tuple[Cell, ...]] = [*filter(None, way.placed), *((c,) for c in way.halves)]
        # Most wrong pieces are wrong on their own, and need no search for conflicts.
        hopeful = [piece for piece in pieces if can_stay(frozenset(piece))]
        clashing = fewest_to_drop(hopeful, lambda kept: can_stay(frozenset(chain(*kept))), deadline)
        wrong = set(pieces).difference(hopeful).union(clashing)
        return way._replace(
            mistakes=tuple(index for index, spot in enumerate(way.placed) if spot in wrong),
            wrong_halves=tuple(cell for cell in way.halves if (cell,) in wrong),
        )

    ways = map(blamed, _fullest_pairings(p, pips, deadline))
    return min(ways, key=lambda way: len(way.mistakes) + len(way.wrong_halves))


def _fullest_pairings(p: Puzzle, pips: Mapping[Cell, int], deadline: Deadline) -> list[Standing]:
    attempts = (
        list(_pairings(p, pips, lone, lambda _: True, deadline)) for lone in count(len(pips) % 2, 2)
    )
    return next(filter(None, attempts))


def _pairings(
    p: Puzzle,
    pips: Mapping[Cell, int],
    most_lone: int,
    is_allowed: Callable[[PartialPlacement], bool],
    deadline: Deadline,
) -> Iterator[Standing]:
    """The ways to read `pips` as dominoes of the tray and at most `most_lone` lone halves."""

    def extend(placed: PartialPlacement, lone: list[Cell], todo: list[Cell]) -> Iterator[Standing]:
        deadline.check()
        if not todo:
            yield Standing(placed, {cell: pips[cell] for cell in lone})
            return
        cell, *rest = todo
        for other in neighbours(cell):
            more = _with_domino(p, placed, pips, cell, other) if other in rest else None
            if more and is_allowed(more):
                yield from extend(more, lone, [c for c in rest if c != other])
        if len(lone) < most_lone:
            yield from extend(placed, [*lone, cell], rest)

    return extend((None,) * len(p.dominoes), [], sorted(pips))


def _with_domino(
    p: Puzzle, placed: PartialPlacement, pips: Mapping[Cell, int], cell: Cell, other: Cell
) -> PartialPlacement | None:
    for index, domino in enumerate(p.dominoes):
        for first, second in ((cell, other), (other, cell)):
            if placed[index] is None and domino == (pips[first], pips[second]):
                return (*placed[:index], (first, second), *placed[index + 1 :])
    return None
