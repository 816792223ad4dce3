"""Techniques that ask which number an equal region can be filled with."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import or_

from pips_logic.core.wording import opening
from pips_logic.reasoning import phrases
from pips_logic.reasoning.geometry import Area
from pips_logic.reasoning.masks import is_single, mask_of, members
from pips_logic.reasoning.state import Finding, State
from pips_logic.rules import PIPS

_MOST_NAMED = 4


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
