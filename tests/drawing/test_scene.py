from pips_logic.core.grid import neighbours
from pips_logic.drawing.scene import NO_RULE, Scene
from tests.support import SAMPLE, SAMPLE_SOLUTION


def test_regions_that_touch_differ_in_colour(archive):
    for p, _ in archive:
        scene = Scene(p)
        for cell, index in scene.region_at.items():
            others = {scene.region_at.get(beside, index) for beside in neighbours(cell)} - {index}
            assert scene.colours[index] not in {scene.colours[i] for i in others} - {NO_RULE}


def test_a_half_far_from_the_board_does_not_stretch_the_picture():
    scene = Scene(SAMPLE, [((3, 1), (999_999, 1)), ((0, 0), (-1, 0))])
    assert (scene.rows, scene.columns) == (range(-1, 4), range(4))
    assert scene.pieces == [{(3, 1): 0}, {(0, 0): 2, (-1, 0): 4}]


def test_the_tray_holds_what_is_not_placed():
    assert Scene(SAMPLE, [None, *SAMPLE_SOLUTION[1:5]]).tray == [(0, 4), (5, 2)]
    assert Scene(SAMPLE, SAMPLE_SOLUTION * 2).tray == []
