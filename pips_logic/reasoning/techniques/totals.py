"""Techniques that add up halves: those that could fill a region, and those of the whole tray."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import islice
from operator import or_

from pips_logic.core.wording import capital, counted, listed, opening
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Area, allowed_pips
from pips_logic.reasoning.masks import ANY_PIPS, cached, is_single, mask_of, members
from pips_logic.reasoning.state import Finding, State
from pips_logic.reasoning.techniques.regions import LARGE_REGION, outcome_in, rule_clause
from pips_logic.rules import PIPS

# A player lists the ways to make a total only while they are few.
_MOST_WAYS = 4
# The cells may reject nearly every set of halves, so only so many are offered to them.
_MOST_TRIED = 50
# With more regions of unknown total than this, nobody would try adding up the tray.
_MOST_UNKNOWN_TOTALS = 8


def ways_to_total(state: State, area: Area) -> Finding | None:
    """A region shows only pips from the few ways in which the tray can make its total."""
    unknown = state.unknown_in(area)
    if not 2 <= len(unknown) <= LARGE_REGION:
        return None
    notes = state.pips_of(unknown)
    ways = _ways(state, area, notes, state.spare_for(area))
    if ways is None:
        return None
    used = mask_of(value for way in ways for value in way)
    if not reduce(or_, notes) & ~used:
        return None
    pips = state.narrowed((cell, used) for cell in unknown)
    words = partial(_ways_words, state, area, unknown, ways, pips)
    return Finding(area.cells, words, pips, impossible=not ways)


def _ways(
    state: State, area: Area, pips: tuple[int, ...], spare: Sequence[int]
) -> list[tuple[int, ...]] | None:
    size = len(pips)
    enough = tuple([0 if count < 0 else count if count < size else size for count in spare])
    return _few_ways(area.totals >> sum(_known(state, area)), pips, enough)


@cached
def _few_ways(
    totals: int, pips: tuple[int, ...], spare: tuple[int, ...]
) -> list[tuple[int, ...]] | None:
    """The sets of spare halves that suit the cells and make one of `totals`, if they are few."""
    possible = reduce(or_, pips)
    pool = tuple(value for value in members(possible) for _ in range(spare[value]))
    tried = list(islice(_selections(pool, len(pips), totals), _MOST_TRIED))
    ways = [way for way in tried if _can_share_out(way, pips)]
    return ways if len(ways) <= _MOST_WAYS and len(tried) < _MOST_TRIED else None


def _selections(pool: tuple[int, ...], size: int, totals: int) -> Iterator[tuple[int, ...]]:
    """The different choices of `size` numbers from a sorted pool that make one of `totals`."""
    if not size:
        if totals & 1:
            yield ()
        return
    if len(pool) < size or not (totals % (2 << sum(pool[-size:]))) >> sum(pool[:size]):
        return
    for value in sorted(set(pool)):
        for rest in _selections(pool[pool.index(value) + 1 :], size - 1, totals >> value):
            yield (value, *rest)


def _can_share_out(values: tuple[int, ...], pips: tuple[int, ...]) -> bool:
    """Whether each cell can have one of `values`: no group of cells may want too few of them."""
    groups = {0}
    for mask in pips:
        groups |= {group | mask for group in groups}
    return all(
        sum(not mask & ~group for mask in pips) <= sum(group >> value & 1 for value in values)
        for group in groups
    )


def _ways_words(
    state: State, area: Area, unknown: list[int], ways: list[tuple[int, ...]], pips: dict[int, int]
) -> str:
    rule = rule_clause(state, area, _known(state, area))
    notes, spare = state.pips_of(unknown), state.spare_for(area)
    # Only the numbers whose use elsewhere makes a difference are mentioned.
    own, short = [state.pips[cell] for cell in state.empty_in(area)], 0
    for value in PIPS:
        as_if_free = spare.copy()
        as_if_free[value] = state.tray.halves[value] - own.count(1 << value)
        if _ways(state, area, notes, as_if_free) == ways:
            spare = as_if_free
        else:
            short |= 1 << value
    is_plain = _ways(state, area, (ANY_PIPS,) * len(unknown), spare) == ways
    goal = "do that" if len(unknown) == len(area.cells) else "finish it"
    goal += "" if is_plain else " and suit its cells"

    def told(once: str, outcome: str) -> str:
        if not ways:
            return f"{rule}, but {once}no halves in the tray can {goal}."
        sums = listed(("+".join(map(str, way)) for way in ways), "or")
        return f"{rule}. {capital(once or 'from the tray, ')}only {sums} can {goal}{outcome}."

    named, briefly = phrases.after_needs(state, short, area, by_rule=True)
    outcome = f", so {outcome_in(state, area, pips)}" if ways else ""
    return phrases.fitted(told(named, outcome), told(briefly, outcome), told(briefly, ""))


def _known(state: State, area: Area) -> list[int]:
    return [pips.bit_length() - 1 for c in area.cells if (pips := state.pips[c]).bit_count() == 1]


def unknown_totals(state: State) -> list[Area]:
    areas = [area for area in state.tray.areas if not is_single(_totals_left(state, area))]
    return (areas or state.tray.areas[:1]) if len(areas) <= _MOST_UNKNOWN_TOTALS else []


def tray_total(state: State, area: Area) -> Finding | None:
    """A region gets the pips of the tray that the other regions do not take."""
    if area not in state.tray.areas:
        return None
    others = {other: _totals_left(state, other) for other in state.tray.areas if other is not area}
    unknown = {other: totals for other, totals in others.items() if not is_single(totals)}
    if len(unknown) >= _MOST_UNKNOWN_TOTALS or not all(others.values()):
        return None
    taken = sum(members(totals)[0] for totals in others.values() if is_single(totals))
    rest = _sayable(masks.sums(tuple(unknown.values())))
    share = masks.minus((1 << _pips_in_tray(state)) >> taken, rest)
    totals = area.totals & share << _pips_placed(state, area)
    before = state.pips_of(area.cells)
    after = allowed_pips(area.kind, totals, before)
    if after == allowed_pips(area.kind, area.totals, before):
        return None
    pips = state.narrowed(zip(area.cells, after, strict=True)) if all(after) else {}
    words = partial(_total_words, state, area, taken, list(unknown), rest, pips)
    cells = [cell for region in (area, *unknown) for cell in state.empty_in(region)]
    return Finding(cells, words, pips, impossible=not pips)


def _total_words(
    state: State, area: Area, taken: int, unknown: list[Area], rest: int, pips: dict[int, int]
) -> str:
    total = _pips_in_tray(state)
    share = masks.minus((1 << total) >> taken, rest)
    empty = state.empty_in(area)
    region = phrases.region(state.board, area)
    mine = phrases.cells(state, empty) if len(empty) < len(area.cells) else region

    def told(names: str, mine: str, outcome: str) -> str:
        takers = [f"Known totals {'elsewhere ' * is_known}take {taken}"] if taken else []
        if unknown:
            takers.append(f"{names} {'takes' if len(unknown) == 1 else 'take'} {_amount(rest)}")
        start = f"The tray holds {counted(total, 'pip')}"
        if takers:
            start += f". {opening(', and '.join(takers))}"
        if not share:
            return f"{start}. That is more than there is."
        return f"{start}. That leaves {_amount(share)} for {mine}{outcome and ', '}{outcome}."

    is_known = is_single(_totals_left(state, area))
    if not pips:
        outcome = "which the halves left cannot make there"
    elif len(empty) == 1 and pips == {empty[0]: share}:
        outcome = ""  # The cell's share is its number.
    elif area.kind == "equals" and len(area.cells) > 1:
        outcome = f"so it {phrases.being_all(min(pips.values()))}"
    else:
        outcome = f"so {outcome_in(state, area, pips)}"
    others = "the other marked cells" if len(unknown) > 1 else "the other marked region"
    return phrases.fitted(
        told(phrases.regions(state.board, unknown), mine, outcome),
        told(others, mine, outcome),
        told(others, region, "which narrows it" if pips else outcome),
    )


def sequel_words(state: State, area: Area, finding: Finding) -> str:
    """The finding in a few words, straight after the tray was added up for another region."""
    name, pips = phrases.region(state.board, area), finding.pips
    if area.kind == "equals" and len(area.cells) > 1:
        return f"By the same sum, {name} {phrases.being_all(min(pips.values()))}."
    return f"By the same sum, {phrases.showing(state, pips)}."


def _pips_in_tray(state: State) -> int:
    return sum(value * count for value, count in enumerate(state.tray.halves))


def _pips_placed(state: State, area: Area) -> int:
    return sum(members(state.pips[cell])[0] for cell in area.cells if cell in state.tray.covered)


def _totals_left(state: State, area: Area) -> int:
    """What the region's empty cells may add up to."""
    pips = state.pips_of(area.cells)
    if area.kind == "equals":
        common = allowed_pips(area.kind, area.totals, pips)[0]
        totals = mask_of(value * len(pips) for value in members(common))
    else:
        totals = masks.sums(pips) & area.totals
    return totals >> _pips_placed(state, area)


def _sayable(totals: int) -> int:
    """The totals or, if they are too many to list, the run that holds them: all, odd or even."""
    values = members(totals)
    if len(values) <= 4:
        return totals
    spacing = 1 if any((value - values[0]) % 2 for value in values) else 2
    return mask_of(range(values[0], values[-1] + 1, spacing))


def _amount(totals: int) -> str:
    """'7 or 9', '4 to 12', 'an odd number from 3 to 23'."""
    values = members(totals)
    if len(values) <= 4 or values[1] - values[0] == 1:
        return phrases.any_number(totals)
    return f"an {'odd' if values[0] % 2 else 'even'} number from {values[0]} to {values[-1]}"
