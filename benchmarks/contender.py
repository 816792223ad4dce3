"""One engine on one task, in a process of its own so that its peak memory is its own.

Prints JSON: the yardstick, the form of the search, the peak memory, each puzzle's CPU seconds and
how many were undecided. Every answer is judged, outside the timing.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from benchmarks.measure import yardstick
from pips_logic import Puzzle, check, count, decide, search, solutions, solve
from pips_logic.formats import dumps
from tests.support import read_archive, read_large

Outcome = tuple[float, int | None, list]  # CPU seconds, solutions found if on time, placements.
WANTED = {"first": 1, "unique": 2, "count": None}


def attempt(p: Puzzle, engine: str, task: str, cap: float) -> Outcome:
    start = time.process_time()
    try:
        if task == "first":
            found = [solve(p, engine=engine, timeout=cap)]
            number = 1
        elif task == "unique":
            status, *found = decide(p, engine=engine, timeout=cap)
            number = {"unique": 1, "multiple": 2, "unsolvable": 0}.get(status)
        elif engine == "fast":
            found, number = [], count(p, timeout=cap)
        else:
            found = list(solutions(p, engine=engine, timeout=cap))
            number = len(found)
    except TimeoutError:
        found, number = [], None
    return time.process_time() - start, number, found[:number]


def least_of_rounds(puzzles: list[Puzzle], engine: str, task: str, cap: float) -> list[Outcome]:
    """Each puzzle's least time, as for the yardstick, so that a busy machine skews no ratio."""
    end = time.process_time() + 4
    best = [attempt(p, engine, task, cap) for p in puzzles]
    while time.process_time() < end:
        again = [attempt(p, engine, task, cap) for p in puzzles]
        best = [min(pair, key=lambda outcome: outcome[0]) for pair in zip(best, again, strict=True)]
    return best


def attempt_in_prolog(puzzles: list[Puzzle], task: str, cap: float) -> list[Outcome]:
    with tempfile.TemporaryDirectory() as folder:
        facts = Path(folder, "facts.txt")
        facts.write_text(dumps(puzzles, "prolog"), "utf-8")
        model = Path(__file__).with_name("clpfd.pl")
        command = ["swipl", model, "--", facts, str(WANTED[task] or 0), str(cap)]
        lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return [
        (seconds, None, []) if number < 0 else (seconds, number, [first])
        for seconds, number, first in map(json.loads, lines)
    ]


def main(engine: str, task: str, boards: str, step: str, cap: str) -> None:
    cases = read_archive() if boards == "nyt" else [(p, None) for p in read_large(boards)]
    cases = list(islice(cases, 0, None, int(step)))
    puzzles = [p for p, _ in cases]
    if engine == "clpfd":
        outcomes = attempt_in_prolog(puzzles, task, float(cap))
    else:
        solve(read_archive()[0][0], engine=engine)  # Imports are not the engine's work.
        outcomes = least_of_rounds(puzzles, engine, task, float(cap))

    for (p, published), (_, number, found) in zip(cases, outcomes, strict=True):
        assert not any(check(p, placement) for placement in found if placement), p.title
        assert number is None or all(found), p.title
        if published and number is not None:
            assert number == min(published, WANTED[task] or published), p.title

    who = resource.RUSAGE_CHILDREN if engine == "clpfd" else resource.RUSAGE_SELF
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e3
    report = {
        "Y": yardstick(),
        "form": search.form(),
        "megabytes": resource.getrusage(who).ru_maxrss / per_megabyte,
        "seconds": [seconds for seconds, _, _ in outcomes],
        "undecided": sum(number is None for _, number, _ in outcomes),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main(*sys.argv[1:])
