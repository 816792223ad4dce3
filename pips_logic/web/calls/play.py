"""Calls about the puzzle in a request's `text`, and the dominoes that are `placed` on it."""

from itertools import islice

from pips_logic import formats, reasoning, solving
from pips_logic.core.checker import check_so_far
from pips_logic.core.model import PartialPlacement, Puzzle, as_partial_placement
from pips_logic.reasoning.diagnosis import examine
from pips_logic.web.calls.boards import as_board
from pips_logic.web.request import Json, Request

# The count is only a nicety beside an answer that is already there.
COUNTING_SECONDS = 0.5
MAX_COUNT = 10**9
MAX_REPAIRS = 20
REASONING = 2  # The level of a hint that tells its steps.


def check(request: Request) -> Json:
    p, placed = _game(request)
    violations = check_so_far(p, placed)
    solved = all(placed) and not violations
    return {"violations": [violation._asdict() for violation in violations], "solved": solved}


def solve(request: Request) -> Json:
    p = _puzzle(request)
    status, placement, _ = solving.decide(p, timeout=request.timeout)
    count = _quick_count(p) if status == "multiple" else None
    return {"status": status, "placement": placement, "count": count}


def solution(request: Request) -> Json:
    """The solution at `index`, if there are that many, and how it differs from the one before."""
    p, index = _puzzle(request), request.number("index")
    found = solving.solutions(p, timeout=request.timeout)
    last_two = list(islice(found, max(index - 1, 0), index + 1))
    if len(last_two) < min(index + 1, 2):
        return {"placement": None}
    return {"placement": last_two[-1], "differing": solving.differing_cells(p, last_two)}


def diagnose(request: Request) -> Json:
    found = examine(_puzzle(request), timeout=request.timeout)
    repairs = [
        {
            "suggestion": slip.question,
            "board": as_board(slip.meant),
            "change": slip.change,
            "cells": slip.cells,
        }
        for slip in found.repairs[:MAX_REPAIRS]
    ]
    return {
        "message": found.message,
        "regions": found.regions,
        "cells": found.cells,
        "repairs": repairs,
        "advice": found.advice,
    }


def hint(request: Request) -> Json:
    """One `level` of the ladder, so that the page never holds more than was asked for."""
    found, level = reasoning.hint(*_game(request), timeout=request.timeout), request.number("level")
    rung = found.rung(level, step=len(found.steps) or 1, timeout=request.timeout)
    if not found.solvable:
        return {"status": "unsolvable"}
    if level == REASONING and rung.steps:  # The page steps through these; here is all of it.
        cells = tuple(sorted({cell for step in rung.steps for cell in step.cells}))
        rung = rung._replace(text="\n".join(step.text for step in rung.steps), cells=cells)
    return {
        "status": found.status,
        "mistakes": found.mistakes,
        "text": rung.text,
        "cells": rung.cells,
        "placed": rung.placed,
        "candidates": [pair for step in rung.steps for pair in step.candidates],
        "steps": [step._asdict() for step in rung.steps],
    }


def explain(request: Request) -> Json:
    """There are no steps where the game is over or cannot go on; `hint` says which."""
    steps: list[Json] = []
    try:
        for step in reasoning.each_step(*_game(request), timeout=request.timeout):
            steps.append(step._asdict())
    except TimeoutError:
        if not steps:
            raise
        return {"status": "undecided", "so_far": steps}
    return {"steps": steps}


def _puzzle(request: Request) -> Puzzle:
    return formats.parse(request.text("text"))[0]


def _game(request: Request) -> tuple[Puzzle, PartialPlacement]:
    p = _puzzle(request)
    return p, as_partial_placement(request.fields.get("placed"), p)


def _quick_count(p: Puzzle) -> int | None:
    try:
        count = solving.count(p, limit=MAX_COUNT, timeout=COUNTING_SECONDS)
    except TimeoutError:
        return None
    return count if count < MAX_COUNT else None
