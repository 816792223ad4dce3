from dataclasses import replace

import pytest

from pips_logic import check, facts, formats
from pips_logic.facts.records import fact_line
from pips_logic.formats.nyt import NullLevel
from tests.facts.samples import DAY, contents, fact, other_fact, statuses
from tests.support import SAMPLE_SOLUTION

WRONG = SAMPLE_SOLUTION[::-1]


def test_adding_twice_changes_nothing(pips_home):
    puzzles = [fact(constructor="N"), fact(1)]
    assert statuses(facts.add(puzzles)) == ["added"] * 2
    file = (pips_home / "puzzles.jsonl").stat()
    assert statuses(facts.add(puzzles)) == ["unchanged"] * 2
    assert (pips_home / "puzzles.jsonl").stat().st_ino == file.st_ino
    assert facts.find(DAY)[0].constructor == "N"


def test_a_missing_solution_is_found():
    facts.add([fact(solution=None)])
    (stored,) = facts.find(DAY)
    assert check(stored, stored.solution) == []


def test_what_is_skipped_never_overwrites_a_puzzle():
    facts.add([fact()])
    unsolvable = replace(other_fact(), dominoes=[(6, 6)], solution=None)
    bad = [NullLevel("2030-01-01 easy"), fact(solution=WRONG), unsolvable, fact(date=None)]
    assert statuses(facts.add(bad)) == ["null", "wrong", "unsolvable", "undated"]
    assert statuses(facts.add([replace(other_fact(), solution=None)], timeout=0)) == ["undecided"]
    assert facts.find(DAY) == [fact()]


def test_a_changed_puzzle_replaces_the_old_one_which_can_be_brought_back(pips_home):
    facts.add([fact(constructor="N")])
    (outcome,) = facts.add([other_fact()])
    assert outcome.status == "replaced"
    assert "replaced.jsonl" in outcome.message
    assert facts.find(DAY) == [other_fact()]
    facts.add(formats.load(pips_home / "replaced.jsonl"))
    assert [(p, p.constructor) for p in facts.find(DAY)] == [(fact(), "N")]
    assert formats.load(pips_home / "replaced.jsonl") == [fact(), other_fact()]


def test_two_versions_at_once_are_both_kept_and_a_second_import_changes_nothing(pips_home):
    assert statuses(facts.add([fact(), other_fact()])) == ["superseded", "added"]
    before = contents(pips_home)
    assert statuses(facts.add([fact(), other_fact()])) == ["superseded", "unchanged"]
    assert contents(pips_home) == before
    assert formats.load(pips_home / "replaced.jsonl") == [fact()]


def test_another_order_is_the_same_puzzle_and_the_credit_stays():
    facts.add([fact(constructor="N")])
    p = fact()
    turned = [domino[::-1] for domino in p.dominoes[::-1]]
    shuffled = fact(regions=p.regions[::-1], labels=None, dominoes=turned, solution=None)
    assert statuses(facts.add([shuffled, *facts.bundled()[:1]])) == ["unchanged"] * 2
    assert facts.find(DAY)[0].constructor == "N"


def test_an_import_mends_a_wrong_solution_and_adds_a_missing_credit(pips_home):
    pips_home.mkdir()
    (pips_home / "puzzles.jsonl").write_text(fact_line(fact(solution=WRONG)))
    assert statuses(facts.add([fact(), fact(constructor="N")])) == ["replaced"] * 2
    assert [(p, p.constructor) for p in facts.find(DAY)] == [(fact(), "N")]


def test_the_feeds_odd_days(data, pips_home):
    def add(name):
        return statuses(facts.add(formats.parse_entries((data / name).read_bytes())))

    assert add("nyt/2025-10-01.json") == add("nyt/2025-11-13.json") == ["added"] * 3
    assert add("nyt-odd/2025-10-01-null-levels.json") == ["unchanged", "null", "null"]
    assert add("nyt-odd/2025-11-13-other-hard.json") == ["unchanged", "unchanged", "replaced"]
    assert facts.find(20251001) == formats.load(data / "nyt/2025-10-01.json")
    old = formats.load(pips_home / "replaced.jsonl")
    assert old == formats.load(data / "nyt/2025-11-13.json")[2:]


def test_a_title_and_a_credit_are_kept_whichever_comes_first():
    for details in ({"name": "Tree"}, {"constructor": "N"}, {}):
        facts.add([fact(**details)])
    assert [(p.name, p.constructor) for p in facts.find(DAY)] == [("Tree", "N")]


@pytest.mark.parametrize(("detail", "other"), [("name", "constructor"), ("constructor", "name")])
def test_a_correction_replaces_only_what_it_names(detail, other):
    facts.add([fact(name="Old", constructor="Old")])
    assert statuses(facts.add([fact(**{detail: "New"})])) == ["replaced"]
    (stored,) = facts.find(DAY)
    assert (getattr(stored, detail), getattr(stored, other)) == ("New", "Old")


def test_a_correction_in_the_same_import_wins_each_time():
    both = [fact(constructor="A"), fact(constructor="B")]
    assert statuses(facts.add(both)) == ["superseded", "added"]
    assert statuses(facts.add(both)) == ["superseded", "unchanged"]
    assert facts.find(DAY)[0].constructor == "B"
