import random

import pytest
from PIL import Image, ImageDraw

from pips_logic import Puzzle, PuzzleError, check, solve
from pips_logic.screenshot import read, read_pixels
from tests.screenshot.copies import padded, recoloured, saved, scaled
from tests.screenshot.painter import EXAMPLE, EXAMPLE_PLACED, paint
from tests.screenshot.real import is_exact, outcome
from tests.support import SAMPLE, SAMPLE_SOLUTION

NOTHING_PLACED = [None] * 6


def reading_of(puzzle, placed=None, **style):
    return read(saved(paint(puzzle, placed, **style).reduce(2)))


def test_the_example_shows_the_sample_with_two_dominoes_laid():
    reading = read(EXAMPLE)
    assert is_exact(reading, SAMPLE, EXAMPLE_PLACED)
    assert reading.puzzle.dominoes[:4] == SAMPLE.dominoes[1:5]
    assert reading.doubts == ()


@pytest.mark.sweep
def test_a_canvas_gives_what_the_file_does():
    image = Image.open(EXAMPLE).convert("RGBA")
    assert read_pixels(image.tobytes(), *image.size) == read(EXAMPLE)
    huge = image.resize((2401, 4803), Image.Resampling.NEAREST)
    assert is_exact(read_pixels(huge.tobytes(), *huge.size), SAMPLE, EXAMPLE_PLACED)
    with pytest.raises(PuzzleError, match="not a picture of 9 by 9"):
        read_pixels(image.tobytes(), 9, 9)


def test_the_boxes_say_where_the_puzzle_lies():
    reading = read(EXAMPLE)
    # The painter centres four columns of 180 pixels in 1,200.
    assert reading.board_box[::2] == pytest.approx((0.2, 0.8), abs=0.005)
    assert reading.puzzle_box[1] < reading.board_box[1] < reading.board_box[3] < 0.7
    assert 0.9 < reading.puzzle_box[3] <= 1


