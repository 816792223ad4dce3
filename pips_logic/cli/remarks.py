"""What commands add to a status: where solutions differ, or why there is none."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pips_logic.cli import output
from pips_logic.core.grid import Cell
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Puzzle
from pips_logic.core.wording import counted
from pips_logic.solving import differing_cells, solutions

SUGGESTIONS_SHOWN = 5
NO_REASON_IN_TIME = "No solution. Time ran out before the reason was found."
# How much work goes into finding the cells in which solutions differ.
_SOLUTIONS_COMPARED, _SECONDS_COMPARING = 500, 1.0
_SECONDS_NARROWING = 5.0
_NO_NARROWING = (
    "No single rule was shown to cut them. pips generate --draft adds as many as it takes."
)


class Remark(NamedTuple):
    """What goes with a status: for people, for --json, and on the board."""

    sentences: list[str]
    fields: dict[str, object]
    marked: list[Cell]


def print_remark(p: Puzzle, placement: Placement | None, remark: Remark) -> None:
    output.print_board(p, placement, marked=remark.marked)
    for sentence in remark.sentences:
        output.say_wrapped(sentence)


def differences(p: Puzzle, known: list[Placement], deadline: Deadline) -> Remark:
    """The cells in which solutions differ: all solutions where they are few, or else a sample."""
    seconds = _at_most(_SECONDS_COMPARING, deadline)
    sample, total = [], None
    with suppress(TimeoutError):
        for placement in islice(solutions(p, timeout=seconds), _SOLUTIONS_COMPARED + 1):
            sample.append(placement)
        total = len(sample) if len(sample) <= _SOLUTIONS_COMPARED else None
    cells = differing_cells(p, known + sample)
    if total:
        sentence = f"This is one of {total} solutions. They differ in the cells in [brackets]."
    else:
        sentence = (
            f"This is one of at least {max(len(known), len(sample))} solutions. That sample "
            "differs in the cells in [brackets]; other solutions may differ elsewhere."
        )
    advice, narrowing = _narrowing(p, deadline)
    if total and all(p.pips_shown(each) == p.pips_shown(sample[0]) for each in sample):
        advice = ["They all show the same pips, so no rule can tell them apart."]
    fields = dict[str, object](count=total, differing_cells=cells, narrowing=narrowing)
    return Remark([sentence, *advice], fields, cells)


def _narrowing(p: Puzzle, deadline: Deadline) -> tuple[list[str], list[dict[str, object]]]:
    """The rules that would cut the solutions most, for people and for --json."""
    from pips_logic.generator.narrowing import narrowing_rules

    found = narrowing_rules(p, timeout=_at_most(_SECONDS_NARROWING, deadline))
    records: list[dict[str, object]] = [
        {"text": n.text, "rule": n.rule, "cells": n.cells, "solutions": n.solutions} for n in found
    ]
    if not found:
        return [_NO_NARROWING], records
    return ["One more rule would cut them:", *(f"- {n.text}" for n in found)], records


def _at_most(seconds: float, deadline: Deadline) -> float:
    remaining = deadline.remaining()
    return seconds if remaining is None else min(remaining, seconds)


def diagnosis(p: Puzzle, deadline: Deadline) -> Remark:
    from pips_logic.reasoning.diagnosis import examine

    try:
        found = examine(p, timeout=deadline.remaining())
    except TimeoutError:
        return Remark([NO_REASON_IN_TIME], {"diagnosis": None}, [])
    questions = found.suggestions
    shown = () if found.advice else questions[:SUGGESTIONS_SHOWN]
    sentences = [f"No solution. {found.message}", *shown]
    if more := len(questions) - len(shown):
        rest = counted(more, "more suggestion") if shown else "those slips"
        sentences.append(f"(pips solve --json lists {rest}.)")
    return Remark(sentences, {"diagnosis": found.as_json()}, list(found.cells))
