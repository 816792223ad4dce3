"""Techniques that picture one domino or number in place, and look only one move further."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from operator import or_

from pips_logic.core.model import Domino
from pips_logic.core.wording import listed
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Area, Move, allowed_pips
from pips_logic.reasoning.masks import SHOWING, cached, members
from pips_logic.reasoning.state import Finding, State, Tray
from pips_logic.reasoning.techniques.regions import LARGE_REGION
from pips_logic.reasoning.techniques.supply import open_equal_regions

# A player tries out the ways to cover a cell, or to lay a domino, only while they are few.
_FEW_WAYS = 4
# A player sees that some cells are short of dominoes only in small groups.
_MOST_CELLS = 5

# Cells, each with the ways to cover it: the faces that fit, and the neighbour that they also cover.
_Ways = tuple[tuple[int, tuple[tuple[int, int], ...]], ...]


def moves_at_forks(state: State) -> list[Move]:
    """The moves that are one of few for some cell or some domino, the narrowest forks first."""
    forks = [state.moves_at(cell) for cell in state.tray.empty]
    forks += [state.moves_of(domino) for domino in state.tray.indexes]
    few = sorted((moves for moves in forks if len(moves) <= _FEW_WAYS), key=len)
    return list(dict.fromkeys(move for moves in few for move in moves))


def knock_on(state: State, move: Move) -> Finding | None:
    """A domino does not lie where it would at once leave a cell, a rule or a domino in want."""
    if not state.allows(move):
        return None
    after = _pictured(state, move)
    if after is None or (trouble := next(_troubles(after), None)) is None:
        return None
    cells, complaint = trouble
    words = partial(_knock_on_words, state, move, after, cells, complaint)
    ends = state.board.edges[move.edge]
    return Finding([*ends, *cells], words, faces={move.edge: ~move.face})


def awkward_pair(state: State, edge: int) -> Finding | None:
    """Two cells do not pair if every domino on them would leave a third cell with none."""
    moves = state.moves_on([edge])
    if len(moves) < 2:
        return None
    stranded = state.tray.empty
    for move in moves:
        if (after := _pictured(state, move)) is None:
            return None
        if not (stranded := [cell for cell in stranded if _is_stranded(after, cell)]):
            return None
    words = partial(_pair_words, state, edge, stranded[0])
    return Finding([*state.board.edges[edge], stranded[0]], words, faces={edge: 0})


def _regions_under(state: State, edge: int) -> list[Area]:
    areas = dict.fromkeys(state.board.area_of[cell] for cell in state.board.edges[edge])
    return [area for area in areas if area.kind != "empty"]


def _pictured(state: State, move: Move) -> State | None:
    """The state with `move` made and its regions' rules applied, or None if it breaks one."""
    laid = state.laying(move)
    pips: dict[int, int] = {}
    for area in _regions_under(state, move.edge):
        allowed = allowed_pips(area.kind, area.totals, tuple(laid.pips[c] for c in area.cells))
        if not all(allowed):
            return None
        pips.update(zip(area.cells, allowed, strict=True))
    return laid.after(Finding((), str, pips))


def _is_stranded(state: State, cell: int) -> bool:
    fits = state.fits
    return cell not in state.tray.covered and not any(
        fits[link.edge] for link in state.board.links[cell]
    )


def _troubles(state: State) -> Iterator[tuple[list[int], str]]:
    """What is plainly wrong with a state: where, and in words."""
    for cell in state.tray.empty:
        if _is_stranded(state, cell):
            around = [link.other for link in state.open_links(cell)]
            name = phrases.cell(state.board, cell)
            yield [cell, *around], f"no domino would be left to fit {name}"
    for value, unclaimed in enumerate(state.unclaimed):
        if unclaimed < 0:
            takers = [area for area, each in state.needs if each[value]]
            names = phrases.regions(state.board, takers) if len(takers) <= 4 else "the marked cells"
            cells = [cell for area in takers for cell in state.empty_in(area)]
            yield cells, f"too few {value}s would be left for {names}"
    for domino in masks.dominoes(state.tray.faces & ~masks.either_way(reduce(or_, state.fits))):
        yield [], f"{phrases.domino(state, domino)} would have no place left"


def _knock_on_words(state: State, move: Move, after: State, cells: list[int], trouble: str) -> str:
    start = f"Try {phrases.domino(state, move[1:])} {phrases.lying(state, move)}."
    end = "So it does not lie that way."
    areas = _regions_under(state, move.edge)
    changed = {
        cell: after.pips[cell]
        for area in areas
        for cell in after.empty_in(area)
        if after.pips[cell] != state.pips[cell] and (cell in cells or not cells)
    }
    if not changed:
        return f"{start} Then {trouble}. {end}"
    return phrases.fitted(
        f"{start} Then {phrases.showing(state, changed)}, and {trouble}. {end}",
        f"{start} Under the rule of {phrases.regions(state.board, areas)}, {trouble}. {end}",
    )


