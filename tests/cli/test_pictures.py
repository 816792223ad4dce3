from xml.etree import ElementTree

import pytest

from tests.cli.running import BOARD, pips


@pytest.mark.parametrize("command", ["show", "solve"])
def test_several_puzzles_share_one_sheet(command, tmp_path):
    assert pips(command, "2025-01-01", "--svg", tmp_path / "day.svg").exit_code == 0
    texts = set(ElementTree.parse(tmp_path / "day.svg").getroot().itertext())
    assert {"2025-01-01 easy", "2025-01-01 medium", "2025-01-01 hard"} <= texts


def test_a_picture_replaces_a_picture_and_nothing_else(tmp_path):
    board, picture = tmp_path / "board.txt", tmp_path / "picture"
    board.write_bytes(BOARD.read_bytes())
    assert [pips("solve", board, "--svg", picture).exit_code for _ in range(2)] == [0, 0]
    assert pips("solve", board, "--svg", board).exit_code == 2
    assert board.read_bytes() == BOARD.read_bytes()


@pytest.mark.parametrize("name", ["missing/a.svg", "."])
def test_a_bad_place_is_refused_before_any_work(name, tmp_path):
    result = pips("solve", BOARD, "--svg", tmp_path / name)
    assert (result.exit_code, result.stdout) == (2, "")
