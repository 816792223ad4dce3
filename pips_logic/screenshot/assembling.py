"""Put regions, rules and pips together into a puzzle, and say what is in doubt."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pips_logic.core.grid import Cell, cell_name
from pips_logic.core.model import Position, Puzzle
from pips_logic.rules import PIPS, rule_symbol
from pips_logic.screenshot.choosing import WEAK, choose, ranked
from pips_logic.screenshot.glyphs import Rule
from pips_logic.screenshot.reading import Doubt
from pips_logic.screenshot.regions import Grouping

# What the game seldom or never asks: a rule that the region cannot meet, or cannot break.
_POINTLESS = 5.0
# With more readings than this in the running, naming one rival would mislead.
_MOST_WEAK, _MOST_CLOSE = 3, 30


class SeenDomino(NamedTuple):
    halves: Sequence[Mapping[int, float]]  # The cost of each number, for each of the two.
    position: Position | None


class _Question(NamedTuple):
    """One badge or half, with its close readings in order."""

    subject: Doubt  # Its message names the thing.
    options: list[tuple[Any, float]]


def assemble(
    grouping: Grouping, badges: Mapping[Cell, Mapping[Rule, float]], dominoes: Sequence[SeenDomino]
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

    picks, solvable = choose([[cost for _, cost in q.options] for q in questions], build)
    doubts = [doubt for q, pick in zip(questions, picks, strict=True) if (doubt := _doubt(q, pick))]
    if solvable is None:
        doubts.append(Doubt("There was no time to check that the puzzle as read has a solution."))
    elif not solvable:
        doubts.append(Doubt("The puzzle as read has no solution, so something may be misread."))
    return build(picks), doubts


def _rule_question(cells: tuple[Cell, ...], costs: Mapping[Rule, float]) -> _Question:
    weighed = {
        rule: cost + _POINTLESS * _is_pointless(rule, len(cells)) for rule, cost in costs.items()
    }
    return _Question(Doubt(f"The badge at {cell_name(cells[-1])}", cells), ranked(weighed))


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
    return _Question(subject, ranked(domino.halves[half]))


def _doubt(question: _Question, pick: int) -> Doubt | None:
    subject, options = question
    names = [rule_symbol(*value) if isinstance(value, tuple) else value for value, _ in options]
    if sum(cost < WEAK for _, cost in options) > _MOST_WEAK or len(options) > _MOST_CLOSE:
        remark = f"is covered or blurred, so {names[pick]} is a guess"
    elif pick:
        remark = f"looks like {names[0]}, but was read as {names[pick]}, which gives a solution"
    elif len(options) > 1 and options[1][1] < WEAK:
        remark = f"was read as {names[0]}, but may be {names[1]}"
    else:
        return None
    return subject._replace(message=f"{subject.message} {remark}.")
