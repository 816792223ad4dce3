"""Many puzzles at once, on several cores."""

import datetime
import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing import Pool
from typing import NamedTuple

from pips_logic.generator.composing import generate
from pips_logic.generator.shapes import Shape
from pips_logic.model import Puzzle

_MOST_JOBS = 61  # Windows can wait for no more processes than this.


class Order(NamedTuple):
    """All that one puzzle depends on, so it is the same whichever process makes it."""

    difficulty: str
    seed: int
    date: datetime.date | None
    dominoes: int | None
    shape: Shape | None
    timeout: float | None


@contextmanager
def making(orders: Sequence[Order], jobs: int | None) -> Iterator[Iterator[Puzzle]]:
    """The puzzles in order, from `jobs` processes or one a core. Those end with the block."""
    jobs = min(jobs or os.cpu_count() or 1, len(orders), _MOST_JOBS)
    if jobs == 1:
        yield map(_make, orders)
    else:
        with Pool(jobs, initializer=_leave_ctrl_c_to_the_parent) as pool:
            yield pool.imap(_make, orders)


def _make(order: Order) -> Puzzle:
    difficulty, seed, date, dominoes, shape, timeout = order
    p = generate(difficulty, seed=seed, dominoes=dominoes, shape=shape, timeout=timeout)
    return replace(p, date=date)


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
