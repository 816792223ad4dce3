"""A propagator looks at the list of domains, and yields `(slot, allowed)` to narrow one of them.

It may leave a value that cannot be used, but never removes one that can. Once each of its variables
has a single value it must be exact. It fails by allowing nothing, or by raising `Contradiction`.

Each function here makes one, for the slots of a constraint's variables. A slot may stand twice.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from pips_logic.fd.domains import (
    Bound,
    Domain,
    Function,
    Lookup,
    between,
    ends,
    least,
    members,
    without,
)

Slots = Sequence[int]
Domains = list[Domain]
Narrowings = Iterator[tuple[int, Domain]]
Propagator = Callable[[Domains], Narrowings]

_ENDS = Lookup(ends)


class Contradiction(Exception):
    """The constraints cannot all hold."""


def gathered(slots: Slots, factors: Sequence[int]) -> list[tuple[int, int]]:
    """The `(slot, factor)` terms of a sum, with each slot once."""
    terms = dict.fromkeys(slots, 0)
    for slot, factor in zip(slots, factors, strict=True):
        terms[slot] += factor
    return [term for term in terms.items() if term[1]]


def sum_between(slots: Slots, factors: Sequence[int], lowest: Bound, highest: int) -> Propagator:
    """The sum of each variable times its factor is from `lowest` to `highest`.

    So each term lies between those limits, less the most and the least that the others can make.
    """
    terms = [(slot, factor, _ends_times(factor)) for slot, factor in gathered(slots, factors)]

    def propagate(domains: Domains) -> Narrowings:
        low = high = 0
        for slot, _, ends_of in terms:
            its_low, its_high = ends_of[domains[slot]]
            low += its_low
            high += its_high
        room = min(highest - low, high - lowest)
        if room < 0:
            raise Contradiction
        for slot, factor, ends_of in terms:
            its_low, its_high = ends_of[domains[slot]]
            width = its_high - its_low
            if type(width) is not int:  # An infinite end cannot be taken back out of a sum.
                others = [ends_of[domains[other]] for other, _, ends_of in terms if other != slot]
                rest_low, rest_high = map(sum, zip((0, 0), *others, strict=True))
            elif width > room:
                rest_low, rest_high = low - its_low, high - its_high
            else:
                continue
            first, last = max(its_low, lowest - rest_high), min(its_high, highest - rest_low)
            if factor < 0:
                first, last = last, first
            yield slot, between(-(-first // factor), last // factor)

    return propagate


@lru_cache(64)
def _ends_times(factor: int) -> Lookup:
    return Lookup(lambda domain: tuple(sorted(factor * end for end in _ENDS[domain])))


def sum_is_not(slots: Slots, factors: Sequence[int], banned: int) -> Propagator:
    """The sum of each variable times its factor is not `banned`."""
    terms = gathered(slots, factors)

    def propagate(domains: Domains) -> Narrowings:
        unbound = [(slot, factor) for slot, factor in terms if domains[slot].bit_count() > 1]
        if len(unbound) > 1:
            return
        rest = banned - sum(f * least(domains[s]) for s, f in terms if (s, f) not in unbound)
        if not unbound and rest == 0:
            raise Contradiction
        for slot, factor in unbound:
            if rest % factor == 0:
                yield slot, without(domains[slot], rest // factor)

    return propagate


def different(slots: Slots) -> Propagator:
    """No two of the variables are equal."""

    def propagate(domains: Domains) -> Narrowings:
        lows, highs = zip(*[_ENDS[domains[slot]] for slot in slots], strict=True)
        taken = [low for low, high in zip(lows, highs, strict=True) if low == high]
        room = min(max(highs) - min(lows) + 1, len(set(slots)))
        if len(set(taken)) < len(taken) or room < len(slots):
            raise Contradiction
        for slot, low, high in zip(slots, lows, highs, strict=True):
            for value in taken if low < high else ():
                yield slot, without(domains[slot], value)

    return propagate


def some_pair_differs(slots: Slots) -> Propagator:
    """The variables come in pairs, and the two of at least one pair are not equal."""
    pairs = {(min(pair), max(pair)) for pair in zip(slots[::2], slots[1::2], strict=True)}

    def propagate(domains: Domains) -> Narrowings:
        may_differ = [
            (x, y)
            for x, y in pairs
            if x != y and (domains[x] != domains[y] or domains[x].bit_count() > 1)
        ]
        if not may_differ:
            raise Contradiction
        if len(may_differ) == 1:
            yield from different(may_differ[0])(domains)

    return propagate


def maps(slots: Slots, function: Function) -> Propagator:
    """The second variable is `function` of the first."""
    x, y = slots

    def propagate(domains: Domains) -> Narrowings:
        yield y, function.image[domains[x]]
        yield x, function.preimage[domains[y]]

    return propagate


def exactly_one(slots: Slots, functions: Sequence[Function], nothing: int) -> Propagator:
    """All but one of the variables are `nothing`, and the last is that one's function of it."""
    absent, result = 1 << nothing, slots[-1]
    places = list(zip(slots, functions, strict=False))

    def propagate(domains: Domains) -> Narrowings:
        wanted, results, candidates = domains[result], 0, 0
        for place in places:
            slot, function = place
            if (x := domains[slot]) == absent:
                continue
            usable = x & function.preimage[wanted] & ~absent
            if not x & absent:
                yield slot, usable
                yield result, function.image[usable]
                for other in places:
                    if other is not place and domains[other[0]] != absent:
                        yield other[0], absent
                return
            if usable | absent != x:
                yield slot, usable | absent
            if usable:
                candidates, candidate = candidates + 1, slot
                if results != wanted:
                    results |= function.image[usable]
        if results != wanted:
            yield result, results
        if candidates == 1:
            yield candidate, ~absent

    return propagate


