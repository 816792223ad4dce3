"""What commands add to a status: where solutions differ, or why there is none."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pips_logic.cli import output
from pips_logic.grid import Cell
from pips_logic.limits import Deadline
from pips_logic.model import Placement, Puzzle
from pips_logic.solving import differing_cells, solutions
from pips_logic.wording import counted

SUGGESTIONS_SHOWN = 5
NO_REASON_IN_TIME = "No solution. Time ran out before the reason was found."
# How much work goes into finding the cells in which solutions differ.
_SOLUTIONS_COMPARED, _SECONDS_COMPARING = 500, 1.0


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
    remaining = deadline.remaining()
    seconds = _SECONDS_COMPARING if remaining is None else min(remaining, _SECONDS_COMPARING)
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
    return Remark([sentence], {"count": total, "differing_cells": cells}, cells)


def diagnosis(p: Puzzle, deadline: Deadline) -> Remark:
    from pips_logic.reasoning.diagnosis import examine

    try:
        found = examine(p, timeout=deadline.remaining())
    except TimeoutError:
        return Remark([NO_REASON_IN_TIME], {"diagnosis": None}, [])
    questions = [repair.question for repair in found.repairs]
    fields = {
        "message": f"{found.message} {found.advice}".strip(),
        "regions": found.regions,
        "cells": found.cells,
        "suggestions": questions,
        "changes": [repair.change for repair in found.repairs],
    }
    shown = [] if found.advice else questions[:SUGGESTIONS_SHOWN]
    sentences = [f"No solution. {found.message}", *(shown or [found.advice])]
    if more := len(questions) - len(shown):
        rest = counted(more, "more suggestion") if shown else "those slips"
        sentences.append(f"(pips solve --json lists {rest}.)")
    return Remark(sentences, {"diagnosis": fields}, list(found.cells))
