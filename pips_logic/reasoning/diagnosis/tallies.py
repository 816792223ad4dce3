"""Counts that show, wherever the dominoes lie, that the tray's halves cannot keep some rules.

Each argument sets one number that a person can read off the tray against one that follows from
the rules. Regions that are not named in it may hold anything.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, permutations

from pips_logic.core.copies import regions_named
from pips_logic.core.limits import Deadline
from pips_logic.core.model import Puzzle, Region
from pips_logic.core.wording import capital, counted, listed
from pips_logic.rules import PIPS, holds

_LARGEST_TALLIED = 16  # Cells. Nobody could check what a larger total needs.
_MOST_LABELS = 8
_SOME_NUMBERS = [numbers for size in range(1, 7) for numbers in combinations(PIPS, size)]


def failing_count(p: Puzzle, deadline: Deadline) -> str:
    """The shortest argument that `p` has no solution, or nothing if no count shows it."""
    halves = sorted(half for domino in p.dominoes for half in domino)
    arguments = [*_totals(p, halves), *_unbalanced_numbers(p, halves)]
    for numbers in _SOME_NUMBERS:
        deadline.check()
        arguments += _supply_of(numbers, p, halves)
    return min(arguments, key=len, default="")


def _totals(p: Puzzle, halves: Sequence[int]) -> Iterator[str]:
    """Some regions need more than the highest halves add up to, or less than the lowest."""
    for is_low in (True, False):
        limits = {index: _total_limit(region, is_low) for index, region in enumerate(p.regions)}
        averages = {i: limit / len(p.regions[i].cells) for i, limit in limits.items()}
        telling = [i for i in limits if averages[i] != (6 if is_low else 0)]
        tightest = sorted(telling, key=averages.__getitem__, reverse=not is_low)
        for number in range(1, len(tightest) + 1):
            group = sorted(tightest[:number])
            size = sum(len(p.regions[index].cells) for index in group)
            limit = sum(limits[index] for index in group)
            best = sum(halves[:size] if is_low else halves[-size:])
            if best > limit if is_low else best < limit:
                bound, end = ("at most", "lowest") if is_low else ("at least", "highest")
                which = "the tray's" if size == len(halves) else f"the tray's {size} {end}"
                tray = f"{which} halves add up to" if size > 1 else f"the tray's {end} half is"
                cells = f"The {size} cells of " * (size > 1) + _named(p, group)
                yield f"{capital(cells)} must total {bound} {limit}, but {tray} {best}."
                break


def _total_limit(region: Region, is_upper: bool) -> int:
    kind, target, cells = region
    if target is None or kind == ("greater" if is_upper else "less"):
        return 6 * len(cells) if is_upper else 0
    return target + {"sum": 0, "less": -1, "greater": 1}[kind]


def _supply_of(numbers: Sequence[int], p: Puzzle, halves: Sequence[int]) -> Iterator[str]:
    """The tray has too few or too many halves with these numbers, or an odd one over."""
    tallies = [_tallies(region, [int(n in numbers) for n in PIPS]) for region in p.regions]
    if not all(tallies):
        return
    supply = sum(half in numbers for half in halves)
    so_many = counted(supply, "half", "halves") if supply else "no half"
    have = f"The tray has {so_many} showing {listed(numbers, 'or')}"
    if supply < sum(map(min, tallies)):
        needs = {index: min(tally) for index, tally in enumerate(tallies) if min(tally)}
        yield f"{have}, but {_shares(p, needs, 'need', 'at least')}."
    if supply > sum(map(max, tallies)):
        room = {i: max(t) for i, t in enumerate(tallies) if max(t) < len(p.regions[i].cells)}
        others = len(halves) - sum(len(p.regions[index].cells) for index in room)
        rest = f", and the rest of the board is only {counted(others, 'cell')}" if others else ""
        yield f"{have}, but {_shares(p, room, 'take', 'at most')}{rest}."
    if all(tally % 2 == 0 for options in tallies for tally in options) and supply % 2:
        yield f"{have}, an odd number, but every region takes an even number of them."


def _unbalanced_numbers(p: Puzzle, halves: Sequence[int]) -> Iterator[str]:
    """No region can take more of one number than of another, as when pairs must total 6."""
    supply = Counter(halves)
    for common, rare in permutations(PIPS, 2):
        if supply[common] > supply[rare]:
            weights = [(n == common) - (n == rare) for n in PIPS]
            if all(max(_tallies(region, weights), default=1) <= 0 for region in p.regions):
                yield (
                    f"In every region, each {common} needs a {rare} to go with it, but the tray "
                    f"has {counted(supply[common], 'half', 'halves')} showing {common} and "
                    f"{supply[rare]} showing {rare}."
                )


def _tallies(region: Region, weights: Sequence[int]) -> frozenset[int]:
    """What the region's halves can weigh together while its rule holds."""
    kind, target, cells = region
    if len(cells) > _LARGEST_TALLIED or kind == "empty":
        return frozenset(range(len(cells) * min(weights), len(cells) * max(weights) + 1))
    return _tallies_under(kind, target, len(cells), tuple(weights))


@lru_cache(maxsize=1024)
def _tallies_under(
    kind: str, target: int | None, size: int, weights: tuple[int, ...]
) -> frozenset[int]:
    if kind == "equals":
        return frozenset(size * weight for weight in weights)
    if kind == "unequal":
        return frozenset(map(sum, combinations(weights, size)))
    reached = {(0, 0)}
    for _ in range(size):
        reached = {(total + n, weight + weights[n]) for total, weight in reached for n in PIPS}
    return frozenset(weight for total, weight in reached if holds(kind, target, [total]))


def _shares(p: Puzzle, shares: dict[int, int], verb: str, bound: str) -> str:
    """'regions A and B each need at least 1 and region C needs at least 2, which makes 4'."""
    groups = defaultdict(list)
    for index, share in shares.items():
        groups[share].append(index)
    clauses = [
        f"{_named(p, group)} {f'each {verb}' if len(group) > 1 else f'{verb}s'} "
        + (f"{bound} {share}" if share else "none")
        for share, group in sorted(groups.items(), reverse=True)
    ]
    return listed(clauses) + f", which makes {sum(shares.values())}" * (len(shares) > 1)


def _named(p: Puzzle, group: Sequence[int]) -> str:
    if len(group) == len(p.regions) > _MOST_LABELS:
        return f"the {len(group)} regions"
    return regions_named(p, group)
