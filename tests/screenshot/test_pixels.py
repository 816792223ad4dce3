import numpy as np
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from pips_logic.core.grid import connected_parts
from pips_logic.screenshot.pixels import blobs


@given(arrays(bool, array_shapes(min_dims=2, max_dims=2, max_side=12)))
def test_blobs_are_the_connected_parts(mask):
    expected = []
    for part in connected_parts(map(tuple, np.argwhere(mask).tolist())):
        rows, columns = zip(*part, strict=True)
        expected.append(((min(columns), min(rows), max(columns) + 1, max(rows) + 1), len(part)))
    assert sorted(blobs(mask, 1)) == sorted(expected)
