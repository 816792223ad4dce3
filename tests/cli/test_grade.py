from pips_logic import facts, grade
from tests.cli.running import BOARD, ONE_SLIP, pips, records


def test_the_grades_are_the_librarys():
    lines = records(pips("grade", "2025-01-01", "--json"))
    day = facts.find("2025-01-01")
    assert [line["grade"] for line in lines] == [grade(p) for p in day]
    assert [line["dominoes"] for line in lines] == [len(p.dominoes) for p in day]
    assert lines[0]["score"] < lines[2]["score"]


def test_a_puzzle_is_named_only_among_others():
    assert pips("grade", BOARD).stdout.startswith("easy (score ")
    assert pips("grade", "2025-01-01").stdout.startswith("2025-01-01 easy: easy (")


def test_no_solution_or_no_time_gives_no_grade():
    for arguments, status in ([ONE_SLIP], 1), ([BOARD, "--timeout=0"], 3):
        result = pips("grade", *arguments, "--json")
        assert (result.exit_code, records(result)[0]["grade"]) == (status, None)
        assert pips("grade", *arguments).exit_code == status
