"""Each engine on the 318 daily boards, as the time of a whole pass. Every answer is judged."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from kanren import run, var

from benchmarks.boards import HAS_DATA, daily_boards
from benchmarks.measure import cpu_seconds, figure, print_table, yardstick_pass
from pips_logic import Puzzle, check, count, decide, pips_solution, search, solve
from pips_logic.core.model import Placement
from tests.support import DATA, ROOT, copy_uncompiled

ROUNDS = 45


class Task(NamedTuple):
    name: str
    work: Callable[[Any], object]
    inputs: list
    passes: int = ROUNDS


def by_relation(p: Puzzle) -> Placement:
    placement = var()
    return run(1, placement, pips_solution(p.regions, p.dominoes, placement))[0]


def is_right(result: Any, p: Puzzle, solutions: int) -> bool:
    if isinstance(result, Puzzle):
        return (result.regions, result.dominoes) == (p.regions, p.dominoes)
    if isinstance(result, int):
        return result == solutions
    if hasattr(result, "status"):
        return result.status == ("unique" if solutions == 1 else "multiple")
    return not check(p, result)


def tasks_for(puzzles: list[Puzzle]) -> list[Task]:
    lists = [json.loads(json.dumps([p.regions, p.dominoes])) for p in puzzles]
    tasks = [
        Task("`Puzzle(regions, dominoes)`", lambda data: Puzzle(*data), lists),
        Task("`solve(p)`", solve, puzzles),
        Task("`solve(Puzzle(regions, dominoes))`", lambda data: solve(Puzzle(*data)), lists),
        Task("`decide(p)`", decide, puzzles),
        Task("`count(p)`", count, puzzles),
    ]
    if search.form() != "compiled":
        return [task._replace(passes=3) for task in tasks]
    return [
        *tasks,
        Task("`run(1, S, pips_solution(...))`", by_relation, puzzles, 9),
        Task('`solve(p, engine="cp")`', partial(solve, engine="cp"), puzzles, 3),
    ]


def one_pass(work: Callable[[Any], object], inputs: list) -> None:
    for given in inputs:
        work(given)


def main() -> None:
    boards, read_all = daily_boards(), yardstick_pass()
    tasks = tasks_for([p for p, _ in boards])
    units, seconds = [], {task.name: [] for task in tasks}
    # The passes take turns, so that a change in the machine's speed falls on all of them alike.
    for turn in range(ROUNDS):
        units.append(cpu_seconds(read_all))
        for name, work, inputs, passes in tasks:
            if turn % (ROUNDS // passes) == 0:
                seconds[name].append(cpu_seconds(partial(one_pass, work, inputs)))

    unit = median(units)
    which = "real" if HAS_DATA else "bundled"
    print(f"{len(boards)} {which} boards, {search.form()}. Y = {1000 * unit:.2f} ms.\n")
    print_table(
        ["a pass of", "passes", "first pass, ms", "median pass, ms", "median pass, Y"],
        [
            [name, len(s), *map(figure, (1000 * s[0], 1000 * median(s), median(s) / unit))]
            for name, s in seconds.items()
        ],
    )
    for name, work, inputs, _ in tasks:
        for given, (p, solutions) in zip(inputs, boards, strict=True):
            assert is_right(work(given), p, solutions or count(p)), (name, p)


if __name__ == "__main__":
    main()
    if search.form() == "compiled":
        with tempfile.TemporaryDirectory() as plain:
            copy_uncompiled(Path(plain))
            shutil.copytree(ROOT / "knowledge_base", Path(plain, "knowledge_base"))
            environment = {**os.environ, "PIPS_TEST_DATA": str(DATA)}
            command = [sys.executable, "-m", "benchmarks.engines"]
            subprocess.run(command, cwd=plain, env=environment, check=True)
