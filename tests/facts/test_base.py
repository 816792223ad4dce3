import datetime
import json
import shutil
import subprocess
import sys

import pytest

from pips_logic import PuzzleError, check, facts, formats
from pips_logic.facts import base
from pips_logic.facts.records import fact_line
from tests.facts.samples import DAY, contents, fact, other_fact
from tests.support import ROOT

DAMAGED_LINES = [
    b"not a fact",
    b"\xff\xfe\x00",
    fact_line(fact(1)).encode()[:150],
    fact_line(fact(1)).replace("[5,2]", "[9,2]").encode(),
    fact_line(fact(1)).replace('"version":1,', "").encode(),
    fact_line(fact(1)).replace("2030-01-02", "2030-13-45").encode(),
    b"[" * 100_000,
]


@pytest.fixture
def own(pips_home):
    pips_home.mkdir()
    return pips_home / "puzzles.jsonl"


def test_the_bundled_facts_are_sound_and_come_before_the_feed():
    bundled = facts.bundled()
    assert bundled[0].title == "2025-01-01 easy"
    assert bundled == formats.load(base.bundled_path()) == facts.find()
    assert all(p.date < base.FIRST_FEED_DAY and check(p, p.solution) == [] for p in bundled)


@pytest.mark.sweep
def test_the_bundled_facts_are_found_as_installed_with_the_standard_library_alone(tmp_path):
    package = tmp_path / "pips_logic"
    shutil.copytree(ROOT / "pips_logic", package, ignore=shutil.ignore_patterns("*.so", "static"))
    shutil.copytree(ROOT / "knowledge_base", package / "knowledge_base")
    script = "from pips_logic import facts; print(len(facts.bundled()))"
    printed = subprocess.check_output([sys.executable, "-ES", "-c", script], cwd=tmp_path)
    assert int(printed) == len(facts.bundled())


def test_reading_creates_nothing(pips_home):
    assert facts.find(DAY) == []
    assert not pips_home.exists()


def test_the_platforms_folder_is_the_default(monkeypatch):
    monkeypatch.delenv("PIPS_HOME")
    assert base.home().name == "pips-logic"


def test_both_bases_are_seen_together_in_order():
    own = [fact(), fact(difficulty="hard"), fact(1)]
    facts.add(reversed(own))
    assert facts.find() == facts.bundled() + own
    assert facts.find(20300101) == own[:2]
    assert facts.find("2030-01-01", "Hard") == facts.require(DAY, "hard") == [own[1]]


def test_the_users_fact_hides_a_bundled_one():
    mine = other_fact(date=20250101)
    facts.add([mine])
    assert facts.find(20250101, "easy") == [mine] != facts.bundled()[:1]


def test_a_missing_date_names_the_command_that_would_fetch_it():
    with pytest.raises(PuzzleError, match="`pips kb fetch 2030-01-01`"):
        facts.require(DAY)
    facts.add([fact()])
    with pytest.raises(PuzzleError, match=r"only easy.*pips kb fetch 2030-01-01"):
        facts.require(DAY, "hard")


def test_a_look_up_among_ten_thousand_facts_parses_only_its_day(own, caplog):
    line = fact_line(fact()) + "\n"
    days = [DAY + datetime.timedelta(offset) for offset in range(10_000)]
    lines = [line.replace(str(DAY), str(day)) for day in days]
    lines[7_001] = lines[7_001].replace("[5,2]", "[9,2]")
    own.write_text("".join(lines))
    assert facts.find(days[7_000]) == [fact(7_000)]
    assert not caplog.messages
    assert facts.find(days[7_001]) == []
    assert "line 7002 is damaged" in caplog.text


def test_a_file_that_an_editor_has_saved(own, caplog):
    spaced = json.dumps(json.loads(fact_line(fact(1))), sort_keys=True)
    own.write_bytes(f"\ufeff{fact_line(fact())}\r\n\r\n{spaced}".encode())
    facts.add([fact(2)])
    assert facts.find()[-3:] == [fact(), fact(1), fact(2)]
    assert not caplog.messages


@pytest.mark.parametrize("damaged", DAMAGED_LINES, ids=range(len(DAMAGED_LINES)))
def test_a_damaged_line_is_reported_by_number_and_survives_a_write(own, caplog, damaged):
    own.write_bytes(fact_line(fact()).encode() + b"\n" + damaged)
    assert facts.find()[-1] == fact()
    (message,) = caplog.messages
    assert "puzzles.jsonl, line 2 is damaged" in message
    facts.add([other_fact(), fact(1)])
    assert own.read_bytes().split(b"\n")[1] == damaged
    assert facts.find()[-2:] == [other_fact(), fact(1)]


def test_a_newer_format_is_refused_and_left_untouched(own, pips_home):
    own.write_text(fact_line(fact()) + '\n{"version": 2, "shape": "unknown"}\n')
    before = contents(pips_home)
    for use in (facts.find, lambda: facts.add([other_fact()])):
        with pytest.raises(PuzzleError, match=r"line 2: .*version 2.*upgrade"):
            use()
    assert contents(pips_home) == before


@pytest.mark.parametrize(
    ("dates", "days"),
    [
        ("2030-01-30..2030-02-01", [29, 30, 31]),
        ("20300131 .. 20300201", [30, 31]),
        ("2030-01-31..", [30, 31, 32]),
        ((20300131, "2030-02-01"), [30, 31]),
        ((datetime.date(2030, 2, 1), None), [31, 32]),
        (range(20300130, 20300202), [29, 30, 31]),
        ([20300202, "2030-01-30", 20300130], [29, 32]),
        ({datetime.datetime(2030, 1, 31, 9)}, [30]),
        ([], []),
    ],
)
def test_find_takes_a_range_or_a_collection_of_days(dates, days):
    facts.add([*map(fact, range(28, 33)), fact(30, difficulty="hard")])
    assert facts.find(dates, "easy") == list(map(fact, days))


def test_find_takes_days_by_name():
    facts.add([today := fact(date=datetime.date.today())])
    assert facts.find("today") == facts.find("yesterday..tomorrow") == [today]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2030-01-02..2030-01-01"], "runs backwards"),
        (["2030-01-01..soon"], "'soon' is not a date"),
        ([1.5], "not a date"),
        ([DAY, 20300131], "2030-01-01..20300131"),
    ],
)
def test_find_refuses_what_is_no_range(arguments, cause):
    with pytest.raises(PuzzleError, match=cause):
        facts.find(*arguments)
