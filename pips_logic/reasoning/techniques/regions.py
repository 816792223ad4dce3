"""Techniques that look at one region's rule."""

from collections.abc import Sequence
from functools import partial, reduce
from operator import and_, or_

from pips_logic.model import NO_LABEL
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.geometry import Area
from pips_logic.reasoning.masks import ANY_PIPS, is_single, mask_of, members, remembered
from pips_logic.reasoning.phrases import one_of
from pips_logic.reasoning.state import Finding, State
from pips_logic.rules import PIPS
from pips_logic.wording import capital, listed

# Nobody goes through the ways to fill more cells than this, and there can be millions.
LARGE_REGION = 12


def region_rule(state: State, area: Area) -> Finding | None:
    """A cell shows only pips with which the rest of its region can keep the rule."""
    before = state.pips_of(area.cells)
    after = allowed_pips(area.kind, area.totals, before)
    if after == before:
        return None
    if not all(after):
        return Finding(area.cells, partial(_rule_words, state, area, {}), impossible=True)
    pips = state.narrowed(zip(area.cells, after, strict=True))
    return Finding(area.cells, partial(_rule_words, state, area, pips), pips)


@remembered
def allowed_pips(kind: str, totals: int, pips: tuple[int, ...]) -> tuple[int, ...]:
    """What a rule leaves of each cell's pips. Some cell is left none if it cannot hold."""
    if kind == "equals":
        common = reduce(and_, pips) & mask_of(v for v in PIPS if totals >> v * len(pips) & 1)
        return (common,) * len(pips)
    if kind == "unequal":
        if reduce(or_, pips).bit_count() < len(pips):
            return (0,) * len(pips)
        pips = tuple(
            mine & ~reduce(or_, filter(is_single, _without(pips, index)), 0)
            for index, mine in enumerate(pips)
        )
    kept = {
        mine: mine & masks.minus(totals, masks.sums(_without(pips, pips.index(mine))))
        for mine in set(pips)
    }
    return tuple(kept[mine] for mine in pips)


def _without(pips: tuple[int, ...], index: int) -> tuple[int, ...]:
    return pips[:index] + pips[index + 1 :]


def _rule_words(state: State, area: Area, pips: dict[int, int]) -> str:
    given = _premises(state, area, pips)
    known = []
    # "Already has a 4 and a 6" would not say why an equal region fails, so its cells are named.
    if pips or area.kind != "equals":
        known = [members(mask)[0] for mask in given.values() if is_single(mask)]
        given = {cell: mask for cell, mask in given.items() if not is_single(mask)}
    rule, premise = rule_clause(state, area, known), phrases.showing(state, given, inside=True)
    if not pips:
        return f"{rule}, which is impossible{' when ' if given else ''}{premise}."
    if len(given) > 1 and given.keys() == pips.keys() and len(set(pips.values())) == 1:
        return f"{rule}. {capital(premise)}, so each is {one_of(min(pips.values()))}."
    if given:
        return f"{rule}. {capital(premise)}, so {outcome_in(state, area, pips)}."
    return f"{rule}, so {outcome_in(state, area, pips)}."


def _premises(state: State, area: Area, pips: dict[int, int]) -> dict[int, int]:
    """As little of what is known about the region's cells as still leads to `pips`."""

    def is_enough(given: dict[int, int]) -> bool:
        before = tuple(given.get(cell, ANY_PIPS) for cell in area.cells)
        after = dict(zip(area.cells, allowed_pips(area.kind, area.totals, before), strict=True))
        if not pips:
            return not all(after.values())
        return all(after[cell] == pips[cell] for cell in pips)

    given = {cell: state.pips[cell] for cell in area.cells if state.pips[cell] != ANY_PIPS}
    for cell in sorted(given, key=lambda cell: (state.pips[cell].bit_count(), cell), reverse=True):
        fewer = {other: mask for other, mask in given.items() if other != cell}
        is_part_of_total = area.target is not None and is_single(given[cell])
        if not is_part_of_total and is_enough(fewer):
            given = fewer
    return given


def rule_clause(state: State, area: Area, known: Sequence[int]) -> str:
    """'Region B must add up to 18 and already has 6 + 6'."""
    name = capital(phrases.region(state.board, area))
    if area.target is None:
        rule = f"{name} must be all {'equal' if area.kind == 'equals' else 'different'}"
        return f"{rule} and already has {listed(f'a {n}' for n in known)}" if known else rule
    goal = {"sum": "", "less": "less than ", "greater": "more than "}[area.kind] + str(area.target)
    if len(area.cells) == 1:
        return f"{name} must be {goal}"
    if known:
        return f"{name} must add up to {goal} and already has {' + '.join(map(str, known))}"
    size = phrases.spelled(len(area.cells))
    return f"The {size} cells of region {area.label} must add up to {goal}"


def outcome_in(state: State, area: Area, pips: dict[int, int]) -> str:
    """What cells must show, in a sentence that has already named their region."""
    unknown = state.unknown_in(area)
    now = {pips.get(cell, state.pips[cell]) for cell in unknown}
    if len(area.cells) == 1:
        return f"it {phrases.being(min(now))}"
    if len(now) > 1 or len(unknown) == 1 or area.label == NO_LABEL:
        return phrases.showing(state, pips, inside=True)
    [mask] = now
    if len(unknown) < len(area.cells):
        return f"its other {phrases.spelled(len(unknown))} cells {phrases.being(mask, True)}"
    if is_single(mask):
        return f"{'both' if len(unknown) == 2 else 'all'} are {phrases.plurals(mask)}"
    return f"each cell is {one_of(mask)}"


def enough_alike(state: State, area: Area) -> Finding | None:
    """An equal region shows only a number of which the tray has enough."""
    size = len(area.cells)
    if area.kind != "equals" or size == 1 or len(state.unknown_in(area)) < size:
        return None
    plentiful = mask_of(value for value in PIPS if state.spare[value] >= size)
    pips = state.narrowed((cell, plentiful) for cell in area.cells)
    if not pips:
        return None
    words = partial(_alike_words, state, area, plentiful)
    return Finding(area.cells, words, pips, impossible=not all(pips.values()))


def _alike_words(state: State, area: Area, plentiful: int) -> str:
    size = len(area.cells)
    options = reduce(or_, state.pips_of(area.cells))
    need = f"Region {area.label} needs {phrases.spelled(size)} equal halves"
    if plentiful & ~options:
        need += f", which must be {one_of(options)}"
    else:
        options = ANY_PIPS
    short = mask_of(v for v in members(options & ~plentiful) if state.tray.halves[v] >= size)
    once = f"once other cells have the {phrases.plurals(short)} they need, " if short else ""
    enough = plentiful & options
    if not enough:
        return f"{need}, but {once}the tray does not have so many."
    supply = capital(f"{once}only the {phrases.plurals(enough)} are plentiful enough")
    if not all(state.pips[cell] & enough for cell in area.cells):
        return f"{need}. {supply}, and they do not suit all its cells."
    outcome = "they fill it" if is_single(enough) else "it takes one of those"
    return f"{need}. {supply}, so {outcome}."
