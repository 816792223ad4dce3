from dataclasses import replace

import pytest

from pips_logic import facts, formats
from pips_logic.facts import regression
from pips_logic.facts.records import fact_line
from tests.cli.running import BOARD, as_json, pips, records
from tests.facts.samples import DAY, contents, fact, other_fact
from tests.support import SAMPLE_SOLUTION

WRONG = SAMPLE_SOLUTION[::-1]


def write_base(home, *lines):
    home.mkdir()
    (home / "puzzles.jsonl").write_text("\n".join(lines))


def test_import_takes_folders_of_any_format_and_goes_past_a_bad_file(tmp_path):
    folder = tmp_path / "in"
    (folder / "deeper").mkdir(parents=True)
    (folder / "a").write_text('{"easy": ')
    (folder / ".hidden").write_bytes(b"\0")
    for number, to in enumerate(formats.FORMATS):
        (folder / "deeper" / to).write_text(formats.dumps([fact(number)], to))
    result = pips("kb", "import", folder, tmp_path / "absent")
    assert result.exit_code == 2
    assert f"Skipped {folder / 'a'}: " in result.stderr
    assert (
        result.stdout == "3 added, 0 unchanged, 0 replaced, 0 skipped; 2 files could not be read.\n"
    )
    assert pips("solve", "2030-01-03", "easy").exit_code == 0


@pytest.mark.parametrize("bad", ['{"dominoes": [[1,', '{"dominoes": [], "regions": 3}', "oops"])
@pytest.mark.parametrize("position", range(3))
def test_import_names_a_bad_line_and_takes_the_others(tmp_path, bad, position):
    lines = [fact_line(fact()), fact_line(fact(1))]
    lines.insert(position, bad)
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    result = pips("kb", "import", tmp_path / "in.jsonl")
    assert result.exit_code == 2
    assert f"in.jsonl: line {position + 1}" in result.stderr
    assert result.stdout.endswith("0 skipped; 1 line could not be read.\n")
    assert facts.find()[-2:] == [fact(), fact(1)]


@pytest.mark.parametrize(
    ("text", "status", "words"),
    [
        (as_json(other_fact()), 0, "Replaced 2030-01-01 easy"),
        ('{"printDate": "2030-01-01", "easy": null}', 0, "Skipped 2030-01-01 easy"),
        (as_json(fact(solution=WRONG)), 1, "stored solution is wrong"),
        (BOARD.read_text(), 2, "no date or difficulty"),
    ],
)
def test_import_names_what_it_does_not_simply_add(text, status, words):
    facts.add([fact()])
    result = pips("kb", "import", "-", input=text)
    assert result.exit_code == status
    assert words in result.stdout


def test_importing_the_bases_own_folder_changes_nothing(pips_home):
    facts.add([fact(), other_fact()])
    before = contents(pips_home)
    assert [r["status"] for r in records(pips("kb", "import", pips_home, "--json"))] == [
        "unchanged"
    ]
    assert contents(pips_home) == before


def test_the_real_archive_goes_in_and_passes(data):
    assert pips("kb", "import", data / "nyt").stdout.startswith("318 added, 0 unchanged")
    assert pips("kb", "import", data / "nyt").stdout.startswith("0 added, 318 unchanged")
    assert "318 passed, 0 failed" in pips("kb", "test", "2025-08-18..").stdout


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["2030-01-01"], ["01 easy", "01 hard"]),
        (["20300102.."], ["02 easy", "03 easy"]),
        (["2030-01-01..2030-01-02", "Easy"], ["01 easy", "02 easy"]),
        (["2030-01-01..", "--difficulty", "hard"], ["01 hard"]),
        (["..1999-01-01"], []),
    ],
)
def test_list_filters(words, expected):
    facts.add([fact(), fact(difficulty="hard"), fact(1), fact(2)])
    listed = records(pips("kb", "list", *words, "--json"))
    assert [f"{line['date'][-2:]} {line['difficulty']}" for line in listed] == expected


def test_list_shows_the_source_and_a_harmless_credit():
    facts.add([fact(constructor="N\x1b[2J")])
    first, *_, last = pips("kb", "list").stdout.splitlines()
    assert "bundled" in first
    assert last.split() == ["2030-01-01", "easy", "6", "dominoes", "own", "N\\x1b[2J"]


@pytest.mark.parametrize(
    "words", [["soon"], ["easy", "hard"], ["20300101", "tricky"], ["2030-02-30"]]
)
def test_a_bad_filter(words):
    assert pips("kb", "list", *words).exit_code == 2


@pytest.mark.parametrize("to", ["nyt", "prolog"])
def test_export_writes_the_whole_base(to):
    facts.add([fact()])
    assert formats.parse(pips("kb", "export", "--to", to).stdout) == facts.find()


@pytest.mark.parametrize("engine", ["fast", "relational"])
def test_a_sound_base_passes(engine):
    result = pips("kb", "test", "2025-01-01", "--engine", engine)
    assert result.exit_code == 0
    assert result.stdout == f"3 facts tested with the {engine} engine: 3 passed, 0 failed.\n"


def test_a_fact_that_fails_is_named(pips_home):
    unsolvable = replace(other_fact(difficulty="hard"), dominoes=[(6, 6)])
    write_base(pips_home, *map(fact_line, [fact(solution=WRONG), unsolvable, fact(1)]))
    result = pips("kb", "test", f"{DAY}..")
    assert result.exit_code == 1
    easy, hard, summary = result.stdout.splitlines()
    assert easy.startswith("2030-01-01 easy failed: the stored solution is wrong")
    assert hard.endswith("the fast engine finds no solution")
    assert summary.endswith("1 passed, 2 failed.")


def test_the_fresh_answer_is_checked_too(monkeypatch):
    facts.add([fact()])
    monkeypatch.setattr(regression, "solve", lambda *_, **__: WRONG)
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


@pytest.mark.parametrize("words", [["hrd"], ["20300101", "hrd"]])
def test_a_mistyped_word_may_be_a_date_or_a_difficulty(words):
    assert "'hrd' is neither a date" in pips("kb", "list", *words).stderr
