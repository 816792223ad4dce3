"""Timing and tables, for every benchmark."""

import json
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from statistics import median

from benchmarks.boards import daily_boards


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def yardstick_pass() -> Callable[[], None]:
    """The work that takes one Y: `json.loads` reads each daily board, in the feed's schema."""
    texts = []
    for p, _ in daily_boards():
        regions = [
            {"indices": cells, "type": kind} | ({} if target is None else {"target": target})
            for kind, target, cells in p.regions
        ]
        texts.append(json.dumps({"dominoes": p.dominoes, "regions": regions}))

    def read_all() -> None:
        for text in texts:
            json.loads(text)

    return read_all


def yardstick() -> float:
    """Y, in CPU seconds, as the median pass."""
    read_all = yardstick_pass()
    return median(cpu_seconds(read_all) for _ in range(31))


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, ready for the docs."""
    for row in chain([header, ["---"] * len(header)], rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
