"""Chance that depends on the seed alone."""

import os
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TypeVar

from pips_logic.core.wording import quoted
from pips_logic.errors import PuzzleError

T = TypeVar("T")


class SeededRandom:
    """Random choices that are the same, for a seed, in every version of Python.

    Python promises that of `random()` alone, and not of `choice` or `shuffle`. Pass no set to
    these methods: its order differs between machines.
    """

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def chance(self, percent: int) -> bool:
        return self.below(100) < percent

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, weights: Mapping[T, int]) -> T:
        roll = self.below(sum(weights.values()))
        return next(option for option, weight in weights.items() if (roll := roll - weight) < 0)

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())


def random_seed() -> int:
    """A seed that is short enough to type."""
    return int.from_bytes(os.urandom(4)) % 10**9


def as_seed(seed: object) -> int:
    if seed is None:
        return random_seed()
    if type(seed) is not int:
        raise PuzzleError(f"a seed is a whole number, not {quoted(seed)}")
    return seed
