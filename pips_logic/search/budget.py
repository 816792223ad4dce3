"""Searches that give up after a fixed amount of work, so that no result depends on the clock."""

from contextlib import suppress
from itertools import islice

from pips_logic import search
from pips_logic.core.limits import Deadline
from pips_logic.core.model import PartialPlacement, Placement, Puzzle


class Budget(Deadline):
    """An amount of work that several searches share, within a deadline.

    A search spends a unit when it starts, and another for every 4,096 cells that it looks at. That
    is roughly a third of a millisecond of the compiled search. It pays by calling `check`.
    """

    __slots__ = ("deadline", "left")

    def __init__(self, units: int, deadline: Deadline) -> None:
        self.left, self.deadline, self._end = units, deadline, deadline._end

    def check(self) -> None:
        self.deadline.check()
        if self.left <= 0:
            raise _Spent
        self.left -= 1

    def count(self, p: Puzzle, limit: int, *, units: int) -> int | None:
        """The number of solutions up to `limit`, or None if that takes more than `units`."""
        with suppress(_Spent):
            return search.count(p, Budget(units, self), limit)
        return None

    def solutions(
        self, p: Puzzle, limit: int, *, units: int, placed: PartialPlacement = ()
    ) -> tuple[list[Placement], bool]:
        """Up to `limit` solutions that keep `placed`, and whether they are known to be all."""
        found, budget = [], Budget(units, self)
        every = search.completions(p, placed, budget) if placed else search.solutions(p, budget)
        with suppress(_Spent):
            for placement in islice(every, limit):
                found.append(placement)
            return found, len(found) < limit
        return found, False


class _Spent(Exception):
    pass
