"""Every engine and form, on the real puzzles and on large boards. Redraws docs/growth.svg."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measure import print_table
from tests.support import DATA, ROOT, copy_uncompiled

SIZES = (22, 28, 50, 100, 160)
TASKS = {"first": "first solution", "unique": "uniqueness", "count": "count"}


def measure(folder: Path, engine: str, task: str, boards: object, step: int, cap: float) -> dict:
    arguments = map(str, (engine, task, boards, step, cap))
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.contender", *arguments],
        cwd=folder,
        env={**os.environ, "PIPS_TEST_DATA": str(DATA)},
        stdout=subprocess.PIPE,
        check=True,
    )
    result = json.loads(done.stdout)
    result["name"] = f"fast, {result['form']}" if engine == "fast" else engine
    return result


def row(result: dict, work: str, unit: float) -> list[object]:
    seconds = result["seconds"]
    figures = [1000 * figure(seconds) for figure in (sum, median, max)] + [sum(seconds) / unit]
    return [
        result["name"],
        work,
        f"{len(seconds) - result['undecided']} of {len(seconds)}",
        *(f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}" for figure in figures),
        round(result["megabytes"]),
    ]


def plot(growth: dict[str, dict[int, float]]) -> None:
    from matplotlib import pyplot  # Loaded earlier, it would count towards each child's memory.

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "growth"})
    figure, axes = pyplot.subplots(figsize=(6.5, 4), layout="constrained")
    for (name, medians), marker in zip(growth.items(), "os^D", strict=False):
        axes.loglog(medians.keys(), medians.values(), marker=marker, label=name)
    axes.set(xlabel="dominoes", ylabel="median seconds to a first solution")
    axes.set_xticks(SIZES, map(str, SIZES))
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.axhline(10, color="grey", linestyle=":", label="time limit")
    figure.legend(loc="outside upper center", ncols=4, frameon=False)
    figure.savefig(ROOT / "docs" / "growth.svg", metadata={"Date": None, "Creator": None})


def main(plain: Path) -> None:
    results, growth = [], {}
    # Where each runs, its time limit on a real puzzle, and every how many puzzles it takes.
    contenders = [(ROOT, "fast", 10, 1), (plain, "fast", 10, 1)]
    contenders += [(ROOT, "relational", 1, 1), (ROOT, "cp", 1, 1)]
    contenders += [(ROOT, "clpfd", 1, 7)] if shutil.which("swipl") else []
    for task, work in TASKS.items():
        for folder, engine, cap, step in contenders:
            results.append((measure(folder, engine, task, "nyt", step, cap), work))
    for size in SIZES:
        for folder, engine in [(ROOT, "fast"), (plain, "fast"), (ROOT, "cp")]:
            result = measure(folder, engine, "first", size, 1, 10)
            results.append((result, f"first, {size} dominoes"))
            growth.setdefault(result["name"], {})[size] = median(result["seconds"])
    results.append((measure(ROOT, "fast", "count", 50, 20, 30), "count, memo full"))

    unit = min(result["Y"] for result, _ in results)
    print(f"Y = {1000 * unit:.2f} ms\n")
    header = ["engine", "work", "finished", "total ms", "median ms", "worst ms", "total Y", "MB"]
    print_table(header, [row(result, work, unit) for result, work in results])
    plot(growth)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        copy_uncompiled(Path(scratch))
        main(Path(scratch))
