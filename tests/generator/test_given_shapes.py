import pytest

from pips_logic import PuzzleError, formats
from pips_logic.generator import parse_shape
from pips_logic.generator.given_shapes import as_shape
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
        *(DRAWING.replace(".", gap) for gap in "•–░~oO"),
        DRAWING.replace("#", "X").replace(".", "O"),
        DRAWING.replace("#", "□"),
        "X,X,X,X\nx,,x,x\n \nx,x,x,x\n,x,,\n",
        DRAWING.replace("\n", "\n\n"),
        *(f"{title}\n{DRAWING}" for title in ("KEY", "# KEY", "# v2", "4x4", "Shape: a key\n---")),
        *(
            f"{size}\n{DRAWING.replace('#', mark)}"
            for size in ("4 4", "4,4", "4X4", "4 x 4")
            for mark in "#*Xx1"
        ),
        "1234\n" + DRAWING.replace("#", "X"),
        f"```text\n{DRAWING}```\n",
        "####\n# a remark\n#.##\n####\n.#..\n",
        "+----+\n|####|\n|#.##|\n|####|\n|.#..|\n+----+\n",
        "|x|x|x|x|\n|-|-|-|-|\n|x| |x|x|\n|x|x|x|x|\n| |x| | |\n",
        'sep=;\nMy key;;;\n"x";"x";"x";"x"\n"x";"";"x";"x"\nx;x;x;x\n;x;;\n',
        DRAWING.replace(".", "0,0;").replace("#", "1,0;").replace(",", "."),
        DRAWING.replace(".", "FALSE,").replace("#", "TRUE,"),
        "ABB*\nA.BD\nCEED\n.F..\n",
        *(formats.dumps([SAMPLE], to) for to in formats.FORMATS),
    ],
)
def test_a_shape_as_people_draw_it(text):
    assert parse_shape(text) == set(SAMPLE.cells)


@pytest.mark.parametrize("text", ["1 1\n1 1", "1 2\n3 4", "2 2\n3 3"])
def test_two_digits_like_those_below_are_a_row(text):
    assert parse_shape(text) == {(0, 0), (0, 1), (1, 0), (1, 1)}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("###", "it has 3 cells, an odd number"),
        ("###\n.#.", "r1c1 and r1c3 with only one neighbour"),
        ("##.###.#", "r1c8 with no partner"),
        (".#..#.\n######\n.#..#.", "r1c2 and r2c1 with only one neighbour"),
        ("########\n" * 8, "more than 56 cells"),
        ("....", "no cells"),
        ("", "empty"),
        ("x,x,Remarks\nx,x,", "line 1"),
        ("AA\nA: 9x\ndominoes: 1-2", "line 2"),
        ("5 3\nXXXX\nXXXX", "line 1: '5 3' may be the size or a row"),
        ("2\n4\nXXXX\nXXXX", "line 1: '2' may be the size or a row"),
        ("2 4\n1122\n3344", "line 1: '2 4' may be the size or a row"),
        ("##\nMy heart\n##\n", "line 2"),
        ("####\n#??#\n####", r"line 2: '#\?\?#' has '\?', which may be a cell or a gap"),
        ("##\n#### the top\n##", "line 2"),
        ("[[1, 1], [1, 1]]", "a row to a line"),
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
