"""What a draft must be, beyond having one solution."""

from pips_logic.generator.styles import STYLES
from pips_logic.limits import Deadline
from pips_logic.model import DIFFICULTIES, Puzzle
from pips_logic.reasoning import assess, explain

_CELLS_A_REGION = 1.5  # At least.
_HARD_EFFORT = 3  # Of the techniques that count across the whole tray.


class Standards:
    """The standards for one difficulty and one number of dominoes."""

    def __init__(self, difficulty: str, dominoes: int, deadline: Deadline) -> None:
        self._difficulty, self._deadline = difficulty, deadline
        self.is_oversize = dominoes > max(STYLES[difficulty].dominoes)
        # A what-if on an oversize board is too long a chain for a person to follow.
        self._most_trials = 2 if difficulty == "hard" and not self.is_oversize else 0

    def looks_composed(self, p: Puzzle) -> bool:
        """Whether it is more than givens and blanks. An oversize board needs more givens."""
        kinds = [region.kind for region in p.regions]
        givens = sum(kind == "sum" and len(cells) == 1 for kind, _, cells in p.regions)
        return (
            2 * len(p.dominoes) >= _CELLS_A_REGION * len(kinds)
            and givens <= len(kinds) * (60 if self.is_oversize else 34) // 100
            and 5 * kinds.count("empty") <= 2 * len(kinds)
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
