from pips_logic import explain
from pips_logic.reasoning import Step
from tests.cli.running import BOARD, ONE_SLIP, pips, records
from tests.support import SAMPLE


def test_the_board_is_drawn_after_each_step():
    steps, full, brief = explain(SAMPLE), pips("explain", BOARD), pips("explain", BOARD, "--brief")
    assert all(step.text in full.stdout and step.text in brief.stdout for step in steps)
    assert (full.stdout.count("A <3"), brief.stdout.count("A <3")) == (len(steps) + 1, 2)
    assert "[?]" in full.stdout and full.stdout.endswith("Grade: easy.\n")


def test_json_has_the_steps_and_the_grade():
    [record] = records(pips("explain", BOARD, "--json"))
    assert record["grade"] == "easy"
    assert [step["text"] for step in record["steps"]] == [step.text for step in explain(SAMPLE)]
    assert list(record["steps"][0]) == [*Step._fields, "paired", "what_if"]


def test_no_solution_and_no_time():
    result = pips("explain", ONE_SLIP, "--json")
    assert (result.exit_code, records(result)[0]["steps"]) == (1, [])
    assert pips("explain", BOARD, "--timeout", 0).exit_code == 3
