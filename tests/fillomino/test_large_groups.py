from itertools import islice

import pytest

from pips_logic.core.limits import Deadline
from pips_logic.fillomino import check, decide, hint, parse
from pips_logic.fillomino.sat import sat_search
from pips_logic.fillomino.solving import search
from pips_logic.fillomino.state import GridState
from tests.fillomino.support import large_groups, read_puzzles

pytestmark = pytest.mark.sweep


def start(grid):
    return GridState(grid, None, Deadline(None))


@pytest.mark.parametrize("grid", large_groups()[:8])
def test_the_search_agrees_with_clauses_that_know_nothing_of_joining(grid):
    [answer] = filter(None, search(start(grid)))
    assert list(filter(None, sat_search(start(grid)))) == [answer]
    assert not check(grid, answer)


@pytest.mark.parametrize("turns", range(2))
def test_clues_of_19_need_little_search(data, turns):
    grid = parse((data / "fillomino" / "large-clues.txt").read_text())
    for _ in range(turns):
        grid = tuple(zip(*grid[::-1], strict=True))
    nodes = list(islice(search(start(grid)), 1000))
    [answer] = filter(None, nodes)
    assert len(nodes) < 1000 and not check(grid, answer)
    assert decide(grid).status == "unique"
    assert all(answer[r][c] == n for (r, c), n in hint(grid).steps[-1].placed)


def test_a_group_with_room_to_stray_does_not_draw_the_search(data):
    """Branching first on the pieces of this puzzle's 55 would take nearly 1,800 nodes."""
    [grid] = [grid for grid, _ in read_puzzles("janko", 100) if max(map(max, grid)) == 55]
    assert len(list(islice(search(start(grid)), 1000))) < 1000
