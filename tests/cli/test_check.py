import json

import pytest

from pips_logic import Puzzle, facts
from tests.cli.running import BOARD, INPUTS, NO_WAY, TWO_WAYS, as_json, pips, records
from tests.facts.samples import fact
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
        (
            ["2025-01-01", "--placement", INPUTS / "answers" / "right.json"],
            "add easy, medium or hard",
        ),
        (["-", "--placement", "-"], "only once"),
        ([BOARD, "--placement", BOARD], "board.txt: "),
    ],
)
def test_bad_input(arguments, cause):
    result = pips("check", *arguments, input=as_json(SAMPLE))
    assert result.exit_code == 2
    assert cause in result.stderr


def verdicts(*arguments, answers):
    result = pips("check", *arguments, "--placement", "-", "--json", input=answers)
    return [record["valid"] for record in records(result)]


def test_it_takes_what_solve_prints_for_a_file_of_puzzles(tmp_path):
    (tmp_path / "three.json").write_text(as_json(SAMPLE, NO_WAY, TWO_WAYS))
    answers = pips("solve", tmp_path / "three.json", "--json").stdout
    assert verdicts(tmp_path / "three.json", answers=answers) == [True, False, True]


def test_answers_that_name_their_puzzles_may_be_more_fewer_or_in_any_order():
    lines = pips("solve", "2025-01-01..2025-01-02", "--json").stdout.splitlines()
    answers = "\n".join(reversed(lines[1:]))
    assert verdicts("2025-01-01", answers=answers) == [False, True, True]
    assert verdicts("2025-01-02", "hard", answers=answers) == [True]


RIGHT, WRONG = json.dumps(SAMPLE_SOLUTION), json.dumps(SAMPLE_SOLUTION[::-1])
RIGHT_GRID, WRONG_GRID = "0112\n2.13\n4452\n.0..\n", "0112\n2.13\n4052\n.4..\n"


@pytest.mark.parametrize(
    "answers",
    [
        f"{RIGHT}\n{WRONG}\n",
        f"{RIGHT}\r\n\r\nnull".encode("utf-16"),
        json.dumps([SAMPLE_SOLUTION, None], indent=2),
        f'[{{"placement": {RIGHT}}}, {{"placement": {WRONG}}}]',
        f"{SAMPLE_SOLUTION}\n{SAMPLE_SOLUTION[::-1]}",
        as_json(fact(), fact(difficulty="hard", solution=SAMPLE_SOLUTION[::-1])),
        f"{RIGHT_GRID}\n\n{WRONG_GRID}",
        f"{RIGHT_GRID}---\n\n{WRONG_GRID}",
    ],
)
def test_one_answer_for_each_puzzle_in_any_form(tmp_path, answers):
    (tmp_path / "two.json").write_text(as_json(SAMPLE, SAMPLE))
    assert verdicts(tmp_path / "two.json", answers=answers) == [True, False]


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        (f"{RIGHT}\n" * 3, "3 answers cannot be paired with 2 puzzles"),
        (f"{RIGHT}\n\n{WRONG[:-3]}", "2030-01-02 easy: line 3"),
        (f"{RIGHT_GRID}\n{WRONG_GRID.replace('5', '9')}", "line 8"),
        (as_json(fact(), fact()), "line 2: 2030-01-01 easy has an answer already"),
    ],
)
def test_answers_that_cannot_be_paired_or_read(answers, cause):
    facts.add([fact(), fact(1)])
    result = pips("check", "2030-01-01..", "--placement", "-", input=answers)
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
