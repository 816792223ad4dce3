"""What a puzzle must be, to grow further and to be published."""

from pips_logic.core.limits import Deadline
from pips_logic.core.model import DIFFICULTIES, Puzzle
from pips_logic.generator.styles import STYLES
from pips_logic.reasoning import Assessment, assess, explain
from pips_logic.reasoning.deduction import sweeps
from pips_logic.reasoning.state import State
from pips_logic.solving import count

_CELLS_A_REGION = 1.5  # At least.
_HARD_EFFORT = 3  # Of the techniques that count across the whole tray.


def least_grade(dominoes: int) -> str:
    """The grade that a puzzle earns by its size, however little reasoning it takes."""
    return Assessment(dominoes, guesswork=0, hardest=0, trials=0, choices=0).grade


class Standards:
    """The standards for one difficulty and one number of dominoes."""

    def __init__(
        self, difficulty: str, dominoes: int, deadline: Deadline, *, any_look: bool
    ) -> None:
        self._difficulty, self._deadline, self._any_look = difficulty, deadline, any_look
        self.is_oversize = dominoes > max(STYLES[difficulty].dominoes)
        self._most_givens = 60 if self.is_oversize else STYLES[difficulty].most_givens
        # Where a second what-if is needed, or the board is oversize, the chains get too long.
        self._most_trials = 1 if difficulty == "hard" and not self.is_oversize else 0

    def can_grow_from(self, p: Puzzle) -> bool:
        """Whether a puzzle may keep a change. Asked very often, so it does as little as it can.

        Only oversize boards are kept free of trials at each change: all others come out well
        often enough to be judged once, at the end.
        """
        # A count, unlike a second solution, is the same in whatever order an engine searches.
        if count(p, limit=2, timeout=self._deadline.remaining()) != 1:
            return False
        return not self.is_oversize or any(
            not sweep[-1].after.tray.empty for sweep in sweeps(State.at(p), self._deadline)
        )

    def looks_composed(self, p: Puzzle) -> bool:
        """Whether it is more than givens and blanks. An oversize board needs more givens."""
        kinds = [region.kind for region in p.regions]
        givens = sum(kind == "sum" and len(cells) == 1 for kind, _, cells in p.regions)
        return self._any_look or (
            2 * len(p.dominoes) >= _CELLS_A_REGION * len(kinds)
            and givens <= len(kinds) * self._most_givens // 100
            and kinds.count("empty") <= max(1, 2 * len(kinds) // 5)
            and len(set(kinds)) >= min(3, len(p.dominoes) - 1)
        )

    def excess(self, p: Puzzle) -> int:
        """Above 0 for a puzzle that is too hard, and below 0 for one that is too easy."""
        needs = assess(p, timeout=self._deadline.remaining())
        if needs.trials > self._most_trials:
            return 1
        if self._difficulty == "hard" and not needs.trials and needs.hardest < _HARD_EFFORT:
            return -1  # Size alone can earn the grade, but it is not what makes a puzzle hard.
        return DIFFICULTIES.index(needs.grade) - DIFFICULTIES.index(self._difficulty)

    def is_explained(self, p: Puzzle) -> bool:
        """Whether all the steps that a player will be shown are reasoning of the kind allowed."""
        used = [step.technique for step in explain(p, timeout=self._deadline.remaining())]
        return used.count("trial") <= self._most_trials and not {"choice", "search"} & set(used)
