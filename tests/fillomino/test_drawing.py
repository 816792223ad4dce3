import re
from xml.etree import ElementTree

from pips_logic.fillomino import draw_svg, draw_text
from tests.fillomino.support import TINY, TINY_ANSWER, example


def test_finished_groups_are_solid_and_growing_ones_dashed():
    assert draw_text(TINY, [[0, 0, 2], [3, 0, 0]], marked=[(1, 0)]).split("\n") == [
        "    1   2   3",
        "  ┌───┬───┬───┐",
        "1 │(1)│ . │ 2 │",
        "  ├───┤   │   │",
        "2 │[3]╎ . │(2)│",
        "  └───┴───┴───┘",
    ]


def test_colour_and_ascii_keep_the_layout():
    grid = example("spreadsheet.csv")
    plain, coloured = draw_text(grid), draw_text(grid, colour=True)
    assert coloured != plain == re.sub(r"\x1b\[[\d;]+m", "", coloured)
    in_ascii = draw_text(grid, ascii_only=True)
    assert in_ascii.isascii() and len(in_ascii) == len(plain)


def test_a_picture_tells_givens_from_deductions():
    texts = ElementTree.fromstring(draw_svg(TINY, TINY_ANSWER)).findall(".//{*}text")
    assert [text.text for text in texts] == list("132332")
    assert [text.text for text in texts if text.get("font-weight") == "700"] == ["1", "2"]


def test_a_picture_dashes_only_unfinished_groups():
    assert draw_svg(TINY).count('dasharray="4 4"') == 1
    assert draw_svg(TINY, TINY_ANSWER).count('dasharray="4 4"') == 0


def test_touching_groups_differ_clearly_in_hue():
    for other in range(5, 150):
        a, b = map(float, re.findall(r"hsl\(([\d.]+)", draw_svg([[4, other]])))
        assert 30 <= abs(a - b) <= 330
