"""What-ifs, one level deep: suppose something, and follow the techniques to a contradiction."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from pips_logic.limits import Deadline
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.deduction import Inference, infer, is_impossible, pruned, replay, sweeps
from pips_logic.reasoning.state import Finding, Move, State
from pips_logic.reasoning.techniques import TECHNIQUES, Technique

# Refuted suppositions are collected until there are this many, or for this many sweeps.
_SHORTLIST, _PATIENCE = 12, 4
# A trial that leads to no domino is likely to need another, so it counts as this much longer.
_DETOUR = 4
# Chains of these are sought first: they are easier to follow, and far quicker to find.
_PLAIN = [technique for technique in TECHNIQUES if technique.effort <= 2]


class _Shows(NamedTuple):
    """The supposition that a cell shows certain pips."""

    cell: int
    value: int

    def if_true(self, state: State) -> Finding:
        return self._finding(state, 1 << self.value)

    def if_false(self, state: State) -> Finding:
        return self._finding(state, state.pips[self.cell] & ~(1 << self.value))

    def _finding(self, state: State, pips: int) -> Finding:
        kept = {self.cell: pips}
        return Finding([self.cell], lambda: phrases.showing(state, kept), kept)


class _Paired(NamedTuple):
    """The supposition that one domino covers both cells of an edge."""

    edge: int

    def if_true(self, state: State) -> Finding:
        cells = state.board.edges[self.edge]
        others = {link.edge for cell in cells for link in state.open_links(cell)} - {self.edge}
        return self._finding(state, "one", dict.fromkeys(others, 0))

    def if_false(self, state: State) -> Finding:
        return self._finding(state, "no one", {self.edge: 0})

    def _finding(self, state: State, how_many: str, faces: dict[int, int]) -> Finding:
        def words() -> str:
            return f"{how_many} domino covers {phrases.edge(state, self.edge)}"

        return Finding(state.board.edges[self.edge], words, faces=faces)


class _Laid(NamedTuple):
    """The supposition that a move is right."""

    move: Move

    def if_true(self, state: State) -> Finding:
        def words() -> str:
            return f"{phrases.domino(state, self.move[1:])} lies {phrases.lying(state, self.move)}"

        return Finding(state.board.edges[self.move.edge], words, move=self.move)

    def if_false(self, state: State) -> Finding:
        def words() -> str:
            return f"{phrases.domino(state, self.move[1:])} does not lie that way"

        edge, first, second = self.move
        return Finding(state.board.edges[edge], words, faces={edge: ~(1 << 8 * first + second)})


_Supposition = _Shows | _Paired | _Laid


class _Proof(NamedTuple):
    supposition: _Supposition
    chain: Sequence[Inference]


def trial(state: State, deadline: Deadline) -> Inference | None:
    """A what-if with a short chain to its contradiction, or None if no what-if has one."""

    def cost(proof: _Proof) -> int:
        rounds = sweeps(state.after(proof.supposition.if_false(state)), deadline)
        leads_to_a_move = any(inference.finding.move for sweep in rounds for inference in sweep)
        return len(proof.chain) + (0 if leads_to_a_move else _DETOUR)

    for techniques, suppositions in product((_PLAIN, TECHNIQUES), _suppositions(state)):
        if proofs := _refute_some(state, suppositions, techniques, deadline):
            return infer(TRIAL, min(proofs, key=cost), state)
    return None


def _suppositions(state: State) -> Iterator[list[_Supposition]]:
    """First the sides of each either-or, since one's failure proves the other. Then the rest."""
    empty, edges = state.tray.empty, range(len(state.faces))
    forks: list[list[_Supposition]] = []
    for cell in empty:
        forks.append([_Shows(cell, value) for value in masks.members(state.pips[cell])])
        forks.append([_Paired(link.edge) for link in state.open_links(cell)])
    moves = [state.moves_at(cell) for cell in empty]
    moves += [state.moves_on(edges, masks.faces_of([domino])) for domino in state.tray.indexes]
    forks += [[_Laid(move) for move in ways] for ways in moves if len(ways) == 2]
    yield list(dict.fromkeys(side for ways in forks if len(ways) == 2 for side in ways))
    yield list(dict.fromkeys(side for ways in forks if len(ways) > 2 for side in ways))
    yield [_Laid(move) for move in state.moves_on(edges)]


def _refute_some(
    state: State,
    suppositions: list[_Supposition],
    techniques: Sequence[Technique],
    deadline: Deadline,
) -> list[_Proof]:
    """Follow all the suppositions abreast, so that those that fail soonest are found first."""
    running: list[tuple[_Supposition, Iterator[list[Inference]], list[Inference]]] = []
    for supposition in suppositions:
        deadline.check()
        supposed = state.after(supposition.if_true(state))
        running.append((supposition, sweeps(supposed, deadline, techniques), []))
    proofs: list[_Proof] = []
    waited = 0
    while running and len(proofs) < _SHORTLIST and waited < _PATIENCE:
        waited += bool(proofs)
        following, running = running, []
        for supposition, rounds, line in following:
            sweep = next(rounds, [])
            line += sweep
            if sweep and sweep[-1].finding.impossible:
                proofs.append(_Proof(supposition, pruned(line, is_impossible, deadline)))
            elif sweep:
                running.append((supposition, rounds, line))
    return proofs


def _refuted(state: State, proof: _Proof) -> Finding | None:
    supposed, opposite = proof.supposition.if_true(state), proof.supposition.if_false(state)
    chain = replay(proof.chain, state.after(supposed), is_impossible)
    if chain is None:
        return None

    def words() -> str:
        return f"Suppose {supposed.words()}. That leads to a dead end, so {opposite.words()}."

    said = supposed._replace(words=lambda: f"Suppose {supposed.words()}.")
    start = Inference(SUPPOSITION, proof.supposition, state, said, chain[0].before)
    return opposite._replace(words=words, what_if=(start, *chain))


SUPPOSITION = Technique("supposition", lambda state, supposed: supposed.if_true(state), "")
TRIAL = Technique("trial", _refuted, "Suppose one thing there, and see where it goes wrong.")
