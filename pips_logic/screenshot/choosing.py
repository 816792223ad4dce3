"""Choose among close readings of badges and pips: the likeliest puzzle that has a solution."""

import heapq
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from pips_logic import search
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle

T = TypeVar("T", bound=Hashable)

# Costs are negative logarithms of probabilities, counted from the best reading's.
WEAK = 4.5  # A reading with a rival this close is reported.
CLOSE = 8.0  # A rival this close is taken if only it gives a solution.
_MOST_READINGS = 200
_SECONDS = 2.0


def ranked(costs: Mapping[T, float]) -> list[tuple[T, float]]:
    """The best reading and its close rivals, in order, each with what it costs more."""
    best = min(costs.values())
    close = [(value, cost - best) for value, cost in costs.items() if cost - best < CLOSE]
    return sorted(close, key=lambda option: option[1])


def choose(
    costs: Sequence[Sequence[float]], build: Callable[[Sequence[int]], Puzzle]
) -> tuple[Sequence[int], bool | None]:
    """An index into each list of rising costs, and whether the puzzle so built has a solution.

    If none has, or the time runs out (None), every index is 0.
    """
    deadline = Deadline(_SECONDS)
    first = (0,) * len(costs)
    for picks in islice(_cheapest_first(costs), _MOST_READINGS):
        try:
            if next(search.solutions(build(picks), deadline), None):
                return picks, True
        except TimeoutError:
            return first, None if picks == first else False
    return first, False


def _cheapest_first(costs: Sequence[Sequence[float]]) -> Iterator[tuple[int, ...]]:
    heap = [(0.0, (0,) * len(costs), 0)]
    while heap:
        total, picks, start = heapq.heappop(heap)
        yield picks
        # Changing only from `start` on reaches each combination once.
        for n in range(start, len(costs)):
            if picks[n] + 1 < len(costs[n]):
                dearer = total + costs[n][picks[n] + 1] - costs[n][picks[n]]
                if dearer < CLOSE:
                    heapq.heappush(heap, (dearer, (*picks[:n], picks[n] + 1, *picks[n + 1 :]), n))
