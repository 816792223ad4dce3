from dataclasses import replace

import pytest
from pypdf import PdfReader

from tests.cli.running import BOARD, NO_WAY, TWO_WAYS, as_json, pips
from tests.support import SAMPLE


def texts(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_generated_puzzles_carry_their_grades_and_seeds(tmp_path):
    flags = "--difficulty=easy", "--seed=4", "--count=2", "--jobs=1", "--paper=Letter"
    assert pips("generate", *flags, "--pdf", tmp_path / "a.pdf").exit_code == 0
    puzzles, answers = texts(tmp_path / "a.pdf")
    assert "easy, seed 4" in puzzles and "easy, seed 5" in puzzles and "Answers" in answers


def test_a_board_is_graded_and_solved_or_it_says_why_not(tmp_path):
    boards = as_json(SAMPLE, TWO_WAYS, NO_WAY)
    result = pips("show", "-", "--pdf", tmp_path / "a.pdf", input=boards)
    puzzles, answers = texts(tmp_path / "a.pdf")
    assert "easy" in puzzles
    assert "one of several solutions" in answers and "no solution" in answers
    assert "Puzzle 3 is printed with no answer" in result.stderr


@pytest.mark.parametrize(("title", "is_printed"), [("Café <b>&(", True), ("ドミノ", False)])
def test_a_title_is_printed_or_reported(title, is_printed, tmp_path):
    board = as_json(replace(SAMPLE, name=title))
    result = pips("show", "-", "--pdf", tmp_path / "a.pdf", input=board)
    assert (title in texts(tmp_path / "a.pdf")[0]) == is_printed == (title not in result.stderr)
    assert PdfReader(tmp_path / "a.pdf").outline[0].title == f"1. {title}"


@pytest.mark.parametrize(
    ("flag", "name", "cause"),
    [("--svg", "a.PDF", "use --pdf"), ("--pdf", "a.svg", "use --svg"), ("--pdf", "a", "not a PDF")],
)
def test_the_wrong_file_is_left_alone(flag, name, cause, tmp_path):
    (tmp_path / name).write_text("mine")
    result = pips("show", BOARD, flag, tmp_path / name)
    assert (result.exit_code, (tmp_path / name).read_text()) == (2, "mine")
    assert cause in result.stderr
