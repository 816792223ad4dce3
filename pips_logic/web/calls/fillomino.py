"""Calls about the Fillomino in a request's `grid`, with perhaps a `max` for its numbers."""

from pips_logic import fillomino
from pips_logic.fillomino.model import Grid, as_grid, as_max_number, differing_cells
from pips_logic.web.request import Json, Request


def read(request: Request) -> Json:
    return {"grid": fillomino.parse(request.text("text"))}


def check(request: Request) -> Json:
    grid, max_number = _puzzle(request)
    violations = fillomino.check_so_far(grid, max_number=max_number)
    return {"violations": [violation._asdict() for violation in violations]}


def solve(request: Request) -> Json:
    grid, max_number = _puzzle(request)
    verdict = fillomino.decide(grid, max_number=max_number, timeout=request.timeout)
    differing = verdict.grid and verdict.other and differing_cells(verdict.grid, verdict.other)
    return verdict._asdict() | {"differing": differing}


def diagnose(request: Request) -> Json:
    grid, max_number = _puzzle(request)
    return fillomino.diagnose(grid, max_number=max_number, timeout=request.timeout)._asdict()


def explain(request: Request) -> Json:
    grid, max_number = _puzzle(request)
    steps = fillomino.explain(grid, max_number=max_number, timeout=request.timeout)
    # With no steps, the grid is either complete or hopeless.
    if not steps and fillomino.check(grid, grid, max_number=max_number):
        return {"status": "unsolvable"}
    return {"steps": [_step(step) for step in steps]}


def _puzzle(request: Request) -> tuple[Grid, int | None]:
    return as_grid(request.fields.get("grid")), as_max_number(request.fields.get("max"))


def _step(step: fillomino.Step) -> Json:
    """Of a trial's what-if, the page draws the numbers that were supposed."""
    fields = step._asdict()
    fields["supposed"] = [pair for inner in fields.pop("what_if") for pair in inner.placed]
    return fields
