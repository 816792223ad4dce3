"""Says what limits the dominoes on a cell or an edge, leaving out whatever makes no difference."""

from functools import reduce
from operator import and_, or_
from typing import NamedTuple

from pips_logic.core.wording import capital, listed, opening
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Link
from pips_logic.reasoning.masks import ANY_PIPS, SHOWING
from pips_logic.reasoning.state import State
from pips_logic.rules import PIPS

# What is said of a cell must leave room for what follows from it.
_MOST_WORDS = 36


class Limits(NamedTuple):
    """What keeps dominoes from reaching from a cell to one neighbour."""

    partner: int = ANY_PIPS  # The neighbour's pips: any, if they make no difference.
    rule: str = ""  # What the rule asks of a domino inside a region: "as a double".
    banned: int = 0  # The faces that would fit, had an earlier step not ruled them out.


def setting(state: State, cell: int) -> str:
    """'Cell r4c2 is 0 and can pair only with r3c2, which is 4 or 5'."""
    board, own, links = state.board, own_pips(state, cell), state.open_links(cell)
    start = opening(phrases.cell(board, cell))
    if own != ANY_PIPS:
        start += f" {phrases.being(own)} and"
    found = {link: limits(state, own, link) for link in links}
    partners: dict[Limits, list[str]] = {}
    for link, limit in found.items():
        partners.setdefault(limit._replace(banned=0), []).append(phrases.cell(board, link.other))
    if len(links) == 1:
        [((partner, rule, _), [name])] = partners.items()
        which = f"which {phrases.being(partner)}" if partner != ANY_PIPS else ""
        which = f"a {phrases.one_of(partner)}" if masks.is_single(partner) else which
        sentence = f"{start} can pair only with {', '.join(filter(None, (name, which, rule)))}"
    else:
        # Neighbours with no note come last, or the note of the next would seem to be theirs too.
        groups = sorted(partners.items(), key=lambda group: group[0] == Limits())
        ways = [listed(names, "or") + _note(limit, len(names)) for limit, names in groups]
        either = ", or with ".join(ways) if len(ways) < len(links) else listed(ways, "or")
        sentence = f"{start} must pair with {either}"
    bans = {link: limit.banned for link, limit in found.items() if limit.banned}
    names = listed((phrases.cell(board, link.other) for link in links), "or")
    return phrases.fitted(
        sentence + _bans(state, cell, bans),
        sentence + ". Some ways are already ruled out" * bool(bans),
        f"{start} must pair with {names}, and suit the notes there",
        most=_MOST_WORDS,
    )


def _bans(state: State, cell: int, bans: dict[Link, int]) -> str:
    """A further sentence, on what earlier steps have ruled out: '. The 2-5 is ruled out there'."""
    fitting = state.dominoes_at(cell)
    clauses = []
    if wholly := reduce(or_, bans.values(), 0) & ~fitting:
        verb = "is" if len(masks.dominoes(wholly)) == 1 else "are"
        clauses.append(f"{phrases.dominoes(state, wholly)} {verb} ruled out there")
    ends: dict[tuple[str, int], list[int]] = {}
    for link, banned in bans.items():
        for face in masks.pairs(banned & fitting):
            way = phrases.domino(state, face), face[1 - link.side]
            ends.setdefault(way, []).append(link.other)
    for (name, far), cells in ends.items():
        where = listed((phrases.cell(state.board, end) for end in cells), "or")
        clauses.append(f"{name} is ruled out with its {far} on {where}")
    return f". {capital(listed(clauses))}" if clauses else ""


def _note(limit: Limits, neighbours: int) -> str:
    """' (4 or 5)', ' (as a double)'."""
    pips = ""
    if limit.partner != ANY_PIPS:
        pips = phrases.one_of(limit.partner, "not")
        pips = f"a {pips}" if masks.is_single(limit.partner) else pips
    notes = "; ".join(filter(None, (pips, limit.rule)))
    return f" ({'each ' * (neighbours > 1 and bool(pips))}{notes})" if notes else ""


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
    partner = state.pips[link.other] if "partner" in needed else ANY_PIPS
    rule = _rule_clause(state, link, own, partner) if "rule" in needed else ""
    if needed.pop("earlier", None) is None:
        return Limits(partner, rule)
    banned = reduce(and_, needed.values(), offered) & ~state.faces[link.edge]
    return Limits(partner, rule, banned)


def _filters(state: State, link: Link) -> dict[str, int]:
    """The faces that each kind of limit allows, the hardest to see first."""
    earlier, partner = state.faces[link.edge], SHOWING[1 - link.side][state.pips[link.other]]
    area = state.board.inner_edges.get(link.edge)
    if area is None:
        return {"earlier": earlier, "partner": partner}
    if area.kind == "equals":
        return {"earlier": earlier, "partner": partner, "rule": state.rule_across(link.edge)}
    return {"earlier": earlier, "rule": state.rule_across(link.edge), "partner": partner}


def _rule_clause(state: State, link: Link, own: int, partner: int) -> str:
    area = state.board.inner_edges[link.edge]
    if area.target is None:
        return "as a double" if area.kind == "equals" else "not as a double"
    # Only the totals that the two cells could make are offered.
    ends = [state.pips[end] for end in state.board.edges[link.edge]]
    allowed = state.totals_across(link.edge)
    totals, made = allowed & masks.sums(tuple(ends)), masks.sums((own, partner))
    if not totals:
        return f"to a total that region {area.label} cannot take"
    barred = made & ~allowed
    if 0 < barred.bit_count() <= 2 and phrases.any_number(totals).count(",") > 1:
        return f"not to total {phrases.any_number(barred)}"
    said = phrases.any_number(totals)
    if " to " in said:  # "To total 4 to 9" would be hard to read.
        low, *_, high = masks.members(totals)
        said = f"between {low} and {high}" if high < 2 * max(PIPS) else f"at least {low}"
        said = said if low else f"at most {high}"
    return f"to total {said}"
