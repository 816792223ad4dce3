import unicodedata
from itertools import product

import pytest

from pips_logic.drawing.terminal import ASCII, ASCII_DOTTED, DASHED, ROUND, THIN, junction

DIRECTIONS = list(product([False, True], repeat=4))[1:]


@pytest.mark.parametrize("pen", [THIN, ROUND, DASHED])
def test_each_character_has_the_lines_that_unicode_says(pen):
    for up, down, left, right in DIRECTIONS:
        name = unicodedata.name(junction(up, down, left, right, pen))
        words = name.replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT").split()
        assert [word in words for word in ("UP", "DOWN", "LEFT", "RIGHT")] == [
            up,
            down,
            left,
            right,
        ]


@pytest.mark.parametrize("pen", [ASCII, ASCII_DOTTED])
def test_ascii_pens_draw_something_wherever_there_is_a_line(pen):
    assert pen.isascii()
    assert junction(False, False, False, False, pen) == " "
    assert " " not in [junction(*directions, pen) for directions in DIRECTIONS]
