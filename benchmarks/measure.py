"""Timing and tables, for every benchmark."""

import json
import time
from collections.abc import Callable, Iterable, Sequence

from tests.support import DATA


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def yardstick() -> float:
    """Y: the least CPU time that `json.loads` takes to read the real puzzles, one at a time."""
    days = [json.loads(path.read_text()) for path in sorted((DATA / "nyt").glob("*.json"))]
    texts = [
        json.dumps({"dominoes": day[level]["dominoes"], "regions": day[level]["regions"]})
        for day in days
        for level in ("easy", "medium", "hard")
    ]

    def read_all() -> None:
        for text in texts:
            json.loads(text)

    return min(cpu_seconds(read_all) for _ in range(30))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print Markdown, ready for the docs."""
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
