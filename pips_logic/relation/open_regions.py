"""Regions that the caller has left open: their targets and, if need be, their cells.

A *cut* shares out the cells that are in no region among the open ones. It is *tidy* if each part is
connected and all is in reading order. There are a great many cuts, so a small model first forgets
where cells lie. It has a *share* for each open region: how many of its cells show each number of
pips. A rule that no share can keep then fails at once.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, pairwise, permutations, product

from unification import var

from pips_logic import fd
from pips_logic.core.grid import Cell, connected_parts, neighbours
from pips_logic.errors import PuzzleError
from pips_logic.fd.terms import (
    Goal,
    State,
    Term,
    all_of,
    fail,
    holds_in,
    is_open,
    items_and_tail,
    one_of,
    project,
    resolved,
    same,
    succeed,
    variables_in,
)
from pips_logic.relation.arguments import validate_rules
from pips_logic.relation.table import Region, Table, cells_like
from pips_logic.rules import PIPS

Share = Sequence[Term]  # For each number of pips, how many of a region's cells show it.
Cut = list[list[Cell]]  # The cells of each open region, and then of those in the open tail.


def some_regions_could_hold(table: Table) -> Goal:
    """The open regions' rules can hold with some pips. Otherwise every tray would be tried."""
    if not (table.open_regions and table.open_halves):
        return succeed
    showing = [fd.Unknown() for _ in PIPS]
    shares, model = _shares(table, showing)
    could_hold = all_of(fd.total(showing, len(table.in_no_region)), model, _labelled(shares))
    return lambda state: iter([state] if holds_in(state, could_hold) else [])


def some_regions(table: Table, rule_holds: Callable[[Table, Region], Iterable[Goal]]) -> Goal:
    """Each open target takes a value, and the cells in no region form regions with true rules.

    Tidy cuts come first, those with a target left open last among them. Every other cut follows.
    """
    entries, tail = table.open_regions, table.more_regions
    if not entries and tail is None:
        return _targets_take_values(table.regions)

    def with_a_true_rule(term: Term) -> Goal:
        try:
            validate_rules([term])
        except PuzzleError:
            return fail
        region = table.region(*term)
        return all_of(fd.together(rule_holds(table, region)), _targets_take_values([region]))

    def drawn(cuts: Iterable[Cut], state: State) -> Iterator[tuple[State, bool]]:
        """Each answer for these cuts, and whether it leaves a target open."""
        for cut in cuts:
            fd.tell_of_work(state)
            more = [(var(), var(), var()) for _ in cut[len(entries) :]]
            terms = resolved([*entries, *more], state)
            free = [target for _, target, _ in terms if is_open(target) and target not in state]
            has_cells = same([tail or (), *(cells for _, _, cells in terms)], [more, *cut])
            for answer in all_of(has_cells, *(project(x, with_a_true_rule) for x in terms))(state):
                fd.tell_of_work(state)
                yield answer, bool(variables_in(free, answer))

    def goal(state: State) -> Iterator[State]:
        cutter = _Cutter(table, state)
        for modelled in cutter.model(state):
            if not any(True for _ in cutter.every_cut(modelled)):
                return
            leaves_one_open = False
            for answer, is_left_open in drawn(cutter.tidy_cuts(modelled), state):
                leaves_one_open |= is_left_open
                if not is_left_open:
                    yield answer
            if leaves_one_open:
                again = drawn(cutter.tidy_cuts(modelled), state)
                yield from (answer for answer, is_left_open in again if is_left_open)
            others = (cut for cut in cutter.every_cut(modelled) if not _is_tidy(cut))
            yield from (answer for answer, _ in drawn(others, state))

    return all_of(_targets_take_values(table.regions), goal)


def _is_tidy(cut: Cut) -> bool:
    return cut == sorted(cut) and all(connected_parts(part) == [part] for part in cut)


def _targets_take_values(regions: list[Region]) -> Goal:
    """Each open target takes each value up to the first that every total is less than.

    All larger values behave alike, so a last answer leaves the target open among those.
    """
    open_ones = [region for region in regions if is_open(region.target)]

    def takes_a_value(known: Term) -> Goal:
        x, targets = known
        if not is_open(x):
            return succeed
        sizes = [len(r.cells) for r, its in zip(open_ones, targets, strict=True) if its == x]
        last = max(PIPS) * max(sizes) + 1
        return one_of([all_of(fd.less(x, last + 1), fd.label([x])), fd.less(last, x)])

    targets = [region.target for region in open_ones]
    return all_of(*(project((target, targets), takes_a_value) for target in targets))


