"""What-ifs, for when the techniques run out: split into cases, and refute all but one.

Forks are compared by the words that refute their false cases. Where the plain techniques do not
refute a case, those are guessed from the moves still open. A shortcut is a fork so easily settled
that it beats a long road of techniques.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from pips_logic.core.limits import Deadline
from pips_logic.reasoning.deduction import moves_in, pruned, refutation, replay, shortened, sweeps
from pips_logic.reasoning.lookahead import Outlook
from pips_logic.reasoning.state import Inference, State
from pips_logic.reasoning.steps import reading
from pips_logic.reasoning.techniques import DETOURS, PLAIN, WITHIN_TRIALS
from pips_logic.reasoning.trials.suppositions import TRIAL, Proof, Supposition, forks, is_open

_MOST_FORKS = 12
_SWEEPS_TO_A_MOVE = 2  # A shortcut must bring a move this near.
_DEEPEST = 3  # Trials within trials.
# How much may be followed for the sake of one domino: each supposition counts its empty cells. A
# count, unlike a time, gives the same explanation on every machine.
MOST_FOLLOWED = 8000

# Costs, in words to read.
_TRIAL = 40  # The trial's own sentence, and its supposition.
_STILL_STUCK, _AN_OPEN_MOVE = 320, 10  # A case that needs trials of its own.
_GOOD_ENOUGH, _RISE_PER_FORK = 120, 60  # The search ends at this cost, which rises as it goes on.


class _Outcome(NamedTuple):
    """Where the plain techniques lead from a supposition, and what refuting it would cost."""

    line: list[Inference]
    end: State
    is_refuted: bool
    cost: int


class Trials:
    """The hunt for the trials that lead to one domino."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline, self._allowance = deadline, MOST_FOLLOWED

    def split(self, state: State, outlook: Outlook | None, depth: int = 1) -> list[Inference]:
        """The trials that settle the best fork, or none if the allowance runs out.

        `outlook` only saves supposing what is true, and no reason rests on it. Within a trial there
        is none, as every case is false.
        """
        outcome = cache(lambda case: self._follow(state.after(case.if_true(state))))
        cases = sorted(self._cheapest_fork(state, outlook, outcome), key=lambda c: outcome(c).cost)
        line: list[Inference] = []
        # Within a trial, the hardest case needs no trial of its own: it is what the others leave.
        for case in cases if outlook else cases[:-1]:
            if proof := self._proof(case, outcome(case), depth):
                line += filter(None, [TRIAL.infer(proof, line[-1].after if line else state)])
        return line

    def _cheapest_fork(
        self, state: State, outlook: Outlook | None, outcome: Callable[[Supposition], _Outcome]
    ) -> list[Supposition]:
        """The false cases of the fork that promises the least to read."""
        best: list[Supposition] = []
        least = inf
        for tried, cases in enumerate(_false_cases(state, outlook)):
            if least <= _GOOD_ENOUGH + _RISE_PER_FORK * tried or self._allowance <= 0:
                break
            cost = 0
            for case in cases:
                # Following a case is slow, and a fork that has lost needs no more.
                if cost < least:
                    cost += outcome(case).cost
            if cost < least:
                best, least = cases, cost
        return best

    def _follow(self, state: State) -> _Outcome:
        self._allowance -= len(state.tray.empty)
        line = [*chain(*sweeps(state, self._deadline, PLAIN))]
        if line and line[-1].finding.impossible:
            line = pruned(line, self._deadline)
            return _Outcome(line, state, True, _TRIAL + reading(line))
        end = line[-1].after if line else state
        moves = sum(faces.bit_count() for faces in end.fits)
        return _Outcome(line, end, False, _TRIAL + _STILL_STUCK + _AN_OPEN_MOVE * moves)

    def _proof(self, case: Supposition, outcome: _Outcome, depth: int) -> Proof | None:
        line, state, is_refuted, _ = outcome
        while not is_refuted:
            more = [*chain(*sweeps(state, self._deadline, WITHIN_TRIALS))]
            if not more and depth < _DEEPEST:
                more = self.split(state, None, depth + 1)
            if not more:
                return None
            line, state, is_refuted = line + more, more[-1].after, more[-1].finding.impossible
        return Proof(case, shortened(pruned(line, self._deadline), self._deadline))


def _false_cases(state: State, outlook: Outlook | None) -> Iterator[list[Supposition]]:
    """For each of the first forks, the cases that no solution has."""
    false = ([c for c in fork if not outlook or c.is_false(outlook)] for fork in forks(state))
    return islice(filter(None, false), _MOST_FORKS)


def shortcuts(
    state: State, outlook: Outlook, most_words: int, deadline: Deadline
) -> Iterator[list[Inference]]:
    """For each fork that all but places a domino, the way through it by brief trials, or none."""
    start = [*chain(*sweeps(state, deadline, PLAIN, lay=False))]
    state = start[-1].after if start else state
    for cases in _false_cases(state, outlook):
        settled = state
        for case in cases:
            settled = settled.after(case.if_false(settled))
        onward = islice(sweeps(settled, deadline, PLAIN, lay=False), _SWEEPS_TO_A_MOVE)
        if any(any(moves_in(s)) for s in chain([settled], (sweep[-1].after for sweep in onward))):
            trials = _brief_trials(cases, state, most_words, deadline)
            yield trials and start + trials


def _brief_trials(
    cases: list[Supposition], state: State, most_words: int, deadline: Deadline
) -> list[Inference]:
    line: list[Inference] = []
    for case in cases:
        proof = refutation(state.after(case.if_true(state)), deadline, DETOURS[:1])
        trial = proof and TRIAL.infer(Proof(case, shortened(proof, deadline)), state)
        if not trial or reading([*line, trial]) > most_words:
            return []
        line.append(trial)
        state = trial.after
    return line


def with_shorter_trials(line: list[Inference], deadline: Deadline) -> list[Inference]:
    """The line or, if it is less to read, one in which each trial works out what it needs.

    A trial is found when all else is known, and leans on notes that take many steps to tell. Under
    its supposition, fewer steps often do.
    """
    known, again = line[0].before, line.copy()
    for index, inference in enumerate(line):
        if inference.finding.what_if and is_open(case := inference.subject.supposition, known):
            if proof := refutation(known.after(case.if_true(known)), deadline, DETOURS[:2]):
                again[index] = inference._replace(subject=Proof(case, shortened(proof, deadline)))
            known = known.after(case.if_false(known))
    shorter = known is not line[0].before and replay(again, line[0].before, line[-1].finding.move)
    return min(line, pruned(shorter, deadline), key=reading) if shorter else line
