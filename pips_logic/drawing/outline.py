"""The outline of a set of cells, as the data of an SVG path."""

from collections.abc import Iterable, Iterator

from pips_logic.core.grid import Cell

Point = tuple[int, int]  # (x, y) of a corner of the grid, or a step along its lines.


def outline(cells: Iterable[Cell], size: float, *, inset: float = 0, radius: float = 0) -> str:
    """One closed loop for each part and each hole, with cells `size` wide.

    The line runs `inset` inside the cells (outside, if that is negative) and its corners are
    rounded by `radius`.
    """
    pieces = []
    for loop in _loops(set(cells)):
        for index, ((x, y), (ax, ay), (bx, by)) in enumerate(loop):
            # The cells lie to the right of each step, and (-dy, dx) points that way.
            left, top = x * size - (ay + by) * inset, y * size + (ax + bx) * inset
            pieces.append(f"{'L' if index else 'M'}{left - ax * radius:g} {top - ay * radius:g}")
            if radius:
                end = f"{left + bx * radius:g} {top + by * radius:g}"
                pieces.append(f"A{radius:g} {radius:g} 0 0 {int(ax * by > ay * bx)} {end}")
        pieces.append("Z")
    return "".join(pieces)


def _loops(cells: set[Cell]) -> Iterator[list[tuple[Point, Point, Point]]]:
    """Each loop as its corners: the point, the step that arrives and the step that leaves."""
    sides = {
        side
        for row, column in cells
        for beyond, side in (
            ((row - 1, column), ((column, row), (1, 0))),
            ((row, column + 1), ((column + 1, row), (0, 1))),
            ((row + 1, column), ((column + 1, row + 1), (-1, 0))),
            ((row, column - 1), ((column, row + 1), (0, -1))),
        )
        if beyond not in cells
    }
    walked = set()
    for side in sorted(sides):
        corners = []
        while side not in walked:
            walked.add(side)
            (x, y), (dx, dy) = side
            end = x + dx, y + dy
            # Turning right first keeps cells apart that touch only at a corner.
            step = next(s for s in ((-dy, dx), (dx, dy), (dy, -dx)) if (end, s) in sides)
            if step != (dx, dy):
                corners.append((end, (dx, dy), step))
            side = end, step
        if corners:
            yield corners
