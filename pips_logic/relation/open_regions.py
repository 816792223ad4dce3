"""Regions that the caller has left open: their targets and, if need be, their cells.

To cut the cells that are in no region into the open ones, a small model first forgets where cells
lie. It has a *share* for each open region: how many of its cells show each number of pips.
A rule that no share can keep then fails at once, however many ways there are to cut the board.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from cons import cons
from unification import var

from pips_logic import fd
from pips_logic.core.grid import Cell, connected_parts, neighbours
from pips_logic.fd.terms import (
    Goal,
    State,
    Term,
    all_of,
    fail,
    has_variables,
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
from pips_logic.relation.arguments import is_well_formed
from pips_logic.relation.table import Region, Table
from pips_logic.rules import PIPS

Rule = Callable[[Table, Region], Iterable[Goal]]
Share = Sequence[Term]  # For each number of pips, how many of a region's cells show it.
Cut = list[list[Cell]]  # The cells of each open region, and then of those in the open tail.


def some_regions_could_hold(table: Table) -> Goal:
    """The open regions' rules can hold with some pips. Otherwise every tray would be tried."""
    if not (table.open_regions and table.open_halves):
        return succeed
    showing = [fd.Unknown() for _ in PIPS]
    shares, model = _shares(table, table.open_regions, showing)
    could_hold = all_of(fd.total(showing, len(table.in_no_region)), model, _labelled(shares))
    return lambda state: iter([state] if holds_in(state, could_hold) else [])


def some_regions(table: Table, rule_holds: Rule) -> Goal:
    """Each open target takes a value, and the cells in no region form regions with true rules.

    Connected regions in reading order come first, those with a target left open last among them.
    Every other list follows.
    """
    entries, tail = table.open_regions, table.more_regions
    if not entries and tail is None:
        return _targets_take_values(table.regions)

    def drawn(cut: Cut, state: State, turn: int) -> Iterator[State]:
        """The answers for one cut that belong in this turn of the three."""
        terms = resolved([*entries, *((var(), var(), var()) for _ in cut[len(entries) :])], state)
        targets = [target for _, target, _ in terms if is_open(target) and target not in state]
        has_cells = _in_any_order if turn == 3 else same
        for shaped in all_of(
            succeed if tail is None else same(tail, terms[len(entries) :]),
            *(has_cells(term[2], part) for term, part in zip(terms, cut, strict=True)),
        )(state):
            if turn == 3 and _is_tidy([list(cells) for _, _, cells in resolved(terms, shaped)]):
                continue
            for answer in all_of(*(project(term, with_a_true_rule) for term in terms))(shaped):
                fd.tell_of_work(state)
                if turn == 3 or (turn == 2) == bool(variables_in(targets, answer)):
                    yield answer

    def with_a_true_rule(term: Term) -> Goal:
        if not is_well_formed(cons(term, var()), var()):
            return fail
        region = table.region(*term)
        return all_of(fd.together(rule_holds(table, region)), _targets_take_values([region]))

    def goal(state: State) -> Iterator[State]:
        shown = {cell: resolved(table.pips[cell], state) for cell in table.in_no_region}
        known = resolved(entries, state)
        shares, model = _shares(table, known, _share_of(shown, shown))
        for modelled in model(state):
            cutter = _Cutter(shown, known, shares, tail is not None)
            if next(cutter.every_cut(modelled), None) is None:
                return
            for turn in (1, 2):
                for cut in cutter.tidy_cuts(frozenset(shown), 0, modelled):
                    yield from drawn(cut, state, turn)
            for cut in cutter.every_cut(modelled):
                yield from drawn(cut, state, 3)

    return all_of(_targets_take_values(table.regions), goal)


def _targets_take_values(regions: list[Region]) -> Goal:
    """Each open target takes each value up to the first that every total is less than.

    All larger values behave alike, so a last answer leaves the target open among those.
    """
    open_ones = [region for region in regions if is_open(region.target)]

    def takes_a_value(target: Term) -> Goal:
        def on(known: Term) -> Goal:
            x, targets = known
            if not is_open(x):
                return succeed
            sizes = [len(r.cells) for r, its in zip(open_ones, targets, strict=True) if its == x]
            last = max(PIPS) * max(sizes) + 1
            return one_of([all_of(fd.less(x, last + 1), fd.label([x])), fd.less(last, x)])

        return project((target, [region.target for region in open_ones]), on)

    return all_of(*(takes_a_value(region.target) for region in open_ones))


