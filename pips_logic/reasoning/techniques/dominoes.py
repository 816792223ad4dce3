"""Techniques that match whole dominoes to places."""

from functools import partial

from pips_logic.model import Domino
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Link
from pips_logic.reasoning.masks import ANY_PIPS, FIRST_IN, SECOND_IN
from pips_logic.reasoning.phrases import capital, one_of
from pips_logic.reasoning.state import Finding, State
from pips_logic.wording import listed

# A player sees that some cells need some dominoes between them only in small groups.
MOST_RESERVED = 3


def only_domino(state: State, cell: int) -> Finding | None:
    """A cell that can be covered in one way only is covered in that way."""
    fits, ways = state.fits, 0
    for link in state.board.links[cell]:
        ways += fits[link.edge].bit_count()
    if ways > 1 or cell in state.tray.covered:
        return None
    cells = [cell, *(link.other for link in state.open_links(cell))]
    words = partial(_only_domino_words, state, cell)
    if not ways:
        return Finding(cells, words, impossible=True)
    return Finding(cells, words, move=state.moves_at(cell)[0])


def _only_domino_words(state: State, cell: int) -> str:
    links = state.open_links(cell)
    if not links:
        return f"{capital(phrases.cell(state.board, cell))} has no neighbour left to pair with."
    setting = _setting(state, cell)
    if not state.moves_at(cell):
        return f"{setting}, but no domino in the tray fits."
    if len(state.tray.empty) == 2:
        return f"{setting}. One domino is left."
    return f"{setting}. Only one domino fits{', in one direction' if len(links) > 1 else ''}."


def _setting(state: State, cell: int) -> str:
    """All that limits the domino on a cell: its pips, its possible partners and theirs."""
    links = state.open_links(cell)
    name = capital(phrases.cell(state.board, cell))
    own = "" if state.pips[cell] == ANY_PIPS else f" must be {one_of(state.pips[cell])} and"
    partners = listed((_partner(state, cell, link) for link in links), "or")
    verb = "can pair only with" if len(links) == 1 else "pairs with"
    return f"{name}{own} {verb} the cell {partners}"


def _partner(state: State, cell: int, link: Link) -> str:
    pips = state.pips[link.other]
    limits = ([] if pips == ANY_PIPS else [one_of(pips)]) + _limits(state, link.edge)
    where = phrases.direction(state.board, cell, link.other)
    return f"{where} ({'; '.join(limits)})" if limits else where


def _limits(state: State, edge: int) -> list[str]:
    """What keeps dominoes off an edge although each half would suit its cell."""
    first, second = state.pips_of(state.board.edges[edge])
    suited = state.tray.lies & FIRST_IN[first] & SECOND_IN[second]
    limits = []
    if suited & state.lies[edge] & ~state.fits[edge]:
        area = state.board.inner_edges[edge]
        if area.target is None:
            need = "a double" if area.kind == "equals" else "two different halves"
        else:
            totals = state.totals_across(edge) & masks.sums((ANY_PIPS, ANY_PIPS))
            need = f"a total of {one_of(totals)}" if totals else "more than a domino can give"
        limits.append(f"region {area.label} needs {need} there")
    if banned := suited & ~state.lies[edge]:
        partly = masks.either_way(banned) & state.fits[edge]
        if wholly := banned & ~masks.either_way(partly):
            limits.append(f"not {phrases.dominoes(state, wholly, 'or')}, as shown above")
        if partly:
            limits.append(f"{phrases.dominoes(state, partly)} one way round only, as shown above")
    return limits


def no_domino_fits(state: State, edge: int) -> Finding | None:
    """Two cells that no domino fits belong to different dominoes."""
    if state.fits[edge] or not state.lies[edge]:
        return None
    return Finding(state.board.edges[edge], partial(_no_fit_words, state, edge), lies={edge: 0})


def _no_fit_words(state: State, edge: int) -> str:
    first, second = sorted(state.pips_of(state.board.edges[edge]), key=int.bit_count)
    limits = _limits(state, edge)
    area = state.board.inner_edges.get(edge)
    if area and area.kind == "equals" and first == second:
        reason = "the tray has no double" + ("" if first == ANY_PIPS else f" {one_of(first)}")
        reason = reason if len(limits) < 2 and state.lies[edge] == masks.ANY_LIE else ""
    else:
        reason = ""
    if not reason:
        partner = "" if second == ANY_PIPS else f" with {one_of(second)}"
        reason = "none in the tray fits"
        if first != ANY_PIPS:
            reason = f"none in the tray {'joins' if partner else 'has'} {one_of(first)}{partner}"
        if limits:
            reason += f" ({'; '.join(limits)})"
    return f"No domino covers both {phrases.edge(state, edge)}: {reason}."


def fitting_dominoes(state: State, cell: int) -> Finding | None:
    """A cell shows only a half of some domino that fits there."""
    fits, shown = state.fits, 0
    for edge, _, side in state.board.links[cell]:
        shown |= masks.halves(fits[edge])[side]
    if not shown or shown == state.pips[cell]:
        return None
    cells = [cell, *(link.other for link in state.open_links(cell))]
    return Finding(cells, partial(_fitting_words, state, cell, shown), {cell: shown})


