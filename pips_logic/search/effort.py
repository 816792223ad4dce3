"""The former name of `budget`, until `reasoning` has moved to it."""

from pips_logic.core.model import Puzzle
from pips_logic.search.budget import Budget


class Effort(Budget):
    def count(self, p: Puzzle, limit: int, *, most_looks: int) -> int | None:  # type: ignore[override]
        return super().count(p, limit, units=most_looks)
