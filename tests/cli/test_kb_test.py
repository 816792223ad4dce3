"""pips kb test, on engines, files and saved answers."""

import json
import re
import sys
from dataclasses import replace
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest

from pips_logic import facts, solutions, solving
from pips_logic.facts.records import fact_line
from tests.cli.running import BOARD, NO_WAY, ONE_SLIP, TWO_WAYS, as_json, pips, records, start
from tests.facts.samples import DAY, WRONG, fact, other_fact, write_base
from tests.support import SAMPLE_SOLUTION


def column(result, field):
    return [record[field] for record in records(result)]


@pytest.mark.parametrize("engine", ["fast", "relational"])
def test_a_sound_base_passes(engine):
    result = pips("kb", "test", "2025-01-01", "--engine", engine)
    assert result.exit_code == 0
    assert result.stdout.startswith(f"3 facts tested with the {engine} engine: 3 passed, 0 failed.")


def test_a_fact_that_fails_is_named(pips_home):
    unsolvable = replace(other_fact(difficulty="hard"), dominoes=[(6, 6)])
    write_base(pips_home, *map(fact_line, [fact(solution=WRONG), unsolvable, fact(1)]))
    result = pips("kb", "test", f"{DAY}..")
    assert result.exit_code == 1
    easy, hard, summary = re.findall(r"(?m)^.* failed.*", result.stdout)
    assert easy.startswith("2030-01-01 easy failed: the stored solution is wrong")
    assert hard.endswith("the fast engine finds no solution")
    assert "1 passed, 2 failed." in summary


def test_the_fresh_answer_is_checked_too(monkeypatch):
    facts.add([fact()])
    monkeypatch.setattr(solving, "solve", lambda *_, **__: WRONG)
    (line,) = records(pips("kb", "test", DAY, "--json"))
    assert line["status"] == "failed"
    assert "engine's answer is wrong" in line["problems"][0]


def test_a_damaged_line_fails_the_test(pips_home):
    write_base(pips_home, fact_line(fact()), "oops")
    result = pips("kb", "test", DAY)
    assert result.exit_code == 1
    assert "1 line is damaged" in result.stdout


def test_no_time_is_undecided_and_not_a_failure():
    result = pips("kb", "test", "2025-01-01", "--timeout", "0")
    assert result.exit_code == 3
    assert "0 failed, 3 undecided" in result.stdout


def test_a_damaged_line_is_still_reported_once_its_day_is_imported_again(pips_home):
    write_base(pips_home, fact_line(fact()).replace("regions", "reg"))
    facts.add([fact()])
    assert "1 passed, 0 failed; 1 line is damaged" in pips("kb", "test", DAY).stdout


def test_each_engine_that_is_named_is_tested_once():
    engines = ["--engine=relational", "--engine=fast", "--engine=relational"]
    result = pips("kb", "test", "2025-01-01..2025-01-02", "easy", *engines, "--json")
    assert column(result, "engine") == ["relational", "fast"] * 2
    assert all(seconds > 0 for seconds in column(result, "seconds"))


@pytest.mark.sweep
def test_jobs_keep_the_order_and_all_is_every_engine():
    process = start("kb", "test", "..2025-01-03", "easy", "--engine=all", "--jobs=2", "--json")
    lines = [json.loads(line) for line in process.communicate()[0].splitlines()]
    engines = ["fast", "relational", "cp"][: 3 if find_spec("ortools") else 2]
    assert [(line["date"], line["engine"], line["status"]) for line in lines] == [
        (f"2025-01-0{day}", engine, "passed") for day in (1, 2, 3) for engine in engines
    ]


def test_all_says_when_it_leaves_an_engine_out(monkeypatch):
    monkeypatch.setitem(sys.modules, "ortools", None)
    result = pips("kb", "test", BOARD, "--engine=all", "--json")
    assert column(result, "engine") == ["fast", "relational"]
    assert "cp engine is left out" in result.stderr


