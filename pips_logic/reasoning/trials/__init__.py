"""What-ifs, for when the techniques run out: split into cases, and refute all but one.

Forks are compared by how much there would be to read: the steps that refute their false cases, and
an estimate of the trials that would still be needed afterwards.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from pips_logic.core.limits import Deadline
from pips_logic.reasoning.deduction import is_impossible, pruned, replay, shortened, sweeps
from pips_logic.reasoning.lookahead import Outlook
from pips_logic.reasoning.state import Finding, Inference, State, Technique
from pips_logic.reasoning.techniques import PLAIN, WITHIN_TRIALS
from pips_logic.reasoning.trials.dead_ends import trouble
from pips_logic.reasoning.trials.suppositions import Shows, Supposition, forks, is_open

_MOST_FORKS = 12
_DEEPEST = 3  # Trials within trials.
# How much may be followed for the sake of one domino: each supposition counts its empty cells. A
# count, unlike a time, gives the same explanation on every machine.
MOST_FOLLOWED = 8000

# Costs, in steps to read.
_TRIAL = 2  # The trial's own sentence, and its supposition.
_STILL_STUCK, _A_WRONG_MOVE = 8, 0.25
_NESTING = 2  # What a step costs in a trial within a trial.
# The search for a better fork ends at this cost, which rises with each fork that is tried.
_GOOD_ENOUGH, _IMPATIENCE = 6, 3


class _Proof(NamedTuple):
    supposition: Supposition
    chain: Sequence[Inference]  # From the supposition to a dead end.


class _Outcome(NamedTuple):
    """Where the plain techniques lead from a supposition."""

    line: list[Inference]
    end: State
    is_refuted: bool


class Trials:
    """The hunt for the trials that lead to one domino."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline, self._allowance = deadline, MOST_FOLLOWED

    def split(self, state: State, outlook: Outlook | None, depth: int = 1) -> list[Inference]:
        """The trials that settle the best fork, or none if the allowance runs out.

        `outlook` only saves supposing what is true, and no reason rests on it. Within a trial there
        is none, as every case is false.
        """
        outcomes: dict[Supposition, _Outcome] = {}
        cases = self._best_cases(state, outlook, outcomes)
        line: list[Inference] = []
        for case in cases:
            if proof := self._proof(case, outcomes[case], depth):
                line += filter(None, [TRIAL.infer(proof, line[-1].after if line else state)])
        return line

    def _best_cases(
        self, state: State, outlook: Outlook | None, outcomes: dict[Supposition, _Outcome]
    ) -> list[Supposition]:
        def outcome_of(case: Supposition) -> _Outcome:
            if case not in outcomes:
                outcomes[case] = self._follow(state.after(case.if_true(state)))
            return outcomes[case]

        def cost_of(case: Supposition) -> float:
            line, end, is_refuted = outcome_of(case)
            return _TRIAL + (len(line) if is_refuted else _NESTING * _doubt(end, None))

        best: list[Supposition] = []
        least = float("inf")
        useful = (f for f in forks(state) if not outlook or any(c.is_false(outlook) for c in f))
        for tried, fork in enumerate(islice(useful, _MOST_FORKS)):
            if least <= _GOOD_ENOUGH + _IMPATIENCE * tried or self._allowance <= 0:
                break
            cases = [case for case in fork if not outlook or case.is_false(outlook)]
            cost = 0.0
            if outlook:
                rest = state
                for case in cases:
                    rest = rest.after(case.if_false(rest))
                cost = _doubt(self._follow(rest).end, outlook)
                if cost < least:
                    cases = _together(cases, lambda case: outcome_of(case).is_refuted)
            for case in cases:
                if cost < least:
                    cost += cost_of(case)
            if cost < least:
                # The hardest case needs no trial of its own: it is what the others leave.
                best, least = sorted(cases, key=cost_of)[: None if outlook else -1], cost
        return best

    def _follow(self, state: State) -> _Outcome:
        self._allowance -= len(state.tray.empty)
        line = [inference for sweep in sweeps(state, self._deadline, PLAIN) for inference in sweep]
        if line and line[-1].finding.impossible:
            return _Outcome(pruned(line, is_impossible, self._deadline), state, True)
        return _Outcome(line, line[-1].after if line else state, False)

    def _proof(self, case: Supposition, outcome: _Outcome, depth: int) -> _Proof | None:
        line, state, is_refuted = outcome
        while not is_refuted:
            more = [i for sweep in sweeps(state, self._deadline, WITHIN_TRIALS) for i in sweep]
            if not more and depth < _DEEPEST:
                more = self.split(state, None, depth + 1)
            if not more:
                return None
            line, state, is_refuted = line + more, more[-1].after, more[-1].finding.impossible
        chain = pruned(line, is_impossible, self._deadline)
        return _Proof(case, shortened(chain, self._deadline))


def _together(
    cases: list[Supposition], is_refuted: Callable[[Supposition], bool]
) -> list[Supposition]:
    """One supposition for all the wrong numbers of a cell, if that fails as it stands."""
    if len(numbers := [case for case in cases if isinstance(case, Shows)]) > 1:
        together = Shows(numbers[0].cells, sum(case.pips for case in numbers))
        if is_refuted(together):
            return [together]
    return cases


def _doubt(state: State, outlook: Outlook | None) -> float:
    """A guess at the steps in the trials that a state at a standstill has yet to take."""
    if outlook is None:
        return _STILL_STUCK + _A_WRONG_MOVE * sum(faces.bit_count() for faces in state.fits)
    if not any(state.faces[move.edge] for move in outlook.forced):
        return 0
    wrong = (faces & ~right for faces, right in zip(state.fits, outlook.faces, strict=True))
    return _STILL_STUCK + _A_WRONG_MOVE * sum(faces.bit_count() for faces in wrong)


def _refuted(state: State, proof: _Proof) -> Finding | None:
    case = proof.supposition
    if not is_open(case, state):
        return None
    start = SUPPOSITION.infer(case, state)
    assert start is not None
    chain = replay(proof.chain, start.after, is_impossible)
    if chain is None:
        return None
    opposite = case.if_false(state)

    def words() -> str:
        return f"{start.finding.words()} That {trouble(chain[-1])}, so {opposite.words()}."

    return opposite._replace(words=words, what_if=(start, *chain))


def _supposed(state: State, case: Supposition) -> Finding:
    finding = case.if_true(state)
    return finding._replace(words=lambda: f"Suppose {finding.words()}.")


SUPPOSITION = Technique("supposition", _supposed, "")
TRIAL = Technique("trial", _refuted, "Suppose one thing there, and see where it goes wrong.")
