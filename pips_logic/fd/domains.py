"""A domain is the set of integers that a variable may still take.

One that lies within 0 to 4,095 is a bit mask, in which bit `n` stands for `n`. Any other is a list
of ranges, whose ends may be infinite. `&` intersects both kinds, and the empty domain is 0.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import Any

Domain = Any  # An int or a Ranges. Propagators that ask for masks get only ints.
Bound = Any  # An integer, or an infinity.

MASK_BITS = 4096

# A search asks about the same few domains again and again, and a lookup is quicker than a call.
remembered = lru_cache(1024)


@dataclass(frozen=True)
class Ranges:
    spans: tuple[tuple[Bound, Bound], ...]  # Rising and apart, with both ends included.

    def __and__(self, other: Domain) -> Domain:
        if type(other) is int:
            return other & _mask(self.spans, other.bit_length())
        overlaps = ((max(a, c), min(b, d)) for a, b in self.spans for c, d in other.spans)
        return _from_spans([(low, high) for low, high in overlaps if low <= high])

    __rand__ = __and__


EVERY_INTEGER = Ranges(((-inf, inf),))
EVERY_MASKED = (1 << MASK_BITS) - 1


@remembered
def between(low: Bound, high: Bound) -> Domain:
    if low > high:
        return 0
    return (2 << high) - (1 << low) if low >= 0 and high < MASK_BITS else Ranges(((low, high),))


def domain_of(values: Iterable[int]) -> Domain:
    if isinstance(values, range) and values.step == 1:
        return between(values.start, values.stop - 1)
    rising = sorted(set(values))
    if rising and (rising[0] < 0 or rising[-1] >= MASK_BITS):
        return Ranges(tuple(_spans(rising)))
    return sum([1 << value for value in rising])


@remembered
def all_but(value: int) -> Domain:
    return Ranges(((-inf, value - 1), (value + 1, inf)))


@remembered
def least(domain: Domain) -> Bound:
    return (domain & -domain).bit_length() - 1 if type(domain) is int else domain.spans[0][0]


@remembered
def most(domain: Domain) -> Bound:
    return domain.bit_length() - 1 if type(domain) is int else domain.spans[-1][1]


@remembered
def size(domain: Domain) -> Bound:
    if type(domain) is int:
        return domain.bit_count()
    return sum(high - low + 1 for low, high in domain.spans)


def members(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def open_ends(domain: Domain) -> int:
    return int(least(domain) == -inf) + int(most(domain) == inf)


def describe(domain: Domain) -> str:
    r"""The domain as Prolog's CLP(FD) writes it: '1..3\/7', 'inf..4'."""
    spans = _spans(members(domain)) if type(domain) is int else domain.spans
    ends = {-inf: "inf", inf: "sup"}
    return "\\/".join(
        str(low) if low == high else f"{ends.get(low, low)}..{ends.get(high, high)}"
        for low, high in spans
    )


def _spans(rising: Iterable[int]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for value in rising:
        follows = spans and spans[-1][1] == value - 1
        spans.append((spans.pop()[0] if follows else value, value))
    return spans


def _from_spans(spans: list[tuple[Bound, Bound]]) -> Domain:
    if spans and (spans[0][0] < 0 or spans[-1][1] >= MASK_BITS):
        return Ranges(tuple(spans))
    return _mask(tuple(spans), MASK_BITS)


@remembered
def _mask(spans: tuple[tuple[Bound, Bound], ...], bits: int) -> int:
    return sum(between(max(low, 0), min(high, bits - 1)) for low, high in spans)
