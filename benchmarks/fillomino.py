"""Fillomino: prove every real puzzle unique, check every explanation, and race CP-SAT."""

import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from statistics import median
from typing import TypeVar
from unittest.mock import patch

from ortools.sat.python import cp_model

from benchmarks.measure import print_table
from pips_logic.core.grid import Cell, connected_parts, neighbours
from pips_logic.core.limits import DEFAULT_TIMEOUT
from pips_logic.fillomino import Verdict, check, decide, explain, parse, solve
from pips_logic.fillomino.model import Grid, numbers_in
from tests.fillomino.support import large_groups, read_puzzles, replay
from tests.support import DATA

T = TypeVar("T")
Puzzles = list[tuple[Grid, Grid]]

SAMPLE_STRIDE = 20
DAILY_CELLS = 100


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.process_time()
    return work(), time.process_time() - start


def cp_model_of(grid: Grid) -> tuple[cp_model.CpModel, dict[Cell, cp_model.IntVar]]:
    """Each group is a tree, rooted at its first cell, whose size is its number."""
    givens = numbers_in(grid)
    cells = [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]
    largest = max([*givens.values(), *map(len, connected_parts({*cells} - {*givens}))])
    model = cp_model.CpModel()
    number = {c: model.new_int_var(givens.get(c, 1), givens.get(c, largest), "") for c in cells}
    below = {cell: model.new_int_var(1, givens.get(cell, largest), "") for cell in cells}
    root = {cell: model.new_int_var(0, index, "") for index, cell in enumerate(cells)}
    edges = [(a, b) for a in cells for b in neighbours(a) if b in number]
    parent = {edge: model.new_bool_var("") for edge in edges}
    flow = {(a, b): model.new_int_var(0, givens.get(a, largest) - 1, "") for a, b in edges}
    for a, b in edges:
        model.add(flow[a, b] == below[a]).only_enforce_if(parent[a, b])
        model.add(flow[a, b] == 0).only_enforce_if(~parent[a, b])
        if a < b:
            joined = model.new_bool_var("")
            model.add(parent[a, b] + parent[b, a] <= joined)
            for same in (number, root):
                model.add(same[a] == same[b]).only_enforce_if(joined)
                model.add(same[a] != same[b]).only_enforce_if(~joined)
    for index, cell in enumerate(cells):
        beside = [other for other in neighbours(cell) if other in number]
        is_root = model.new_bool_var("")
        model.add_exactly_one(is_root, *(parent[cell, other] for other in beside))
        model.add(below[cell] == 1 + sum(flow[other, cell] for other in beside))
        model.add(below[cell] <= number[cell])
        model.add(below[cell] == number[cell]).only_enforce_if(is_root)
        model.add(root[cell] == index).only_enforce_if(is_root)
        model.add(root[cell] < index).only_enforce_if(~is_root)
    return model, number


def cp_decide(grid: Grid) -> Verdict:
    """Solve, and then solve again with that answer forbidden, on one core."""
    model, number = cp_model_of(grid)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 0
    solver.parameters.max_time_in_seconds = DEFAULT_TIMEOUT
    if solver.solve(model) != cp_model.OPTIMAL:
        return Verdict("undecided")
    values = [solver.value(variable) for variable in number.values()]
    model.add_forbidden_assignments(list(number.values()), [values])
    in_order = iter(values)
    answer = tuple(tuple(islice(in_order, len(row))) for row in grid)
    statuses = {cp_model.INFEASIBLE: "unique", cp_model.OPTIMAL: "multiple"}
    return Verdict(statuses.get(solver.solve(model), "solved"), answer)


def solving_row(
    name: str, puzzles: Puzzles, method: Callable[[Grid], Verdict]
) -> tuple[list[object], float]:
    """A row of the table, and the median time."""
    times, proved = [], 0
    for grid, answer in puzzles:
        verdict, seconds = timed(partial(method, grid))
        assert verdict.status in ("unique", "solved", "undecided")
        assert verdict.grid is None or (verdict.grid == answer and not check(grid, verdict.grid))
        proved += verdict.status == "unique"
        times.append(seconds)
    spent = f"{1000 * median(times):,.1f} ms", f"{max(times):.2f} s", f"{sum(times):.1f} s"
    return [name, f"{proved} of {len(puzzles)}", *spent], median(times)


def explaining_row(name: str, puzzles: Puzzles) -> list[object]:
    times, depths = [], []
    for grid, answer in puzzles:
        steps, seconds = timed(partial(explain, grid))
        replay(grid, steps, answer)
        inside = [inner for step in steps for inner in step.what_if]
        depths.append(bool(inside) + any(inner.what_if for inner in inside))
        times.append(seconds)
    shares = [f"{depths.count(n)} ({depths.count(n) / len(depths):.0%})" for n in range(3)]
    return [name, len(puzzles), *shares, f"{1000 * median(times):.0f} ms", f"{max(times):.2f} s"]


def main() -> None:
    janko, tatham = read_puzzles("janko"), read_puzzles("tatham")
    daily, sample = read_puzzles("janko", DAILY_CELLS), (janko + tatham)[::SAMPLE_STRIDE]
    ours = partial(decide, timeout=DEFAULT_TIMEOUT)

    rows = [solving_row("Janko", janko, ours)[0], solving_row("Tatham", tatham, ours)[0]]
    nineteens = parse((DATA / "fillomino" / "large-clues.txt").read_text())
    for name, grids in (("9 by 9 with clues of 19", [nineteens]), ("Large groups", large_groups())):
        rows.append(solving_row(name, [(grid, solve(grid)) for grid in grids], ours)[0])
    with patch.dict(sys.modules, {"pips_logic.fillomino.sat": None}):
        rows.append(solving_row("Janko to 100 cells, without python-sat", daily, ours)[0])
    our_row, our_median = solving_row(f"Every {SAMPLE_STRIDE}th of both", sample, ours)
    cp_row, cp_median = solving_row("The same by CP-SAT", sample, cp_decide)
    print_table(["Fillomino", "proved unique", "median", "worst", "all"], [*rows, our_row, cp_row])
    print(f"The median on that sample is {cp_median / our_median:.0f} times faster than CP-SAT.\n")

    print_table(
        ["Explained", "puzzles", "no trial", "simple trials", "nested trials", "median", "worst"],
        [explaining_row("Tatham", tatham), explaining_row("Janko to 100 cells", daily)],
    )


if __name__ == "__main__":
    main()
