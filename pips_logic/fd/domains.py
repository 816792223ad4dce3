"""A domain is the set of integers that a variable may still take.

One that lies within 0 to 4,095 is a bit mask, in which bit `n` stands for `n`. Any other is a
`Ranges`, whose ends may be infinite. For both kinds, `&` intersects, `bit_count()` is the size, and
the empty domain is 0.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

Domain = Any  # An int or a Ranges. Propagators that ask for masks get only ints.
Bound = Any  # An integer, or an infinity.

INFINITY = Decimal("inf")  # Unlike a float, it can be added to an integer of any size.
MASK_BITS = 4096


class Lookup(dict[Any, Any]):
    """A function that is called as `lookup[argument]`, and keeps its recent results.

    A search asks about the same few domains again and again, and indexing is quicker than a call.
    """

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __missing__(self, argument: Any) -> Any:
        if len(self) >= 2048:
            self.clear()
        self[argument] = result = self.function(argument)
        return result


@dataclass(frozen=True)
class Ranges:
    spans: tuple[tuple[Bound, Bound], ...]  # Rising and apart, with both ends included.

    def __and__(self, other: Domain) -> Domain:
        if type(other) is int:
            return other & _mask(self.spans, other.bit_length())
        return from_spans((max(a, c), min(b, d)) for a, b in self.spans for c, d in other.spans)

    __rand__ = __and__

    def bit_count(self) -> Bound:
        return sum(high - low + 1 for low, high in self.spans)


EVERY_INTEGER = Ranges(((-INFINITY, INFINITY),))
EVERY_MASKED = (1 << MASK_BITS) - 1


def between(low: Bound, high: Bound) -> Domain:
    if low > high:
        return 0
    return (2 << high) - (1 << low) if low >= 0 and high < MASK_BITS else Ranges(((low, high),))


def from_spans(spans: Iterable[tuple[Bound, Bound]]) -> Domain:
    """The integers in any of these spans, which may overlap, be empty or have infinite ends."""
    joined: list[tuple[Bound, Bound]] = []
    for span in sorted(spans):
        low, high = (end if type(end) is int else Decimal(end) for end in span)
        if low > high or low == INFINITY or high == -INFINITY:
            continue
        if joined and low <= joined[-1][1] + 1:
            low, high = joined[-1][0], max(high, joined.pop()[1])
        joined.append((low, high))
    if joined and (joined[0][0] < 0 or joined[-1][1] >= MASK_BITS):
        return Ranges(tuple(joined))
    return _mask(joined, MASK_BITS)


def domain_of(values: Iterable[int]) -> Domain:
    distinct = set(values)
    if distinct and (min(distinct) < 0 or max(distinct) >= MASK_BITS):
        return from_spans((value, value) for value in distinct)
    return sum([1 << value for value in distinct])


def without(domain: Domain, value: int) -> Domain:
    if type(domain) is int:
        return domain & ~(1 << value) if 0 <= value < MASK_BITS else domain
    return domain & Ranges(((-INFINITY, value - 1), (value + 1, INFINITY)))


def ends(domain: Domain) -> tuple[Bound, Bound]:
    """The least and the greatest value."""
    if type(domain) is int:
        return (domain & -domain).bit_length() - 1, domain.bit_length() - 1
    return domain.spans[0][0], domain.spans[-1][1]


def least(domain: Domain) -> Bound:
    return (domain & -domain).bit_length() - 1 if type(domain) is int else domain.spans[0][0]


def members(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def spans_of(domain: Domain) -> Iterable[tuple[Bound, Bound]]:
    if isinstance(domain, Ranges):
        return domain.spans
    return zip(members(domain & ~(domain << 1)), members(domain & ~(domain >> 1)), strict=True)


def _mask(spans: Iterable[tuple[Bound, Bound]], bits: int) -> int:
    return sum(between(max(low, 0), min(high, bits - 1)) for low, high in spans)


class Function:
    """A function on 0, 1, 2 and so on, given by its values, that applies to a whole mask at once.

    `image[xs]` has its values on `xs`, and `preimage[ys]` the arguments that give one of `ys`.
    """

    def __init__(self, values: Sequence[int]) -> None:
        self.values = values
        arguments: dict[int, int] = {}
        for argument, value in enumerate(values):
            arguments[1 << value] = arguments.get(1 << value, 0) | 1 << argument
        arrows = list(arguments.items())
        self.image = Lookup(lambda xs: sum([y for y, its_xs in arrows if its_xs & xs]))
        self.preimage = Lookup(lambda ys: sum([its_xs for y, its_xs in arrows if y & ys]))
