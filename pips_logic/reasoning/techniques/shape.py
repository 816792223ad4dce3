"""Techniques that look at the board's shape, and not at pips."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pips_logic.core.grid import is_dark, parts_of, reachable
from pips_logic.core.matching import largest_matching
from pips_logic.core.wording import opening
from pips_logic.reasoning import phrases
from pips_logic.reasoning.masks import cached
from pips_logic.reasoning.state import Finding, State

# Which cells may pair: each edge as its dark cell and its light cell, on a chessboard.
Edges = tuple[tuple[int, int], ...]
_Graph = dict[int, list[int]]


class Obstacle(NamedTuple):
    """Cells that cannot all be covered."""

    cells: list[int]
    partners: list[int] | None  # Their too few neighbours. None for an odd area, cut off.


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
    more = ", then ".join(f"{a} must pair with {b}" for a, b in others)
    return f"{start}. Then {more}." if others else f"{start}."


def suspect_edges(state: State) -> list[int]:
    """The open edges that no tiling uses."""
    edges = _open_edges(state)
    usable = _usable_edges(tuple(edges.values()))
    return [edge for edge, pair in edges.items() if pair not in usable]


def cut_off(state: State, edge: int) -> Finding | None:
    """No domino lies where it would leave cells that cannot be covered."""
    if not state.faces[edge]:
        return None
    edges = _open_edges(state)
    usable = _usable_edges(tuple(edges.values()))
    if edges[edge] in usable:
        return None
    if not usable and (found := obstacle(state)):
        text = f"That leaves {obstacle_words(state, found)}."
        return Finding(found.cells, lambda: text, impossible=True)
    ends = state.board.edges[edge]
    beside = {link.other for end in ends for link in state.open_links(end)}.difference(ends)
    if any(len(state.open_links(cell)) == 1 for cell in beside):
        return None  # That cell is a dead end, which is quicker to tell.
    words = partial(_cut_off_words, state, edge)
    return Finding(state.board.edges[edge], words, faces={edge: 0})


def _cut_off_words(state: State, edge: int) -> str:
    found = obstacle(state, without=state.board.edges[edge])
    assert found is not None
    pair, trouble = phrases.edge(state, edge), obstacle_words(state, found)
    return f"A domino on {pair} would leave {trouble}, so they do not pair."


def _open_edges(state: State) -> dict[int, tuple[int, int]]:
    board = state.board
    return {
        edge: (first, second) if is_dark(board.cells[first]) else (second, first)
        for edge, (first, second) in enumerate(board.edges)
        if state.faces[edge]
    }


def obstacle_words(state: State, found: Obstacle) -> str:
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


def obstacle(state: State, without: tuple[int, ...] = ()) -> Obstacle | None:
    """The plainest reason why the empty cells, `without` some, cannot be tiled, or None."""
    cells = [cell for cell in state.tray.empty if cell not in without]
    graph = _graph(cells, tuple(_open_edges(state).values()))
    odd = [sorted(part) for part in parts_of(graph, graph.__getitem__) if len(part) % 2]
    if odd:
        return Obstacle(min(odd, key=len), None)
    partner = largest_matching(graph, graph.__getitem__)
    crowds = [_rivals(graph, partner, cell) for cell in cells if cell not in partner]
    if not crowds:
        return None
    crowd = min(crowds, key=len)
    return Obstacle(sorted(crowd), sorted({other for cell in crowd for other in graph[cell]}))


@cached
def _usable_edges(edges: Edges) -> frozenset[tuple[int, int]]:
    """The edges that some tiling of their cells uses."""
    graph = _graph(sorted({cell for edge in edges for cell in edge}), edges)
    partner = largest_matching(graph, graph.__getitem__)
    if len(partner) < len(graph):
        return frozenset()
    # An edge can be swapped into the tiling when it closes a cycle of displaced dominoes.
    rivals = {dark: _rivals(graph, partner, dark) for dark in {dark for dark, _ in edges}}
    return frozenset((dark, light) for dark, light in edges if dark in rivals[partner[light]])


def _graph(cells: list[int], edges: Edges) -> _Graph:
    graph: _Graph = {cell: [] for cell in cells}
    for dark, light in edges:
        if dark in graph and light in graph:
            graph[dark].append(light)
            graph[light].append(dark)
    return graph


def _rivals(graph: _Graph, partner: dict[int, int], start: int) -> list[int]:
    """`start`, the cells whose partners it could take, those whose partners they could, and on."""
    return reachable(start, lambda cell: (partner[other] for other in graph[cell]))
