"""Tighten the real puzzles that have several solutions, and finish drafts made from the others.

python -m benchmarks.drafts [EVERY NTH PUZZLE] [HOW MANY KINDS OF DRAFT]
"""

import random
import sys
import time
from collections.abc import Sequence
from itertools import islice
from statistics import mean, median

from benchmarks.measure import print_table
from pips_logic import Puzzle, check, search, solutions
from pips_logic.formats.draft import Draft
from pips_logic.generator.finishing import NotFinished, finish
from tests.generator.opening import opened, shape_and_tray
from tests.support import read_archive


def ruled(draft: Draft) -> int:
    return sum(region.kind != "empty" for region in draft.regions)


def figures(originals: Sequence[Puzzle], drafts: Sequence[Draft]) -> list[object]:
    seconds, new_rules, graded = [], [], 0
    for original, draft in zip(originals, drafts, strict=True):
        start = time.process_time()
        try:
            p = finish(draft, original.difficulty, seed=0).puzzle
        except NotFinished as error:
            print(f"{original.title}: {error}", file=sys.stderr)
            continue
        finally:
            seconds.append(time.process_time() - start)
        assert len(list(islice(solutions(p, engine="cp"), 2))) == 1, original.title
        new_rules.append(ruled(Draft.of(p)) - ruled(draft))
        graded += p.difficulty == original.difficulty
    times = (f"{time:.2f} s" for time in (median(seconds), max(seconds)))
    return [f"{len(new_rules)} of {len(drafts)}", graded, f"{mean(new_rules):.1f}", *times]


def tightening(puzzles: Sequence[Puzzle]) -> None:
    seconds, changes, impossible = [], [], 0
    for original in puzzles:
        start = time.process_time()
        try:
            finished = finish(original, seed=0, tighten=True)
        except NotFinished as error:
            impossible += error.is_proven
            continue
        finally:
            seconds.append(time.process_time() - start)
        (only,) = islice(solutions(finished.puzzle, engine="cp"), 2)
        assert check(original, only) == [], original.title
        changes.append(len(finished.added))
    times = (f"{time:.2f} s" for time in (median(seconds), max(seconds)))
    print_table(
        ("search", "tightened", "impossible", "by one change", "most changes", "median", "worst"),
        [[search.form(), len(changes), impossible, changes.count(1), max(changes), *times]],
    )


def main(every: int = 1, most_kinds: int | None = None) -> None:
    tightening([p for p, count in read_archive() if count > 1][::every])
    rng, puzzles = random.Random(0), [p for p, count in read_archive() if count == 1][::every]
    kinds = {
        "a third of the rules and one domino": lambda p: opened(p, rng),
        "all but the shape and the tray": shape_and_tray,
        "every rule": lambda p: opened(p, rng, share_of_rules=1, dominoes=0),
        "half the tray": lambda p: opened(p, rng, share_of_rules=0, dominoes=len(p.dominoes) // 2),
        "the whole tray": lambda p: opened(p, rng, share_of_rules=0, dominoes=len(p.dominoes)),
    }
    print_table(
        ("left open", "finished", "with the NYT's grade", "new regions", "median", "worst"),
        (
            [name, *figures(puzzles, list(map(make, puzzles)))]
            for name, make in islice(kinds.items(), most_kinds)
        ),
    )
    print(f"The originals have {mean(ruled(Draft.of(p)) for p in puzzles):.1f} rules on average.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
