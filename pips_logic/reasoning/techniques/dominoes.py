"""Techniques that ask which dominoes fit on a cell."""

from collections.abc import Iterable
from functools import partial

from pips_logic.core.wording import opening
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.geometry import Link
from pips_logic.reasoning.masks import ANY_PIPS, DOUBLES, FIRST_IN, is_single
from pips_logic.reasoning.phrases import any_number, one_of
from pips_logic.reasoning.state import Finding, State
from pips_logic.reasoning.techniques.fitting import Limits, limits, own_pips, setting

# A player sees that some cells need some dominoes between them only in small groups.
_MOST_RESERVED = 4
_MOST_LISTED = 4


def only_domino(state: State, cell: int) -> Finding | None:
    """A cell that can be covered in one way only is covered in that way."""
    fits, ways = state.fits, 0
    for link in state.board.links[cell]:
        ways += fits[link.edge].bit_count()
    if ways > 1 or cell in state.tray.covered:
        return None
    if not ways:
        words = partial(_no_domino_words, state, cell)
        return Finding(_around(state, cell), words, impossible=True)
    [move] = state.moves_at(cell)
    words = partial(_only_domino_words, state, cell)
    answer = partial(phrases.reaching, state, move, cell)
    return Finding(_around(state, cell), words, move=move, answer=answer)


def _around(state: State, cell: int) -> list[int]:
    return [cell, *(link.other for link in state.open_links(cell))]


def _only_domino_words(state: State, cell: int) -> str:
    own, links = own_pips(state, cell), state.open_links(cell)
    if len(state.tray.empty) == 2:
        return _last_domino_words(state, cell)
    if len(links) == 1 and is_single(own) and limits(state, own, links[0]) == Limits():
        return f"{setting(state, cell)}. Only one domino has a {one_of(own)}"
    return f"{setting(state, cell)}. Only one domino fits"


def _last_domino_words(state: State, cell: int) -> str:
    [(a, b)] = state.tray.indexes
    name, [link] = phrases.cell(state.board, cell), state.open_links(cell)
    if a == b:
        return f"One domino is left for {phrases.edge(state, link.edge)}"
    if limits(state, state.pips[cell], link) == Limits():
        return f"{opening(name)} {phrases.being(state.pips[cell])}, and one domino is left"
    return f"{setting(state, cell)}. One domino is left"


def _no_domino_words(state: State, cell: int) -> str:
    name, pips = opening(phrases.cell(state.board, cell)), state.pips[cell]
    if not state.open_links(cell):
        return f"{name} has no neighbour left to pair with."
    if not state.tray.count(pips):
        return f"{name} must be {one_of(pips)}, but the tray has no {phrases.plurals(pips, 'or')}."
    return f"{setting(state, cell)}. But no domino in the tray fits."


def no_domino_fits(state: State, edge: int) -> Finding | None:
    """Two cells that no domino fits belong to different dominoes."""
    if state.fits[edge] or not state.faces[edge]:
        return None
    return Finding(state.board.edges[edge], partial(_no_fit_words, state, edge), faces={edge: 0})


def _no_fit_words(state: State, edge: int) -> str:
    ends = state.board.edges[edge]
    side = min((0, 1), key=lambda side: state.pips[ends[side]].bit_count())
    own = state.pips[ends[side]]
    partner, rule, earlier = limits(state, own, Link(edge, ends[1 - side], side))
    name, other = (phrases.cell(state.board, end) for end in (ends[side], ends[1 - side]))
    end = f"so {phrases.edge(state, edge)} do not pair."
    area = state.board.inner_edges.get(edge)
    if area and area.kind == "equals" and not state.tray.faces & DOUBLES & FIRST_IN[own]:
        return f"The tray has no double for region {area.label}, {end}"
    if is_single(own) and is_single(partner) and not (rule or earlier):
        return f"The tray has no {one_of(own)}-{one_of(partner)}, {end}"
    if area and rule.startswith("to total") and not earlier:
        made = masks.faces_totalling(state.totals_across(edge) & masks.sums(state.pips_of(ends)))
        if not state.tray.faces & made:
            return (
                f"No domino totals {rule.removeprefix('to total ')} for region {area.label}, {end}"
            )
    if own != ANY_PIPS:
        name += f" ({one_of(own)})"
    if partner != ANY_PIPS:
        other += f" ({one_of(partner)})"
    where = f"{name} and {other}{rule and ' '}{rule}"
    if not earlier:
        return f"No domino fits {where}, so they do not pair."
    kinds = len(masks.dominoes(earlier))
    if kinds > _MOST_LISTED:
        return f"Every domino that would fit {where} is ruled out there. So they do not pair."
    return (
        f"Only {phrases.dominoes(state, earlier)} would fit {where}, and "
        f"{'it is' if kinds == 1 else 'they are'} ruled out there. So those cells do not pair."
    )


