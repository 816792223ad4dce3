"""Techniques that look at the board's shape, and not at pips."""

from collections.abc import Sequence
from functools import partial

from pips_logic.core.grid import is_dark
from pips_logic.core.wording import opening
from pips_logic.reasoning import phrases, tiling
from pips_logic.reasoning.state import Finding, State


def dead_end(state: State, cell: int) -> Finding | None:
    """A cell with one neighbour left shares a domino with it."""
    links = state.open_links(cell)
    if len(links) != 1:
        return None
    edge, other, _ = links[0]
    closed = {link.edge: 0 for link in state.open_links(other) if link.edge != edge}
    if not closed:
        return None
    return Finding((cell, other), partial(dead_end_words, state, [(cell, other)]), faces=closed)


def dead_end_words(state: State, pairs: Sequence[Sequence[int]]) -> str:
    """One dead end, or several in the order in which they arise."""
    named = [[phrases.cell(state.board, cell) for cell in pair] for pair in pairs]
    (name, partner), *others = named
    start = f"{opening(name)} can pair only with {partner}"
    if not others:
        return f"{start}, so one domino covers both."
    return f"{start}. Then {', then '.join(f'{a} must pair with {b}' for a, b in others)}."


def suspect_edges(state: State) -> list[int]:
    """The open edges that no tiling uses."""
    edges = open_edges(state)
    usable = tiling.usable_edges(tuple(edges.values()))
    return [edge for edge, pair in edges.items() if pair not in usable]


def cut_off(state: State, edge: int) -> Finding | None:
    """No domino lies where it would leave cells that cannot be covered."""
    if not state.faces[edge]:
        return None
    edges = open_edges(state)
    usable = tiling.usable_edges(tuple(edges.values()))
    if edges[edge] in usable:
        return None
    if not usable and (found := obstacle(state)):
        return Finding(found.cells, partial(_no_tiling_words, state, found), impossible=True)
    words = partial(_cut_off_words, state, edge)
    return Finding(state.board.edges[edge], words, faces={edge: 0})


def _no_tiling_words(state: State, found: tiling.Obstacle) -> str:
    return f"That leaves {obstacle_words(state, found)}."


def _cut_off_words(state: State, edge: int) -> str:
    found = obstacle(state, without=state.board.edges[edge])
    assert found is not None
    pair, trouble = phrases.edge(state, edge), obstacle_words(state, found)
    return f"A domino on {pair} would leave {trouble}, so they do not pair."


def open_edges(state: State) -> dict[int, tuple[int, int]]:
    board = state.board
    return {
        edge: (first, second) if is_dark(board.cells[first]) else (second, first)
        for edge, (first, second) in enumerate(board.edges)
        if state.faces[edge]
    }


def obstacle(state: State, without: tuple[int, ...] = ()) -> tiling.Obstacle | None:
    cells = [cell for cell in state.tray.empty if cell not in without]
    return tiling.obstacle(cells, tuple(open_edges(state).values()))


def obstacle_words(state: State, found: tiling.Obstacle) -> str:
    """What follows 'it leaves'."""
    count, first = len(found.cells), phrases.cell(state.board, found.cells[0])
    if count == 1:
        return f"{first} with no partner"
    if found.partners is None:
        return f"{phrases.spelled(count)} cells, an odd number, shut in around {first}"
    partners = phrases.some(len(found.partners), "neighbour")
    if count <= 3:
        return f"{phrases.cells(state, found.cells)} with only {partners} between them"
    return (
        f"{phrases.some(count, 'cell')} of one chessboard colour, starting at {first}, "
        f"with only {partners} between them"
    )