@pytest.mark.sweep
@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("kind", ["sum", "less", "greater"])
def test_digits_in_a_new_typeface_are_read_or_else_doubted(kind, dark):
    targets = [*range(1, 10), 10, 21, 32, 43, 14, 25, 36, 17, 28, 39, 40]
    columns = [[(row, n) for row in range(7)] for n in range(4)]
    singles = [[(row, n)] for row in range(7) for n in (4, 5)]
    for start in (9, 16) if dark else (13,):
        numbers = [*targets[start : start + 4], *(targets[n % 6] for n in range(14))]
        regions = [(kind, n, cells) for n, cells in zip(numbers, columns + singles, strict=True)]
        puzzle = Puzzle(regions, [(n % 7, n // 3) for n in range(21)])
        reading = reading_of(puzzle, dark=dark)
        misread = [region.cells for region in {*puzzle.regions} - {*reading.puzzle.regions}]
        assert len(misread) <= 1
        assert set(misread) <= {doubt.cells for doubt in reading.doubts}


@pytest.mark.sweep
@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("seed", range(2))
def test_a_half_played_game_is_read(archive, seed, dark):
    dice = random.Random(seed)
    puzzle, _ = dice.choice(archive)
    placed = [position if dice.random() < 0.5 else None for position in solve(puzzle)]
    assert is_exact(reading_of(puzzle, placed, dark=dark), puzzle, placed)


def test_a_wrong_answer_is_read_as_it_lies():
    placed = [SAMPLE_SOLUTION[0][::-1], *SAMPLE_SOLUTION[1:]]
    reading = reading_of(SAMPLE, placed)
    assert is_exact(reading, SAMPLE, placed)
    assert check(reading.puzzle, reading.placed)


@pytest.mark.parametrize("placed", [NOTHING_PLACED, EXAMPLE_PLACED])
def test_dashes_part_neighbours_of_one_hue(placed):
    assert is_exact(reading_of(SAMPLE, placed, hues=1), SAMPLE, placed)


@pytest.mark.parametrize("upright", [(1, 5), range(6)])
def test_dominoes_may_stand_upright_in_the_tray(upright):
    assert (
        outcome(saved(paint(SAMPLE, upright=upright).reduce(2)), SAMPLE, NOTHING_PLACED) == "exact"
    )


@pytest.mark.sweep
@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("blank_at", [None, ((0, 1), (0, 2)), ((4, 0), (4, 1))])
def test_a_hole_is_told_from_a_laid_blank_and_a_part_with_no_badge_is_found(blank_at, dark):
    unruled = [(0, 1), (0, 2), (4, 0), (4, 1)]
    regions = [("empty", None, [cell]) for cell in unruled]
    regions += [("sum", 3, [(0, 0), (1, 0)]), ("equals", None, [(0, 3), (1, 3)])]
    regions += [("greater", 9, [(2, column) for column in range(4)])]
    puzzle = Puzzle(regions, [(0, 0), (1, 2), (4, 4), (5, 6), (3, 1), (2, 6)])
    placed = [blank_at, *[None] * 5]
    assert is_exact(reading_of(puzzle, placed, dark=dark), puzzle, placed)


def test_a_puzzle_with_no_solution_is_read_as_it_is_and_doubted():
    puzzle = Puzzle(SAMPLE.regions, [(6, 6)] * 6)
    reading = reading_of(puzzle)
    assert is_exact(reading, puzzle, NOTHING_PLACED)
    assert "no solution" in reading.doubts[-1].message


def test_a_smudged_badge_is_doubted_with_its_cells():
    blend = Image.blend(*(paint(_with_target(n)) for n in (3, 5)), 0.5)
    (doubt,) = read(saved(scaled(blend, 400))).doubts
    assert doubt.cells == ((0, 0), (1, 0))
    assert "badge at row 2, column 1" in doubt.message


def _with_target(target):
    return Puzzle([("less", target, SAMPLE.regions[0].cells), *SAMPLE.regions[1:]], SAMPLE.dominoes)


@pytest.mark.parametrize(
    ("box", "message"),
    [
        ((0, 0, 600, 950), "tray of dominoes is missing"),
        ((0, 0, 600, 1100), "12 cells and 4 dominoes, so part of the tray is cut off"),
        ((0, 400, 600, 1200), "board is cut off at the top"),
        ((160, 0, 600, 1200), "board is cut off at the left"),
        ((0, 0, 440, 1200), "board is cut off at the right"),
        ((0, 0, 600, 680), "board is cut off at the bottom"),
        ((0, 900, 600, 1200), "no Pips board"),
    ],
)
def test_a_cropped_picture_is_refused_with_what_is_missing(box, message):
    with pytest.raises(PuzzleError, match=f"{message}.*take a screenshot"):
        read(saved(paint(SAMPLE).reduce(2).crop(box)))


def test_a_refusal_names_the_edge_of_the_picture_as_it_was_given():
    with pytest.raises(PuzzleError, match="board is cut off at the right"):
        read(saved(paint(SAMPLE).reduce(2).crop((0, 400, 600, 1200)).rotate(-90, expand=True)))


def test_a_gap_in_an_outline_loses_no_domino():
    image = paint(SAMPLE).reduce(2)
    ImageDraw.Draw(image).line((130, 1036, 130, 1048), "white", 3)
    assert is_exact(read(saved(image)), SAMPLE, NOTHING_PLACED)


def test_a_hole_among_laid_dominoes_is_no_blank_half():
    ring = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0)]
    puzzle = Puzzle([("sum", 20, ring)], [(1, 2), (3, 4), (5, 0), (2, 3)])
    placed = list(zip(ring[::2], ring[1::2], strict=True))
    assert is_exact(read(saved(scaled(paint(puzzle, placed), 300), "JPEG")), puzzle, placed)


@pytest.mark.parametrize("dark", [False, True])
def test_a_tinted_screen_on_a_coloured_wallpaper_is_read(dark):
    image = recoloured(scaled(paint(SAMPLE, dark=dark), 340), (0.92, 0.85, 0.74), 1.2, 1.2)
    assert is_exact(read(saved(padded(image, "royalblue"), "WebP")), SAMPLE, NOTHING_PLACED)
