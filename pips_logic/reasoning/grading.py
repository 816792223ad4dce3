"""How hard a puzzle is, from the reasoning that it needs and its size."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pips_logic.limits import Deadline
from pips_logic.model import Puzzle
from pips_logic.reasoning.deduction import Inference, sweeps
from pips_logic.reasoning.lookahead import CHOICE, SEARCH, Lookahead
from pips_logic.reasoning.state import State


class Assessment(NamedTuple):
    """What it took to play a puzzle through."""

    dominoes: int
    work: int  # The effort of the cheapest useful technique, summed over each time one was sought.
    hardest: int  # The greatest of those efforts.
    trials: int  # How often the techniques ran out with one solution open.
    choices: int  # How often they ran out with several open.

    @property
    def score(self) -> float:
        return self.dominoes

    @property
    def grade(self) -> str:
        return "easy" if self.score < 6 else "medium" if self.score < 9 else "hard"


def grade(p: Puzzle, *, timeout: float | None = None) -> str:
    """'easy', 'medium' or 'hard'."""
    return assess(p, timeout=timeout).grade


def assess(p: Puzzle, *, timeout: float | None = None) -> Assessment:
    """The measures behind a grade, from one pass that writes no sentences and makes no trials."""
    deadline = Deadline(timeout)
    lookahead, start = Lookahead(p, deadline), State.at(p)
    rounds = (
        play_through(start, lookahead, deadline)
        if lookahead.can_finish()
        else sweeps(start, deadline)
    )
    used = Counter(sweep[0].technique for sweep in rounds)
    return Assessment(
        dominoes=len(p.dominoes),
        work=sum(technique.effort * times for technique, times in used.items()),
        hardest=max((technique.effort for technique in used), default=0),
        trials=used[SEARCH],
        choices=used[CHOICE],
    )


def play_through(
    state: State, lookahead: Lookahead, deadline: Deadline
) -> Iterator[list[Inference]]:
    """Sweeps to a solution, which `state` must have. The search stands in for each trial."""
    while True:
        for sweep in sweeps(state, deadline):
            yield sweep
            state = sweep[-1].after
        if not state.tray.empty:
            return
        move = lookahead.choose if lookahead.is_open(state.placed) else lookahead.reveal
        yield [inference := move(state)]
        state = inference.after
