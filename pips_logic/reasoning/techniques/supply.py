"""Techniques that count the tray's halves against what the whole board needs."""

from functools import partial
from math import gcd

from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Area
from pips_logic.reasoning.masks import ANY_PIPS, is_single, mask_of, members, remembered
from pips_logic.reasoning.phrases import capital, one_of, spelled
from pips_logic.reasoning.state import Finding, State
from pips_logic.reasoning.techniques.regions import allowed_pips, outcome_in
from pips_logic.wording import listed

# With more regions of unknown total than this, nobody would try adding up the tray.
MOST_UNKNOWN_TOTALS = 8
_LOW_AND_HIGH = (0b0000011, 0b1100000, 0b0000111, 0b1110000)


def groups_of_pips(state: State) -> list[int]:
    """The numbers worth counting together: the lowest, the highest, and a cell's few options."""
    options = (pips for pips in state.pips_of(state.tray.empty) if 2 <= pips.bit_count() <= 3)
    return list(dict.fromkeys((*_LOW_AND_HIGH, *options)))


def used_up(state: State, pips: int) -> Finding | None:
    """When some regions need every half with certain pips, no other cell gets one."""
    supply = _supply(state, pips)
    needs = _needs(state, pips)
    demand = sum(needs.values())
    if demand < supply:
        return None
    wanted = [cell for area in needs for cell in _able(state, area, pips)]
    words = partial(_used_up_words, state, pips, needs)
    if demand > supply:
        return Finding(wanted, words, impossible=True)
    lost = _denied(state, pips, needs)
    return Finding(wanted or list(lost), words, lost) if lost else None


def _used_up_words(state: State, pips: int, needs: dict[Area, int]) -> str:
    supply, demand = _supply(state, pips), sum(needs.values())
    if not demand:
        return f"The tray has no {phrases.plurals(pips, 'or')}, so no empty cell gets one."
    stock = phrases.halves(supply, pips)
    takers = listed(_share(state, area, need, len(needs) > 1) for area, need in needs.items())
    if demand > supply:
        wanted = phrases.halves(demand, pips)
        return f"{capital(wanted)} must go to {takers}, but the tray has {spelled(supply)}."
    every = {1: "it", 2: "both"}.get(supply, f"all {spelled(supply)}")
    return (
        f"The tray has {stock}, and {every} must go to {takers}. "
        f"So no other cell can be {one_of(pips)}."
    )


def _share(state: State, area: Area, count: int, with_count: bool) -> str:
    name = phrases.region(state.board, area)
    return f"{name} ({spelled(count)})" if with_count and len(area.cells) > 1 else name


def just_enough_room(state: State, pips: int) -> Finding | None:
    """When the board has only just room for the halves with certain pips, all of it is used."""
    others = ANY_PIPS & ~pips
    needs = _needs(state, others)
    surplus = sum(needs.values()) - _supply(state, others)
    if surplus < 0:
        return None
    able = [cell for area in state.tray.areas for cell in _able(state, area, pips)]
    if surplus:
        words = partial(_room_words, state, pips, needs, {})
        return Finding(able or state.tray.empty, words, impossible=True)
    filled = _denied(state, others, needs)
    words = partial(_room_words, state, pips, needs, filled)
    return Finding(able, words, filled) if filled else None


def _room_words(state: State, pips: int, needs: dict[Area, int], filled: dict[int, int]) -> str:
    room = {area: len(state.empty_in(area)) - needs.get(area, 0) for area in state.tray.areas}
    places = listed(_share(state, area, count, True) for area, count in room.items() if count)
    stock = f"The tray has {phrases.halves(_supply(state, pips), pips)}"
    if not places:
        return f"{stock}, but no empty cell can be {one_of(pips)}."
    if not filled:
        return f"{stock}, but there is room for only {spelled(sum(room.values()))}, in {places}."
    return f"{stock}, and the only room is in {places}. So {phrases.must_show(state, filled)}."


def _supply(state: State, pips: int) -> int:
    return sum(state.tray.halves[value] for value in members(pips))


def _able(state: State, area: Area, pips: int) -> list[int]:
    return [cell for cell in state.empty_in(area) if state.pips[cell] & pips]


