import random

import pytest
from PIL import ImageDraw

from pips_logic import PuzzleError, check
from pips_logic.screenshot import read
from tests.screenshot.copies import COPIES, narrow, saved, scaled
from tests.screenshot.real import (
    FOLDER,
    half_played_games,
    is_exact,
    outcome,
    shots,
    with_turned_dominoes,
)

pytestmark = [pytest.mark.usefixtures("data"), pytest.mark.sweep]


def test_every_unplayed_picture_is_read_exactly_and_with_no_doubt():
    pictures = shots("fresh")
    assert len(pictures) == 39
    for shot in pictures:
        reading = read(FOLDER / shot.name)
        assert is_exact(reading, shot.puzzle, shot.placed), shot.name
        assert reading.doubts == (), shot.name


def test_a_solved_picture_gives_a_valid_answer():
    pictures = shots("solved")
    assert len(pictures) == 2
    for shot in pictures:
        reading = read(FOLDER / shot.name)
        assert is_exact(reading, shot.puzzle, shot.placed), shot.name
        assert not check(reading.puzzle, reading.placed)


@pytest.mark.parametrize("kind", COPIES)
def test_a_copy_reads_as_its_original_does(kind):
    shot = random.Random(kind).choice(shots("fresh", "solved"))
    assert is_exact(read(COPIES[kind](shot.image())), shot.puzzle, shot.placed), shot.name


def test_a_gap_between_the_board_a_frame_and_the_tray_is_no_blank_domino():
    (shot,) = (shot for shot in shots("fresh") if shot.name == "shirriff-pips-10-7-med.jpg")
    assert outcome(COPIES["padded with black"](shot.image()), shot.puzzle, shot.placed) == "exact"


def test_no_cells_are_dropped_to_fit_a_tray_that_was_cropped_with_the_board():
    (shot,) = (shot for shot in shots("fresh") if shot.name == "shirriff-pips-10-5-med.jpg")
    image, columns = shot.image(), len({column for _, column in shot.puzzle.cells})
    left, _, right, _ = (edge * image.width for edge in read(saved(image)).board_box)
    side = (right - left) / columns
    for start, stop in (left + side, image.width), (0, right - side):
        with pytest.raises(PuzzleError, match="board is cut off"):
            read(saved(image.crop((start, 0, stop, image.height))))


@pytest.mark.parametrize(
    ("name", "width", "stroke", "thickness"),
    [
        ("shirriff-pips-10-8-hard.jpg", 418, (359, 325, 359, 336), 5),  # From = to unequal.
        ("shirriff-pips-10-5-easy.jpg", 418, (378, 279, 388, 279), 9),  # From 3 pips to 2.
        ("prb-img-8092.jpeg", 640, (589, 320, 612, 365), 5),  # From 0 to 6.
    ],
)
def test_white_ink_that_makes_another_sign_or_number_is_doubted(name, width, stroke, thickness):
    (shot,) = (shot for shot in shots("fresh", "solved") if shot.name == name)
    ImageDraw.Draw(image := scaled(shot.image(), width)).line(stroke, "white", thickness)
    found = outcome(saved(image), shot.puzzle, shot.placed)
    assert found in {"exact, doubted", "wrong, doubted there"}


def test_the_spoiled_pictures_are_read_and_doubted_where_they_are_spoiled():
    originals = {shot.name.rsplit(".")[0]: shot for shot in shots("fresh", "solved")}
    paths = sorted(FOLDER.with_name("screenshots-spoiled").glob("*.png"))
    assert len(paths) == 6
    for path in paths:
        kind, name = path.stem.split("-", 1)
        expected = {"exact"} if kind == "palette" else {"exact, doubted", "wrong, doubted there"}
        assert outcome(path, originals[name].puzzle, originals[name].placed) in expected, path.name


def test_a_domino_turned_over_its_neighbours_is_read():
    dice = random.Random(0)
    for shot in dice.sample(shots("fresh"), 2):
        image = with_turned_dominoes(narrow(shot.image(), 600), dice)
        assert is_exact(read(saved(image)), shot.puzzle, shot.placed), shot.name


def test_half_played_games_are_read_exactly():
    games = list(half_played_games(random.Random(0), 2))
    assert len(games) == 4
    for image, puzzle, placed in games:
        assert is_exact(read(saved(image)), puzzle, placed)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("tfunk-debug-domino-crop.png", "no Pips board"),
        ("tfunk-debug-puzzle-crop.png", "tray of dominoes is missing"),
    ],
)
def test_half_of_a_screenshot_is_refused(name, message):
    with pytest.raises(PuzzleError, match=message):
        read(FOLDER / name)
