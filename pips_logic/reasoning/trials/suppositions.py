"""What a trial may suppose, and the forks at which one of a few suppositions must be true."""

from typing import NamedTuple

from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Move
from pips_logic.reasoning.lookahead import Outlook
from pips_logic.reasoning.state import Finding, State
from pips_logic.reasoning.techniques.supply import open_equal_regions

_MOST_MOVES = 3
_MOST_LEFT_NAMED = 4


class Shows(NamedTuple):
    """That a cell, or all the cells of an equal region, show one of certain pips."""

    cells: tuple[int, ...]
    pips: int

    def is_false(self, outlook: Outlook) -> bool:
        return not outlook.pips[self.cells[0]] & self.pips

    def if_true(self, state: State) -> Finding:
        return self._finding(state, state.pips[self.cells[0]] & self.pips)

    def if_false(self, state: State) -> Finding:
        left = state.pips[self.cells[0]] & ~self.pips
        finding = self._finding(state, left)
        if left.bit_count() <= _MOST_LEFT_NAMED:
            return finding
        return finding._replace(words=self._finding(state, masks.ANY_PIPS & ~self.pips).words)

    def _finding(self, state: State, pips: int) -> Finding:
        kept = dict.fromkeys(self.cells, pips)

        def words() -> str:
            if len(self.cells) == 1:
                return phrases.showing(state, kept)
            return f"region {state.board.area_of[self.cells[0]].label} {phrases.being_all(pips)}"

        return Finding(self.cells, words, kept)


class Paired(NamedTuple):
    """That one domino covers both cells of an edge."""

    edge: int

    def is_false(self, outlook: Outlook) -> bool:
        return not outlook.faces[self.edge]

    def if_true(self, state: State) -> Finding:
        cells = state.board.edges[self.edge]
        others = {link.edge for cell in cells for link in state.open_links(cell)} - {self.edge}
        return Finding(
            cells,
            lambda: f"one domino covers {phrases.edge(state, self.edge)}",
            faces=dict.fromkeys(others, 0),
        )

    def if_false(self, state: State) -> Finding:
        return Finding(
            state.board.edges[self.edge], lambda: "those cells do not pair", faces={self.edge: 0}
        )


class Laid(NamedTuple):
    """That a move is right."""

    move: Move

    def is_false(self, outlook: Outlook) -> bool:
        return not outlook.faces[self.move.edge] & self.move.face

    def if_true(self, state: State) -> Finding:
        def words() -> str:
            return f"{phrases.domino(state, self.move[1:])} lies {phrases.lying(state, self.move)}"

        return Finding(state.board.edges[self.move.edge], words, move=self.move)

    def if_false(self, state: State) -> Finding:
        edge = self.move.edge
        return Finding(
            state.board.edges[edge],
            lambda: "that domino does not lie that way",
            faces={edge: ~self.move.face},
        )


Supposition = Shows | Paired | Laid


def is_open(supposition: Supposition, state: State) -> bool:
    """Whether `state` leaves it undecided."""
    if isinstance(supposition, Laid):
        return state.allows(supposition.move)
    if isinstance(supposition, Paired):
        return bool(state.faces[supposition.edge])
    pips = state.pips[supposition.cells[0]]
    return bool(pips & supposition.pips and pips & ~supposition.pips)


def forks(state: State) -> list[list[Supposition]]:
    """The ways to split into cases, in the order in which a player would think of them.

    An equal region comes first, since its number settles many cells. Then narrow forks do.
    """
    regions = sorted(open_equal_regions(state), key=lambda area: -len(area.cells))
    whole = [_values(state, area.cells) for area in regions]
    alike = {cell for area in regions for cell in area.cells}
    others = [_values(state, (cell,)) for cell in state.tray.empty if cell not in alike]
    others += [[Paired(link.edge) for link in state.open_links(c)] for c in state.tray.empty]
    moves = [state.moves_of(d) for d, copies in state.tray.indexes.items() if len(copies) == 1]
    moves += [state.moves_at(cell) for cell in state.tray.empty]
    others += [[Laid(move) for move in ways] for ways in moves if len(ways) <= _MOST_MOVES]
    distinct = dict.fromkeys(map(tuple, (*whole, *sorted(others, key=len))))
    return [list(fork) for fork in distinct if len(fork) > 1]


def _values(state: State, cells: tuple[int, ...]) -> list[Supposition]:
    return [Shows(cells, 1 << value) for value in masks.members(state.possible[cells[0]])]
