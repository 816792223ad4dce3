"""Techniques that count the tray's halves against what the whole board needs."""

from functools import partial

from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.geometry import Area
from pips_logic.reasoning.masks import ANY_PIPS, mask_of, members, remembered
from pips_logic.reasoning.phrases import one_of, spelled
from pips_logic.reasoning.state import Finding, State
from pips_logic.wording import capital, listed

_LOW_AND_HIGH = (0b0000011, 0b1100000, 0b0000111, 0b1110000)


def groups_of_pips(state: State) -> list[int]:
    """The numbers worth counting together: the lowest, the highest, and a cell's few options."""
    options = (pips for pips in state.pips_of(state.tray.empty) if 2 <= pips.bit_count() <= 3)
    return list(dict.fromkeys((*_LOW_AND_HIGH, *options)))


def used_up(state: State, pips: int) -> Finding | None:
    """When some regions need every half with certain pips, no other cell gets one."""
    supply = state.tray.count(pips)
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
    supply, demand = state.tray.count(pips), sum(needs.values())
    if not demand:
        return none_left_words(pips)
    takers = listed(_taker(state, area, pips, needs) for area in needs)
    if demand > supply:
        has = f"only {spelled(supply)}" if supply else "none"
        wanted = capital(phrases.halves(demand, pips))
        return f"{wanted} must go to {takers}, but the tray has {has}."
    every = {1: "it", 2: "both"}.get(supply, f"all {spelled(supply)}")
    return (
        f"The tray has {phrases.halves(supply, pips)}, and {every} must go to {takers}. "
        f"So no other cell is {one_of(pips)}."
    )


def none_left_words(pips: int) -> str:
    return f"The tray has no {phrases.plurals(pips, 'or')}, so no empty cell gets one."


def _taker(state: State, area: Area, pips: int, needs: dict[Area, int]) -> str:
    """A region, with how many halves it needs and why, unless that is plain."""
    notes = [spelled(needs[area])] if len(needs) > 1 and len(state.empty_in(area)) > 1 else []
    if needs[area] > sum(not state.pips[cell] & ~pips for cell in state.empty_in(area)):
        notes.append("to be all different" if area.target is None else "for its total")
    name = phrases.region(state.board, area)
    return f"{name} ({', '.join(notes)})" if notes else name


def just_enough_room(state: State, pips: int) -> Finding | None:
    """When the board has only just room for the halves with certain pips, all of it is used."""
    others = ANY_PIPS & ~pips
    needs = _needs(state, others)
    surplus = sum(needs.values()) - state.tray.count(others)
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
    places = listed(
        phrases.region(state.board, area) + (f" ({spelled(count)})" if len(area.cells) > 1 else "")
        for area, count in room.items()
        if count
    )
    stock = f"The tray has {phrases.halves(state.tray.count(pips), pips)}"
    if not places:
        return f"{stock}, but no empty cell can be {one_of(pips)}."
    if not filled:
        return f"{stock}, but there is room for only {spelled(sum(room.values()))}, in {places}."
    outcome = phrases.showing(state, filled)
    return f"{stock}, and there is only just room, in {places}. So {outcome}."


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