def _pair_words(state: State, edge: int, stranded: int) -> str:
    fitting = state.fits[edge]
    names = "any domino"
    if len(masks.dominoes(fitting)) <= _FEW_WAYS:
        names = phrases.dominoes(state, fitting, "or")
    near = [stranded, *(link.other for link in state.open_links(stranded))]
    ruling = [area for area in _regions_under(state, edge) if not set(area.cells).isdisjoint(near)]
    whose = "rule of region" if len(ruling) == 1 else "rules of regions"
    rules = f"under the {whose} {listed(area.label for area in ruling)}, " if ruling else ""
    name = phrases.cell(state.board, stranded)
    return (
        f"Try {names} on {phrases.edge(state, edge)}. Each time, {rules}no domino would be left to "
        f"fit {name}. So those two cells do not pair."
    )


def greedy_region(state: State, area: Area) -> Finding | None:
    """An equal region does not take a number that would at once leave something else in want."""
    if area not in open_equal_regions(state):
        return None
    for value in members(state.possible[area.cells[0]]):
        over, pips = state.spare[value] - len(area.cells), dict.fromkeys(area.cells, 1 << value)
        if not over:
            pips = {
                c: ~(1 << value) for c in state.tray.empty if state.pips[c] != 1 << value
            } | pips
        after = state.after(Finding((), str, pips))
        if over >= 0 and all(after.pips) and (trouble := next(_troubles(after), None)):
            kept = state.narrowed((cell, ~(1 << value)) for cell in area.cells)
            words = partial(_greedy_words, state, area, value, trouble[1])
            cells = [*area.cells, *trouble[0]]
            return Finding(cells, words, kept, impossible=not all(kept.values()))
    return None


def _greedy_words(state: State, area: Area, value: int, trouble: str) -> str:
    outcome = phrases.being_all(state.pips[area.cells[0]] & ~(1 << value))
    rest = ", with none to spare" * (state.spare[value] == len(area.cells))
    name = f"region {area.label}"
    return f"If {name} were all {value}s{rest}, {trouble}. So {name} {outcome}."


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
            if short := _short_of_dominoes(state.tray, _ways(state, empty, pips)):
                losers = area.cells if area.kind == "equals" else [cell]
                kept = state.narrowed((loser, ~(1 << value)) for loser in losers)
                words = partial(_too_few_words, state, cell, value, pips, short)
                return Finding(area.cells, words, kept, impossible=not all(kept.values()))
    return None


def _ways(state: State, cells: Sequence[int], pips: Mapping[int, int]) -> _Ways:
    """The ways to cover those of `cells` that have few dominoes to choose from, given `pips`."""
    fits, ways = state.fits, []
    for cell in cells:
        options, kinds = [], 0
        for edge, other, side in state.board.links[cell]:
            if faces := fits[edge] & SHOWING[side][pips[cell]]:
                if other in pips:
                    faces &= SHOWING[1 - side][pips[other]]
                kinds |= faces
                options.append((faces, other))
        if len(masks.dominoes(kinds)) < min(len(cells), _MOST_CELLS):
            ways.append((cell, tuple(options)))
    return tuple(ways)


@cached
def _short_of_dominoes(tray: Tray, ways: _Ways) -> dict[int, int]:
    """A few cells that cannot all be covered, with none to spare, and the faces on each."""
    fitting = {c: [(d, n) for faces, n in each for d in masks.dominoes(faces)] for c, each in ways}

    def can_cover(cells: list[int], used: tuple[Domino, ...], taken: tuple[int, ...]) -> bool:
        if not cells:
            return True
        cell, *rest = cells
        return any(
            can_cover([c for c in rest if c != other], (*used, domino), (*taken, cell, other))
            for domino, other in fitting[cell]
            if other not in taken and used.count(domino) < len(tray.indexes[domino])
        )

    cells = sorted(fitting, key=lambda cell: len(fitting[cell]))[: _MOST_CELLS + 1]
    if can_cover(cells, (), ()):
        return {}
    for cell in cells[::-1]:
        fewer = [other for other in cells if other != cell]
        if not can_cover(fewer, (), ()):
            cells = fewer
    short = {cell: masks.faces_of(domino for domino, _ in fitting[cell]) for cell in cells}
    return short if len(short) <= _MOST_CELLS else {}


def _too_few_words(
    state: State, cell: int, value: int, pips: dict[int, int], short: dict[int, int]
) -> str:
    area, name = state.board.area_of[cell], phrases.cell(state.board, cell)
    left = state.pips[cell] & ~(1 << value)
    names = phrases.cells(state, short)
    wanted = reduce(or_, short.values())
    if not wanted:
        trouble = f"no domino would fit {names}"
    else:
        is_one = len(short) == 2 and state.tray.copies(wanted) == 1
        trouble = f"only {phrases.dominoes(state, wanted)} would fit {names}"
        trouble += ", and it cannot cover both" if is_one else ": too few to go round"
    if area.kind == "equals":
        is_last = any(state.pips[other] == 1 << value for other in area.cells)
        outcome = phrases.being_all(0 if is_last else left)
        return f"If region {area.label} were all {value}s, {trouble}. So it {outcome}."
    near = {*short, *(link.other for c in short for link in state.open_links(c))} - {cell}
    forced = {c: mask for c, mask in pips.items() if c in near and mask != state.possible[c]}
    end = f"So {name} {phrases.being(left) if left.bit_count() == 1 else f'is not {value}'}."
    briefly = f"If {name} is {value}, then under region {area.label}'s rule {trouble}. {end}"
    if not forced:
        return briefly
    then = phrases.showing(state, forced)
    return phrases.fitted(f"If {name} is {value}, then {then}. But then {trouble}. {end}", briefly)
