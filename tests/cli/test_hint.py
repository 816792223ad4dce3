import json

from pips_logic import check
from tests.cli.running import BOARD, COUNTLESS, ONE_SLIP, as_json, pips, records
from tests.support import SAMPLE, SAMPLE_SOLUTION


def test_the_default_spoils_nothing():
    result = pips("hint", BOARD)
    assert result.exit_code == 0 and "Look at " in result.stdout
    [record] = records(pips("hint", BOARD, "--json"))
    assert record["mistakes"] == [] and record["placement"] == [None] * 6
    assert record["step"]["placed"] == record["step"]["candidates"] == []
    assert record["step"]["text"] == record["text"]


def test_higher_levels_give_a_domino_and_the_solution():
    [third], [fourth] = (records(pips("hint", BOARD, "--json", "--level", n)) for n in (3, 4))
    assert third["placement"].count(None) == 5
    assert not check(SAMPLE, fourth["placement"])


def test_a_mistake_is_named_and_is_a_no():
    placed = json.dumps([SAMPLE_SOLUTION[0][::-1], *SAMPLE_SOLUTION[1:3], None, None, None])
    result = pips("hint", BOARD, "--placed", "-", "--json", input=placed)
    [record] = records(result)
    assert (result.exit_code, record["mistakes"], record["step"]) == (1, [0], None)


def test_a_grid_of_pips_is_a_position():
    result = pips("hint", BOARD, "--placed", "-", "--level", 3, input="....\n....\n.4..\n.0..\n")
    assert result.exit_code == 0 and "the 2-4" in result.stdout


def test_no_solution_and_no_time():
    for command in ("hint", "explain"):
        slipped = pips(command, ONE_SLIP)
        assert slipped.exit_code == 1 and "Did you mean 2-4 for 2-5?" in slipped.stdout
    result = pips("hint", "-", "--timeout", 0, "--json", input=as_json(COUNTLESS))
    assert (result.exit_code, records(result)[0]["status"]) == (3, "undecided")
