"""Techniques that count the tray's halves against what the regions need."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import or_

from pips_logic.core.wording import capital, listed, opening
from pips_logic.reasoning import phrases
from pips_logic.reasoning.board import Area, fewest
from pips_logic.reasoning.masks import ANY_PIPS, is_single, mask_of, members
from pips_logic.reasoning.phrases import one_of, spelled
from pips_logic.reasoning.state import Finding, State
from pips_logic.rules import PIPS

_MOST_NAMED = 4
_LOW_AND_HIGH = (0b0000011, 0b1100000, 0b0000111, 0b1110000)


def groups_of_pips(state: State) -> list[int]:
    """The numbers worth counting together: the lowest, the highest, and a cell's few options."""
    groups = (pips & state.tray.pips for pips in (*_LOW_AND_HIGH, *state.pips_of(state.tray.empty)))
    return list(dict.fromkeys(pips for pips in groups if 2 <= pips.bit_count() <= 3))


def used_up(state: State, pips: int) -> Finding | None:
    """When some regions need every half with certain pips, no other cell gets one."""
    if _is_idle(state, pips):
        return None
    supply, needs = state.tray.count(pips), _needs(state, pips)
    demand = sum(needs.values())
    if demand < supply or not demand:
        return None
    wanted = [cell for area in needs for cell in _able(state, area, pips)]
    words = partial(_used_up_words, state, pips, needs)
    if demand > supply:
        return Finding(wanted, words, impossible=True)
    if not (kept := _denied(state, pips, needs)):
        return None
    # A region with just as many able cells as it needs is told to have those pips in them.
    for area, need in needs.items():
        if len(able := _able(state, area, pips)) == need:
            kept |= state.narrowed((cell, pips) for cell in able)
    return Finding(wanted, words, kept)


def _is_idle(state: State, pips: int) -> bool:
    """A quick way out for one number: it has halves to spare, or no cell left to deny."""
    if pips.bit_count() > 1:
        return False
    value, possible = pips.bit_length() - 1, state.possible
    if unclaimed := state.unclaimed[value]:
        return unclaimed > 0
    able = [cell for cell in state.tray.empty if possible[cell] & pips]
    return len(able) <= state.tray.halves[value]


def _used_up_words(state: State, pips: int, needs: dict[Area, int]) -> str:
    supply, demand = state.tray.count(pips), sum(needs.values())

    def told(takers: str) -> str:
        if demand > supply:
            has = f"only {spelled(supply)}" if supply else "none"
            has += lacks and f", and {lacks}"
            wanted = capital(phrases.halves(demand, pips))
            return f"{wanted} must go to {takers}, but the tray has {has}."
        every = {1: "it", 2: "both"}.get(supply, "all")
        return (
            f"The tray has {lacks}{lacks and '. It has '}{phrases.halves(supply, pips)}, "
            f"and {every} must go to {takers}, so no other cell is {one_of(pips)}."
        )

    lacking = _lacking(state, pips, needs)
    lacks = f"no {phrases.plurals(lacking, 'or')}" if lacking else ""
    return phrases.fitted(
        told(_takers(state, pips, needs)),
        told(phrases.regions(state.board, needs)),
        told("the marked cells"),
    )


def _lacking(state: State, pips: int, needs: dict[Area, int]) -> int:
    """The numbers whose absence from the tray makes the regions need as many of `pips`."""

    def demand(lacking: int) -> int:
        notes = [
            mask if cell in state.tray.covered else mask & ~lacking or mask
            for cell, mask in enumerate(state.pips)
        ]
        return sum(
            fewest(area.kind, area.totals, tuple(notes[cell] for cell in area.cells), pips)
            for area in needs
        )

    lacking = absent = ANY_PIPS & ~state.tray.pips & ~pips
    for value in members(absent):
        if demand(lacking ^ 1 << value) == demand(absent):
            lacking ^= 1 << value
    return lacking


def _takers(state: State, pips: int, needs: dict[Area, int]) -> str:
    """The regions, with how many halves they need and why, unless that is plain."""
    names: list[str] = []
    alike: dict[tuple[int, str], list[Area]] = {}
    for area, need in needs.items():
        certain = [cell for cell in state.empty_in(area) if not state.possible[cell] & ~pips]
        if need == len(certain) == 1:
            names.append(phrases.cell(state.board, certain[0]))
        else:
            why = "to be all different" if area.target is None else "for the total"
            alike.setdefault((need, why if need > len(certain) else ""), []).append(area)
    for (need, why), areas in alike.items():
        share = spelled(need) + " each" * (len(areas) > 1) if len(needs) > 1 else ""
        notes = ", ".join(filter(None, (share, why)))
        names.append(phrases.regions(state.board, areas) + (notes and f" ({notes})"))
    return listed(names)


