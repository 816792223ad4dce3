"""Techniques that ask which dominoes fit on a cell."""

from functools import partial
from itertools import combinations

from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.geometry import Area, Link
from pips_logic.reasoning.masks import ANY_PIPS, DOUBLES, FIRST_IN, SECOND_IN, is_single, members
from pips_logic.reasoning.phrases import one_of
from pips_logic.reasoning.state import Finding, State
from pips_logic.reasoning.techniques.fitting import Limits, limits, own_pips, setting
from pips_logic.reasoning.techniques.regions import LARGE_REGION, allowed_pips
from pips_logic.wording import capital, listed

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
    if len(links) > 1:
        return f"{setting(state, cell)}. Only one domino fits, and only one way"
    if is_single(own) and limits(state, own, links[0]) == Limits(ANY_PIPS, []):
        return f"{setting(state, cell)}. Only one domino in the tray has a {one_of(own)}"
    return f"{setting(state, cell)}. Only one domino fits"


def _last_domino_words(state: State, cell: int) -> str:
    [(a, b)] = state.tray.indexes
    name, [link] = phrases.cell(state.board, cell), state.open_links(cell)
    if a == b:
        return f"One domino is left, and it must cover {name}"
    if limits(state, state.pips[cell], link) == Limits(ANY_PIPS, []):
        return f"{capital(name)} {phrases.being(state.pips[cell])}, and one domino is left"
    return f"{setting(state, cell)}. One domino is left"


def _no_domino_words(state: State, cell: int) -> str:
    name, pips = capital(phrases.cell(state.board, cell)), state.pips[cell]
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
    partner, others = limits(state, own, Link(edge, ends[1 - side], side))
    start = f"One domino cannot cover {phrases.edge(state, edge)}"
    area = state.board.inner_edges.get(edge)
    if area and area.kind == "equals" and not state.tray.faces & DOUBLES & FIRST_IN[own]:
        double = "double that suits them" if state.tray.faces & DOUBLES else "double"
        return f"{start}: they must be equal, and the tray has no {double}."
    if partner != ANY_PIPS:
        others.insert(0, f"it would join {one_of(own)} to {one_of(partner)}")
    elif own != ANY_PIPS:
        others.insert(0, f"one half would be {one_of(own)}")
    return f"{start}: {listed(others)}. Nothing in the tray fits that."


def fitting_dominoes(state: State, cell: int) -> Finding | None:
    """A cell shows only a half of some domino that fits there."""
    fits, shown = state.fits, 0
    for edge, _, side in state.board.links[cell]:
        shown |= masks.halves(fits[edge])[side]
    if not shown or shown == state.pips[cell]:
        return None
    return Finding(_around(state, cell), partial(_fitting_words, state, cell, shown), {cell: shown})


def _fitting_words(state: State, cell: int, shown: int) -> str:
    fitting = state.dominoes_at(cell)
    kinds = len(masks.dominoes(fitting))
    reason = f"Only {phrases.dominoes(state, fitting)} {'fits' if kinds == 1 else 'fit'}"
    if kinds > _MOST_LISTED:
        reason = f"No domino that fits puts a {one_of(state.pips[cell] & ~shown)} on it"
    return f"{setting(state, cell)}. {reason}, so this cell {phrases.being(shown)}."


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
    kept = {e: ~wanted for e, fits in enumerate(state.fits) if fits & wanted and e not in edges}
    return Finding(takers, words, faces=kept) if kept else None


def _reserved_words(state: State, takers: list[int], wanted: int) -> str:
    names = phrases.dominoes(state, wanted)
    fit = "fits" if len(masks.dominoes(wanted)) == 1 else "fit"
    if len(takers) == 1:
        return f"{setting(state, takers[0])}. Only {names} fits, so it is ruled out elsewhere."
    start = f"{capital(phrases.cells(state, takers))} each need a domino of their own"
    if len(takers) > state.tray.copies(wanted):
        return f"{start}, but only {names} {fit} there: too few to go round."
    return f"{start}, and only {names} {fit} there. So those dominoes are ruled out elsewhere."


def same_domino_twice(state: State, area: Area) -> Finding | None:
    """A cell does not show pips that would make two cells of its region need the same domino."""
    if len(state.empty_in(area)) > LARGE_REGION:
        return None
    for cell in state.unknown_in(area):
        for value in members(state.pips[cell]):
            supposed = tuple(1 << value if c == cell else state.pips[c] for c in area.cells)
            allowed = allowed_pips(area.kind, area.totals, supposed)
            pips = dict(zip(area.cells, allowed, strict=True))
            if rivals := _rivals(state, {c: pips[c] for c in state.empty_in(area)}):
                words = partial(_twice_words, state, cell, value, rivals)
                return Finding(area.cells, words, {cell: ~(1 << value)})
    return None


def _rivals(state: State, pips: dict[int, int]) -> dict[int, int] | None:
    """Two of the cells that, with these pips, can have only the same domino and not share it."""
    wanted = {cell: state.dominoes_at(cell, mask) for cell, mask in pips.items()}
    needy = [cell for cell, faces in wanted.items() if state.tray.copies(faces) == 1]
    for cell, other in combinations(needy, 2):
        faces = FIRST_IN[pips[cell]] & SECOND_IN[pips[other]]
        between = [link.edge for link in state.open_links(cell) if link.other == other]
        if wanted[cell] == wanted[other] and not state.moves_on(between, faces):
            return {cell: pips[cell], other: pips[other]}
    return None


def _twice_words(state: State, cell: int, value: int, rivals: dict[int, int]) -> str:
    name = phrases.cell(state.board, cell)
    forced = {c: pips for c, pips in rivals.items() if c != cell and pips != state.pips[c]}
    rule = f"By the region's rule, {phrases.showing(state, forced, True)}. " if forced else ""
    wanted = phrases.dominoes(state, state.dominoes_at(*next(iter(rivals.items()))))
    return (
        f"What if {name} is {value}? {rule}Then {phrases.cells(state, rivals, True)} both need "
        f"{wanted}, which cannot cover both. So {name} is not {value}."
    )
