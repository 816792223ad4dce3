"""Searches that give up after so much work, so that a result never depends on the clock."""

from pips_logic import search
from pips_logic.limits import Deadline
from pips_logic.model import Puzzle


class Effort(Deadline):
    """An allowance of work, counted in the search's looks at the clock.

    One look stands for roughly a third of a millisecond of the compiled search.
    """

    __slots__ = ("_deadline", "left")

    def __init__(self, looks: int, deadline: Deadline) -> None:
        self.left, self._deadline = looks, deadline

    def check(self) -> None:
        self._deadline.check()
        if self.left <= 0:
            raise _Spent
        self.left -= 1

    def remaining(self) -> float | None:
        return self._deadline.remaining()

    def count(self, p: Puzzle, limit: int, *, most_looks: int) -> int | None:
        """The solutions up to `limit`, or None if that takes more work than is allowed or left."""
        try:
            return search.count(p, Effort(most_looks, self), limit)
        except _Spent:
            return None


class _Spent(Exception):
    pass