def just_enough_room(state: State, pips: int) -> Finding | None:
    """When the board has only just room for the halves with certain pips, all of it is used."""
    if not state.tray.pips & pips:
        return None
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
        short = f"{stock}, but there is room for only {spelled(sum(room.values()))}, in"
        return phrases.fitted(f"{short} {places}.", f"{short} the marked cells.")
    start, outcome = f"{stock}, and there is only just room, in", phrases.showing(state, filled)
    return phrases.fitted(
        f"{start} {places}. So {outcome}.",
        f"{start} the marked cells. So {outcome}.",
        f"{start} the marked cells. So each region there takes all that it can.",
    )


def _able(state: State, area: Area, pips: int) -> list[int]:
    return [cell for cell in state.empty_in(area) if state.possible[cell] & pips]


def _needs(state: State, pips: int) -> dict[Area, int]:
    """How many more halves with `pips` each region must get, where that is any."""
    if pips.bit_count() == 1:
        value = pips.bit_length() - 1
        return {area: each[value] for area, each in state.needs if each[value]}
    needs = {}
    for area, laid in state.tray.laid:
        need = fewest(area.kind, area.totals, state.pips_of(area.cells), pips)
        if need > (have := sum([pips >> value & 1 for value in laid]) if laid else 0):
            needs[area] = need - have
    return needs


def _denied(state: State, pips: int, needs: dict[Area, int]) -> dict[int, int]:
    """The cells that lose `pips` when no region gets more of them than it needs."""
    losers, possible = [], state.possible
    for area in state.tray.areas:
        empty = state.empty_in(area)
        undecided = [cell for cell in empty if possible[cell] & ~pips]
        if needs.get(area, 0) == len(empty) - len(undecided):
            losers += [cell for cell in undecided if possible[cell] & pips]
    return state.narrowed((cell, ~pips) for cell in losers)


def open_equal_regions(state: State) -> list[Area]:
    """The equal regions whose number is not yet known."""
    return [area for area in state.tray.equal_areas if _is_open(state, area)]


def _is_open(state: State, area: Area) -> bool:
    return not any(is_single(state.pips[cell]) for cell in area.cells)


def enough_alike(state: State, area: Area) -> Finding | None:
    """An equal region shows only a number of which the tray has enough."""
    return _enough(state, area, state.spare) if _is_open(state, area) else None


def enough_to_spare(state: State, area: Area) -> Finding | None:
    """The same, once the other regions have the halves that their rules call for."""
    return _enough(state, area, state.spare_for(area)) if _is_open(state, area) else None


def _enough(state: State, area: Area, spare: Sequence[int]) -> Finding | None:
    size = len(area.cells)
    plentiful = mask_of([value for value in PIPS if spare[value] >= size])
    if not reduce(or_, state.pips_of(area.cells)) & ~plentiful:
        return None
    pips = state.narrowed((cell, plentiful) for cell in area.cells)
    words = partial(_enough_words, state, area, plentiful, spare)
    return Finding(area.cells, words, pips, impossible=not all(pips.values()))


def _enough_words(state: State, area: Area, plentiful: int, spare: Sequence[int]) -> str:
    size = len(area.cells)
    options = reduce(or_, (state.pips[cell] for cell in area.cells))
    need = f"Region {area.label} needs {phrases.spelled(size)} equal halves"
    if plentiful & ~options:
        need += f", which must be {phrases.one_of(options)}"
    short = mask_of(v for v in members(options & ~plentiful) if state.tray.halves[v] >= size)
    enough = plentiful & options

    def told(once: str) -> str:
        if not enough:
            return f"{need}, but {once}the tray does not have so many."
        supply = opening(f"{once}only the {phrases.plurals(enough)} are plentiful enough")
        if enough.bit_count() > _MOST_NAMED:
            supply = opening(f"{once}the {phrases.plurals(options & ~enough)} are too few")
        if not all(state.pips[cell] & enough for cell in area.cells):
            return f"{need}. {supply}, and they do not suit all its cells."
        return f"{need}. {supply}{', so they fill it' * is_single(enough)}."

    wordings = phrases.after_needs(state, short, area, by_rule=spare is not state.spare)
    return phrases.fitted(*map(told, wordings))
