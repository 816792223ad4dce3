"""Many puzzles at once, on several cores."""

import datetime
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from pips_logic.core.limits import MOST_JOBS
from pips_logic.core.workers import in_order, in_processes
from pips_logic.formats.draft import Draft
from pips_logic.generator.composing import generate
from pips_logic.generator.finishing import Finished, finish
from pips_logic.generator.shapes import Shape


class Order(NamedTuple):
    """All that one puzzle depends on, so it is the same whichever process makes it."""

    difficulty: str | None  # None leaves it to the draft.
    seed: int
    date: datetime.date | None
    dominoes: int | None
    shape: Shape | None
    draft: Draft | None
    timeout: float | None


@contextmanager
def making(orders: Sequence[Order], jobs: int | None) -> Iterator[Iterator[Finished]]:
    """The puzzles in order, from `jobs` processes or one a core. Those end with the block."""
    jobs = min(jobs or os.cpu_count() or 1, len(orders), MOST_JOBS)
    with in_processes(_make, jobs) as make, in_order(make, orders, jobs) as made:
        yield made


def _make(order: Order) -> Finished:
    difficulty, seed, date, dominoes, shape, draft, timeout = order
    if draft:
        made = finish(draft, difficulty, seed=seed, timeout=timeout)
    else:
        p = generate(difficulty, seed=seed, dominoes=dominoes, shape=shape, timeout=timeout)
        made = Finished(p, added=(), cells=())
    return made._replace(puzzle=replace(made.puzzle, date=date or made.puzzle.date))
