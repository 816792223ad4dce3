"""Whether cells can be paired off into dominoes, whatever their pips, and if not, why not."""

from typing import NamedTuple

from pips_logic.core.grid import parts_of, reachable
from pips_logic.core.matching import largest_matching
from pips_logic.reasoning.masks import remembered

# Which cells may pair: each edge as its dark cell and its light cell, on a chessboard.
Edges = tuple[tuple[int, int], ...]
_Graph = dict[int, list[int]]


class Obstacle(NamedTuple):
    """Cells that cannot all be covered."""

    cells: list[int]
    partners: list[int] | None  # Their too few neighbours. None for an odd area, cut off.


def obstacle(cells: list[int], edges: Edges) -> Obstacle | None:
    """The plainest reason why `cells` have no tiling, if they have none."""
    graph = _graph(cells, edges)
    odd = [sorted(part) for part in parts_of(graph, graph.__getitem__) if len(part) % 2]
    if odd:
        return Obstacle(min(odd, key=len), None)
    partner = largest_matching(graph, graph.__getitem__)
    crowds = [_rivals(graph, partner, cell) for cell in cells if cell not in partner]
    if not crowds:
        return None
    crowd = min(crowds, key=len)
    return Obstacle(sorted(crowd), sorted({other for cell in crowd for other in graph[cell]}))


@remembered
def usable_edges(edges: Edges) -> frozenset[tuple[int, int]]:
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
