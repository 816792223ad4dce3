import pytest

from pips_logic import facts, formats
from tests.cli.running import BOARD, pips, records


def test_a_board_comes_back_through_every_format():
    text = BOARD.read_text()
    for to in ("nyt", "prolog", "text", "nyt"):
        text = pips("convert", "-", "--to", to, input=text).stdout
    assert formats.parse(text) == formats.load(BOARD)


def test_a_date_keeps_its_levels():
    text = pips("convert", "2025-01-01", "--to", "text").stdout
    assert [p.difficulty for p in formats.parse(text)] == ["easy", "medium", "hard"]


def test_the_format_must_be_named():
    assert pips("convert", BOARD).exit_code == 2


@pytest.mark.parametrize("command", [["convert"], ["kb", "export"]])
@pytest.mark.parametrize("to", formats.FORMATS)
def test_json_has_the_text_of_each_puzzle(command, to):
    lines = records(pips(*command, "2025-01-01", "--to", to, "--json"))
    assert [formats.parse(line["text"]) for line in lines] == [[p] for p in facts.find(20250101)]