def _needs(state: State, pips: int) -> dict[Area, int]:
    """How many more halves with `pips` each region must get, where that is any."""
    needs = {}
    known, covered = state.pips, state.tray.covered
    for area in state.tray.areas:
        if len(area.cells) == 1:
            need = int(not known[area.cells[0]] & ~pips)
        else:
            need = _fewest(area.kind, area.totals, state.pips_of(area.cells), pips)
            need -= len([cell for cell in area.cells if cell in covered and known[cell] & pips])
        if need > 0:
            needs[area] = need
    return needs


@remembered
def _fewest(kind: str, totals: int, cells: tuple[int, ...], pips: int) -> int:
    """The fewest cells that show one of `pips`, however the region keeps its rule."""
    certain = sum(not mask & ~pips for mask in cells)
    if kind == "unequal":
        others = mask_of(value for mask in cells for value in members(mask & ~pips))
        return max(certain, len(cells) - others.bit_count())
    if kind in ("empty", "equals"):
        return certain
    reach = [1]  # For each number of cells that show one of `pips`, the totals so far.
    for mask in cells:
        reach = [
            masks.plus(same, mask & ~pips) | masks.plus(fewer, mask & pips)
            for same, fewer in zip([*reach, 0], [0, *reach], strict=True)
        ]
    return next((count for count, made in enumerate(reach) if made & totals), certain)


def _denied(state: State, pips: int, needs: dict[Area, int]) -> dict[int, int]:
    """The cells that lose `pips` when no region gets more of them than it needs."""
    losers = []
    for area in state.tray.areas:
        empty = state.empty_in(area)
        undecided = [cell for cell in empty if state.pips[cell] & ~pips]
        if needs.get(area, 0) == len(empty) - len(undecided):
            losers += undecided
    return state.narrowed((cell, ~pips) for cell in losers)


def unknown_totals(state: State) -> list[Area]:
    areas = [area for area in state.tray.areas if not is_single(_totals_left(state, area))]
    return (areas or state.tray.areas[:1]) if len(areas) <= MOST_UNKNOWN_TOTALS else []


def tray_total(state: State, area: Area) -> Finding | None:
    """A region gets the pips of the tray that the other regions do not take."""
    if area not in state.tray.areas:
        return None
    others = {other: _totals_left(state, other) for other in state.tray.areas if other is not area}
    unknown = {other: totals for other, totals in others.items() if not is_single(totals)}
    if len(unknown) >= MOST_UNKNOWN_TOTALS or not all(others.values()):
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
    mine = phrases.cells(state, state.empty_in(area))
    takers = []
    if taken:
        besides = "other " if is_single(_totals_left(state, area)) else ""
        takers.append(f"the {besides}regions and cells whose totals are known need {taken} of them")
    if unknown:
        names = listed(phrases.region(state.board, other) for other in unknown)
        verb = "needs" if len(unknown) == 1 else "together need"
        takers.append(f"{names} {verb} {_amount(rest)}{' more' if taken else ''}")
    start = f"The tray holds {total} {'pip' if total == 1 else 'pips'} in all"
    start += "".join(f"{joint} {taker}" for joint, taker in zip(":;", takers, strict=False))
    share = masks.minus((1 << total) >> taken, rest)
    if not share:
        return f"{start}. That is more than there is."
    if not pips:
        return f"{start}. That leaves {_amount(share)} for {mine}, which is impossible."
    outcome = outcome_in(state, area, pips)
    if area.kind == "equals" and len(area.cells) > 1:
        outcome += ", since they are equal"
    return f"{start}. That leaves {_amount(share)} for {mine}, so {outcome}."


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
    """The totals or, if they are too many to list, the evenly spaced run that holds them."""
    values = members(totals)
    if len(values) <= 4:
        return totals
    return mask_of(range(values[0], values[-1] + 1, gcd(*(n - values[0] for n in values))))


def _amount(totals: int) -> str:
    values = members(totals)
    if len(values) <= 4 or values[1] - values[0] == 1:
        return one_of(totals)
    return f"{values[0]}, {values[1]}, {values[2]} and so on up to {values[-1]}"
