"""Large and stubborn boards, one at a time. With the shared boards, it redraws docs/growth.svg."""

import json
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.boards import HAS_DATA, daily_boards, equal_board, large_boards
from benchmarks.engines import by_relation
from benchmarks.measure import figure, print_table
from pips_logic import Puzzle, check, solve
from pips_logic.core.model import Placement
from pips_logic.formats import dumps
from tests.support import DATA, ROOT, from_level

SIZES = (22, 28, 50, 100, 160)
LIMIT = 20  # Seconds by the clock.
Timing = tuple[float, bool]  # CPU seconds, and whether the board was decided.


def timings(boards: list[Puzzle], engine: Callable[[Puzzle], Placement | None]) -> list[Timing]:
    results = []
    for p in boards:
        start = time.process_time()
        try:
            placement, is_decided = engine(p), True
        except TimeoutError:
            placement, is_decided = None, False
        results.append((time.process_time() - start, is_decided))
        assert not check(p, placement) if placement else not (is_decided and p.solution), p
    return results


def timings_in_prolog(boards: list[Puzzle]) -> list[Timing]:
    with tempfile.TemporaryDirectory() as folder:
        facts = Path(folder, "facts.txt")
        facts.write_text(dumps(boards, "prolog"), "utf-8")
        model = Path(__file__).with_name("clpfd.pl")
        command = ["swipl", model, "--", facts, "1", str(LIMIT)]
        lines = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    answers = [json.loads(line) for line in lines]
    assert not any(n > 0 and check(p, x) for p, (_, n, x) in zip(boards, answers, strict=True))
    return [(seconds, number >= 0) for seconds, number, _ in answers]


def measurements() -> Iterator[tuple[str, str, list[Timing]]]:
    fast, cp = (partial(solve, engine=name, timeout=LIMIT) for name in ("fast", "cp"))
    sample = [p for p, _ in daily_boards()[::7]]
    for engine in (cp, by_relation):
        engine(sample[0])  # Imports are not the engine's work.
    if shutil.which("swipl"):
        yield "every seventh daily", "relation", timings(sample, by_relation)
        yield "every seventh daily", "CLP(FD)", timings_in_prolog(sample)
    for size in SIZES:
        name, boards = f"{size} dominoes", large_boards(size)
        yield name, "fast", timings(boards, fast)
        if size <= 100:
            yield name, "relation", timings(boards, by_relation)
        if size <= 28:
            yield name, "cp", timings(boards[:3], cp)
    if HAS_DATA:
        paths = [p for p in (DATA / "stubborn").iterdir() if p.stem not in ("tight", "count")]
        lines = [line for path in paths for line in path.read_text().splitlines()]
        boards = [from_level(json.loads(line)) for line in lines]
        yield "refuted by counting", "fast", timings(boards, fast)
    for size in (20, 28):
        yield f"{size}, all `=`", "fast", timings([equal_board(size, n) for n in range(20)], fast)


def plot(growth: dict[str, dict[int, float]]) -> None:
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "growth"})
    picture, axes = pyplot.subplots(figsize=(6.5, 4), layout="constrained")
    for (name, medians), marker in zip(growth.items(), "os^", strict=True):
        axes.loglog(medians.keys(), medians.values(), marker=marker, label=name)
    axes.set(xlabel="dominoes", ylabel="median seconds to a first solution")
    axes.set_xticks(SIZES, map(str, SIZES))
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    picture.legend(loc="outside upper center", ncols=3, frameon=False)
    picture.savefig(ROOT / "docs" / "growth.svg", metadata={"Date": None, "Creator": None})


def rows(growth: dict[str, dict[int, float]]) -> Iterator[list[str]]:
    for name, engine, results in measurements():
        seconds = [spent for spent, _ in results]
        decided = f"{sum(is_decided for _, is_decided in results)} of {len(results)}"
        yield [name, engine, decided, *(figure(1000 * f(seconds)) for f in (median, max))]
        if name.endswith(" dominoes"):
            growth.setdefault(engine, {})[int(name.split()[0])] = median(seconds)


def main() -> None:
    growth: dict[str, dict[int, float]] = {}
    print_table(["boards", "engine", "decided", "median ms", "worst ms"], rows(growth))
    if HAS_DATA:
        plot(growth)


if __name__ == "__main__":
    main()
