"""How hard a puzzle is, from the reasoning that it needs and its size."""

from collections.abc import Iterator
from math import ceil, log1p, log2, prod
from typing import NamedTuple

from pips_logic.core.limits import Deadline
from pips_logic.core.model import DIFFICULTIES, Puzzle, require_puzzle
from pips_logic.reasoning.board import Move
from pips_logic.reasoning.deduction import sweeps
from pips_logic.reasoning.lookahead import CHOICE, SEARCH, Lookahead
from pips_logic.reasoning.state import State
from pips_logic.reasoning.techniques import TECHNIQUES

# Fitted to the NYT's labels on every other day of the archive: see benchmarks/reasoning.py.
GUESSWORK_WEIGHT, MEDIUM_FROM, HARD_FROM = 0.161, 1.981, 2.458

# A board is loose if more than this share of its dominoes are laid by choice, with little risk.
_LOOSE, _GUESSES_TESTED = 2 / 3, 8
_BEGINNER = [technique for technique in TECHNIQUES if technique.effort <= 1]


class Assessment(NamedTuple):
    """What it takes to play a puzzle through."""

    dominoes: int
    guesswork: float  # The bits that a beginner, who knows only the easy techniques, must guess.
    hardest: int  # The effort of the hardest technique needed, from 0 to 4.
    trials: int  # How often all the techniques run out with one solution open.
    choices: int  # How often they run out with several open.

    @property
    def score(self) -> float:
        # Choices with no guesswork mark a loose board, where they take no thought.
        size = self.dominoes if self.guesswork else self.dominoes - self.choices
        return log1p(size) + GUESSWORK_WEIGHT * log1p(self.guesswork)

    @property
    def grade(self) -> str:
        return DIFFICULTIES[(self.score >= MEDIUM_FROM) + (self.score >= HARD_FROM)]


def grade(p: Puzzle, *, timeout: float | None = None) -> str:
    """'easy', 'medium' or 'hard'. A puzzle with no solution is graded by its size."""
    return assess(p, timeout=timeout).grade


def assess(p: Puzzle, *, timeout: float | None = None) -> Assessment:
    """The measures behind a grade. It writes no sentences and follows no trials, so it is quick."""
    require_puzzle(p)
    deadline = Deadline(timeout)
    lookahead, start = Lookahead(p, deadline), State.at(p)
    if not lookahead.can_finish():
        return Assessment(len(p.dominoes), guesswork=0, hardest=0, trials=0, choices=0)
    line = [inference for sweep in lookahead.play_through(start) for inference in sweep]
    used = [inference.technique for inference in line]
    solution = {inference.finding.move for inference in line if inference.finding.move}
    guesses = list(_guesses(start, solution, deadline))
    is_loose = used.count(CHOICE) > _LOOSE * len(p.dominoes) and _are_safe(guesses, lookahead)
    return Assessment(
        dominoes=len(p.dominoes),
        guesswork=0.0 if is_loose else log2(prod(len(moves) for _, moves in guesses)),
        hardest=max(technique.effort for technique in used),
        trials=used.count(SEARCH),
        choices=used.count(CHOICE),
    )


def _guesses(
    state: State, solution: set[Move], deadline: Deadline
) -> Iterator[tuple[State, list[Move]]]:
    """When stuck, the beginner guesses at the cell with the fewest moves, and is lucky."""
    while True:
        for sweep in sweeps(state, deadline, _BEGINNER):
            state = sweep[-1].after
        if not state.tray.empty:
            return
        moves = min(map(state.moves_at, state.tray.empty), key=len)
        yield state, moves
        state = state.laying(min(solution.intersection(moves)))


def _are_safe(guesses: list[tuple[State, list[Move]]], lookahead: Lookahead) -> bool:
    """Whether guessing at random would more likely than not finish the board."""
    chance = 1.0
    for state, moves in guesses:
        sample = moves[:: ceil(len(moves) / _GUESSES_TESTED)]
        chance *= sum(lookahead.can_finish(state.placing(move)) for move in sample) / len(sample)
        if chance <= 0.5:
            return False
    return True
