import subprocess
from dataclasses import replace
from io import BytesIO
from shutil import which

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from pips_logic import Puzzle
from pips_logic.core.grid import connected_parts
from pips_logic.drawing.booklet import Sheet, draw_booklet
from tests.support import SAMPLE, SAMPLE_SOLUTION, require


def pages(*sheets, paper="a4"):
    return PdfReader(BytesIO(draw_booklet(sheets, paper))).pages


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_four_puzzles_to_a_page_and_then_the_answers(paper, size):
    named = [replace(SAMPLE, name=f"Name {n}", difficulty="easy") for n in range(5)]
    made = pages(*(Sheet(p, SAMPLE_SOLUTION) for p in named), paper=paper)
    texts = [page.extract_text() for page in made]
    assert [text.count("Name") for text in texts] == [4, 1, 5]
    assert ["Answers" in text for text in texts] == [False, False, True]
    assert "easy" in texts[0] and ">8" in texts[0]
    assert [round(side) for side in made[0].mediabox[2:]] == size


def test_a_wide_board_gets_more_room():
    wide = Puzzle([("empty", None, [(0, column) for column in range(14)])], [(1, 2)] * 7, name="W")
    assert [page.extract_text().count(". W") for page in pages(*[Sheet(wide, None)] * 4)] == [
        2,
        2,
        4,
    ]


@pytest.mark.sweep
def test_the_printed_pages_are_grey_and_show_every_pip(tmp_path):
    require(which("pdftoppm"), "pdftoppm is not installed")
    (tmp_path / "a.pdf").write_bytes(draw_booklet([Sheet(SAMPLE, SAMPLE_SOLUTION)], "a4"))
    subprocess.run(["pdftoppm", "-r", "150", "a.pdf", "page"], cwd=tmp_path, check=True)
    for name in ("page-1.ppm", "page-2.ppm"):
        pixels = np.asarray(Image.open(tmp_path / name), dtype=int)
        assert np.ptp(pixels, axis=2).max() < 12
        blots = connected_parts(map(tuple, np.argwhere(pixels[..., 0] < 100).tolist()))
        assert sum(map(is_pip, blots)) == sum(map(sum, SAMPLE.dominoes))


def is_pip(blot):
    height, width = np.ptp(blot, axis=0) + 1
    return 6 <= width <= 11 and abs(height - width) <= 1 and len(blot) > 0.6 * height * width
