import re
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from pips_logic.drawing.svg import outline

SQUARES = list(product(range(5), repeat=2))


def polygons(path):
    return [
        [(float(x), float(y)) for x, y in re.findall(r"[ML](\S+) ([-\d.]+)", loop)]
        for loop in path.split("Z")[:-1]
    ]


def winding_number(path, x, y):
    return sum(
        1 if y2 > y1 else -1
        for points in polygons(path)
        for (x1, y1), (_, y2) in zip(points, points[1:] + points[:1], strict=True)
        if x1 > x and min(y1, y2) < y < max(y1, y2)
    )


@given(st.sets(st.sampled_from(SQUARES)), st.sampled_from([-1, 0, 2]))
def test_the_path_encloses_exactly_the_cells(cells, inset):
    path = outline(cells, 10, inset=inset)
    for row, column in SQUARES:
        assert winding_number(path, 10 * column + 5, 10 * row + 5) == ((row, column) in cells)


def test_the_line_runs_inside_the_cells():
    (corners,) = polygons(outline([(0, 0), (0, 1)], 10, inset=2))
    assert sorted(corners) == [(2, 2), (2, 8), (18, 2), (18, 8)]


def test_cells_that_touch_at_a_corner_have_a_loop_each():
    assert len(polygons(outline([(0, 0), (1, 1)], 10))) == 2


def test_an_inner_corner_is_rounded_the_other_way():
    path = outline([(0, 0), (1, 0), (1, 1)], 10, radius=3)
    assert sorted(re.findall(r"A3 3 0 0 (\d)", path)) == list("011111")
