"""Take a puzzle on which a solver fails down to a small one on which it fails in the same way.

Dominoes go first, many at a time and then singly, each with the two cells that it covers in the
solver's answer or in a solution. Targets fall by the pips that leave, so that answer stays as right
or as wrong as it was. Then rules go, and the board moves to the corner. Any smaller puzzle that
still fails is the new start.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations, product

from pips_logic import search
from pips_logic.core.grid import neighbours
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Placement, Position, Puzzle, Region
from pips_logic.facts.testing.judging import UNDECIDED, Result

MOST_RUNS, MOST_SECONDS = 300, 60
_SECONDS_FOR_A_SOLUTION = 1
_FEW_DOMINOES = 4  # With no more than these, every way to take one off can be tried.


def shrink(failure: Result, test: Callable[[Puzzle], Result]) -> Result:
    """Return `failure` with its `smallest`. `test` puts a puzzle to the same solver."""
    if not (fault := failure.reply.fault) or fault.kind == UNDECIDED:
        return failure
    deadline, tried = Deadline(MOST_SECONDS), set[Puzzle]()
    smallest, candidates = None, iter([_without(failure.puzzle, {})])
    while len(tried) < MOST_RUNS and deadline.remaining() and (p := next(candidates, None)):
        if p not in tried:
            tried.add(p)
            result = test(p)
            if result.reply.fault and result.reply.fault.kind == fault.kind:
                smallest, candidates = result, _smaller(p, result.reply.placement)
    if smallest:
        return failure._replace(smallest=smallest)
    note = "this does not happen when it gets the puzzle first and undated, so it was not shrunk"
    return failure._replace(problems=[*failure.problems, note])


def _smaller(p: Puzzle, answer: Placement | None) -> Iterator[Puzzle]:
    cells = set(p.cells)
    for placement in _guides(p, answer):
        laid = [(i, at) for i, at in enumerate(placement[: len(p.dominoes)]) if cells >= set(at)]
        for some in _runs_of(len(laid), most=len(p.dominoes) - 1):
            leaving = dict(sorted(laid, key=lambda entry: min(entry[1]))[some])
            if len({cell for at in leaving.values() for cell in at}) == 2 * len(leaving):
                yield _without(p, leaving)
    ruled = [region for region in p.regions if region.kind != "empty" or region.cells[1:]]
    for some in _runs_of(len(ruled), most=len(ruled)):
        free = [Region("empty", None, (cell,)) for region in ruled[some] for cell in region.cells]
        kept = [region for region in p.regions if region not in ruled[some]]
        yield Puzzle([*kept, *free], p.dominoes, difficulty=p.difficulty)
    # One empty line is enough to keep parts of the board apart.
    rows, columns = (sorted({*axis, *(n + 1 for n in axis)}) for axis in zip(*cells, strict=True))
    moved = [(k, t, [(rows.index(r), columns.index(c)) for r, c in at]) for k, t, at in p.regions]
    yield Puzzle(moved, p.dominoes, difficulty=p.difficulty)
    if 1 < len(p.dominoes) <= _FEW_DOMINOES:
        for index, (a, b) in product(range(len(p.dominoes)), combinations(p.cells, 2)):
            if b in neighbours(a):
                yield from (_without(p, {index: at}) for at in ((a, b), (b, a)))


def _guides(p: Puzzle, answer: Placement | None) -> Iterator[Placement]:
    """Yield the solver's answer, a solution, and a placement that need keep no rule."""
    if answer:
        yield answer
    for q in p, Puzzle([("empty", None, p.cells)], p.dominoes):
        with suppress(TimeoutError, StopIteration):
            yield next(search.solutions(q, Deadline(_SECONDS_FOR_A_SOLUTION)))


def _runs_of(count: int, most: int) -> Iterator[slice]:
    """Yield the halves of a list of `count` items, then its quarters, down to single items."""
    for size in sorted({min(most, max(1, count >> n)) for n in range(1, 10)} - {0}, reverse=True):
        yield from (slice(start, start + size) for start in range(0, count, size))


def _without(p: Puzzle, leaving: Mapping[int, Position]) -> Puzzle:
    """Return the puzzle without the dominoes that are `leaving`, or the cells under them."""
    pips = p.pips_shown([leaving.get(index) for index in range(len(p.dominoes))])
    regions = []
    for kind, target, cells in p.regions:
        if left := [cell for cell in cells if cell not in pips]:
            lower = target and max(0, target - sum(pips.get(cell, 0) for cell in cells))
            regions.append((kind, lower, left))
    tray = [domino for index, domino in enumerate(p.dominoes) if index not in leaving]
    return Puzzle(regions, tray, difficulty=p.difficulty)
