"""Techniques that ask which dominoes fit on a cell, and where a domino can go."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, compress

from pips_logic.core.model import Domino
from pips_logic.core.wording import capital, listed, opening
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.board import Link, Move
from pips_logic.reasoning.masks import ANY_PIPS, DOUBLES, FIRST_IN, SECOND_IN, is_single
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
    return Finding(_around(state, cell), words, state.settled_by(move), move=move, answer=answer)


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
        name += f" ({one_of(own, 'not')})"
    if partner != ANY_PIPS:
        other += f" ({one_of(partner, 'not')})"
    where = f"{name} and {other}{rule and ' '}{rule}"
    if not earlier:
        return f"No domino fits {where}, so they do not pair."
    kinds = len(masks.dominoes(earlier))
    if kinds > _MOST_LISTED:
        return f"Every domino that would fit {where} is ruled out there, so they do not pair."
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
    if kinds > _MOST_LISTED and outcomes and list(kept) == [cell] and not is_single(shown):
        end = f"{reason}."
    end += " That domino goes nowhere else." * is_reserved
    return phrases.fitted(
        f"{setting(state, cell)}. {end}",
        f"Go through the ways left to cover {phrases.cell(state.board, cell)}. {end}",
    )


def reserved_dominoes(state: State, cell: int) -> Finding | None:
    """Dominoes that as many separate cells need between them cannot go anywhere else."""
    wanted = state.dominoes_at(cell)
    copies = state.tray.copies(wanted)
    if not 0 < copies <= _MOST_RESERVED:
        return None
    takers = [cell]
    edges = {link.edge for link in state.open_links(cell)}
    free = {*chain(*compress(state.board.edges, [faces & ~wanted for faces in state.fits]))}
    for other in state.tray.empty:
        if other not in free:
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
    start = f"{opening(cells)} need separate dominoes"
    if len(takers) > state.tray.copies(wanted):
        return f"{start}, but only {names} {fit} there."
    return f"{start}, and only {names} {fit}, so those go nowhere else."


def only_place(state: State, domino: Domino) -> Finding | None:
    """A domino goes in the only place where it fits, or over the cell that all its places share."""
    if domino not in state.tray.indexes:
        return None
    faces = masks.both_faces(domino)
    edges = [edge for edge, fits in enumerate(state.fits) if fits & faces]
    copies = len(state.tray.indexes[domino])
    if len(edges) > max(4, copies):  # No more than four places share a cell.
        return None
    ends = [state.board.edges[edge] for edge in edges]
    shared = sorted(set(ends[0]).intersection(*ends)) if ends else []
    if len(edges) > copies and not shared:
        return None
    cells = sorted({cell for pair in ends for cell in pair})
    words = partial(_places_words, state, domino, edges)
    if len(edges) < copies:
        return Finding(cells or state.tray.empty, lambda: f"{words()}.", impossible=True)
    for edge in edges if len(edges) == copies else ():
        if len(moves := state.moves_on([edge], faces)) == 1:
            answer = partial(_answer, state, moves[0])
            return Finding(cells, words, state.settled_by(moves[0]), move=moves[0], answer=answer)
    return _claim_shared_cells(state, domino, edges, cells, shared)


def _claim_shared_cells(
    state: State, domino: Domino, edges: list[int], cells: list[int], shared: list[int]
) -> Finding | None:
    faces = masks.both_faces(domino)
    links = [(cell, link) for cell in shared for link in state.open_links(cell)]
    kept = {link.edge: faces if link.edge in edges else 0 for _, link in links}
    if not any(state.fits[edge] & ~mask or not mask for edge, mask in kept.items()):
        return None
    pips = dict.fromkeys(shared, 0)
    for cell, link in links:
        pips[cell] |= masks.halves(state.fits[link.edge] & faces)[link.side]
    words = partial(_claim_words, state, domino, edges, pips)
    return Finding(cells, words, state.narrowed(pips.items()), kept)


def _places_words(state: State, domino: Domino, edges: list[int]) -> str:
    copies = len(state.tray.indexes[domino])
    where = f"in only {phrases.some(len(edges), 'place')}" if edges else "nowhere"
    twins = f"The tray has {phrases.spelled(copies)} of {phrases.domino(state, domino)}. "
    return f"{twins * (copies > 1)}{_lead_in(state, domino, edges)} fits {where}"


def _answer(state: State, move: Move) -> str:
    twins = len(state.tray.indexes[min(move[1:]), max(move[1:])]) > 1
    return f"{'one lies ' * twins}{phrases.lying(state, move)}"


def _claim_words(state: State, domino: Domino, edges: list[int], pips: dict[int, int]) -> str:
    if len(edges) == 1:
        place = phrases.edge(state, edges[0])
        return f"{_places_words(state, domino, edges)}: {place}, one way round or the other."
    [(cell, shown)] = pips.items()
    name, lead_in = phrases.cell(state.board, cell), _lead_in(state, domino, edges)
    return f"{lead_in} covers {name} with its {one_of(shown)}, wherever it fits."


def _lead_in(state: State, domino: Domino, edges: list[int]) -> str:
    """Why the domino has few places, ending in its name: 'Only r2c4 can be 1, so the 4-1'."""
    name, reasons = phrases.domino(state, domino), []
    able = {v: [cell for cell in state.tray.empty if state.pips[cell] >> v & 1] for v in domino}
    value = min(domino, key=lambda value: len(able[value]))
    if not able[value]:
        reasons.append(f"no cell can be {value}")
    elif len(able[value]) <= _MOST_LISTED and len(state.tray.empty) > _MOST_LISTED:
        reasons.append(f"only {phrases.cells(state, able[value])} can be {value}")
    faces, broken, banned = masks.both_faces(domino), set(), False
    for edge, (first, second) in enumerate(state.board.edges):
        suited = faces & FIRST_IN[state.pips[first]] & SECOND_IN[state.pips[second]]
        if state.faces[edge] and suited & ~state.fits[edge]:
            if edge in state.board.inner_edges and not suited & state.rule_across(edge):
                broken.add(state.board.inner_edges[edge])
            else:
                banned = True
    if broken:
        is_outside = broken.isdisjoint(map(state.board.inner_edges.get, edges))
        if is_outside and len(broken) <= 3:
            labels = listed(sorted(area.label for area in broken), "or")
            reasons.append(f"{name} cannot lie inside region {labels}")
        else:
            reasons.append(f"{name} must keep the regions' rules")
        name = "it"
    if banned:
        reasons.append(f"{name} is ruled out in some spots")
        name = "it"
    return capital(f"{', and '.join(reasons)}, so {name}" if reasons else name)
