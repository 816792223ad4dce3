"""Whether cells can be paired off into dominoes, whatever their pips, and if not, why not."""

from collections.abc import Iterator
from typing import NamedTuple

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
    odd = [part for part in _parts(graph) if len(part) % 2]
    if odd:
        return Obstacle(min(odd, key=len), None)
    partner = _largest_matching(graph)
    crowds = [_rivals(graph, partner, cell) for cell in cells if cell not in partner]
    if not crowds:
        return None
    crowd = min(crowds, key=len)
    return Obstacle(sorted(crowd), sorted({other for cell in crowd for other in graph[cell]}))


@remembered
def usable_edges(edges: Edges) -> frozenset[tuple[int, int]]:
    """The edges that some tiling of their cells uses."""
    graph = _graph(sorted({cell for edge in edges for cell in edge}), edges)
    partner = _largest_matching(graph)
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


def _parts(graph: _Graph) -> Iterator[list[int]]:
    seen = set()
    for start in graph:
        if start not in seen:
            seen.add(start)
            part = [start]
            for cell in part:
                found = [other for other in graph[cell] if other not in seen]
                seen.update(found)
                part += found
            yield sorted(part)


def _largest_matching(graph: _Graph) -> dict[int, int]:
    partner: dict[int, int] = {}

    def pair_off(cell: int, tried: set[int]) -> bool:
        for other in graph[cell]:
            if other not in tried:
                tried.add(other)
                if other not in partner or pair_off(partner[other], tried):
                    partner[cell], partner[other] = other, cell
                    return True
        return False

    for cell in graph:
        if cell not in partner:
            pair_off(cell, set())
    return partner


def _rivals(graph: _Graph, partner: dict[int, int], start: int) -> set[int]:
    """`start`, the cells whose partners it could take, those whose partners they could, and on."""
    found, queue = {start}, [start]
    for cell in queue:
        for other in graph[cell]:
            if partner[other] not in found:
                found.add(partner[other])
                queue.append(partner[other])
    return found
