"""How often the true repair of a slip is offered, and how long a diagnosis takes.

python -m benchmarks.repairs [EVERY NTH PUZZLE]
"""

import json
import random
import sys
import time
from statistics import median
from typing import NamedTuple

from benchmarks.measure import cpu_seconds, print_table
from pips_logic import Puzzle, diagnose
from pips_logic.reasoning.diagnosis import examine
from tests.reasoning.mistyping import SLIPS, identity, mistyped
from tests.support import DATA, from_level, read_archive

LEAST_LISTED = 0.95


class Case(NamedTuple):
    rank: int | None  # Of the true repair, from 0.
    is_advised: bool  # Whether it says what to compare, and does not guess.
    seconds: float


def case(p: Puzzle, typed: Puzzle) -> Case:
    start = time.process_time()
    found = examine(typed)
    seconds = time.process_time() - start
    listed = [identity(repair.meant) for repair in found.repairs]
    rank = listed.index(identity(p)) if identity(p) in listed else None
    return Case(rank, bool(found.advice), seconds)


def share_within(cases: list[Case], places: int) -> float:
    return sum(c.rank is not None and c.rank < places for c in cases) / max(1, len(cases))


def main(every: int) -> int:
    rng, puzzles = random.Random(0), [p for p, _ in read_archive()][::every]
    groups = {
        slip.__name__.replace("_", " "): [
            case(p, typed) for p in puzzles if (typed := mistyped(p, slip, rng))
        ]
        for slip in SLIPS
    }
    everything = [c for cases in groups.values() for c in cases]
    rows = [
        (
            name,
            len(cases),
            *(f"{share_within(cases, places):.1%}" for places in (sys.maxsize, 1, 5)),
            f"{sum(c.is_advised for c in cases) / len(cases):.1%}",
        )
        for name, cases in (groups | {"all": everything}).items()
    ]
    print_table(("slip", "cases", "listed", "first", "in first five", "told to compare"), rows)
    for name, is_advised in (("five are offered", False), ("it says what to compare", True)):
        share = share_within([c for c in everything if c.is_advised == is_advised], 5)
        print(f"Where {name}, the true repair is in the first five in {share:.1%}.")

    stubborn = [
        from_level(json.loads(line))
        for path in sorted((DATA / "stubborn").glob("*.jsonl"))
        if path.stem not in ("tight", "count")
        for line in path.read_text().splitlines()
    ]
    times = {
        "real puzzles with a slip": [c.seconds for c in everything],
        "boards whose proof needs counting": [
            cpu_seconds(lambda p=p: diagnose(p)) for p in stubborn
        ],
    }
    print()
    print_table(
        ("diagnosis of", "boards", "median", "worst"),
        [
            (n, len(t), f"{1000 * median(t):.0f} ms", f"{1000 * max(t):.0f} ms")
            for n, t in times.items()
        ],
    )
    return any(share_within(cases, sys.maxsize) < LEAST_LISTED for cases in groups.values())


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 1))