def _shares(table: Table, showing: Share) -> tuple[list[Share], Goal]:
    """A share for each open region, and the goal that they keep the rules and fit in `showing`."""
    shares: list[Share] = [[fd.Unknown() for _ in PIPS] for _ in table.open_regions]
    sizes = range(len(table.in_no_region) + 1)
    left_over = [fd.Unknown() for _ in PIPS]
    goals = [fd.all_within(left_over, [0] if table.more_regions is None else sizes)]
    goals += [fd.total([left_over[n], *(share[n] for share in shares)], showing[n]) for n in PIPS]
    for (kind, target, cells), share in zip(table.open_regions, shares, strict=True):
        size, total = fd.Unknown(), fd.Unknown()
        listed, more = items_and_tail(cells)
        goals += [
            fd.all_within(share, [0, 1] if kind == "unequal" else sizes),
            fd.total(share, size),
            fd.less(0, size),
            fd.equal(size, len(listed)) if more is None else fd.less(len(listed) - 1, size),
            fd.linear([*zip(PIPS, share, strict=True), (-1, total)], "=", 0),
        ]
        if kind == "equals":
            as_it_is = fd.Function(sizes)
            goals.append(fd.exactly_one([(as_it_is, number) for number in share], size, 0))
        elif kind == "sum":
            goals.append(fd.equal(total, target))
        elif kind in ("less", "greater"):
            goals.append(fd.less(total, target) if kind == "less" else fd.less(target, total))
    return shares, fd.together(goals)


def _labelled(shares: list[Share]) -> Goal:
    return fd.label([number for share in shares for number in share])


class _Cutter:
    """The cuts of a labelled board that the shares allow. Its states hold the shares' `model`."""

    def __init__(self, table: Table, state: State) -> None:
        self.shown = {cell: resolved(table.pips[cell], state) for cell in table.in_no_region}
        self.shares, self.model = _shares(table, self._share_of(self.shown))
        self.lists = resolved([cells for _, _, cells in table.open_regions], state)
        self.has_tail = table.more_regions is not None

    def _share_of(self, cells: Iterable[Cell]) -> list[int]:
        pips = [self.shown[cell] for cell in cells]
        return [*map(pips.count, PIPS)]

    def _has_room(self, place: int, cells: Iterable[Cell]) -> Goal:
        counts = zip(self._share_of(cells), self.shares[place], strict=True)
        return fd.together(fd.less(count - 1, number) for count, number in counts)

    def tidy_cuts(self, state: State, before: Sequence[list[Cell]] = ()) -> Iterator[Cut]:
        """Each tidy cut that starts with the parts `before`."""
        cells, place = frozenset(self.shown).difference(*before), len(before)
        left = len(self.shares) - place
        if not cells:
            yield from [list(before)] if left <= 0 else []
            return
        if not self.has_tail and len(connected_parts(cells)) > left:
            return
        is_last = left == 1 and not self.has_tail
        for part in self._grown(cells if is_last else frozenset([min(cells)]), cells, place, state):
            goals = []
            if left > 0:
                goals = [*map(fd.equal, self.shares[place], self._share_of(part))]
                goals.append(same(self.lists[place], sorted(part)))
            for narrowed in fd.together(goals)(state):
                yield from self.tidy_cuts(narrowed, [*before, sorted(part)])

    def _grown(
        self, part: frozenset[Cell], allowed: frozenset[Cell], place: int, state: State
    ) -> Iterator[frozenset[Cell]]:
        """`part`, and each connected set of allowed cells round it for which the share has room."""
        fd.tell_of_work(state)
        if place < len(self.shares) and not holds_in(state, self._has_room(place, part)):
            return
        yield part
        around = {other for cell in part for other in neighbours(cell)} - part
        for cell in sorted(around & allowed):
            yield from self._grown(part | {cell}, allowed, place, state)
            allowed -= {cell}

    def every_cut(self, state: State) -> Iterator[Cut]:
        """For each choice of shares, the lists get their lengths and their gaps are filled."""
        written = [items_and_tail(cells)[0] for cells in self.lists]
        named = [[x for x in items if not variables_in(x, {})] for items in written]
        taken = [cell for cells in named for cell in cells]
        free = [cell for cell in self.shown if cell not in taken]
        if len(free) + len(taken) != len(self.shown):  # One is named twice, or is not to be had.
            return
        have_room = [self._has_room(place, cells) for place, cells in enumerate(named)]
        for dealt in all_of(*have_room, _labelled(self.shares))(state):
            shares = resolved(self.shares, dealt)
            cut = [[*x, *[var()] * (sum(n) - len(x))] for x, n in zip(written, shares, strict=True)]
            yield from self._filled(cut, shares, free, state)

    def _filled(self, cut: Term, shares: Term, free: list[Cell], state: State) -> Iterator[Cut]:
        """Each way to put free cells in the gaps of `cut`. Those left over go to the open tail."""
        fd.tell_of_work(state)
        for place, part in enumerate(cut):
            if gaps := [n for n, item in enumerate(part) if variables_in(item, {})]:
                has = self._share_of(item for n, item in enumerate(part) if n not in gaps)
                for cell in cells_like(part[gaps[0]], free):
                    if has[self.shown[cell]] < shares[place][self.shown[cell]]:
                        fuller = [*map(list, cut)]
                        fuller[place][gaps[0]] = cell
                        yield from self._filled(
                            fuller, shares, [c for c in free if c != cell], state
                        )
                return
        for order in permutations(free):
            for breaks in product([False, True], repeat=len(free[1:])):
                ends = {0, *compress(range(1, len(free)), breaks), len(free)}
                yield [*cut, *(list(order[a:b]) for a, b in pairwise(sorted(ends)))]
