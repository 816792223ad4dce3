import datetime

import pytest

from pips_logic import Puzzle
from pips_logic.facts.base import read_date
from pips_logic.facts.testing import edge_cases
from tests.cli.running import BOARD, INPUTS, as_json, pips, records
from tests.support import SAMPLE

DAY = [Puzzle(SAMPLE.regions, SAMPLE.dominoes, None, 20300101, level) for level in ("easy", "hard")]


def levels(*arguments, **options):
    return [record["difficulty"] for record in records(pips(*arguments, "--json", **options))]


@pytest.mark.parametrize("date", ["2025-01-01", "20250101"])
def test_a_date_takes_each_puzzle_of_that_day(date):
    assert levels("count", date) == ["easy", "medium", "hard"]
    assert levels("count", date, "HARD") == ["hard"]


@pytest.mark.parametrize(
    "command", ["solve", "check", "count", "show", "hint", "explain", "grade", "convert --to=nyt"]
)
def test_each_command_takes_a_range(command):
    result = pips(*command.split(), "..20250102", "easy", "--json")
    assert [record["date"] for record in records(result)] == ["2025-01-01", "2025-01-02"]


def test_generate_fills_a_range():
    result = pips("generate", "--date=2030-01-31..2030-02-01", "--dominoes=3", "--jobs=1", "--json")
    assert [record["date"] for record in records(result)] == ["2030-01-31", "2030-02-01"]


def test_days_that_a_range_lacks_are_counted():
    result = pips("count", "2024-12-30..2025-01-01")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 3)
    assert "lacks 2 days" in result.stderr


def test_a_difficulty_chooses_from_a_file():
    assert levels("count", "-", input=as_json(*DAY)) == ["easy", "hard"]
    assert levels("count", "-", "hard", input=as_json(*DAY)) == ["hard"]


def test_a_file_comes_before_a_date_of_the_same_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "20250101").write_bytes(BOARD.read_bytes())
    assert levels("count", "20250101") == [None]


def test_the_suite_of_traps_has_a_name():
    shown = records(pips("show", "edge-cases", "--json"))
    assert [line["labels"] for line in shown] == [list(c.puzzle.labels) for c in edge_cases()]


def test_days_by_name():
    assert read_date("Today") - read_date("yesterday") == datetime.timedelta(days=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], "missing.txt"),
        ([INPUTS], str(INPUTS)),
        (["2025-02-30"], "not a day of the calendar"),
        (["2025-1-1"], "write it as 2025-01-01"),
        (["2031-01-01"], "pips kb fetch 2031-01-01"),
        (["2031-01-01.."], "pips kb fetch 2031-01-01.."),
        (["..2024-01-01"], "the feed starts on 2025-08-18"),
        (["2025-01-02..2025-01-01"], "runs backwards"),
        (["2025-01-01", "..", "2025-01-02"], "as one range"),
        (["2025-01-01..soon"], "'soon' is not a date"),
        (["https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRN"], "Penpa+ link"),
        (["../2025"], "../2025: "),
        ([BOARD, "extreme"], "not a difficulty"),
        ([BOARD, "hard"], "names no difficulty"),
        ([BOARD, BOARD], "one file at a time"),
        ([BOARD, "easy", "hard"], "one too many"),
        (["-", "medium"], "standard input has no medium puzzle; it has easy and hard"),
        ([BOARD, "--timeout", "-1"], "0 seconds or more"),
        ([BOARD, "--timeout", "nan"], "0 seconds or more"),
        ([BOARD, "--limit", "0"], "--limit"),
        ([BOARD, "--engine", "quick"], "relational"),
        ([], "PUZZLE"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(arguments, cause):
    result = pips("solve", *arguments, "--json", input=as_json(*DAY))
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_users_text_cannot_steer_the_terminal():
    signed = Puzzle(SAMPLE.regions, SAMPLE.dominoes, constructor="\x1b]0;x\x07")
    assert "by \\x1b]0;x\\x07" in pips("show", "-", input=as_json(signed)).stdout
    assert "\\x1b[2J" in pips("show", "\x1b[2J").stderr
