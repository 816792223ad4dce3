"""What-ifs, one level deep: suppose something, and follow the techniques to a contradiction."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pips_logic.limits import Deadline
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.deduction import Inference, infer, is_impossible, pruned, replay, sweeps
from pips_logic.reasoning.state import Finding, Move, State
from pips_logic.reasoning.steps import narrate
from pips_logic.reasoning.techniques import Technique

# How many refuted suppositions are compared for the shortest chain.
_SHORTLIST = 6

# Gives what is supposed in a state, and what follows if that is wrong.
_Supposition = Callable[[State], tuple[Finding, Finding]]


class _Proof(NamedTuple):
    supposition: _Supposition
    chain: Sequence[Inference]


def trial(state: State, deadline: Deadline) -> Inference | None:
    """A what-if with a short chain to its contradiction, or None if no what-if has one."""
    for suppositions in _suppositions(state):
        if proofs := _refute_some(state, suppositions, deadline):
            return infer(TRIAL, min(proofs, key=lambda proof: len(proof.chain)), state)
    return None


def _suppositions(state: State) -> Iterator[list[_Supposition]]:
    """First one side of an either-or, since its failure proves the other. Then all the rest."""
    empty = state.tray.empty
    forks = [state.moves_at(cell) for cell in empty]
    edges = range(len(state.lies))
    forks += [state.moves_on(edges, masks.lies_of([domino])) for domino in state.tray.indexes]
    for is_wanted in (lambda ways: len(ways) == 2, lambda ways: len(ways) > 2):
        values = [(cell, masks.members(state.pips[cell])) for cell in empty]
        links = [state.open_links(cell) for cell in empty]
        pairs = {link.edge for ways in links if is_wanted(ways) for link in ways}
        moves = {move for ways in forks if len(ways) == 2 and is_wanted(ways) for move in ways}
        yield [
            *(_showing(cell, v) for cell, ways in values if is_wanted(ways) for v in ways),
            *map(_paired, sorted(pairs)),
            *map(_laid, sorted(moves)),
        ]
    yield [_laid(move) for move in state.moves_on(edges)]


def _refute_some(
    state: State, suppositions: list[_Supposition], deadline: Deadline
) -> list[_Proof]:
    """Follow all the suppositions abreast, so that those that fail soonest are found first."""
    running: list[tuple[_Supposition, Iterator[list[Inference]], list[Inference]]]
    running = [(s, sweeps(state.after(s(state)[0]), deadline), []) for s in suppositions]
    proofs: list[_Proof] = []
    while running and len(proofs) < _SHORTLIST:
        following, running = running, []
        for supposition, rounds, line in following:
            sweep = next(rounds, [])
            line += sweep
            if sweep and sweep[-1].finding.impossible:
                proofs.append(_Proof(supposition, pruned(line, is_impossible, deadline)))
            elif sweep:
                running.append((supposition, rounds, line))
    return proofs


def _showing(cell: int, value: int) -> _Supposition:
    def suppose(state: State) -> tuple[Finding, Finding]:
        rest = state.pips[cell] & ~(1 << value)

        def name() -> str:
            return phrases.cell(state.board, cell)

        verdict = f"is {phrases.one_of(rest)}" if rest.bit_count() == 1 else f"is not {value}"
        return (
            Finding([cell], lambda: f"{name()} is {value}", {cell: 1 << value}),
            Finding([cell], lambda: f"{name()} {verdict}", {cell: rest}),
        )

    return suppose


def _paired(edge: int) -> _Supposition:
    def suppose(state: State) -> tuple[Finding, Finding]:
        cells = state.board.edges[edge]
        closed = {link.edge: 0 for c in cells for link in state.open_links(c) if link.edge != edge}
        return (
            Finding(cells, lambda: f"one domino covers {phrases.edge(state, edge)}", lies=closed),
            Finding(
                cells, lambda: f"no domino covers both {phrases.edge(state, edge)}", lies={edge: 0}
            ),
        )

    return suppose


def _laid(move: Move) -> _Supposition:
    def suppose(state: State) -> tuple[Finding, Finding]:
        cells, name = state.board.edges[move.edge], phrases.domino(state, move[1:])
        others = {move.edge: ~(1 << 8 * move.first + move.second)}
        return (
            Finding(cells, lambda: f"the {name} lies {phrases.lying(state, move)}", move=move),
            Finding(cells, lambda: f"the {name} does not lie that way", lies=others),
        )

    return suppose


def _refuted(state: State, proof: _Proof) -> Finding | None:
    supposed, opposite = proof.supposition(state)
    chain = replay(proof.chain, state.after(supposed), is_impossible)
    if chain is None:
        return None
    return opposite._replace(
        words=lambda: f"Suppose {supposed.words()}. {narrate(chain)} So {opposite.words()}."
    )


TRIAL = Technique("trial", _refuted, "Suppose one thing there, and see where it goes wrong.")
