import re

import pytest

from pips_logic import check, count, facts, formats, generate
from pips_logic.generator.finishing import finish
from tests.cli.running import BOARD, COUNTLESS, TWO_WAYS, as_json, pips, records

DRAFT = "title: Mine\nXXY*\n..**\nX: sum ?\nY: 6\ndominoes: 1-1 6-? 2-3\n"


def finished(*flags, draft=DRAFT):
    return pips("generate", "--draft=-", "--seed=1", *flags, input=draft)


@pytest.mark.parametrize("flags", [[], ["--json"], ["--to=nyt"]])
def test_the_output_reads_back_and_what_was_added_is_listed(flags):
    result = finished(*flags)
    (p,) = formats.parse(result.stdout)
    expected = generate(draft=DRAFT, seed=1)
    assert (set(p.regions), p.dominoes, p.name) == (
        set(expected.regions),
        expected.dominoes,
        "Mine",
    )
    assert "- X: total " in result.stderr and " for 6-?" in result.stderr


def test_a_grade_that_cannot_be_had_is_reported():
    result = finished("--difficulty=hard", "--json")
    assert records(result)[0]["difficulty"] == "easy"
    assert "It is easy: no hard puzzle was found" in result.stderr


def test_an_impossible_draft_exits_1_and_prints_no_puzzle():
    result = finished(draft=as_json(TWO_WAYS))
    assert (result.exit_code, result.stdout, result.stderr.count("[?]")) == (1, "", 2)
    (record,) = records(finished("--json", "--count=2", "--jobs=2", draft=as_json(TWO_WAYS)))
    assert (record["status"], record["cells"]) == ("impossible", [[0, 0], [0, 1]])


def test_the_time_limit_has_a_status_in_json():
    result = finished("--json", "--timeout=0")
    assert (result.exit_code, records(result)[0]["status"]) == (3, "undecided")


def test_a_batch_that_stops_early_prints_what_it_has(monkeypatch):
    def only_the_first(*request, seed, tighten, timeout):
        return finish(*request, seed=seed, timeout=timeout if seed == 1 else 0)

    monkeypatch.setattr("pips_logic.cli.generate.finish", only_the_first)
    result = finished("--count=2", "--jobs=1")
    assert (result.exit_code, len(formats.parse(result.stdout))) == (3, 1)


def test_a_drawn_region_that_gives_way_is_reported():
    result = finished(draft="AABB\nA: any\nB: any\n1-2 3-4")
    assert "- new regions in place of A and B, drawn with no rule" in result.stderr


@pytest.mark.parametrize("shape", ["####\n####", "AA##\n####\nA: ?"])
def test_a_draft_drawn_as_a_shape_is_told_how_to_type_a_cell(shape):
    result = finished(draft=f"{shape}\n1-2 3-4 5-6 0-0")
    assert (result.exit_code, "cell with no rule" in result.stderr) == (2, True)


def test_saving_a_draft_replaces_nothing():
    assert [finished("--date=2030-01-01", "--save").exit_code for _ in range(2)] == [0, 2]
    assert [p.difficulty for p in facts.find("2030-01-01")] == ["easy"]


@pytest.mark.parametrize("flag", ["--dominoes=3", f"--shape={BOARD}", "--difficulty=all"])
def test_options_that_a_draft_would_ignore_are_refused(flag):
    assert finished(flag).exit_code == 2


@pytest.mark.parametrize(("shape", "is_board"), [(DRAFT, True), ("####\n..##\n", False)])
def test_a_board_given_as_a_shape_points_to_draft(shape, is_board):
    result = pips("generate", "--shape=-", "--seed=1", input=shape)
    assert (result.exit_code, "--draft" in result.stderr) == (0, is_board)


def test_solve_suggests_rules_or_says_that_none_can_help():
    assert (
        "total less than 2 on r1c1. That leaves 1 solution\n"
        in pips("solve", "-", input="**\n1-2").stdout
    )
    (record,) = records(pips("solve", "-", "--json", input="**\n1-2"))
    assert [each["solutions"] for each in record["narrowing"]] == [1, 1, 1]
    assert "no rule can tell" in pips("solve", "-", input="**\n**\n1-1 1-1").stdout


def test_solve_points_to_tighten_where_it_has_no_suggestion():
    assert "generate --tighten" in pips("solve", "-", input=as_json(COUNTLESS)).stdout


def test_tighten_splits_a_region_and_says_so():
    result = finished("--tighten", draft=as_json(TWO_WAYS))
    (p,) = formats.parse(result.stdout)
    assert (count(p), check(TWO_WAYS, p.solution)) == (1, [])
    assert re.search(r"\n- Split A \(total 3\): total . on r1c1; total . on r1c2\n$", result.stderr)
    assert pips("generate", "--tighten").exit_code == 2


def test_tighten_draws_both_ways_to_pair_the_same_pips():
    square = "AB\nCD\nA: 1\nB: 2\nC: 2\nD: 3\n1-2 2-3"
    result = finished("--tighten", draft=square)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "│  1      2  │" in result.stderr and "│  1  ││  2  │" in result.stderr
    assert "1-2 and 2-3" in result.stderr and "One of the dominoes must change" in result.stderr
    (record,) = records(finished("--tighten", "--json", draft=square))
    assert (record["status"], len(record["pairings"])) == ("impossible", 2)
