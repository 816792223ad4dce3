import pytest

from pips_logic import PuzzleError
from pips_logic.generator.given_shapes import as_shape


@pytest.mark.parametrize("value", ["##", 7, [(0, 0), (0, -1)], [(0, 0), (0, 1.0)], [(0, 0, 0)]])
def test_cells_from_python_are_validated(value):
    with pytest.raises(PuzzleError, match="shape"):
        as_shape(value)
