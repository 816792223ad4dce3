"""The technique that asks where a domino can go."""

from functools import partial

from pips_logic.core.model import Domino
from pips_logic.core.wording import capital, listed
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.masks import FIRST_IN, SECOND_IN
from pips_logic.reasoning.state import Finding, Move, State

_MOST_CELLS_NAMED = 4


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
            return Finding(cells, words, move=moves[0], answer=partial(_answer, state, moves[0]))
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
    name = phrases.cell(state.board, cell)
    return (
        f"{_lead_in(state, domino, edges)} fits only in places that include {name}. "
        f"It covers {name} with its {phrases.one_of(shown)}."
    )


def _lead_in(state: State, domino: Domino, edges: list[int]) -> str:
    """Why the domino has few places, ending in its name: 'Only r2c4 can be 1, so the 4-1'."""
    name, reasons = phrases.domino(state, domino), []
    able = {v: [cell for cell in state.tray.empty if state.pips[cell] >> v & 1] for v in domino}
    value = min(domino, key=lambda value: len(able[value]))
    if not able[value]:
        reasons.append(f"no cell can be {value}")
    elif len(able[value]) <= _MOST_CELLS_NAMED and len(state.tray.empty) > _MOST_CELLS_NAMED:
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
