"""What a trial may suppose, the forks at which one supposition holds, and a trial's words."""

from collections.abc import Sequence
from typing import NamedTuple

from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Area, Move
from pips_logic.reasoning.deduction import replay
from pips_logic.reasoning.lookahead import Outlook
from pips_logic.reasoning.state import Finding, Inference, State, Technique
from pips_logic.reasoning.techniques import dominoes, shape, supply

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

        cells = state.board.edges[self.move.edge]
        return Finding(cells, words, state.settled_by(self.move), move=self.move)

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
    regions = sorted(supply.open_equal_regions(state), key=lambda area: -len(area.cells))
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


class Proof(NamedTuple):
    supposition: Supposition
    chain: Sequence[Inference]  # From the supposition to a dead end.


def _refuted(state: State, proof: Proof) -> Finding | None:
    case = proof.supposition
    start = _SUPPOSITION.infer(case, state) if is_open(case, state) else None
    if not start or not (chain := replay(proof.chain, start.after, None)):
        return None
    opposite = case.if_false(state)

    def words() -> str:
        return f"{start.finding.words()} That leaves {trouble(chain[-1])}, so {opposite.words()}."

    return opposite._replace(words=words, what_if=(start, *chain))


def _supposed(state: State, case: Supposition) -> Finding:
    finding = case.if_true(state)
    return finding._replace(words=lambda: f"Suppose {finding.words()}.")


def trouble(dead_end: Inference) -> str:
    """A dead end in a few words, to follow 'that leaves': 'no domino for r2c5 in region B'."""
    apply, subject, state = dead_end.technique.apply, dead_end.subject, dead_end.before
    if isinstance(subject, Area):
        return f"no way to fill {phrases.region(state.board, subject)}"
    if apply is dominoes.only_domino:
        area = state.board.area_of[subject]
        where = f" in region {area.label}" if area.kind != "empty" and area.cells[1:] else ""
        return f"no domino for {phrases.cell(state.board, subject)}{where}"
    if apply is dominoes.only_place:
        return f"no place for {phrases.domino(state, subject)}"
    if apply is supply.just_enough_room:
        return f"too little room for the {phrases.plurals(subject)}"
    if apply is shape.cut_off and (found := shape.obstacle(state)):
        return shape.obstacle_words(state, found)
    lacking = phrases.plurals(subject) if apply is supply.used_up else "dominoes"
    return f"too few {lacking} for {phrases.surroundings(state, dead_end.finding.cells)}"


_SUPPOSITION = Technique("supposition", _supposed, "")
TRIAL = Technique("trial", _refuted, "Try one way to fill it. Where does that go wrong?")
