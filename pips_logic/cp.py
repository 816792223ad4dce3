"""Pips as a constraint model on OR-Tools CP-SAT: to the relation as CLP(FD) is to pure Prolog."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait

from pips_logic.core.grid import Cell, neighbours
from pips_logic.core.limits import OUT_OF_TIME, Deadline
from pips_logic.core.model import Domino, Placement, Position, Puzzle
from pips_logic.errors import PuzzleError

try:
    from ortools.sat.python import cp_model
except ImportError as error:
    raise PuzzleError(
        "the cp engine needs OR-Tools: pip install 'pips-logic[cp]', or '.[cp]' in a checkout"
    ) from error

# For each kind of domino, smaller half first, and each position: whether such a domino lies there.
Moves = dict[tuple[Domino, Position], cp_model.IntVar]


def pips_model(p: Puzzle) -> tuple[cp_model.CpModel, Moves]:
    """Twins share their variables and a double has one way round, so each solution is one model."""
    model = cp_model.CpModel()
    tray = Counter((min(domino), max(domino)) for domino in p.dominoes)
    shows = {cell: model.new_int_var(0, 6, "") for cell in p.cells}
    positions = [(cell, other) for cell in shows for other in neighbours(cell) if other in shows]
    moves = {
        ((a, b), (first, second)): model.new_bool_var("")
        for a, b in tray
        for first, second in positions
        if a != b or first < second
    }

    # Each domino is laid.
    for domino, copies in tray.items():
        model.add(sum(laid for (kind, _), laid in moves.items() if kind == domino) == copies)

    # Each cell is covered once, and shows the half that covers it.
    halves_on: dict[Cell, list[tuple[int, cp_model.IntVar]]] = {cell: [] for cell in shows}
    for (domino, position), laid in moves.items():
        for pips, cell in zip(domino, position, strict=True):
            halves_on[cell].append((pips, laid))
    for cell, shown in shows.items():
        model.add_exactly_one(laid for _, laid in halves_on[cell])
        model.add(shown == sum(pips * laid for pips, laid in halves_on[cell]))

    # Each rule holds.
    for kind, target, cells in p.regions:
        region = [shows[cell] for cell in cells]
        if kind == "equals":
            for other in region[1:]:
                model.add(other == region[0])
        elif kind == "unequal":
            model.add_all_different(region)
        elif target is not None:
            total = sum(region)
            model.add(
                {"sum": total == target, "less": total < target, "greater": total > target}[kind]
            )
    return model, moves


def cp_solutions(p: Puzzle, deadline: Deadline) -> Iterator[Placement]:
    """Solve, forbid what was found, and solve again, for more solutions each time."""
    model, moves = pips_model(p)
    given = 0
    while _solved(model, batch := _Batch(moves, max(1, given // 2)), deadline):
        for made in batch.found:
            model.add_bool_or(~moves[move] for move in made)
            given += 1
            yield _in_tray_order(p, made)


class _Batch(cp_model.CpSolverSolutionCallback):
    """Collects the moves of each solution, and stops the search when it has `size` of them."""

    def __init__(self, moves: Moves, size: int) -> None:
        super().__init__()
        self.moves, self.size = moves, size
        self.found: list[list[tuple[Domino, Position]]] = []

    def on_solution_callback(self) -> None:
        if len(self.found) < self.size:
            self.found.append([move for move, laid in self.moves.items() if self.value(laid)])
        if len(self.found) == self.size:
            self.stop_search()


def _solved(model: cp_model.CpModel, batch: _Batch, deadline: Deadline) -> bool:
    deadline.check()
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # The same answers, in the same order, on every run.
    solver.parameters.enumerate_all_solutions = batch.size > 1
    solver.parameters.catch_sigint_signal = False
    if (seconds := deadline.remaining()) is not None:
        solver.parameters.max_time_in_seconds = seconds
    # The solver runs in a thread of its own, so that this one can hear Ctrl-C and stop it.
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(solver.solve, model, batch)
        try:
            status = running.result()
        finally:
            while not running.done():
                solver.stop_search()
                wait([running], timeout=0.01)
    if status == cp_model.INFEASIBLE:
        return False
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        raise TimeoutError(OUT_OF_TIME)
    return True


def _in_tray_order(p: Puzzle, made: list[tuple[Domino, Position]]) -> Placement:
    spots: dict[Domino, list[Position]] = {}
    for domino, position in made:
        spots.setdefault(domino, []).append(position)
    return tuple(spots[a, b].pop() if a <= b else spots[b, a].pop()[::-1] for a, b in p.dominoes)
