"""The slips that would give a puzzle a solution, ranked, and what to compare if none stands out.

A slip's weight is its chance, shared among the mended puzzle's solutions. Where the first five have
under half the weight of all, offering them would be guessing.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import starmap
from typing import NamedTuple

from pips_logic.core.copies import with_only_rules
from pips_logic.core.grid import Cell
from pips_logic.core.model import Puzzle
from pips_logic.core.wording import counted, listed
from pips_logic.reasoning.diagnosis import slips
from pips_logic.reasoning.diagnosis.slips import Slip
from pips_logic.search.budget import Budget

_SHORTLIST = 5  # The repairs that a person can be asked to look through.
_SOLUTIONS_COUNTED = 10
_UNITS_FOR_A_SLIP = 40
_SHARE_TO_STAND_OUT = 0.5  # Of the chance of all repairs, which the shortlist must have.
_SHARE_TO_COMPARE = 0.85
_MOST_NAMED, _MOST_DOMINOES_NAMED = 12, 4


class Repair(NamedTuple):
    meant: Puzzle
    question: str
    change: str  # What to say once it has been applied.
    cells: tuple[Cell, ...]  # Where `meant` differs from what was typed.


def find_repairs(
    p: Puzzle, conflict: Sequence[int], budget: Budget
) -> tuple[tuple[Repair, ...], str]:
    """The repairs, likeliest first, and advice. With no `conflict`, the shape is at fault."""
    found: dict[object, tuple[Puzzle, Slip]] = {}
    is_complete = False
    with suppress(TimeoutError):  # The clash and the likeliest repairs are worth having alone.
        untried = sorted(_possible_slips(p, conflict, budget), key=lambda slip: -slip.chance)
        undecided = 0
        while untried and budget.left:
            slip = untried.pop(0)
            meant = slip.mend()
            solutions = budget.count(meant, _SOLUTIONS_COUNTED, units=_UNITS_FOR_A_SLIP)
            undecided += solutions is None
            if solutions:
                # Real puzzles have few solutions. Two slips can lead to the same puzzle.
                weighed = slip._replace(chance=slip.chance / solutions)
                found.setdefault((meant.regions, meant.dominoes), (meant, weighed))
        is_complete = not (untried or undecided)
    ranked = sorted(found.values(), key=lambda pair: -pair[1].chance)
    repairs = tuple(Repair(meant, s.question, s.change, s.cells) for meant, s in ranked)
    return repairs, _advice([slip for _, slip in ranked], conflict, is_complete)


def _possible_slips(p: Puzzle, conflict: Sequence[int], budget: Budget) -> Iterator[Slip]:
    yield from slips.shifted_rows(p)
    yield from slips.shifted_cells(p)
    if not conflict:
        return
    yield from slips.domino_slips(p)
    yield from slips.mispainted_cells(p)
    yield from slips.swapped_rules(p, conflict)
    # Changing a rule can help only if it is in the conflict, and dropping it would help too.
    for index in conflict:
        others = with_only_rules(p, set(range(len(p.regions))) - {index})
        if budget.count(others, 1, units=_UNITS_FOR_A_SLIP) != 0:
            yield from slips.rule_slips(p, index)


def _advice(ranked: Sequence[Slip], conflict: Sequence[int], is_complete: bool) -> str:
    chances = [slip.chance for slip in ranked]
    whole = "those rules, their cells and the tray" if conflict else "each row's cells and gaps"
    if not ranked:
        lead = "No single slip explains it" if is_complete else "No slip that was tried explains it"
        return f"{lead}. Compare with the original: {whole}."
    if sum(chances[:_SHORTLIST]) >= _SHARE_TO_STAND_OUT * sum(chances):
        return ""
    many = ("" if is_complete else "At least ") + counted(len(ranked), "different slip")
    suspects = _chief_suspects(ranked)
    named = sum(len(names) for kind, names in suspects.items() if kind != "domino")
    what = "; ".join(starmap(_suspects_words, suspects.items())) if named <= _MOST_NAMED else whole
    return f"{many} would each explain it, and none stands out. Compare with the original: {what}."


def _chief_suspects(ranked: Sequence[Slip]) -> dict[str, list[str]]:
    """By kind, the few things whose comparison would show up most of these slips."""
    chief: dict[str, list[str]] = defaultdict(list)
    unseen = list(ranked)
    few_enough = (1 - _SHARE_TO_COMPARE) * sum(slip.chance for slip in ranked)
    while sum(slip.chance for slip in unseen) > few_enough:
        weights: dict[tuple[str, str], float] = defaultdict(float)
        for slip in unseen:
            for suspect in slip.suspects:
                weights[suspect] += slip.chance
        kind, name = max(weights, key=weights.__getitem__)
        chief[kind].append(name)
        unseen = [slip for slip in unseen if (kind, name) not in slip.suspects]
    return chief


def _suspects_words(kind: str, names: Sequence[str]) -> str:
    if kind == "domino" and len(names) > _MOST_DOMINOES_NAMED:
        return "the tray"
    one, several = {
        "domino": ("the domino", "the dominoes"),
        "rule": ("the rule of", "the rules of"),
        "cells": ("the cells of", "the cells of"),
        "row": ("row", "rows"),
    }[kind]
    return f"{several if len(names) > 1 else one} {listed(sorted(names))}"
