from itertools import count
from types import SimpleNamespace

import pytest

from pips_logic import fillomino
from pips_logic.core import limits
from tests.cli.running import pips, records
from tests.fillomino.support import EXAMPLES, TINY_ANSWER, example

LINK = "https://puzz.link/p?fillomino/3/2/1j2"


@pytest.mark.parametrize(
    ("arguments", "status", "exit_status", "words"),
    [
        ([LINK], "unique", 0, "the only solution"),
        (["2x2:d"], "multiple", 0, "more than one solution"),
        ([EXAMPLES / "needs-max.txt", "--max", 3], "unique", 0, "only under --max 3"),
        (["3x1:2a2"], "unsolvable", 1, "cannot both be right"),
        ([LINK, "--timeout", 0], "undecided", 3, "Undecided"),
    ],
)
def test_solve(arguments, status, exit_status, words):
    told = pips("fillomino", "solve", *arguments)
    as_json = pips("fillomino", "solve", *arguments, "--json")
    assert words in told.stdout
    assert [record["status"] for record in records(as_json)] == [status]
    assert told.exit_code == as_json.exit_code == exit_status


def test_solve_reads_standard_input_and_writes_a_picture(tmp_path):
    picture = tmp_path / "answer.svg"
    result = pips("fillomino", "solve", "-", "--json", "--svg", picture, input="1..\n..2\n")
    assert records(result)[0]["grid"] == list(map(list, TINY_ANSWER))
    assert picture.read_text().count("<text") == 6


@pytest.mark.parametrize(
    ("source", "words"),
    [("fillomino/missing.txt", "No such file"), ("fillomino/t/3/2/1j2", "variant")],
)
def test_bad_input(source, words):
    result = pips("fillomino", "solve", source)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


@pytest.mark.parametrize("name", ["small.txt", "daily.txt", "spreadsheet.csv"])
def test_explain_ends_where_solve_does(name):
    (explained,) = records(pips("fillomino", "explain", EXAMPLES / name, "--json"))
    (solved,) = records(pips("fillomino", "solve", EXAMPLES / name, "--json"))
    assert (solved["status"], solved["grid"]) == ("unique", explained["grid"])
    told = pips("fillomino", "explain", EXAMPLES / name).stdout
    assert all(step["text"] in told for step in explained["steps"])


def test_next_goes_only_as_far_as_one_number():
    result = pips(
        "fillomino", "explain", LINK, "--next", "--placed", "-", "--json", input="13.\n3.2"
    )
    (record,) = records(result)
    assert [bool(step["placed"]) for step in record["steps"]].count(True) == 1
    assert record["step"] == record["steps"][0] and record["mistakes"] == []


def test_next_points_at_a_wrong_entry():
    result = pips("fillomino", "explain", LINK, "--next", "--placed", "-", input="13.\n4.2")
    assert result.exit_code == 1
    assert "Rub out the 4 at row 2, column 1." in result.stdout and "[4]" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "exit_status", "words"),
    [
        (["3x2:132332"], 0, "finished"),
        (["3x1:2a2", "--next"], 1, "No solution"),
        ([LINK, "--timeout", 0], 3, "Undecided"),
    ],
)
def test_explain_with_no_step_to_give(arguments, exit_status, words):
    result = pips("fillomino", "explain", *arguments)
    assert result.exit_code == exit_status and words in result.stdout


def test_a_trial_is_drawn_on_its_own_grid_and_can_be_skipped():
    steps = enumerate(fillomino.explain(example("daily.txt")), 1)
    number, trial = next((n, step) for n, step in steps if step.what_if)
    full = pips("fillomino", "explain", EXAMPLES / "daily.txt").stdout
    skipped = pips("fillomino", "explain", EXAMPLES / "daily.txt", "--skip-trials").stdout
    for inner, step in enumerate(trial.what_if, 1):
        assert f"{number}.{inner}. {step.technique.capitalize()}. {step.text}\n┃" in full
    assert trial.text in skipped and "┃" not in skipped


def test_the_steps_found_in_time_are_printed(monkeypatch):
    """The clock here ticks once each time that it is read, so the limit falls part way."""
    ticks = count()
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: next(ticks) / 10**6))
    arguments = "fillomino", "explain", EXAMPLES / "daily.txt", "--json"
    [whole] = records(pips(*arguments))
    result = pips(*arguments, "--timeout", 0.7 * next(ticks) / 10**6)
    [part] = records(result)
    assert (result.exit_code, part["status"]) == (3, "undecided")
    assert 0 < len(part["steps"]) < len(whole["steps"])
