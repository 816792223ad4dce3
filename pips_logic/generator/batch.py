"""Many puzzles at once, on several cores."""

import datetime
import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from multiprocessing import Pool
from typing import NamedTuple

from pips_logic.formats.draft import Draft
from pips_logic.generator.composing import generate
from pips_logic.generator.finishing import Finished, finish
from pips_logic.generator.shapes import Shape

_MOST_JOBS = 61  # Windows can wait for no more processes than this.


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
    jobs = min(jobs or os.cpu_count() or 1, len(orders), _MOST_JOBS)
    if jobs == 1:
        yield map(_make, orders)
    else:
        with Pool(jobs, initializer=_leave_ctrl_c_to_the_parent) as pool:
            yield pool.imap(_make, orders)


def _make(order: Order) -> Finished:
    difficulty, seed, date, dominoes, shape, draft, timeout = order
    if draft:
        made = finish(draft, difficulty, seed=seed, timeout=timeout)
    else:
        p = generate(difficulty, seed=seed, dominoes=dominoes, shape=shape, timeout=timeout)
        made = Finished(p, added=(), cells=())
    return made._replace(puzzle=replace(made.puzzle, date=date or made.puzzle.date))


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