def _fitting_words(state: State, cell: int, shown: int) -> str:
    fitting = _dominoes_at(state, cell)
    setting = _setting(state, cell)
    if _copies(state, fitting) > 4:
        lost = one_of(state.pips[cell] & ~shown)
        return f"{setting}. No domino that fits puts {lost} on it, so it is {one_of(shown)}."
    verb = "fits" if len(_kinds(fitting)) == 1 else "fit"
    return f"{setting}. Only {phrases.dominoes(state, fitting)} {verb}, making it {one_of(shown)}."


def only_place(state: State, domino: Domino) -> Finding | None:
    """A domino goes in the only place where it fits, or over the cell that all its places share."""
    if domino not in state.tray.indexes:
        return None
    lies = masks.lies_of([domino])
    edges = [edge for edge, fits in enumerate(state.fits) if fits & lies]
    copies = len(state.tray.indexes[domino])
    if len(edges) > max(4, copies):
        return None
    cells = sorted({cell for edge in edges for cell in state.board.edges[edge]})
    words = partial(_only_place_words, state, domino, edges)
    if len(edges) < copies:
        return Finding(cells or state.tray.empty, words, impossible=True)
    if len(edges) == copies:
        for edge in edges:
            if len(moves := state.moves_on([edge], lies)) == 1:
                return Finding(cells, words, move=moves[0])
    return _claim_shared_cells(state, domino, edges)


def _only_place_words(state: State, domino: Domino, edges: list[int]) -> str:
    name, copies = phrases.domino(state, domino), len(state.tray.indexes[domino])
    need = _place_needed(domino)
    if not edges:
        return f"The {name} needs {need}, and no such place is left for it."
    places = phrases.some(len(edges), "such place")
    if copies > 1:
        return f"The tray has {phrases.spelled(copies)} of {name}, which needs {need}: " + (
            f"only {places} {'is' if len(edges) == 1 else 'are'} open to them."
        )
    return f"The {name} needs {need}, and only one such place is open to it."


def _place_needed(domino: Domino) -> str:
    a, b = domino
    if a == b:
        return f"two cells side by side that can both be {a}"
    return f"a cell that can be {a} next to one that can be {b}"


def _claim_shared_cells(state: State, domino: Domino, edges: list[int]) -> Finding | None:
    board, lies = state.board, masks.lies_of([domino])
    shared = [cell for cell in board.edges[edges[0]] if all(cell in board.edges[e] for e in edges)]
    links = [link for cell in shared for link in state.open_links(cell)]
    kept = {link.edge: lies if link.edge in edges else 0 for link in links}
    if not any(state.fits[edge] & ~mask or not mask for edge, mask in kept.items()):
        return None
    cells = [*shared, *(cell for edge in edges for cell in board.edges[edge])]
    pips = {cell: _pips_from(state, cell, lies) for cell in shared}
    words = partial(_claim_words, state, domino, edges, shared)
    return Finding(cells, words, state.narrowed(pips.items()), kept)


def _pips_from(state: State, cell: int, lies: int) -> int:
    shown = 0
    for edge, _, side in state.board.links[cell]:
        shown |= masks.halves(state.fits[edge] & lies)[side]
    return shown


def _claim_words(state: State, domino: Domino, edges: list[int], shared: list[int]) -> str:
    start = f"The {phrases.domino(state, domino)} needs {_place_needed(domino)}"
    if len(edges) == 1:
        place = phrases.edge(state, edges[0])
        return f"{start}. It fits only on {place}, so it lies there, one way round or the other."
    [cell] = shared
    shown = _pips_from(state, cell, masks.lies_of([domino]))
    return (
        f"{start}. Every such place includes {phrases.cell(state.board, cell)}, "
        f"so it covers that cell, with its {one_of(shown)}."
    )


def reserved_dominoes(state: State, cell: int) -> Finding | None:
    """Dominoes that as many separate cells need between them cannot go anywhere else."""
    wanted = _dominoes_at(state, cell)
    if not 0 < wanted.bit_count() <= 2 * MOST_RESERVED:
        return None
    copies = _copies(state, wanted)
    if copies > MOST_RESERVED:
        return None
    takers = [cell]
    edges = {link.edge for link in state.open_links(cell)}
    for other in state.tray.empty:
        if not _dominoes_at(state, other) & ~wanted:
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
    return Finding(takers, words, lies=kept) if kept else None


def _reserved_words(state: State, takers: list[int], wanted: int) -> str:
    names = phrases.dominoes(state, wanted, "or")
    if len(takers) == 1:
        return (
            f"{_setting(state, takers[0])}. Only {names} fits, so it is not free to go elsewhere."
        )
    start = f"{capital(phrases.cells(state, takers))} each need a domino of their own"
    if len(takers) > _copies(state, wanted):
        return f"{start}, but only {names} fits any of them: too few to go round."
    return f"{start}, and only {names} fits any of them. So those dominoes go nowhere else."


def _dominoes_at(state: State, cell: int) -> int:
    lies = 0
    for link in state.board.links[cell]:
        lies |= state.fits[link.edge]
    return masks.either_way(lies)


def _kinds(lies: int) -> list[Domino]:
    return [(a, b) for a, b in masks.pairs(lies) if a <= b]


def _copies(state: State, lies: int) -> int:
    return sum(len(state.tray.indexes[domino]) for domino in _kinds(lies))
