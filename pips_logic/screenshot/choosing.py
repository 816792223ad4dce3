"""Choose among close readings of badges and pips: the likeliest puzzle that has a solution."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle
from pips_logic.rules import PIPS, rule_symbol
from pips_logic.screenshot.badges import Rule
from pips_logic.screenshot.reading import Doubt
from pips_logic.search.budget import Budget

# Costs are negative logarithms of probabilities, counted from the best reading's.
_WEAK = 4.5  # A reading with a rival this close is reported.
_CLOSE = 8.0  # A rival this close is taken if only it gives a solution.
_TRUST_WHEN_COVERED = 0.3
_MOST_READINGS = 200
# Work is counted, so a busy machine gives the same reading. A daily puzzle takes one unit.
_WORK = 500
# What the game seldom or never asks: a rule that the region cannot meet, or cannot break.
_POINTLESS = 5.0
# With more readings than this in the running, naming one rival would mislead.
_MOST_WEAK, _MOST_CLOSE = 3, 30
_GUESS = "is covered or blurred, so {} is a guess"
_STAND_IN = "is covered or cut off, so {}, which always holds, stands in for its rule"


class Question(NamedTuple):
    """One badge or half, with its close readings in order."""

    subject: Doubt  # Its message names the thing.
    options: list[tuple[Any, float]]
    remark: str  # What to say of the answer, if the thing is covered.


def rule_question(region: list[Cell], costs: Mapping[Rule, float], is_covered: bool) -> Question:
    """`costs` is empty if the badge was not found."""
    subject = Doubt(f"The badge at {cell_name(region[-1])}", tuple(region))
    if not costs:
        # A rule that always holds keeps the region's shape, and rules out no true solution.
        return Question(subject, [(("less", max(PIPS) * len(region) + 1), 0)], _STAND_IN)
    weighed = {r: cost + _POINTLESS * _is_pointless(r, len(region)) for r, cost in costs.items()}
    return question(subject, weighed, is_covered)


def question(subject: Doubt, costs: Mapping[Any, float], is_covered: bool) -> Question:
    trust = _TRUST_WHEN_COVERED if is_covered else 1
    options = ranked({value: trust * cost for value, cost in costs.items()})
    return Question(subject, options, _GUESS if is_covered else "")


def assemble(
    rules: list[Question], unruled: list[Cell], halves: list[Question]
) -> tuple[Puzzle, list[Doubt]]:
    """The likeliest puzzle that has a solution, or else the likeliest, and the doubts about it."""
    questions = rules + halves

    def build(picks: Sequence[int]) -> Puzzle:
        answers = [q.options[pick][0] for q, pick in zip(questions, picks, strict=True)]
        regions = [(*rule, q.subject.cells) for rule, q in zip(answers, rules, strict=False)]
        regions += [("empty", None, (cell,)) for cell in unruled]
        pips = answers[len(rules) :]
        tray = zip(pips[::2], pips[1::2], strict=True)
        return Puzzle(sorted(regions, key=lambda region: region[2]), tray)

    budget, chosen = Budget(_WORK, Deadline(None)), (0,) * len(questions)
    last = [Doubt("The puzzle as read has no solution, so something may be misread.")]
    for picks in islice(cheapest_first([q.options for q in questions]), _MOST_READINGS):
        found = budget.count(build(picks), 1, units=_WORK)
        if found:
            chosen, last = picks, []
        elif found is None and not any(picks):
            last = [Doubt("There was no time to check that the puzzle as read has a solution.")]
        if found != 0:
            break
    return build(chosen), [*filter(None, map(_doubt, questions, chosen)), *last]


def _is_pointless(rule: Rule, size: int) -> bool:
    kind, target = rule
    if target is None:
        return size == 1
    return target > max(PIPS) * size or (kind, target) == ("less", 0)


def _doubt(asked: Question, pick: int) -> Doubt | None:
    subject, options, remark = asked
    names = [rule_symbol(*value) if isinstance(value, tuple) else value for value, _ in options]
    weak = sum(cost < _WEAK for _, cost in options)
    if remark or weak > _MOST_WEAK or len(options) > _MOST_CLOSE:
        remark = (remark or _GUESS).format(names[pick])
    elif pick:
        remark = f"looks like {names[0]}, but was read as {names[pick]}, which gives a solution"
    elif weak > 1:
        remark = f"was read as {names[0]}, but may be {names[1]}"
    else:
        return None
    return subject._replace(message=f"{subject.message} {remark}.")


def ranked(costs: Mapping[Any, float]) -> list[tuple[Any, float]]:
    """The best reading and its close rivals, in order, each with what it costs more."""
    best = min(costs.values())
    close = [(value, cost - best) for value, cost in costs.items() if cost - best < _CLOSE]
    return sorted(close, key=lambda option: option[1])


def cheapest_first(options: Sequence[Sequence[tuple[Any, float]]]) -> Iterator[tuple[int, ...]]:
    """Each close choice of an index into each `ranked` list, by the total cost."""
    heap = [(0.0, (0,) * len(options), 0)]
    while heap:
        total, picks, start = heapq.heappop(heap)
        yield picks
        # Changing only from `start` on reaches each combination once.
        for n in range(start, len(options)):
            if picks[n] + 1 < len(options[n]):
                dearer = total + options[n][picks[n] + 1][1] - options[n][picks[n]][1]
                if dearer < _CLOSE:
                    heapq.heappush(heap, (dearer, (*picks[:n], picks[n] + 1, *picks[n + 1 :]), n))