def _shares(table: Table, entries: Term, showing: Share) -> tuple[list[Share], Goal]:
    """A share for each of `entries`, and the goal that they keep the rules and fit in `showing`."""
    shares: list[Share] = [[fd.Unknown() for _ in PIPS] for _ in entries]
    sizes = range(len(table.in_no_region) + 1)
    left_over = [fd.Unknown() for _ in PIPS]
    goals = [fd.all_within(left_over, [0] if table.more_regions is None else sizes)]
    goals += [fd.total([left_over[n], *(share[n] for share in shares)], showing[n]) for n in PIPS]
    for (kind, target, cells), share in zip(entries, shares, strict=True):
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
    is_possible = is_well_formed(cons(*entries, var()) if entries else var(), var())
    return shares, fd.together(goals) if is_possible else fail


def _share_of(cells: Iterable[Cell], shown: Mapping[Cell, int]) -> list[int]:
    counts = Counter(shown[cell] for cell in cells)
    return [counts[pips] for pips in PIPS]


def _labelled(shares: list[Share]) -> Goal:
    return fd.label([number for share in shares for number in share])


class _Cutter:
    """The ways to cut cells into parts that the shares allow. Its states hold the shares' model."""

    def __init__(
        self, shown: dict[Cell, int], entries: Term, shares: list[Share], has_tail: bool
    ) -> None:
        self.shown, self.entries, self.shares, self.has_tail = shown, entries, shares, has_tail
        # The cells that the caller has written in each region's list.
        self.named = [
            [cell for cell in items_and_tail(cells)[0] if not has_variables(cell)]
            for _, _, cells in entries
        ]

    def tidy_cuts(self, cells: frozenset[Cell], place: int, state: State) -> Iterator[Cut]:
        """Each cut into connected parts in reading order, for the regions from `place` on."""
        left = len(self.shares) - place
        if not cells:
            yield from [[]] if left <= 0 else []
            return
        if not self.has_tail and len(connected_parts(cells)) > left:
            return
        is_last = left == 1 and not self.has_tail
        for part in self._grown(cells if is_last else frozenset([min(cells)]), cells, place, state):
            goals = []
            if left > 0:
                goals = [*map(fd.equal, self.shares[place], _share_of(part, self.shown))]
                goals.append(same(self.entries[place][2], sorted(part)))
            for narrowed in fd.together(goals)(state):
                for others in self.tidy_cuts(cells - part, place + 1, narrowed):
                    yield [sorted(part), *others]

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

    def _has_room(self, place: int, cells: Iterable[Cell]) -> Goal:
        counts = zip(_share_of(cells, self.shown), self.shares[place], strict=True)
        return fd.together(fd.less(count - 1, number) for count, number in counts)

    def every_cut(self, state: State) -> Iterator[Cut]:
        named = [cell for cells in self.named for cell in cells]
        if not all(cell in list(self.shown) and named.count(cell) == 1 for cell in named):
            return
        have_room = [self._has_room(place, cells) for place, cells in enumerate(self.named)]
        for dealt in all_of(*have_room, _labelled(self.shares))(state):
            draws = [
                (place, pips, number - _share_of(self.named[place], self.shown)[pips])
                for place, share in enumerate(resolved(self.shares, dealt))
                for pips, number in enumerate(share)
            ]
            free = [cell for cell in self.shown if cell not in named]
            for cut in self._drawing([draw for draw in draws if draw[2]], self.named, free):
                fd.tell_of_work(state)
                yield cut

    def _drawing(
        self, draws: list[tuple[int, int, int]], cut: Cut, free: list[Cell]
    ) -> Iterator[Cut]:
        """Each draw gives a region so many cells that show some pips. The tail has the rest."""
        if draws:
            place, pips, number = draws[0]
            for cells in combinations([cell for cell in free if self.shown[cell] == pips], number):
                longer = [*cut[:place], [*cut[place], *cells], *cut[place + 1 :]]
                yield from self._drawing(draws[1:], longer, [c for c in free if c not in cells])
        elif free:
            for size in range(len(free), 0, -1):
                for cells in combinations(free, size):
                    yield from self._drawing(
                        [], [*cut, [*cells]], [c for c in free if c not in cells]
                    )
        else:
            yield cut


def _is_tidy(cut: Cut) -> bool:
    """Whether each part is connected, and the parts and the cells of each are in reading order."""
    return cut == sorted(cut) and all(connected_parts(part) == [part] for part in cut)


def _in_any_order(term: Term, cells: list[Cell]) -> Goal:
    """`term` is a list of just these cells."""
    items, places = [var() for _ in cells], {cell: var() for cell in cells}

    def takes_a_cell(number: int) -> Goal:
        def goal(state: State) -> Iterator[State]:
            fd.tell_of_work(state)
            for cell in cells:
                yield from same((places[cell], items[number]), (number, cell))(state)

        return goal

    def named_ones_first(known: Term) -> Goal:
        return all_of(
            *map(takes_a_cell, sorted(range(len(cells)), key=lambda n: has_variables(known[n])))
        )

    return all_of(same(term, items), project(items, named_ones_first))
