"""The generator's speed, and its puzzles beside the real ones.

python -m benchmarks.generator [PUZZLES OF EACH DIFFICULTY]
"""

import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import median, quantiles

from benchmarks.measure import cpu_seconds, print_table, yardstick
from pips_logic import Puzzle, explain, generate, search
from pips_logic.core.grid import connected_parts
from pips_logic.core.model import DIFFICULTIES
from pips_logic.generator.shapes import at_origin
from tests.support import read_archive

RULES = ("sum", "equals", "empty", "greater", "less", "unequal")
TARGET_Y = 200  # For the median hard puzzle.


def timed(difficulty: str, number: int, dominoes: int | None) -> tuple[list[Puzzle], list[float]]:
    puzzles: list[Puzzle] = []

    def make(seed: int) -> None:
        puzzles.append(generate(difficulty, seed=seed, dominoes=dominoes))

    return puzzles, [cpu_seconds(partial(make, seed)) for seed in range(number)]


def is_symmetric(p: Puzzle) -> bool:
    images = [
        at_origin((down * row, across * column) for row, column in cells)
        for cells in (p.cells, [cell[::-1] for cell in p.cells])
        for down in (1, -1)
        for across in (1, -1)
    ]
    return len(set(images)) < len(images)


def has_hole(p: Puzzle) -> bool:
    cells = at_origin(p.cells)
    around = range(-1, max(map(max, cells)) + 2)
    return len(connected_parts({(row, column) for row in around for column in around} - cells)) > 1


def percent(part: int, whole: int) -> str:
    return f"{100 * part / whole:.0f}"


def rule_figures(puzzles: Sequence[Puzzle]) -> list[str]:
    sizes = sorted(len(p.dominoes) for p in puzzles)
    regions = [region for p in puzzles for region in p.regions]
    kinds = Counter(region.kind for region in regions)
    equals = [len(region.cells) for region in regions if region.kind == "equals"]
    givens = sum(region.kind == "sum" and len(region.cells) == 1 for region in regions)
    return [
        ", ".join(str(sizes[len(sizes) * share // 100]) for share in (5, 50, 95)),
        f"{2 * sum(sizes) / len(regions):.2f}",
        " / ".join(percent(kinds[kind], len(regions)) for kind in RULES),
        percent(givens, len(regions)),
        f"{sum(equals) / len(equals):.1f}",
    ]


def shape_figures(puzzles: Sequence[Puzzle]) -> list[str]:
    traits = (
        is_symmetric,
        has_hole,
        lambda p: len(connected_parts(p.cells)) > 1,
        lambda p: any(step.technique == "trial" for step in explain(p)),
    )
    different = len({at_origin(p.cells) for p in puzzles})
    return [percent(n, len(puzzles)) for n in (different, *(sum(map(t, puzzles)) for t in traits))]


def main(number: int) -> int:
    y = yardstick()
    print(f"Y = {1000 * y:.1f} ms, search: {search.form()}, {number} seeds from 0\n")
    runs = {difficulty: timed(difficulty, number, None) for difficulty in DIFFICULTIES}
    costs = {name: seconds for name, (_, seconds) in runs.items()}
    costs["hard, 28 dominoes"] = timed("hard", max(2, number // 10), 28)[1]
    print_table(
        ["cost of a puzzle", "median", "90%", "worst"],
        [
            [name, *(f"{s / y:.0f} Y" for s in (median(c), _ninth_decile(c), max(c)))]
            for name, c in costs.items()
        ],
    )

    real = [p for p, _ in read_archive()]
    samples = {}
    for difficulty, (puzzles, _) in runs.items():
        samples[f"{difficulty}, generated"] = puzzles
        samples[f"{difficulty}, real"] = [p for p in real if p.difficulty == difficulty]
    rules = f"{' / '.join(RULES)}, %"
    print_table(
        ["", "dominoes (5%, median, 95%)", "cells a region", rules, "givens, %", "cells an equals"],
        [[name, *rule_figures(puzzles)] for name, puzzles in samples.items()],
    )
    print_table(
        [
            "% of puzzles",
            "different outlines",
            "symmetric",
            "with a hole",
            "in parts",
            "need a trial",
        ],
        [[name, *shape_figures(puzzles)] for name, puzzles in samples.items()],
    )
    return median(costs["hard"]) > TARGET_Y * y


def _ninth_decile(values: Sequence[float]) -> float:
    return quantiles(values, n=10, method="inclusive")[-1]


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 106))