def equal_at(slots: Slots) -> Propagator:
    """After an index, the variables come in pairs. The two of the pair that it picks are equal."""
    index, xs, ys = slots[0], slots[1::2], slots[2::2]

    def propagate(domains: Domains) -> Narrowings:
        picks = [n for n in members(domains[index]) if domains[xs[n]] & domains[ys[n]]]
        yield index, sum([1 << n for n in picks])
        if len(picks) == 1:
            x, y = xs[picks[0]], ys[picks[0]]
            yield x, domains[y]
            yield y, domains[x]

    return propagate


def only_at(slots: Slots, values: Sequence[int]) -> Propagator:
    """One variable for each of `values`, then indexes. One has its value only where they point."""
    xs, indexes = slots[: len(values)], slots[len(values) :]

    def propagate(domains: Domains) -> Narrowings:
        for n, (x, value) in enumerate(zip(xs, values, strict=True)):
            if domains[x] >> value & 1:
                pointing = [index for index in indexes if domains[index] >> n & 1]
                if not pointing:
                    yield x, ~(1 << value)
                elif len(pointing) == 1 and domains[x] == 1 << value:
                    yield pointing[0], 1 << n

    return propagate


def same_items(slots: Slots, size: int, key: Function, known: Sequence[int]) -> Propagator:
    """The first `size` variables have the same keys, as often, as the others and `known` together.

    For each key, a side has at least as many as surely have it, and at most as many as may. Where
    one side's most is no more than the other's least, each of its variables that may have that key
    must, and the other side can take no more of it.
    """
    xs, ys = slots[:size], slots[size:]
    tally = _tally_for(key, size.bit_length())
    surely, maybe = tally.surely.__getitem__, tally.maybe.__getitem__
    given = sum([surely(1 << value) for value in known])
    repeated = [(x, xs.count(x)) for x in set(xs) if xs.count(x) > 1] if len(set(xs)) < size else []

    def propagate(domains: Domains) -> Narrowings:
        x_domains, y_domains = [domains[x] for x in xs], [domains[y] for y in ys]
        x_least, x_most = sum(map(surely, x_domains)), sum(map(maybe, x_domains))
        y_least, y_most = sum(map(surely, y_domains), given), sum(map(maybe, y_domains), given)
        if not (tally.covers(x_most, y_least) and tally.covers(y_most, x_least)):
            raise Contradiction
        scarce_in_xs, scarce_in_ys = tally.reaches(y_least, x_most), tally.reaches(x_least, y_most)
        if ys:
            yield from _narrowed(ys, domains, scarce_in_ys, scarce_in_xs)
            # An open y may have many keys, but it can match only one x.
            spare = sum(not surely(domain) for domain in y_domains) - tally.excess(x_least, y_least)
            if spare < 0:
                raise Contradiction
            if spare == 0:
                scarce_in_ys |= tally.reaches(x_least, y_least)
        yield from _narrowed(xs, domains, scarce_in_xs, scarce_in_ys)
        for x, times in repeated:  # Its key needs a match for each place where it stands.
            if not surely(x_domains[xs.index(x)]):
                yield x, tally.reaches(y_most, x_least + times * tally.one_of_each)

    return propagate


def _narrowed(slots: Slots, domains: Domains, needed: int, used_up: int) -> Narrowings:
    """Each takes a value that is needed if it can, and otherwise avoids those that are used up."""
    for slot in slots:
        domain = domains[slot]
        if (left := domain & needed or domain & ~used_up or domain) != domain:
            yield slot, left


class _Tally:
    """Counts by key, packed into one integer so that adding up a list of them is a single `sum`.

    Each key has a field of bits. To compare two tallies, the top bit of each field is set in one
    and the other is subtracted. That bit is borrowed just where the second count is the greater.
    """

    def __init__(self, key: Function, bits: int) -> None:
        self._width = width = bits + 1
        self._shifts = range(0, width * (max(key.values) + 1), width)
        self.one_of_each = sum(1 << shift for shift in self._shifts)
        self._tops = self.one_of_each << bits
        fields = Function([width * its_key for its_key in key.values])
        self._values_of = Lookup(lambda tops: fields.preimage.function(tops >> bits))
        self.maybe = maybe = fields.image  # From a domain to a 1 for each key that it could have.
        self.surely = Lookup(lambda domain: maybe[domain] if maybe[domain].bit_count() == 1 else 0)

    def covers(self, counts: int, others: int) -> bool:
        """Whether `counts` is at least `others` for every key."""
        return (counts + self._tops - others) & self._tops == self._tops

    def reaches(self, counts: int, others: int) -> int:
        """The mask of the values for whose key `counts` is at least `others`."""
        values: int = self._values_of[(counts + self._tops - others) & self._tops]
        return values

    def excess(self, counts: int, others: int) -> int:
        """By how much `counts` is ahead of `others`, added up over the keys where it is."""
        field = (1 << self._width) - 1
        return sum(max(0, (counts >> n & field) - (others >> n & field)) for n in self._shifts)


_tally_for = lru_cache(64)(_Tally)
