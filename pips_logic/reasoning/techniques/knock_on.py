"""Techniques that picture one domino laid, with what its regions' rules then say, and no more."""

from collections.abc import Iterator
from functools import partial, reduce
from operator import or_

from pips_logic.core.wording import listed
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.geometry import Area
from pips_logic.reasoning.region_rules import allowed_pips
from pips_logic.reasoning.state import Finding, Move, State

# A player tries out the ways to cover a cell, or to lay a domino, only while they are few.
_FEW_WAYS = 4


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
    laid = state.after(Finding((), str, move=move))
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
            yield (
                [cell, *around],
                f"no domino would be left to fit {phrases.cell(state.board, cell)}",
            )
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


def either_way_words(state: State, move: Move, other: Move) -> str | None:
    """Two knock-ons as one, if they are one domino both ways round and fail in the same way."""
    if other != (move.edge, move.second, move.first):
        return None
    afters = [_pictured(state, way) for way in (move, other)]
    troubles = {next(_troubles(after), ([], ""))[1] if after else "" for after in afters}
    if len(troubles) > 1 or "" in troubles:
        return None
    areas = [area for area in _regions_under(state, move.edge) if len(area.cells) > 1]
    rules = f"under the rule of {phrases.regions(state.board, areas)}, " if areas else ""
    return (
        f"Try {phrases.domino(state, move[1:])} on {phrases.edge(state, move.edge)}. "
        f"Either way round, {rules}{troubles.pop()}. So it does not lie there."
    )


def _pair_words(state: State, edge: int, stranded: int) -> str:
    fitting = state.fits[edge]
    names = "any domino"
    if len(masks.dominoes(fitting)) <= _FEW_WAYS:
        names = phrases.dominoes(state, fitting, "or")
    near = [stranded, *(link.other for link in state.open_links(stranded))]
    ruling = [area for area in _regions_under(state, edge) if not set(area.cells).isdisjoint(near)]
    rules = ""
    if ruling:
        labels = listed(area.label for area in ruling)
        rules = (
            f"under the {'rule of region' if len(ruling) == 1 else 'rules of regions'} {labels}, "
        )
    name = phrases.cell(state.board, stranded)
    return (
        f"Try {names} on {phrases.edge(state, edge)}. Each time, {rules}no domino would be left to "
        f"fit {name}. So those two cells do not pair."
    )
