"""Says what limits the dominoes on a cell or an edge, leaving out whatever makes no difference."""

from functools import reduce
from operator import and_
from typing import NamedTuple

from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.geometry import Link
from pips_logic.reasoning.masks import ANY_PIPS, SHOWING
from pips_logic.reasoning.state import State
from pips_logic.wording import capital, listed


class Limits(NamedTuple):
    """What keeps dominoes from reaching from a cell to one neighbour."""

    partner: int  # The neighbour's pips: any, if they make no difference.
    others: list[str]  # Clauses about the region's rule, and about earlier steps.


def setting(state: State, cell: int) -> str:
    """'Cell F is 0 and can pair only with the cell above it, which is 4 or 5'."""
    board, own, links = state.board, own_pips(state, cell), state.open_links(cell)
    start = capital(phrases.cell(board, cell))
    if own != ANY_PIPS:
        start += f" {phrases.being(own)} and"
    if len(links) > 1:
        ways = listed((_way(state, cell, own, link) for link in links), "or")
        return f"{start} must pair with the cell {ways}"
    partner, others = limits(state, own, links[0])
    sentence = f"{start} can pair only with {phrases.beside(board, cell, links[0].other)}"
    if partner != ANY_PIPS:
        sentence += f", which {phrases.being(partner)}"
    return f"{sentence}, and {listed(others)}" if others else sentence


def _way(state: State, cell: int, own: int, link: Link) -> str:
    """'below (which is 4 or 5)'."""
    partner, notes = limits(state, own, link)
    if partner != ANY_PIPS:
        notes.insert(0, f"which {phrases.being(partner)}")
    way = phrases.direction(state.board, cell, link.other)
    return f"{way} ({'; '.join(notes)})" if notes else way


def own_pips(state: State, cell: int) -> int:
    """The cell's pips or, if they are many and rule out no domino that would fit, any."""
    pips = state.pips[cell]
    if pips.bit_count() <= 2:
        return pips
    is_idle = all(
        reduce(and_, _filters(state, link).values(), state.tray.faces) == state.fits[link.edge]
        for link in state.open_links(cell)
    )
    return ANY_PIPS if is_idle else pips


def limits(state: State, own: int, link: Link) -> Limits:
    """What, besides its own pips, leaves a cell only the dominoes that fit along `link`."""
    offered = state.tray.faces & SHOWING[link.side][own]
    needed = _filters(state, link)
    for name in list(needed):
        without = {other: faces for other, faces in needed.items() if other != name}
        if reduce(and_, without.values(), offered) == state.fits[link.edge]:
            needed = without
    others = [_rule_clause(state, link.edge)] if "rule" in needed else []
    if needed.pop("earlier", None) is not None:
        banned = reduce(and_, needed.values(), offered) & ~state.faces[link.edge]
        others += _ban_clauses(state, link.edge, banned)
    return Limits(state.pips[link.other] if "partner" in needed else ANY_PIPS, others)


def _filters(state: State, link: Link) -> dict[str, int]:
    """The faces that each kind of limit allows, the hardest to see first."""
    earlier, partner = state.faces[link.edge], SHOWING[1 - link.side][state.pips[link.other]]
    area = state.board.inner_edges.get(link.edge)
    if area is None:
        return {"earlier": earlier, "partner": partner}
    if area.kind == "equals":
        return {"earlier": earlier, "partner": partner, "rule": state.rule_across(link.edge)}
    return {"earlier": earlier, "rule": state.rule_across(link.edge), "partner": partner}


def _rule_clause(state: State, edge: int) -> str:
    area = state.board.inner_edges[edge]
    if area.target is None:
        need = "a double" if area.kind == "equals" else "two different halves"
    elif totals := state.totals_across(edge) & masks.sums((ANY_PIPS, ANY_PIPS)):
        need = f"a total of {phrases.any_number(totals)}"
    else:
        need = "a total that no domino has"
    return f"region {area.label} needs {need} there"


def _ban_clauses(state: State, edge: int, banned: int) -> list[str]:
    one_way = masks.either_way(banned) & state.fits[edge]
    clauses = []
    if wholly := banned & ~masks.either_way(one_way):
        verb = "is" if len(masks.dominoes(wholly)) == 1 else "are"
        clauses.append(f"{phrases.dominoes(state, wholly)} {verb} already ruled out there")
    if one_way:
        clauses.append(f"one way round of {phrases.dominoes(state, one_way)} is already ruled out")
    return clauses
