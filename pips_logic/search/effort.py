"""Searches that give up after so much work, so that a result never depends on the clock."""

from contextlib import suppress
from itertools import islice

from pips_logic import search
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle


class Effort(Deadline):
    """An allowance of work, counted in the search's looks at the clock.

    One look stands for roughly a third of a millisecond of the compiled search.
    """

    __slots__ = ("deadline", "left")

    def __init__(self, looks: int, deadline: Deadline) -> None:
        self.left, self.deadline = looks, deadline

    def check(self) -> None:
        self.deadline.check()
        if self.left <= 0:
            raise _Spent
        self.left -= 1

    def remaining(self) -> float | None:
        return self.deadline.remaining()

    def count(self, p: Puzzle, limit: int, *, most_looks: int) -> int | None:
        """The solutions up to `limit`, or None if that takes more work than is allowed or left."""
        try:
            return search.count(p, Effort(most_looks, self), limit)
        except _Spent:
            return None

    def solutions(self, p: Puzzle, limit: int, *, most_looks: int) -> list[Placement]:
        """The first solutions, up to `limit`, that the work allowed turns up."""
        found = []
        with suppress(_Spent):
            for placement in islice(search.solutions(p, Effort(most_looks, self)), limit):
                found.append(placement)
        return found


class _Spent(Exception):
    pass
