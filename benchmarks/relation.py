"""The relation: real puzzles, large boards, and conditions of the caller's own.

Given the Python of another checkout, it also times that on the real puzzles, by turns.
"""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from statistics import median

from kanren import eq, run, var

from benchmarks.boards import daily_boards, large_boards
from benchmarks.measure import cpu_seconds, figure, print_table
from pips_logic import Puzzle, check, dif, fd, pips_solution, solve

LIMIT = 60  # Seconds by the clock.
# It reads the boards, and then makes a pass over them for each further line.
PASSES = """
import sys, time
from ast import literal_eval
from kanren import run, var
from pips_logic import pips_solution
boards, S = literal_eval(input()), var()
for _ in sys.stdin:
    start = time.process_time()
    assert all(run(1, S, pips_solution(*board, S)) for board in boards)
    print(time.process_time() - start, flush=True)
"""


def median_passes(pythons: list[str]) -> list[float]:
    boards = [([*map(tuple, p.regions)], p.dominoes) for p, _ in daily_boards()]
    pipe = subprocess.PIPE
    commands = [[python, "-I", "-c", PASSES] for python in pythons]
    others = [subprocess.Popen(each, stdin=pipe, stdout=pipe, text=True) for each in commands]
    seconds = [[] for _ in others]
    for turn in range(11):
        for other, its in zip(others, seconds, strict=True):
            print(f"{boards}\n" if turn == 0 else "", file=other.stdin, flush=True)
            its.append(float(other.stdout.readline()))
    for other in others:
        other.communicate()
    return [*map(median, seconds)]


def solve_with(p: Puzzle, conditions) -> None:
    """`conditions` gives goals on a list of `((row, column), (row, column))`, one a domino."""
    placement = [((var(), var()), (var(), var())) for _ in p.dominoes]
    solved = pips_solution(p.regions, p.dominoes, placement, timeout=LIMIT)
    for found in run(1, placement, *conditions(p, placement), solved):
        assert not check(p, found)


def no_double_lies_flat(p: Puzzle, placement) -> Iterator:
    for (a, b), (first, second) in zip(p.dominoes, placement, strict=True):
        if a == b:
            yield dif(first[0], second[0])


def ten_directions(p: Puzzle, placement) -> Iterator:
    """Each of ten dominoes points as it does in the stored solution."""
    for known, (first, second) in zip(p.solution[:10], placement, strict=False):
        for a, b, x, y in zip(*known, first, second, strict=True):
            yield eq(x, y) if a == b else fd.less(x, y) if a < b else fd.less(y, x)


def loosened(p: Puzzle) -> Puzzle:
    regions = [r if n % 2 else ("empty", None, r.cells) for n, r in enumerate(p.regions)]
    return Puzzle(regions, p.dominoes, p.solution or solve(p))


def values_of_a_cell(p: Puzzle) -> None:
    for cell in p.cells[:: len(p.cells) // 4]:
        for pips in range(7):
            run(1, True, pips_solution(p.regions, p.dominoes, var(), [(cell, pips)], timeout=LIMIT))


def row(name: str, work, boards: list[Puzzle]) -> list[str]:
    seconds = []
    for p in boards:
        with suppress(TimeoutError):
            seconds.append(cpu_seconds(partial(work, p)))
    decided = f"{len(seconds)} of {len(boards)}"
    return [name, decided, figure(median(seconds)), figure(max(seconds))]


def rows() -> Iterator[list[str]]:
    hard = [p for p, _ in daily_boards() if p.difficulty == "hard"]
    yield row("no double lies flat", partial(solve_with, conditions=no_double_lies_flat), hard)
    yield row("the values of five cells", values_of_a_cell, hard)
    loose = [*map(loosened, large_boards(22))]
    yield row("ten directions", partial(solve_with, conditions=ten_directions), loose)
    for size in (22, 50, 100, 160):
        unconditioned = partial(solve_with, conditions=lambda *_: [])
        yield row(f"{size} dominoes", unconditioned, large_boards(size))


if __name__ == "__main__":
    pythons = [sys.executable, *sys.argv[1:]]
    ours, *_ = medians = median_passes(pythons)
    print_table(
        ["the real puzzles, with", "median pass, s", "ratio"],
        [[name, figure(s), figure(s / ours)] for name, s in zip(pythons, medians, strict=True)],
    )
    print_table(["question", "decided", "median s", "worst s"], rows())
