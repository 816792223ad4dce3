import pytest

from pips_logic import Puzzle, load
from pips_logic.formats import parse
from tests.cli.running import BOARD, pips, records
from tests.screenshot.copies import saved
from tests.screenshot.painter import EXAMPLE, paint
from tests.screenshot.real import what_shows
from tests.support import SAMPLE, SAMPLE_SOLUTION


def picture(puzzle, placed=None):
    return saved(paint(puzzle, placed).reduce(2))


def is_the_sample(puzzle):
    return what_shows(puzzle, [None] * 6) == what_shows(SAMPLE, [None] * 6)


def test_what_was_read_is_drawn_apart_from_the_result():
    result = pips("convert", EXAMPLE, "--to", "text")
    assert is_the_sample(parse(result.stdout)[0])
    assert "Read from the picture" in result.stderr and "doubt" not in result.stderr


def test_a_hint_goes_on_from_the_dominoes_laid():
    [record] = records(pips("hint", EXAMPLE, "--json", "--level", 3))
    assert record["placement"].count(None) == 3


@pytest.mark.parametrize(("turn", "status"), [(1, 0), (-1, 1)])
@pytest.mark.sweep
def test_a_finished_board_is_judged(turn, status):
    finished = picture(SAMPLE, [SAMPLE_SOLUTION[0][::turn], *SAMPLE_SOLUTION[1:]])
    assert pips("check", "-", input=finished).exit_code == status


@pytest.mark.sweep
def test_doubts_are_named_and_load_logs_them(tmp_path, caplog):
    (path := tmp_path / "shot").write_bytes(picture(Puzzle(SAMPLE.regions, [(6, 6)] * 6)))
    assert "1 doubt:\n- The puzzle as read has no solution" in pips("show", path).stderr
    assert load(path)[0].dominoes == ((6, 6),) * 6
    assert "no solution" in caplog.text


def test_a_refusal_names_the_file(tmp_path):
    (path := tmp_path / "photo.heic").write_bytes(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic")
    result = pips("solve", path)
    assert result.exit_code == 2 and "photo.heic: a picture in HEIC" in result.stderr


def test_a_picture_is_no_answer_to_another_puzzle():
    result = pips("check", BOARD, "--placement", EXAMPLE)
    assert result.exit_code == 2 and "is a picture" in result.stderr


@pytest.fixture(scope="module")
def doubtful():
    return picture(Puzzle(SAMPLE.regions, [(6, 6)] * 6))


@pytest.mark.sweep
@pytest.mark.parametrize(
    "command",
    [
        *["solve", "solve --all", "hint", "explain", "check", "count", "grade", "show"],
        *["convert --to nyt", "kb import", "kb test"],
    ],
)
def test_json_has_the_doubts(command, doubtful):
    [record] = records(pips(*command.split(), "-", "--json", input=doubtful))
    [doubt] = record["doubts"]
    assert "has no solution" in doubt["message"]
    assert isinstance(doubt["cells"], list)


def test_a_sure_reading_has_an_empty_list_of_doubts_and_a_typed_board_has_none():
    assert records(pips("count", EXAMPLE, "--json"))[0]["doubts"] == []
    assert "doubts" not in records(pips("count", BOARD, "--json"))[0]
