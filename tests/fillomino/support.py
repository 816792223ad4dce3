"""What the Fillomino tests and benchmark share: real puzzles, brute force and a step checker."""

import json
from functools import cache

from hypothesis import strategies as st

from pips_logic.core.grid import connected_parts, neighbours
from pips_logic.fillomino import parse
from tests.support import DATA, ROOT

EXAMPLES = ROOT / "examples" / "fillomino"
TINY, TINY_ANSWER = ((1, 0, 0), (0, 0, 2)), ((1, 3, 2), (3, 3, 2))


def example(name):
    return parse((EXAMPLES / name).read_bytes())


def empty(rows, columns):
    return ((0,) * columns,) * rows


def read_records(name):
    lines = (DATA / "fillomino" / f"{name}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def read_puzzles(name, most_cells=10_000):
    """Pairs of givens and the stored answer."""
    return [
        (tuple(map(tuple, record["givens"])), tuple(map(tuple, record["solution"])))
        for record in read_records(name)
        if record["rows"] * record["cols"] <= most_cells
    ]


def large_groups():
    """Random fillings with a group of 15 to 26, thinned while they kept to one solution."""
    lines = (ROOT / "tests" / "fillomino" / "large-groups.jsonl").read_text().splitlines()
    return [parse(line) for line in lines]


@cache
def every_filling(rows, columns):
    """All solutions of an empty grid, by cutting it into pieces in every way."""

    def fill(free, numbers):
        if not free:
            yield tuple(tuple(numbers[r, c] for c in range(columns)) for r in range(rows))
            return
        pieces = {frozenset([min(free)])}
        while pieces:
            for piece in pieces:
                if all(numbers.get(n) != len(piece) for cell in piece for n in neighbours(cell)):
                    yield from fill(free - piece, numbers | dict.fromkeys(piece, len(piece)))
            pieces = {p | {n} for p in pieces for c in p for n in neighbours(c) if n in free - p}

    return sorted(fill({(r, c) for r in range(rows) for c in range(columns)}, {}))


def brute_force(grid, max_number=None):
    givens = [(r, c, n) for r, row in enumerate(grid) for c, n in enumerate(row) if n]
    return [
        answer
        for answer in every_filling(len(grid), len(grid[0]))
        if all(answer[r][c] == n for r, c, n in givens)
        and (max_number is None or max(map(max, answer)) <= max_number)
    ]


@st.composite
def small_grids(draw):
    """Part of a solution, and sometimes a stray number that may spoil it."""
    rows, columns = draw(st.sampled_from([(3, 4), (4, 3), (3, 3), (2, 5), (1, 8), (6, 1), (1, 1)]))
    answer = draw(st.sampled_from(every_filling(rows, columns)))
    cells = st.tuples(st.integers(0, rows - 1), st.integers(0, columns - 1))
    numbers = {(r, c): answer[r][c] for r, c in draw(st.lists(cells, min_size=3, max_size=6))}
    numbers |= draw(st.dictionaries(cells, st.integers(1, 7), max_size=1))
    return tuple(tuple(numbers.get((r, c), 0) for c in range(columns)) for r in range(rows))


caps = st.none() | st.integers(1, 8)


def replay(grid, steps, answer):
    """Hold each step to `answer`, and require that they finish the grid."""
    filled = [list(row) for row in grid]
    crossed = set()
    for step in steps:
        assert step.text.endswith(".") and "{" not in step.text
        assert _longest(step) <= 60, step
        assert bool(step.placed) != bool(step.crossed_out)
        assert bool(step.what_if) == (step.technique == "trial")
        for (r, c), number in step.crossed_out:
            assert not filled[r][c] and answer[r][c] != number, step
        if step.technique == "one way out":
            assert _is_only_way_out(filled, crossed, *step.placed[0]), step
        for (r, c), number in step.placed:
            assert not filled[r][c] and answer[r][c] == number, step
            filled[r][c] = number
        crossed.update(step.crossed_out)
    assert tuple(map(tuple, filled)) == answer


def _longest(step):
    return max([len(step.text.split()), *map(_longest, step.what_if)])


def _is_only_way_out(filled, crossed, cell, number):
    """Whether a reader who knows only the steps shown would agree."""
    numbers = {(r, c): n for r, row in enumerate(filled) for c, n in enumerate(row)}
    open_cells = {c for c, n in numbers.items() if not n and (c, number) not in crossed}
    return any(
        len(group) < number and open_cells & {n for c in group for n in neighbours(c)} == {cell}
        for group in connected_parts(c for c, n in numbers.items() if n == number)
    )
