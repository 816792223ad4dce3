from pips_logic import explain
from pips_logic.reasoning import Step
from tests.cli.running import BOARD, ONE_SLIP, as_json, pips, records
from tests.reasoning.support import needing_a_trial
from tests.support import SAMPLE


def test_the_board_is_drawn_after_each_step():
    steps, full, brief = explain(SAMPLE), pips("explain", BOARD), pips("explain", BOARD, "--brief")
    assert all(step.text in full.stdout and step.text in brief.stdout for step in steps)
    assert (full.stdout.count("A <3"), brief.stdout.count("A <3")) == (len(steps) + 1, 2)
    assert "[45]" in full.stdout and full.stdout.endswith("Grade: easy.\n")


def test_a_trial_is_drawn_on_its_own_board_and_can_be_skipped():
    p = needing_a_trial()
    number, trial = next((n, step) for n, step in enumerate(explain(p), 1) if step.what_if)
    full, skipped = (pips("explain", "-", *f, input=as_json(p)) for f in ([], ["--skip-trials"]))
    for inner, step in enumerate(trial.what_if, 1):
        assert f"{number}.{inner}. {step.technique.capitalize()}. {step.text}\n┃" in full.stdout
    assert f"That ends trial {number}," in full.stdout
    assert trial.text in skipped.stdout and "┃" not in skipped.stdout


def test_the_steps_found_in_time_are_printed(monkeypatch):
    steps = explain(SAMPLE)[:3]

    def running_out(p, timeout):
        yield from steps
        raise TimeoutError

    monkeypatch.setattr("pips_logic.cli.explain.each_step", running_out)
    told, [record] = pips("explain", BOARD), records(pips("explain", BOARD, "--json"))
    assert told.exit_code == 3 and steps[2].text in told.stdout and "Undecided" in told.stdout
    assert (record["status"], len(record["steps"])) == ("undecided", 3)


def test_json_has_the_steps_and_the_grade():
    [record] = records(pips("explain", BOARD, "--json"))
    assert record["grade"] == "easy"
    assert [step["text"] for step in record["steps"]] == [step.text for step in explain(SAMPLE)]
    assert list(record["steps"][0]) == list(Step._fields)


def test_no_solution_and_no_time():
    result = pips("explain", ONE_SLIP, "--json")
    assert (result.exit_code, records(result)[0]["steps"]) == (1, [])
    assert pips("explain", BOARD, "--timeout", 0).exit_code == 3