def test_the_summary_has_the_median_and_the_slowest():
    *each, summary = pips("kb", "test", "2025-01-01", "-v").stdout.splitlines()
    times = [re.fullmatch(r"(.*) passed: the fast engine took (.*) ms", line) for line in each]
    _, middle, slowest = sorted(times, key=lambda found: float(found[2]))
    assert f"The median took {middle[2]} ms, and the slowest {slowest[2]} ms (2025-" in summary


def test_files_folders_and_dates_mix_and_nothing_is_stored(tmp_path, pips_home, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a").write_text(as_json(fact(), TWO_WAYS) + "oops\n")
    (tmp_path / "in" / "b").write_text(ONE_SLIP.read_text())
    result = pips("kb", "test", "in", "2025-01-01", "20250101", "--json")
    assert column(result, "name")[2:] == [
        "2025-01-01 hard",
        "2030-01-01 easy in in/a",
        "puzzle 2 in in/a",
        "in/b",
    ]
    assert set(column(result, "status")) == {"passed"}
    assert "in/a: line 3" in result.stderr
    assert result.exit_code == 2
    assert column(pips("kb", "test", "in", "easy", "--json"), "date") == ["2030-01-01"]
    assert not pips_home.exists()


def test_one_engines_solution_refutes_anothers_no_solution(monkeypatch):
    monkeypatch.setattr(
        solving,
        "solve",
        lambda _, engine="fast", **__: None if engine == "fast" else SAMPLE_SOLUTION,
    )
    result = pips("kb", "test", BOARD, "--engine=fast", "--engine=relational", "--json")
    assert column(result, "status") == ["failed", "passed"]


@pytest.mark.parametrize(
    ("p", "answer", "status", "words"),
    [
        (
            replace(TWO_WAYS, solution=next(solutions(TWO_WAYS))),
            list(solutions(TWO_WAYS))[1],
            0,
            "",
        ),
        (fact(), {"placement": SAMPLE_SOLUTION, "nodes": 7}, 0, ""),
        (NO_WAY, None, 0, ""),
        (TWO_WAYS, None, 1, "finds no solution"),
        (fact(), {"placement": None}, 1, "finds no solution"),
        (fact(), {"placement": None, "status": "undecided"}, 3, "left it undecided"),
        (fact(), WRONG, 1, "answer is wrong: region"),
        (fact(), [], 1, "the placement has 0"),
        (fact(), {"answer": SAMPLE_SOLUTION}, 1, 'no "placement"'),
        (fact(), {"placement": 12}, 1, "a counter needs --count"),
        (fact(), True, 1, "gave no placement"),
        (fact(), [[[0, 0], [0, "1"]]], 1, "gave no placement"),
    ],
)
def test_the_checker_judges_a_saved_answer(tmp_path, p, answer, status, words):
    (tmp_path / "p.json").write_text(as_json(p))
    result = pips("kb", "test", tmp_path / "p.json", "--answers=-", input=json.dumps(answer))
    assert result.exit_code == status
    assert words in result.stdout


def test_a_no_solution_that_cannot_be_confirmed_is_undecided():
    result = pips("kb", "test", ONE_SLIP, "--answers=-", "--timeout=0", input="null")
    assert result.exit_code == 3


def test_a_list_of_nulls_is_an_answer_for_each_puzzle():
    result = pips("kb", "test", ONE_SLIP, BOARD, "--answers=-", "--json", input="[null, null]")
    assert column(result, "status") == ["passed", "failed"]


def test_a_bad_or_missing_answer_fails_only_its_own_fact():
    easy, medium, hard = pips("solve", "2025-01-01", "--json").stdout.splitlines()
    for lines in ([easy, medium[:60], hard], [easy, "Segmentation fault", hard], [hard, easy]):
        result = pips("kb", "test", "2025-01-01", "--answers=-", "--json", input="\n".join(lines))
        assert column(result, "status") == ["passed", "failed", "passed"]
        assert set(column(result, "engine")) == {"answers"}


def test_junit_has_a_case_for_each_fact_and_for_what_was_not_read(tmp_path, pips_home):
    write_base(pips_home, *map(fact_line, [fact(), fact(1), fact(2)]), "oops")
    answers = [SAMPLE_SOLUTION, "<\x1b&", {"placement": None, "status": "undecided"}]
    report = tmp_path / "reports" / "out.xml"
    options = "--engine=fast", "--answers=-", "--junit", report
    pips("kb", "test", f"{DAY}..", *options, input="\n".join(map(json.dumps, answers)))
    root = ElementTree.parse(report).getroot()
    assert [root.get(total) for total in ("tests", "failures", "errors")] == ["7", "1", "2"]
    assert [suite.get("name") for suite in root] == ["fast", "answers", "input"]
    assert [(case.get("name"), [child.tag for child in case]) for case in root[1]] == [
        ("2030-01-01 easy", []),
        ("2030-01-02 easy", ["failure"]),
        ("2030-01-03 easy", ["error"]),
    ]


def test_junit_cases_never_share_a_name(tmp_path):
    (tmp_path / "a").write_text(as_json(fact(), fact(), fact()) + "oops\noops\n")
    pips("kb", "test", tmp_path / "a", tmp_path / "a", "--junit", tmp_path / "out.xml")
    cases = list(ElementTree.parse(tmp_path / "out.xml").iter("testcase"))
    assert len({(case.get("classname"), case.get("name")) for case in cases}) == len(cases) == 10


def test_a_failure_shows_the_board_and_the_line_that_reproduces_it(tmp_path):
    answer = json.dumps(WRONG)
    options = "--answers=-", "--junit", tmp_path / "out.xml"
    shown = pips("kb", "test", BOARD, *options, input=answer).stdout
    marked = pips("check", BOARD, "--placement=-", input=answer).stdout.splitlines()
    line = pips("show", BOARD, "--json").stdout
    failure = ElementTree.parse(tmp_path / "out.xml").find(".//failure").text + "\n"
    for text in shown, failure:
        assert line in text and re.search(r"\[\d\]", text)
        assert all(row in text for row in marked[:2])


@pytest.mark.parametrize(
    ("answers", "statuses"),
    [
        ("2\n0\n", ["passed", "passed"]),
        ("[2, 1]", ["passed", "failed"]),
        (b"\xef\xbb\xbf2\r\n\r\n0\r\n", ["passed", "passed"]),
        ('{"count": 2, "exact": true}\n{"count": null, "exact": false}', ["passed", "undecided"]),
        ("true\nnull", ["failed", "failed"]),
        ("2.5\n-1", ["failed", "failed"]),
    ],
)
def test_saved_counts(tmp_path, answers, statuses):
    (tmp_path / "p.json").write_text(as_json(TWO_WAYS, NO_WAY))
    options = "--count", "--answers=-", "--json"
    result = pips("kb", "test", tmp_path / "p.json", *options, input=answers)
    assert column(result, "status") == statuses


def test_the_edge_cases_are_a_name_and_no_part_of_the_facts():
    names = column(pips("kb", "test", "Edge-Cases", "2025-01-01", "easy", "--json"), "name")
    assert names == ["2025-01-01 easy"]
    names = column(pips("kb", "test", "edge-cases", "2025-01-01", "--count", "--json"), "name")
    assert (names[0], names[-1]) == ("one-domino", "2025-01-01 hard")
    assert all(p.date for p in facts.find())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["hrd"], "'hrd' is neither a date"),
        (["absent.json"], "absent.json"),
        (["2025-01-01", "2031-01-01"], "no puzzle in the base matches 2031-01-01"),
        (["board.txt", "hard"], "nothing to test"),
        (["--junit", "board.txt"], "will not replace it"),
        (["--answers=-", "--shrink"], "it needs --solver"),
        (["--answers=a", "--answers=b"], "give it once"),
        (["2025-01-01", "--answers=-"], "2 answers cannot be paired with 3 puzzles"),
    ],
)
def test_bad_input(tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.txt").write_text(BOARD.read_text())
    result = pips("kb", "test", *words, input="null\nnull\n")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
    assert (tmp_path / "board.txt").read_text() == BOARD.read_text()
