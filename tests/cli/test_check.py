import json

import pytest

from pips_logic import Puzzle
from tests.cli.running import BOARD, INPUTS, as_json, pips, records
from tests.support import SAMPLE, SAMPLE_SOLUTION


def kinds(result):
    (record,) = records(result)
    assert record["valid"] == (not record["violations"]) == (result.exit_code == 0)
    return [violation["kind"] for violation in record["violations"]]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("right.json", []),
        ("right-as-pips.txt", []),
        ("wrong-turned.json", ["rule", "rule"]),
        ("wrong-not-the-tray.txt", ["tray"]),
    ],
)
def test_answers_in_either_form(name, expected):
    arguments = "check", BOARD, "--placement", INPUTS / "answers" / name
    assert kinds(pips(*arguments, "--json")) == expected
    assert pips(*arguments).exit_code == (1 if expected else 0)


def test_faults_are_marked_on_the_board_and_listed():
    text = pips("check", BOARD, "--placement", INPUTS / "answers" / "wrong-turned.json").stdout
    assert "│ [0] ││ [5]     2  │" in text
    assert "- region F totals 4, needs 0" in text


@pytest.mark.parametrize(
    ("placement", "expected"),
    [
        ([None, *SAMPLE_SOLUTION[1:]], {"uncovered"}),
        (SAMPLE_SOLUTION[:5], {"domino_count", "uncovered"}),
        ([*SAMPLE_SOLUTION, SAMPLE_SOLUTION[0]], {"domino_count"}),
        ([((3, 1), (-9, 1)), *SAMPLE_SOLUTION[1:]], {"not_adjacent", "off_board", "uncovered"}),
    ],
)
def test_a_faulty_placement_is_a_no_and_still_draws(placement, expected):
    arguments, typed = ("check", BOARD, "--placement", "-"), json.dumps(placement)
    assert set(kinds(pips(*arguments, "--json", input=typed))) == expected
    assert "A <3" in pips(*arguments, input=typed).stdout


def test_without_an_answer_the_stored_solution_is_checked():
    right = Puzzle(SAMPLE.regions, SAMPLE.dominoes, SAMPLE_SOLUTION)
    wrong = Puzzle(SAMPLE.regions, SAMPLE.dominoes, SAMPLE_SOLUTION[::-1])
    result = pips("check", "-", "--json", input=as_json(right, wrong))
    assert [record["valid"] for record in records(result)] == [True, False]
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([BOARD], "no stored solution"),
        (["2025-01-01", "--placement", BOARD], "add easy, medium or hard"),
        (["-", "--placement", "-"], "only once"),
        ([BOARD, "--placement", BOARD], "board.txt: "),
    ],
)
def test_bad_input(arguments, cause):
    result = pips("check", *arguments, input=as_json(SAMPLE))
    assert result.exit_code == 2
    assert cause in result.stderr
