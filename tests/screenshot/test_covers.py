"""Whatever lies over a screenshot is a doubt at that place.

The painted sample has cells of 90 pixels, and the top left corner of its board is at (120, 350).
"""

import random

import pytest
from PIL import ImageDraw

from pips_logic import Puzzle
from pips_logic.screenshot import read
from tests.screenshot.copies import saved
from tests.screenshot.covers import COVERS, pen_mark, pointer_or_home_bar, spoiled_copies
from tests.screenshot.painter import EXAMPLE_PLACED, paint
from tests.screenshot.real import is_exact, outcome
from tests.support import SAMPLE, SAMPLE_SOLUTION

BEIGE = 224, 203, 197


def middle(cell):
    return 165 + 90 * cell[1], 395 + 90 * cell[0]


def covered(cell, half, colour, placed=None, dark=False):
    """The reading of the sample with a square button on a cell."""
    (x, y), image = middle(cell), paint(SAMPLE, placed, dark=dark).reduce(2)
    ImageDraw.Draw(image, "RGBA").rectangle((x - half, y - half, x + half, y + half), colour)
    return read(saved(image))


def doubted(reading):
    return {cell for doubt in reading.doubts for cell in doubt.cells}


@pytest.mark.parametrize(
    ("half", "colour", "dark"),
    [
        (25, BEIGE, False),
        (40, BEIGE, False),
        (40, (200, 200, 200, 150), True),
        (55, "white", False),
        (55, "black", False),
        (55, (18, 18, 18), True),
    ],
)
def test_a_covered_cell_stays_on_the_board_and_is_doubted(half, colour, dark):
    reading = covered((0, 1), half, colour, dark=dark)
    assert set(reading.puzzle.cells) == set(SAMPLE.cells)
    assert (0, 1) in doubted(reading)
    assert all(row <= 1 and column <= 2 for row, column in doubted(reading))


def test_cells_under_a_bar_of_the_colour_of_the_page_are_known_by_their_rim():
    image = paint(SAMPLE).reduce(2)
    ImageDraw.Draw(image).rounded_rectangle((136, 340, 192, 565), 22, "white")
    reading = read(saved(image))
    assert set(reading.puzzle.cells) == set(SAMPLE.cells)
    assert {(0, 0), (1, 0)} <= doubted(reading)


def test_a_dot_on_a_bare_cell_is_no_laid_domino():
    reading = covered((0, 1), 7, (68, 68, 68))
    assert is_exact(reading, SAMPLE, [None] * 6)
    assert doubted(reading) == {(0, 1)}


@pytest.mark.parametrize("colour", ["red", "black", "white"])
def test_a_mark_on_a_laid_half_is_doubted_with_its_domino(colour):
    reading = covered((0, 1), 8, colour, SAMPLE_SOLUTION)
    (index,) = {index for doubt in reading.doubts for index in doubt.dominoes}
    assert (0, 1) in reading.placed[index]
    assert doubted(reading) == {(0, 1)}


@pytest.mark.parametrize("colour", ["red", "black"])
def test_a_dot_that_makes_another_number_in_the_tray_is_doubted(colour):
    image = paint(SAMPLE).reduce(2)
    ImageDraw.Draw(image).circle((108, 1065), 5, colour)  # In the middle of a blank half.
    assert {doubt.dominoes for doubt in read(saved(image)).doubts} - {()} == {(0,)}


def test_a_white_mark_on_a_badge_is_doubted():
    image = paint(SAMPLE).reduce(2)
    ImageDraw.Draw(image).line((387, 540, 399, 504), "white", 4)
    assert doubted(read(saved(image))) == {(0, 1), (0, 2), (1, 2)}


def test_a_finished_board_with_a_row_cropped_off_is_no_smaller_puzzle():
    rows = [[(row, 0), (row, 1)] for row in range(3)]
    puzzle = Puzzle([("sum", 3, cells) for cells in rows], [(1, 2), (0, 3), (2, 1)])
    image = paint(puzzle, [tuple(cells) for cells in rows]).reduce(2)
    _, top, _, bottom = read(saved(image)).board_box
    reading = read(saved(image.crop((0, round(400 * (2 * top + bottom)), 600, 1200))))
    assert any("picture's edge" in d.message and (0, 0) in d.cells for d in reading.doubts)


def test_a_hidden_badge_gives_way_to_a_rule_that_always_holds():
    image = paint(SAMPLE).reduce(2)
    ImageDraw.Draw(image).circle((300, 709), 42, "white")
    reading = read(saved(image))
    (region,) = {*reading.puzzle.regions} - {*SAMPLE.regions}
    assert region == ("less", 6 * len(region.cells) + 1, region.cells)
    assert region.cells in {known.cells for known in SAMPLE.regions}
    assert any(d.cells == region.cells and "always holds" in d.message for d in reading.doubts)


@pytest.mark.parametrize(("width", "remark"), [(498, "is a guess"), (487, "covered or cut off")])
def test_a_badge_at_the_edge_is_doubted(width, remark):
    doubts = read(saved(paint(SAMPLE, SAMPLE_SOLUTION).reduce(2).crop((0, 0, width, 1200)))).doubts
    assert any(remark in doubt.message and doubt.cells == ((1, 3), (2, 3)) for doubt in doubts)


def test_a_badge_with_its_text_hidden_is_called_a_guess():
    image = paint(SAMPLE).reduce(2)
    ImageDraw.Draw(image).circle((390, 635), 20, "grey")
    assert any("is a guess" in d.message and (2, 2) in d.cells for d in read(saved(image)).doubts)


def test_a_bar_across_the_tray_leaves_doubts_where_it_hides_pips():
    image = paint(SAMPLE).reduce(2)
    ImageDraw.Draw(image).line((170, 1128, 430, 1128), "black", 6)
    doubts = read(saved(image)).doubts
    assert {index for doubt in doubts for index in doubt.dominoes} == {4, 5}


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("placed", "dark"), [([None] * 6, False), (EXAMPLE_PLACED, True), (SAMPLE_SOLUTION, False)]
)
def test_no_cover_of_any_kind_gives_a_wrong_reading_in_silence(placed, dark):
    image = paint(SAMPLE, placed, dark=dark).reduce(2)
    copies = spoiled_copies(image, COVERS * 2, random.Random(dark), cell=45)
    outcomes = [(cover, outcome(data, SAMPLE, placed)) for cover, data in copies]
    assert sum(found == "refused" for _, found in outcomes) < len(outcomes) / 2
    for cover, found in outcomes:
        allowed = {"exact", "exact, doubted", "wrong, doubted there"}
        if cover not in (pen_mark, pointer_or_home_bar):  # The others can hide a whole domino.
            allowed.add("refused")
        assert found in allowed, cover.__name__
