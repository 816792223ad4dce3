"""The technique that asks whether there are dominoes enough to cover a region."""

from collections.abc import Mapping, Sequence
from functools import partial

from pips_logic.core.model import Domino
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.geometry import Area
from pips_logic.reasoning.masks import SHOWING, members
from pips_logic.reasoning.region_rules import allowed_pips
from pips_logic.reasoning.state import Finding, State
from pips_logic.reasoning.techniques.regions import LARGE_REGION

# A player sees that some cells are short of dominoes only in small groups.
_MOST_CELLS = 5

# For each cell, the ways to cover it: a domino, and the neighbour that it also covers.
_Ways = dict[int, list[tuple[Domino, int]]]


def too_few_dominoes(state: State, area: Area) -> Finding | None:
    """A cell does not show pips that would leave its region's cells short of dominoes."""
    empty, unknown = state.empty_in(area), state.unknown_in(area)
    if not 2 <= len(empty) <= LARGE_REGION:
        return None
    before = state.pips_of(area.cells)
    for cell in unknown[:1] if area.kind == "equals" else unknown:
        for value in members(state.possible[cell]):
            supposed = [1 << value if c == cell else state.possible[c] for c in area.cells]
            allowed = allowed_pips(area.kind, area.totals, tuple(supposed))
            if not all(allowed) or allowed == before:
                continue
            pips = dict(zip(area.cells, allowed, strict=True))
            if short := _short_of_dominoes(state, _ways(state, empty, pips)):
                losers = area.cells if area.kind == "equals" else [cell]
                kept = state.narrowed((loser, ~(1 << value)) for loser in losers)
                words = partial(_words, state, cell, value, pips, short)
                return Finding(area.cells, words, kept, impossible=not all(kept.values()))
    return None


def _ways(state: State, cells: Sequence[int], pips: Mapping[int, int]) -> _Ways:
    """The ways to cover those of `cells` that have few dominoes to choose from, given `pips`."""
    fits, ways = state.fits, {}
    for cell in cells:
        options, kinds = [], 0
        for edge, other, side in state.board.links[cell]:
            if faces := fits[edge] & SHOWING[side][pips[cell]]:
                if other in pips:
                    faces &= SHOWING[1 - side][pips[other]]
                kinds |= faces
                options.append((faces, other))
        if len(masks.dominoes(kinds)) < min(len(cells), _MOST_CELLS):
            ways[cell] = [(d, other) for faces, other in options for d in masks.dominoes(faces)]
    return ways


def _short_of_dominoes(state: State, ways: _Ways) -> _Ways:
    """A few of the cells that cannot all be covered, with none to spare, if there are any."""

    def can_cover(cells: list[int], used: tuple[Domino, ...], taken: tuple[int, ...]) -> bool:
        if not cells:
            return True
        cell, *rest = cells
        return any(
            can_cover([c for c in rest if c != other], (*used, domino), (*taken, cell, other))
            for domino, other in ways[cell]
            if other not in taken and used.count(domino) < len(state.tray.indexes[domino])
        )

    cells = sorted(ways, key=lambda cell: len(ways[cell]))[: _MOST_CELLS + 1]
    if can_cover(cells, (), ()):
        return {}
    for cell in cells[::-1]:
        fewer = [other for other in cells if other != cell]
        if not can_cover(fewer, (), ()):
            cells = fewer
    return {cell: ways[cell] for cell in cells} if len(cells) <= _MOST_CELLS else {}


def _words(state: State, cell: int, value: int, pips: dict[int, int], short: _Ways) -> str:
    area, name = state.board.area_of[cell], phrases.cell(state.board, cell)
    left = state.pips[cell] & ~(1 << value)
    names = phrases.cells(state, short)
    wanted = masks.faces_of(domino for ways in short.values() for domino, _ in ways)
    if not wanted:
        trouble = f"no domino would fit {names}"
    else:
        is_one = len(short) == 2 and state.tray.copies(wanted) == 1
        trouble = f"only {phrases.dominoes(state, wanted)} would fit {names}"
        trouble += ", and it cannot cover both" if is_one else ": too few to go round"
    if area.kind == "equals":
        outcome = phrases.being_all(left) if left else "has no number left"
        return f"If region {area.label} were all {value}s, {trouble}. So it {outcome}."
    near = {*short, *(link.other for c in short for link in state.open_links(c))} - {cell}
    forced = {c: mask for c, mask in pips.items() if c in near and mask != state.possible[c]}
    end = f"So {name} {phrases.being(left) if left.bit_count() == 1 else f'is not {value}'}."
    briefly = f"If {name} is {value}, then under region {area.label}'s rule {trouble}. {end}"
    if not forced:
        return briefly
    then = phrases.showing(state, forced)
    return phrases.fitted(f"If {name} is {value}, then {then}. But then {trouble}. {end}", briefly)
