import pytest

from pips_logic import PuzzleError, formats
from pips_logic.generator import parse_shape
from pips_logic.generator.outlines import as_shape
from tests.support import SAMPLE

DRAWING = "####\n#.##\n####\n.#..\n"


@pytest.mark.parametrize(
    "text",
    [
        DRAWING,
        DRAWING.replace("#", "*"),
        DRAWING.replace("#", "x").replace(".", "-"),
        DRAWING.replace("#", "1").replace(".", "0"),
        DRAWING.replace("#", "⬛\ufe0f").replace(".", "⬜"),
        DRAWING.replace(".", " "),
        DRAWING.replace("\n", "\r\n").encode("utf-16"),
        "# My first shape: a key\n\n" + DRAWING + "#done\n",
        "####  # the top\n#.##\n####\n.#\n",
        "\n   # # # #\n   # . # #\n   # # # #\n   . # . .\n",
        "X X X X\nX   X X\nX X X X\n  X\n",
        "x\tx\tx\tx\nx\t\tx\tx\nx\tx\tx\tx\n\tx\t\t\n",
        "......\n.####.\n.#.##.\n.####.\n..#...\n",
        "ABB*\nA.BD\nCEED\n.F..\n",
        *(formats.dumps([SAMPLE], to) for to in formats.FORMATS),
    ],
)
def test_a_shape_as_people_draw_it(text):
    assert parse_shape(text) == set(SAMPLE.cells)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("###", "it has 3 cells, an odd number"),
        ("###\n.#.", "3 dark and 1 light"),
        ("##.###.#", "the part at row 1, column 4 has 3 cells"),
        (".#..#.\n######\n.#..#.", "without a partner"),
        ("########\n" * 8, "more than 56 cells"),
        ("....", "no cells"),
        ("", "empty"),
        ("My heart\n##\n", "line 1"),
        (formats.dumps([SAMPLE, SAMPLE], "nyt"), "one puzzle"),
    ],
)
def test_a_shape_that_will_not_do_is_told_why(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        parse_shape(text)


@pytest.mark.parametrize("value", ["##", 7, [(0, 0), (0, -1)], [(0, 0), (0, 1.0)], [(0, 0, 0)]])
def test_cells_from_python_are_validated(value):
    with pytest.raises(PuzzleError, match="shape"):
        as_shape(value)
