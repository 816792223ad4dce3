from hypothesis import given
from hypothesis import strategies as st

from pips_logic.core.grid import connected_parts
from pips_logic.fillomino.bits import BitGrid

BOARD = BitGrid(4, 5)
cell_sets = st.integers(0, BOARD.everywhere).map(lambda bits: BOARD.everywhere & ~bits)


@given(cell_sets)
def test_parts_are_the_connected_ones(cells):
    parts = [list(BOARD.cells(part)) for part in BOARD.parts(cells)]
    assert parts == connected_parts(BOARD.cells(cells))


@given(cell_sets)
def test_every_cell_that_splits_a_part_is_narrow(cells):
    whole = set(BOARD.cells(cells))
    parts = len(connected_parts(whole))
    splitting = {cell for cell in whole if len(connected_parts(whole - {cell})) > parts}
    assert splitting <= set(BOARD.cells(BOARD.narrows(cells)))


def test_an_open_field_has_no_narrows():
    assert not BOARD.narrows(BOARD.everywhere)
