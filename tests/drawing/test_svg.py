from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from pips_logic import Puzzle
from pips_logic.drawing.svg import draw_sheet, draw_svg, picture
from tests.drawing.strategies import cells, faulty_placements
from tests.strategies import puzzles
from tests.support import SAMPLE, SAMPLE_SOLUTION


def elements(svg, tag):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def texts(svg):
    return [element.text for element in elements(svg, "text")]


@given(st.integers(0, 6))
def test_every_pip_is_drawn_once_on_the_board_or_in_the_tray(laid):
    svg = draw_svg(SAMPLE, SAMPLE_SOLUTION[:laid])
    assert len(elements(svg, "circle")) == sum(map(sum, SAMPLE.dominoes))
    assert texts(svg) == ["A", "<3", "B", "=", "D", "≠", "C", "4", "E", ">8", "F", "0"]


@given(puzzles(), faulty_placements, st.lists(cells))
def test_anything_draws_at_a_sane_size(p, placed, marked):
    root = ElementTree.fromstring(draw_svg(p, placed, marked=marked))
    assert 0 < float(root.get("width")) < 1000
    assert 0 < float(root.get("height")) < 1200


def test_marks_show_by_their_shape_as_well_as_their_colour():
    svg = draw_svg(SAMPLE, marked=[(0, 0), (2, 2)])
    assert sum("stroke-dasharray" in path.attrib for path in elements(svg, "path")) == 2


def test_a_constructors_name_stays_text():
    p = Puzzle(SAMPLE.regions, SAMPLE.dominoes, constructor='<script>"&\x00')
    svg = draw_svg(p)
    assert not elements(svg, "script")
    assert 'by <script>"&\\x00' in texts(svg)


def test_a_sheet_holds_every_picture():
    sheet = draw_sheet([picture(SAMPLE, title=f"No. {n}") for n in range(7)])
    assert [text for text in texts(sheet) if "No." in text] == [f"No. {n}" for n in range(7)]


def test_a_puzzle_draws_itself_in_a_notebook_without_its_answer():
    p = Puzzle(SAMPLE.regions, SAMPLE.dominoes, SAMPLE_SOLUTION, labels=SAMPLE.labels)
    assert p._repr_svg_() == draw_svg(SAMPLE)
