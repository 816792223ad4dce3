"""Techniques that look at one region's rule."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import islice
from operator import and_, or_

from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Area
from pips_logic.reasoning.masks import ANY_PIPS, is_single, mask_of, members, remembered
from pips_logic.reasoning.phrases import capital, one_of
from pips_logic.reasoning.state import Finding, State
from pips_logic.rules import PIPS
from pips_logic.wording import listed

# A player lists the ways to make a total only while they are few.
MOST_WAYS = 4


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
    rule = rule_clause(state, area)
    given = {
        cell: state.pips[cell]
        for cell in area.cells
        if state.pips[cell] != ANY_PIPS and [cell] != list(pips)
    }
    if area.target is not None:
        given = {cell: mask for cell, mask in given.items() if not is_single(mask)}
    elif area.kind == "unequal" and pips:
        given = {cell: mask for cell, mask in given.items() if is_single(mask)}
    elif shown := [cell for cell in given if is_single(given[cell])][: 1 if pips else 0]:
        given = {shown[0]: given[shown[0]]}
    premise = _within(area, phrases.showing(state, given))
    if not pips:
        return f"{capital(rule)}, which is impossible{' when ' if given else ''}{premise}."
    outcome = outcome_in(state, area, pips)
    if given:
        return f"{capital(rule)}. As {premise}, {outcome}."
    return f"{capital(rule)}, so {outcome}."


def rule_clause(state: State, area: Area) -> str:
    """'the three cells of region B must add up to 18', with what the region has so far."""
    name = phrases.region(state.board, area)
    size = phrases.spelled(len(area.cells))
    if area.target is None:
        need = "equal" if area.kind == "equals" else "different"
        return f"the {size} cells of {name} must be {need}"
    goal = {"sum": "", "less": "less than ", "greater": "more than "}[area.kind] + str(area.target)
    if len(area.cells) == 1:
        return f"{name} must be {goal}"
    known = [one_of(pips) for pips in state.pips_of(area.cells) if is_single(pips)]
    if not known:
        return f"the {size} cells of {name} must add up to {goal}"
    return f"{name} must add up to {goal} and already has {' + '.join(known)}"


def outcome_in(state: State, area: Area, pips: dict[int, int]) -> str:
    """What cells must show, in a sentence that has already named their region."""
    unknown = [cell for cell in area.cells if not is_single(state.pips[cell])]
    now = {pips.get(cell, state.pips[cell]) for cell in unknown}
    if len(now) > 1:
        return _within(area, phrases.must_show(state, pips))
    [mask] = now
    if len(area.cells) == 1:
        return f"it must be {one_of(mask)}"
    if len(unknown) == 1:
        return f"{_within(area, phrases.cell(state.board, unknown[0]))} must be {one_of(mask)}"
    whole = len(unknown) == len(area.cells)
    if is_single(mask):
        subject = ("both" if len(unknown) == 2 else "all") if whole else "its other cells"
        return f"{subject} are {phrases.plurals(mask)}"
    return f"{'each' if whole else 'each of its other cells'} is {one_of(mask)}"


def _within(area: Area, text: str) -> str:
    """'the top cell of region A' becomes 'the top cell'."""
    for noun in ("cell", "cells"):
        for end in " ,":
            text = (text + " ").replace(f"{noun} of region {area.label}{end}", noun + end)[:-1]
    return text


def enough_alike(state: State, area: Area) -> Finding | None:
    """An equal region shows only a number of which the tray has enough."""
    if area.kind != "equals" or len(area.cells) == 1:
        return None
    unknown = [cell for cell in area.cells if not is_single(state.pips[cell])]
    plentiful = mask_of(value for value in PIPS if state.spare[value] >= len(unknown))
    pips = state.narrowed((cell, plentiful) for cell in unknown)
    if not pips or len(unknown) < len(area.cells):
        return None
    words = partial(_alike_words, state, area, plentiful, pips)
    return Finding(area.cells, words, pips, impossible=not all(pips.values()))


def _alike_words(state: State, area: Area, plentiful: int, pips: dict[int, int]) -> str:
    need = f"Region {area.label} needs {phrases.spelled(len(area.cells))} equal halves"
    options = reduce(or_, state.pips_of(area.cells))
    if options != ANY_PIPS:
        need += f", out of {phrases.plurals(options, 'or')}"
    spare = " to spare" if _claims_matter(state, options, len(area.cells)) else ""
    if not plentiful & options:
        return f"{need}, but the tray does not have that many{spare}."
    enough = f"The tray has that many{spare} only of {phrases.plurals(plentiful & options)}"
    if not all(pips.values()):
        return f"{need}. {enough}, which do not suit all its cells."
    if is_single(plentiful & options):
        return f"{need}. {enough}, so they fill it."
    return f"{need}. {enough}, so it takes one of those."


def _claims_matter(state: State, pips: int, size: int) -> bool:
    """Whether halves that other cells are known to need make a difference to `size` cells."""
    return any(state.spare[v] < min(size, state.tray.halves[v]) for v in members(pips))


def ways_to_total(state: State, area: Area) -> Finding | None:
    """A region shows only pips from the few ways in which the tray can make its total."""
    if area.target is None:
        return None
    unknown = [cell for cell in area.cells if not is_single(state.pips[cell])]
    if len(unknown) < 2:
        return None
    known = sum(members(pips)[0] for pips in state.pips_of(area.cells) if is_single(pips))
    spare = tuple([max(0, min(count, len(unknown))) for count in state.spare])
    ways = _few_ways(area.totals >> known, state.pips_of(unknown), spare)
    if ways is None:
        return None
    used = mask_of(value for way in ways for value in way)
    pips = state.narrowed((cell, used) for cell in unknown)
    if not pips:
        return None
    words = partial(_ways_words, state, area, unknown, ways, pips)
    return Finding(area.cells, words, pips, impossible=not ways)


@remembered
def _few_ways(
    totals: int, pips: tuple[int, ...], spare: tuple[int, ...]
) -> list[tuple[int, ...]] | None:
    """The sets of spare halves that suit the cells and make one of `totals`, if they are few."""
    possible = reduce(or_, pips)
    pool = tuple(value for value in members(possible) for _ in range(spare[value]))
    # The cells may reject nearly every set of halves, and a large region has millions.
    tried = list(islice(_selections(pool, len(pips), totals), 50))
    ways = [way for way in tried if _can_share_out(way, pips)]
    return ways if len(ways) <= MOST_WAYS and len(tried) < 50 else None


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
    rule = capital(rule_clause(state, area))
    options = reduce(or_, state.pips_of(unknown))
    source = "the halves in the tray"
    if _claims_matter(state, options, len(unknown)):
        source = "the halves that no other cell needs"
    goal = "do that" if len(unknown) == len(area.cells) else "finish it"
    if not ways:
        return f"{rule}, but {source} cannot {goal}."
    sums = listed((" + ".join(map(str, way)) for way in ways), "or")
    return f"{rule}. Of {source}, only {sums} can {goal}, so {outcome_in(state, area, pips)}."
