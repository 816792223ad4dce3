"""Calls about the Fillomino in a request's `grid`, with perhaps a `max` for its numbers.

The player's own numbers, if any, are in `placed`, a grid of the same size.
"""

from pips_logic import fillomino
from pips_logic.fillomino.formats import parse_with_warnings
from pips_logic.fillomino.model import Grid, as_filled, as_grid, as_max_number, differing_cells
from pips_logic.web.request import Json, Request


def read(request: Request) -> Json:
    grid, warnings = parse_with_warnings(request.text("text"))
    return {"grid": grid, "warnings": warnings}


def check(request: Request) -> Json:
    """Where the givens alone break a rule, the player's numbers are not blamed."""
    grid, filled, max_number = _game(request)
    clashes = fillomino.check_so_far(grid, max_number=max_number)
    violations = clashes or fillomino.check_so_far(grid, filled, max_number=max_number)
    return {
        "violations": [violation._asdict() for violation in violations],
        "givens_clash": bool(clashes),
        "solved": not violations and all(map(all, filled)),
    }


def solve(request: Request) -> Json:
    grid, max_number = _puzzle(request)
    verdict = fillomino.decide(grid, max_number=max_number, timeout=request.timeout)
    differing = verdict.grid and verdict.other and differing_cells(verdict.grid, verdict.other)
    return verdict._asdict() | {"differing": differing}


def diagnose(request: Request) -> Json:
    grid, max_number = _puzzle(request)
    return fillomino.diagnose(grid, max_number=max_number, timeout=request.timeout)._asdict()


def hint(request: Request) -> Json:
    grid, filled, max_number = _game(request)
    found = fillomino.hint(grid, filled, max_number=max_number, timeout=request.timeout)
    if not found.solvable:
        return {"status": "unsolvable"}
    return {"mistakes": found.mistakes, "steps": [_step(step) for step in found.steps]}


def explain(request: Request) -> Json:
    """A game is "unsolvable" if no solution keeps its numbers. `hint` says whose fault that is."""
    grid, filled, max_number = _game(request)
    steps = fillomino.explain(grid, filled, max_number=max_number, timeout=request.timeout)
    # With no steps, the grid is either complete or hopeless.
    if not steps and fillomino.check(grid, filled, max_number=max_number):
        return {"status": "unsolvable"}
    return {"steps": [_step(step) for step in steps]}


def _puzzle(request: Request) -> tuple[Grid, int | None]:
    return as_grid(request.fields.get("grid")), as_max_number(request.fields.get("max"))


def _game(request: Request) -> tuple[Grid, Grid, int | None]:
    grid, max_number = _puzzle(request)
    return grid, as_filled(request.fields.get("placed"), grid), max_number


def _step(step: fillomino.Step) -> Json:
    """`supposed` sums up a trial's `what_if`: it has every number that the trial writes."""
    return step._asdict() | {
        "what_if": [_step(inner) for inner in step.what_if],
        "supposed": [pair for inner in step.what_if for pair in inner.placed],
    }
