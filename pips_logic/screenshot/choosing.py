"""Choose among close readings of badges and pips: the likeliest puzzle that has a solution."""

import heapq
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from pips_logic import search
from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Position, Puzzle
from pips_logic.rules import PIPS, rule_symbol
from pips_logic.screenshot.badges import Rule
from pips_logic.screenshot.reading import Doubt
from pips_logic.screenshot.regions import Grouping

T = TypeVar("T", bound=Hashable)

# Costs are negative logarithms of probabilities, counted from the best reading's.
_WEAK = 4.5  # A reading with a rival this close is reported.
_CLOSE = 8.0  # A rival this close is taken if only it gives a solution.
_TRUST_WHEN_COVERED = 0.3
_MOST_READINGS = 200
_SECONDS = 2.0
# What the game seldom or never asks: a rule that the region cannot meet, or cannot break.
_POINTLESS = 5.0
# With more readings than this in the running, naming one rival would mislead.
_MOST_WEAK, _MOST_CLOSE = 3, 30


class Sighting(NamedTuple):
    """The cost of each answer for a badge or a half. A badge that was not found has none."""

    costs: Mapping[Any, float]
    is_covered: bool = False


class SeenDomino(NamedTuple):
    halves: Sequence[Sighting]
    position: Position | None


class _Question(NamedTuple):
    """One badge or half, with its close readings in order."""

    subject: Doubt  # Its message names the thing.
    seen: Sighting
    options: list[tuple[Any, float]]


def assemble(
    grouping: Grouping, badges: Mapping[Cell, Sighting], dominoes: Sequence[SeenDomino]
) -> tuple[Puzzle, list[Doubt]]:
    ruled = [tuple(cells) for cells in grouping.regions.values()]
    questions = [_rule_question(cells, badges[cells[-1]]) for cells in ruled]
    questions += [_pips_question(n, dominoes[n], h) for n in range(len(dominoes)) for h in (0, 1)]

    def build(picks: Sequence[int]) -> Puzzle:
        answers = [q.options[pick][0] for q, pick in zip(questions, picks, strict=True)]
        regions = [(*rule, cells) for rule, cells in zip(answers, ruled, strict=False)]
        regions += [("empty", None, (cell,)) for cell in grouping.unruled]
        pips = answers[len(ruled) :]
        tray = zip(pips[::2], pips[1::2], strict=True)
        return Puzzle(sorted(regions, key=lambda region: region[2]), tray)

    picks, solvable = _choose([[cost for _, cost in q.options] for q in questions], build)
    doubts = [doubt for q, pick in zip(questions, picks, strict=True) if (doubt := _doubt(q, pick))]
    if solvable is None:
        doubts.append(Doubt("There was no time to check that the puzzle as read has a solution."))
    elif not solvable:
        doubts.append(Doubt("The puzzle as read has no solution, so something may be misread."))
    return build(picks), doubts


def _question(subject: Doubt, seen: Sighting, costs: Mapping[Any, float]) -> _Question:
    trust = _TRUST_WHEN_COVERED if seen.is_covered else 1
    return _Question(subject, seen, ranked({value: trust * cost for value, cost in costs.items()}))


def _rule_question(cells: tuple[Cell, ...], seen: Sighting) -> _Question:
    # In place of an unknown rule, one that always holds keeps the region and rules nothing out.
    costs = seen.costs or {("less", max(PIPS) * len(cells) + 1): 0}
    weighed = {
        rule: cost + _POINTLESS * _is_pointless(rule, len(cells)) for rule, cost in costs.items()
    }
    return _question(Doubt(f"The badge at {cell_name(cells[-1])}", cells), seen, weighed)


def _is_pointless(rule: Rule, size: int) -> bool:
    kind, target = rule
    if target is None:
        return size == 1
    return target > max(PIPS) * size or (kind, target) == ("less", 0)


def _pips_question(index: int, domino: SeenDomino, half: int) -> _Question:
    if domino.position:
        cell = domino.position[half]
        subject = Doubt(f"The half at {cell_name(cell)}", (cell,), (index,))
    else:
        name = f"The {('first', 'second')[half]} half of domino {index + 1} in the tray"
        subject = Doubt(name, (), (index,))
    return _question(subject, domino.halves[half], domino.halves[half].costs)


def _doubt(question: _Question, pick: int) -> Doubt | None:
    subject, seen, options = question
    names = [rule_symbol(*value) if isinstance(value, tuple) else value for value, _ in options]
    weak = sum(cost < _WEAK for _, cost in options)
    if not seen.costs:
        remark = f"is covered or cut off, so {names[0]}, which always holds, stands in for its rule"
    elif seen.is_covered or weak > _MOST_WEAK or len(options) > _MOST_CLOSE:
        remark = f"is covered or blurred, so {names[pick]} is a guess"
    elif pick:
        remark = f"looks like {names[0]}, but was read as {names[pick]}, which gives a solution"
    elif weak > 1:
        remark = f"was read as {names[0]}, but may be {names[1]}"
    else:
        return None
    return subject._replace(message=f"{subject.message} {remark}.")


def ranked(costs: Mapping[T, float]) -> list[tuple[T, float]]:
    """The best reading and its close rivals, in order, each with what it costs more."""
    best = min(costs.values())
    close = [(value, cost - best) for value, cost in costs.items() if cost - best < _CLOSE]
    return sorted(close, key=lambda option: option[1])


def _choose(
    costs: Sequence[Sequence[float]], build: Callable[[Sequence[int]], Puzzle]
) -> tuple[Sequence[int], bool | None]:
    """An index into each list of rising costs, and whether the puzzle so built has a solution.

    If none has, or the time runs out (None), every index is 0.
    """
    deadline = Deadline(_SECONDS)
    first = (0,) * len(costs)
    for picks in islice(cheapest_first(costs), _MOST_READINGS):
        try:
            if next(search.solutions(build(picks), deadline), None):
                return picks, True
        except TimeoutError:
            return first, None if picks == first else False
    return first, False


def cheapest_first(costs: Sequence[Sequence[float]]) -> Iterator[tuple[int, ...]]:
    """Each close choice of an index into each list of rising costs, by the total cost."""
    heap = [(0.0, (0,) * len(costs), 0)]
    while heap:
        total, picks, start = heapq.heappop(heap)
        yield picks
        # Changing only from `start` on reaches each combination once.
        for n in range(start, len(costs)):
            if picks[n] + 1 < len(costs[n]):
                dearer = total + costs[n][picks[n] + 1] - costs[n][picks[n]]
                if dearer < _CLOSE:
                    heapq.heappush(heap, (dearer, (*picks[:n], picks[n] + 1, *picks[n + 1 :]), n))
