import pytest

from pips_logic import check, solving
from tests.cli.running import BOARD, COUNTLESS, NO_WAY, ONE_SLIP, TWO_WAYS, as_json, pips, records
from tests.support import SAMPLE, SAMPLE_SOLUTION, essence


def solved(p, *flags):
    result = pips("solve", "-", "--json", *flags, input=as_json(p))
    (record,) = records(result)
    return result.exit_code, record


@pytest.fixture
def time_for_one_solution(monkeypatch):
    def solutions(p, deadline):
        yield SAMPLE_SOLUTION
        raise TimeoutError

    monkeypatch.setattr("pips_logic.search.solutions", solutions)


@pytest.mark.parametrize("engine", solving.ENGINES)
def test_each_engine_finds_the_only_solution(engine):
    status, record = solved(SAMPLE, "--engine", engine)
    assert (status, record["status"]) == (0, "unique")
    assert check(SAMPLE, record["placement"]) == []


def test_the_board_is_drawn_without_colour_in_a_pipe():
    text = pips("solve", BOARD).stdout
    assert "1 │  0      1  ││  1  ││  2  │" in text
    assert text.endswith("This is the only solution.\n")


def test_several_solutions_mark_where_they_differ():
    status, record = solved(TWO_WAYS)
    assert (status, record["status"], record["count"]) == (0, "multiple", 2)
    assert record["differing_cells"] == [[0, 0], [0, 1]]
    text = pips("solve", "-", input=as_json(TWO_WAYS)).stdout
    assert "[1]" in text and "[2]" in text and "[5]" not in text
    assert "one of 2 solutions" in text


@pytest.mark.sweep
def test_a_sample_of_solutions_is_called_a_sample():
    assert solved(COUNTLESS)[1]["count"] is None
    assert "sample" in pips("solve", "-", input=as_json(COUNTLESS)).stdout


def test_no_solution_comes_with_a_diagnosis():
    result = pips("solve", ONE_SLIP)
    (record,) = records(pips("solve", ONE_SLIP, "--json"))
    assert (result.exit_code, record["status"], record["placement"]) == (1, "unsolvable", None)
    assert record["diagnosis"]["message"] in result.stdout
    assert record["diagnosis"]["suggestions"][0] in result.stdout
    assert any("2-4" in line and "2-5" in line for line in result.stdout.splitlines())


def test_a_diagnosis_out_of_time_leaves_the_puzzle_unsolvable(monkeypatch):
    def examine(p, timeout):
        raise TimeoutError

    monkeypatch.setattr("pips_logic.reasoning.diagnosis.examine", examine)
    status, record = solved(NO_WAY)
    assert (status, record["status"], record["diagnosis"]) == (1, "unsolvable", None)


@pytest.mark.parametrize("flags", [[], ["--all"]])
def test_no_time_is_undecided(flags):
    status, record = solved(COUNTLESS, "--timeout", "0", *flags)
    assert (status, record["status"], record["placement"]) == (3, "undecided", None)


@pytest.mark.usefixtures("time_for_one_solution")
@pytest.mark.parametrize(("flags", "exit_status"), [([], 0), (["--limit=1"], 0), (["--all"], 3)])
def test_time_for_one_solution_only(flags, exit_status):
    status, record = solved(SAMPLE, *flags)
    assert (status, record["status"]) == (exit_status, "solved")


@pytest.mark.parametrize(
    ("p", "flags", "status", "listed", "complete"),
    [
        (TWO_WAYS, ["--all"], "multiple", 2, True),
        (TWO_WAYS, ["--limit=2"], "multiple", 2, True),
        (TWO_WAYS, ["--all", "--limit=1"], "multiple", 1, False),
        (SAMPLE, ["--limit=1"], "unique", 1, True),
        (COUNTLESS, ["--limit=30"], "multiple", 30, False),
        (NO_WAY, ["--all"], "unsolvable", 0, True),
    ],
)
def test_listing(p, flags, status, listed, complete):
    _, record = solved(p, *flags)
    assert (record["status"], record["complete"]) == (status, complete)
    different = {essence(p, [tuple(map(tuple, at)) for at in s]) for s in record["placements"]}
    assert len(different) == listed
    assert not any(check(p, placement) for placement in record["placements"])
    assert pips("solve", "-", *flags, input=as_json(p)).stdout.count("Solution ") == listed


def test_one_puzzle_without_a_solution_makes_the_answer_no():
    result = pips("solve", "-", "--json", input=as_json(SAMPLE, NO_WAY, TWO_WAYS))
    assert [record["status"] for record in records(result)] == ["unique", "unsolvable", "multiple"]
    assert result.exit_code == 1


@pytest.mark.sweep
def test_the_real_archive(archive):
    result = pips("solve", "-", "--json", input=as_json(*(p for p, _ in archive)))
    for (p, published), record in zip(archive, records(result), strict=True):
        assert record["status"] == ("unique" if published == 1 else "multiple")
        if published > 1:
            assert record["count"] == (published if published <= 500 else None)
        assert check(p, record["placement"]) == []
