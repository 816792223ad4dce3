"""Which of some demands cannot be met together. `possible` must hold for none of them at all."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from pips_logic.core.limits import Deadline

T = TypeVar("T")


def minimal_conflict(demands: Sequence[T], possible: Callable[[list[T]], bool]) -> list[T]:
    """Of demands that cannot all be met, some that cannot, and that can without any one of them."""
    return min(shrinking_conflicts(demands, possible), key=len)


def shrinking_conflicts(
    demands: Sequence[T], possible: Callable[[list[T]], bool]
) -> Iterator[list[T]]:
    """All the demands, and then ever fewer that still cannot be met, down to a minimal set.

    Earlier demands are let go first. They go in batches, and a batch that is needed is halved.
    """
    conflict = list(demands)
    yield conflict
    batches = _halves(conflict)
    while batches:
        batch = batches.pop(0)
        rest = [demand for demand in conflict if demand not in batch]
        if not possible(rest):
            conflict = rest
            yield conflict
        else:
            batches[:0] = _halves(batch)


def _halves(batch: list[T]) -> list[list[T]]:
    middle = len(batch) // 2
    return [batch[:middle], batch[middle:]] if middle else []


def fewest_to_drop(
    demands: Sequence[T], possible: Callable[[list[T]], bool], deadline: Deadline
) -> list[T]:
    """A smallest set of demands without which the rest can be met.

    It must take one from every conflict, so conflicts are collected until the smallest set that
    does so is enough. Each new conflict makes that set larger by one at most.
    """
    conflicts: list[list[T]] = []
    dropped: list[T] = []
    while not possible(kept := [demand for demand in demands if demand not in dropped]):
        conflict = minimal_conflict(kept, possible)
        conflicts = sorted([*conflicts, conflict], key=len)
        same_size = _one_from_each(conflicts, len(dropped), deadline)
        dropped = [*dropped, conflict[-1]] if same_size is None else same_size
    return [demand for demand in demands if demand in dropped]


def _one_from_each(conflicts: list[list[T]], most: int, deadline: Deadline) -> list[T] | None:
    """At most `most` demands that include one from each conflict, if there are such."""
    deadline.check()
    if not conflicts:
        return []
    for demand in conflicts[0] if most else ():
        rest = _one_from_each([c for c in conflicts if demand not in c], most - 1, deadline)
        if rest is not None:
            return [demand, *rest]
    return None
