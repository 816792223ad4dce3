"""A propagator takes the domains of a constraint's variables, and gives what is left of each.

It may leave a value that cannot be used, but never removes one that can. Once every variable has a
single value it must be exact. It fails by giving an empty domain, or None.

Each is made for the slots of its variables, which tell it where one variable stands twice.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf

from pips_logic.fd.domains import Domain, all_but, between, least, most, remembered, size
from pips_logic.fd.functions import Function, following

Slots = tuple[int, ...]
Domains = tuple[Domain, ...]
Propagator = Callable[[Domains], Domains | None]


def less(slots: Slots) -> Propagator:
    def propagate(domains: Domains) -> Domains | None:
        x, y = domains
        if slots[0] == slots[1]:
            return None
        return x & between(least(x), most(y) - 1), y & between(least(x) + 1, most(y))

    return propagate


def different(slots: Slots) -> Propagator:
    def propagate(domains: Domains) -> Domains | None:
        taken = [least(domain) for domain in domains if size(domain) == 1]
        span = max(map(most, domains)) - min(map(least, domains)) + 1
        if len(set(taken)) < len(taken) or min(span, len(set(slots))) < len(domains):
            return None
        for rest in map(all_but, taken):
            domains = tuple(domain & rest or domain for domain in domains)
        return domains

    return propagate


def total(_slots: Slots) -> Propagator:
    """The last is the sum of the others, so each part is that sum less the other parts."""

    def propagate(domains: Domains) -> Domains | None:
        *parts, whole = domains
        lows, highs = list(map(least, parts)), list(map(most, parts))
        low, high = sum(lows), sum(highs)
        if not (whole := whole & between(low, high)):
            return None
        above, below = most(whole) - low, high - least(whole)
        spare = min(above, below)
        if spare == high - low < inf:  # The sum may be anything that the parts can make.
            return *parts, whole
        for n, part in enumerate(parts):
            if highs[n] - lows[n] == inf:  # Its own ends cannot be taken back out of the sums.
                rest = [sum(ends[:n] + ends[n + 1 :]) for ends in (lows, highs)]
                parts[n] = part & between(least(whole) - rest[1], most(whole) - rest[0])
            elif highs[n] - lows[n] > spare:
                parts[n] = part & between(
                    max(lows[n], highs[n] - below), min(highs[n], lows[n] + above)
                )
        return *parts, whole

    return propagate


def maps(function: Function, _slots: Slots) -> Propagator:
    def propagate(domains: Domains) -> Domains:
        x, y = domains
        y &= function.image(x)
        return x & function.preimage(y), y

    return propagate


def exactly_one(functions: Sequence[Function], nothing: int, _slots: Slots) -> Propagator:
    """All but one of the variables are `nothing`, and the last is that one's function of it."""
    absent = 1 << nothing
    places = list(enumerate(functions))

    def propagate(domains: Domains) -> Domains:
        left, results, candidates, y = list(domains), 0, [], domains[-1]
        for place, function in places:
            if (x := domains[place]) == absent:
                continue
            usable = x & function.preimage(y)
            if not x & absent:
                left = [other & absent for other in domains]
                left[place], left[-1] = usable, function.image(usable)
                return tuple(left)
            left[place] = usable | absent
            if usable:
                results |= function.image(usable)
                candidates.append(place)
        if len(candidates) == 1:
            left[candidates[0]] ^= absent
        left[-1] = results
        return tuple(left)

    return propagate


def same_items(key: Function, slots: Slots) -> Propagator:
    """Both halves of the variables have the same keys, as often.

    So each half needs a place for each key that the other surely has. Counts are kept as one
    integer, with a field of bits for each key, so that counting is a single `sum`. Before a
    subtraction each field gets a top bit, which is borrowed if the result is negative.
    """
    half = len(slots) // 2
    width = half.bit_length() + 1
    ones, possible, sure = _counters(key, width)
    tops = ones << (width - 1)
    xs = slots[:half]
    repeated = [(xs.index(slot), xs.count(slot)) for slot in set(xs) if xs.count(slot) > 1]

    def fewer_than(number: int, counts: int) -> int:
        """The values whose key's count is below `number`: subtracting it borrows the top bit."""
        borrowed = ~(counts - ones * number) & tops
        return key.preimage(int(f"{borrowed:b}"[::width], 2))

    def at_least_zero(counts: int) -> int:
        """Each field without its top bit, or 0 where that has been borrowed."""
        kept = counts & tops
        return counts & (kept - (kept >> (width - 1)))

    def added_up(counts: int) -> int:
        """The sum of the fields, just as a decimal number modulo 9 gives the sum of its digits."""
        return counts % ((1 << width) - 1)

    def narrowed(side: Domains, wanted: int, used_up: int) -> list[Domain]:
        """Each takes a wanted key if it can, and otherwise avoids the keys that are used up."""
        return [domain & wanted or domain & ~used_up or domain for domain in side]

    def propagate(domains: Domains) -> Domains | None:
        xs, ys = domains[:half], domains[half:]
        sure_xs, sure_ys = sum(map(sure, xs)), sum(map(sure, ys))
        open_ys = half - added_up(sure_ys)
        spare_xs = tops + sum(map(possible, xs)) - sure_ys
        spare_ys = tops + (sum(map(possible, ys)) if open_ys else sure_ys) - sure_xs
        if spare_xs & spare_ys & tops != tops:
            return None
        # A key is tight where one half needs every place that the other could give it.
        tight_xs, tight_ys = fewer_than(1, spare_xs), fewer_than(1, spare_ys)
        used_up = tight_ys
        if open_ys:
            # An open y could match any key, but it can match only one.
            ahead = tops + sure_xs - sure_ys
            unmatched = added_up(at_least_zero(ahead))
            if unmatched > open_ys:
                return None
            if unmatched == open_ys:
                used_up |= ~fewer_than(0, ahead)
        left = narrowed(xs, tight_xs, used_up)
        left += narrowed(ys, tight_ys, tight_xs) if open_ys else ys
        for place, times in repeated:
            if not sure(xs[place]):
                left[place] &= ~fewer_than(times, spare_ys)
        return tuple(left)

    return propagate


@cache
def _counters(key: Function, width: int) -> tuple[int, Callable[[int], int], Callable[[int], int]]:
    """A 1 in every key's field; in those of a mask's keys; and in that of its only key."""
    possible = following([(value, width * its_key) for value, its_key in enumerate(key.values)])

    @remembered
    def sure(mask: int) -> int:
        return possible(mask) if possible(mask).bit_count() == 1 else 0

    return possible((1 << len(key.values)) - 1), possible, sure