def fitting_dominoes(state: State, cell: int) -> Finding | None:
    """A cell shows only a half of some domino that fits there."""
    fits, shown = state.fits, 0
    for edge, _, side in state.board.links[cell]:
        shown |= masks.halves(fits[edge])[side]
    if not shown or shown == state.possible[cell]:
        return None
    kept, links = {cell: shown}, state.open_links(cell)
    area = state.board.area_of[cell]
    # What plainly follows for the rest of an equal region, or for a partner, needs no further step.
    if area.kind == "equals" and all(not shown & ~state.pips[other] for other in area.cells):
        kept = dict.fromkeys(area.cells, shown)
    is_listed = len(masks.dominoes(state.dominoes_at(cell))) <= _MOST_LISTED
    if len(links) == 1 and is_listed and (partner := links[0].other) not in kept:
        theirs = masks.halves(fits[links[0].edge])[1 - links[0].side]
        if theirs != state.possible[partner]:
            kept[partner] = theirs
    wanted = state.dominoes_at(cell)
    faces = _reserving(state, wanted, links) if state.tray.copies(wanted) == 1 else {}
    words = partial(_fitting_words, state, cell, kept, bool(faces))
    return Finding(_around(state, cell), words, kept, faces)


def _reserving(state: State, wanted: int, links: Iterable[Link]) -> dict[int, int]:
    """The faces that other edges keep when the `wanted` dominoes must lie along `links`."""
    own = {link.edge for link in links}
    return {e: ~wanted for e, fits in enumerate(state.fits) if fits & wanted and e not in own}


def _fitting_words(state: State, cell: int, kept: dict[int, int], is_reserved: bool) -> str:
    fitting, shown, area = state.dominoes_at(cell), kept[cell], state.board.area_of[cell]
    kinds = len(masks.dominoes(fitting))
    reason = f"Only {phrases.dominoes(state, fitting)} {'fits' if kinds == 1 else 'fit'}"
    if kinds > _MOST_LISTED:
        reason = f"No domino that fits gives it {any_number(state.pips[cell] & ~shown)}"
    outcomes = []
    if area.kind == "equals" and len(area.cells) > 1 and kept.keys() >= set(area.cells):
        outcomes.append(f"region {area.label} {phrases.being_all(shown)}")
        kept = {other: pips for other, pips in kept.items() if other not in area.cells}
    outcomes += [phrases.showing(state, kept)] if kept else []
    end = f"{reason}, so {', and '.join(outcomes)}."
    end += " That domino goes nowhere else." * is_reserved
    return phrases.fitted(
        f"{setting(state, cell)}. {end}",
        f"Look at the ways left to cover {phrases.cell(state.board, cell)}. {end}",
    )


def reserved_dominoes(state: State, cell: int) -> Finding | None:
    """Dominoes that as many separate cells need between them cannot go anywhere else."""
    wanted = state.dominoes_at(cell)
    copies = state.tray.copies(wanted)
    if not 0 < copies <= _MOST_RESERVED:
        return None
    takers = [cell]
    edges = {link.edge for link in state.open_links(cell)}
    for other in state.tray.empty:
        if not state.dominoes_at(other) & ~wanted:
            own = {link.edge for link in state.open_links(other)}
            if own and edges.isdisjoint(own):
                takers.append(other)
                edges |= own
    if len(takers) < copies:
        return None
    words = partial(_reserved_words, state, takers, wanted)
    if len(takers) > copies:
        return Finding(takers, words, impossible=True)
    kept = _reserving(state, wanted, (link for c in takers for link in state.open_links(c)))
    return Finding(takers, words, faces=kept) if kept else None


def _reserved_words(state: State, takers: list[int], wanted: int) -> str:
    names = phrases.dominoes(state, wanted)
    fit = "fits" if len(masks.dominoes(wanted)) == 1 else "fit"
    if len(takers) == 1:
        return f"{setting(state, takers[0])}. Only {names} fits, so it goes nowhere else."
    cells = phrases.cells(state, takers[: _MOST_RESERVED + 1])
    start = f"{opening(cells)} each need a domino of their own"
    if len(takers) > state.tray.copies(wanted):
        return f"{start}, but only {names} {fit} there: too few to go round."
    return f"{start}, and only {names} {fit} there. So those dominoes go nowhere else."
