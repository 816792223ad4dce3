import json

from pips_logic import check, hint
from tests.cli.running import BOARD, COUNTLESS, ONE_SLIP, as_json, pips, records
from tests.reasoning.support import needing_a_trial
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


def test_a_trial_can_be_stepped_through_or_skipped():
    p = needing_a_trial()
    n, trial = next((n, step) for n, step in enumerate(hint(p).steps, 1) if step.what_if)

    def told(step):
        return pips("hint", "-", "--level", 2, "--step", step, input=as_json(p)).stdout

    summary, inner, last = told(n), told(f"{n}.2"), told(f"{n}.{len(trial.what_if)}")
    assert trial.text in summary and trial.what_if[1].text not in summary
    assert f"--step {n}.1 shows why. --step {n + 1} skips that." in summary
    assert trial.what_if[1].text in inner and "┃" in inner
    assert f"--step {n + 1} gives the next" in last


def test_a_step_that_is_no_number_is_refused():
    result = pips("hint", BOARD, "--level", 2, "--step", "0.x")
    assert result.exit_code == 2 and "such as 2 or 2.1" in result.stderr


def test_a_step_alone_means_level_2():
    alone = pips("hint", BOARD, "--step=2").stdout
    assert (
        alone == pips("hint", BOARD, "--step=2", "--level=2").stdout != pips("hint", BOARD).stdout
    )
