"""The technique that asks where a domino can go."""

from functools import partial

from pips_logic.model import Domino
from pips_logic.reasoning import masks, phrases
from pips_logic.reasoning.masks import FIRST_IN, SECOND_IN
from pips_logic.reasoning.state import Finding, Move, State
from pips_logic.wording import capital, listed


def only_place(state: State, domino: Domino) -> Finding | None:
    """A domino goes in the only place where it fits, or over the cell that all its places share."""
    if domino not in state.tray.indexes:
        return None
    faces = masks.faces_of([domino])
    edges = [edge for edge, fits in enumerate(state.fits) if fits & faces]
    copies = len(state.tray.indexes[domino])
    if len(edges) > max(4, copies):  # No more than four places share a cell.
        return None
    cells = sorted({cell for edge in edges for cell in state.board.edges[edge]})
    words = partial(_places_words, state, domino, len(edges))
    if len(edges) < copies:
        return Finding(cells or state.tray.empty, lambda: f"{words()}.", impossible=True)
    for edge in edges if len(edges) == copies else ():
        if len(moves := state.moves_on([edge], faces)) == 1:
            return Finding(cells, words, move=moves[0], answer=partial(_answer, state, moves[0]))
    return _claim_shared_cells(state, domino, edges, cells)


def _claim_shared_cells(
    state: State, domino: Domino, edges: list[int], cells: list[int]
) -> Finding | None:
    faces = masks.faces_of([domino])
    shared = [cell for cell in cells if all(cell in state.board.edges[edge] for edge in edges)]
    links = [(cell, link) for cell in shared for link in state.open_links(cell)]
    kept = {link.edge: faces if link.edge in edges else 0 for _, link in links}
    if not any(state.fits[edge] & ~mask or not mask for edge, mask in kept.items()):
        return None
    pips = dict.fromkeys(shared, 0)
    for cell, link in links:
        pips[cell] |= masks.halves(state.fits[link.edge] & faces)[link.side]
    words = partial(_claim_words, state, domino, edges, pips)
    return Finding(cells, words, state.narrowed(pips.items()), kept)


def _places_words(state: State, domino: Domino, places: int) -> str:
    copies = len(state.tray.indexes[domino])
    count = {0: "is no such place", 1: "is only one such place"}.get(
        places, f"are only {phrases.spelled(places)} such places"
    )
    twins = f", and the tray has {phrases.spelled(copies)} of it" if copies > 1 else ""
    return f"{_need(state, domino)}{twins}. {capital(f'{_exceptions(state, domino)}there')} {count}"


def _answer(state: State, move: Move) -> str:
    twins = len(state.tray.indexes[min(move[1:]), max(move[1:])]) > 1
    return f"{'one' if twins else 'it'} lies {phrases.lying(state, move)}"


def _claim_words(state: State, domino: Domino, edges: list[int], pips: dict[int, int]) -> str:
    if len(edges) == 1:
        place = phrases.edge(state, edges[0])
        return f"{_places_words(state, domino, 1)}: it covers {place}, one way round or the other."
    [(cell, shown)] = pips.items()
    return (
        f"{_need(state, domino)}. {capital(f'{_exceptions(state, domino)}every')} such place "
        f"includes {phrases.cell(state.board, cell)}, so it covers that cell with its "
        f"{phrases.one_of(shown)}."
    )


def _need(state: State, domino: Domino) -> str:
    a, b = domino
    place = f"a cell that can be {a} paired with one that can be {b}"
    if a == b:
        place = f"a pair of cells that can both be {a}"
    return f"{capital(phrases.domino(state, domino))} needs {place}"


def _exceptions(state: State, domino: Domino) -> str:
    """Why places whose cells suit the domino do not count: an opening for a sentence, or none."""
    faces, broken, banned = masks.faces_of([domino]), set(), False
    for edge, (first, second) in enumerate(state.board.edges):
        suited = faces & FIRST_IN[state.pips[first]] & SECOND_IN[state.pips[second]]
        if state.faces[edge] and suited & ~state.fits[edge]:
            if edge in state.board.inner_edges and not suited & state.rule_across(edge):
                broken.add(state.board.inner_edges[edge].label)
            else:
                banned = True
    reasons = (
        [f"it would break the rule of region {listed(sorted(broken), 'or')}"] if broken else []
    )
    reasons += ["it is already ruled out"] if banned else []
    return f"apart from where {listed(reasons, 'or')}, " if reasons else ""
