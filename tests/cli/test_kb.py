from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import facts, formats
from pips_logic.facts.records import fact_line
from tests.cli.running import BOARD, INPUTS, as_json, pips, records
from tests.facts.samples import DAY, WRONG, contents, fact, other_fact, write_base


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


@pytest.mark.sweep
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


@pytest.mark.sweep
@pytest.mark.parametrize("to", ["nyt", "prolog"])
def test_export_writes_the_whole_base(to):
    facts.add([fact()])
    assert formats.parse(pips("kb", "export", "--to", to).stdout) == facts.find()


@pytest.mark.parametrize("words", [["hrd"], ["20300101", "hrd"]])
def test_a_mistyped_word_may_be_a_date_or_a_difficulty(words):
    assert "'hrd' is neither a date" in pips("kb", "list", *words).stderr


def test_remove_takes_your_own_facts_and_an_import_brings_them_back(pips_home):
    mine = [fact(constructor="Me"), fact(difficulty="hard"), fact(1), fact(2)]
    facts.add(mine)
    result = pips("kb", "remove", "2030-01-01..2030-01-02", "easy")
    assert result.exit_code == 0
    assert result.stdout.startswith("Removed 2030-01-01 easy.\nRemoved 2030-01-02 easy.\n2 puzzles")
    assert facts.find()[360:] == [mine[1], mine[3]]
    assert pips("kb", "import", pips_home / "replaced.jsonl").exit_code == 0
    assert facts.find()[360:] == mine
    assert facts.find(DAY)[0].constructor == "Me"


def test_the_version_removed_last_is_the_one_that_comes_back(pips_home):
    for version in (fact(), other_fact(), fact()):
        facts.add([version])
    assert [line["status"] for line in records(pips("kb", "remove", DAY, "--json"))] == ["removed"]
    pips("kb", "import", pips_home / "replaced.jsonl")
    assert facts.find(DAY) == [fact()]


def test_remove_takes_every_line_of_a_fact_and_leaves_damaged_ones(pips_home):
    write_base(pips_home, fact_line(other_fact()), "oops", fact_line(fact()))
    assert pips("kb", "remove", "..").exit_code == 0
    assert (pips_home / "puzzles.jsonl").read_text() == "oops\n"
    assert formats.load(pips_home / "replaced.jsonl") == [other_fact(), fact()]


def test_remove_uncovers_the_bundled_puzzle():
    facts.add([other_fact(date="2025-01-01")])
    assert "the bundled puzzle takes its place" in pips("kb", "remove", "2025-01-01").stdout
    assert facts.find() == facts.bundled()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([], "DATES"),
        (["easy"], "give the dates"),
        (["2025-01-01"], "bundled ones cannot be removed"),
        (["2030-01-01", "hard"], "no puzzle of your own"),
    ],
)
def test_remove_changes_nothing_unless_it_is_sure(pips_home, words, cause):
    facts.add([fact()])
    before = contents(pips_home)
    result = pips("kb", "remove", *words)
    assert (result.exit_code, contents(pips_home)) == (2, before)
    assert cause in result.stderr


def test_a_corrected_credit_replaces_the_first(pips_home):
    pips("kb", "import", INPUTS / "faults" / "credit-first.txt")
    result = pips("kb", "import", INPUTS / "faults" / "credit-corrected.txt")
    assert "it has a new constructor's credit" in result.stdout
    assert "0 unchanged, 1 replaced" in result.stdout
    assert facts.find(DAY)[0].constructor == "Studio B"
    assert formats.load(pips_home / "replaced.jsonl")[0].constructor == "Studio A"


@pytest.mark.parametrize("given", ["its folder", "the folder above", "each file", "spelt apart"])
@pytest.mark.parametrize("removed", ["2030-01-02", ".."])
def test_an_old_base_brings_its_facts_and_its_history(tmp_path, monkeypatch, given, removed):
    old, new = tmp_path / "backup" / "old", tmp_path / "new"
    monkeypatch.setenv("PIPS_HOME", str(old))
    facts.add([other_fact(date="2025-01-01"), fact(1)])  # The first hides a bundled puzzle.
    for name in ("credit-first.txt", "credit-corrected.txt", "revised.txt"):
        pips("kb", "import", INPUTS / "faults" / name)
    pips("kb", "remove", removed)
    paths = {"its folder": [old], "the folder above": [old.parent]}
    paths["spelt apart"] = [old / "puzzles.jsonl", old / ".." / "old" / "replaced.jsonl"]
    monkeypatch.setenv("PIPS_HOME", str(new))
    for _ in range(2):
        result = pips("kb", "import", *paths.get(given, sorted(old.glob("*.jsonl"))))
        assert result.exit_code == 0
        assert "old versions in" in result.stderr
        assert {"puzzles.jsonl": b""} | contents(new) == contents(old)


@pytest.mark.parametrize("damage", [b"\0" * 40, b"\xff\xfe", b"a\nb\nc"])
def test_damage_in_an_old_base_keeps_no_sound_fact_from_moving(tmp_path, damage):
    lines = [fact_line(fact()).encode(), damage, fact_line(fact(1)).encode()]
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "puzzles.jsonl").write_bytes(b"\n".join(lines))
    result = pips("kb", "import", tmp_path / "old")
    assert (result.exit_code, facts.find("2030-01-01..")) == (2, [fact(), fact(1)])
    assert "puzzles.jsonl: line 2" in result.stderr


def test_a_copy_with_other_line_ends_adds_nothing_to_the_history(tmp_path, pips_home):
    facts.add([fact(), other_fact()])
    before = contents(pips_home)
    (tmp_path / "copy").mkdir()
    for name, content in before.items():
        (tmp_path / "copy" / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert pips("kb", "import", tmp_path / "copy").exit_code == 0
    assert contents(pips_home) == before


def test_an_empty_folder_is_named(tmp_path):
    (tmp_path / "in").mkdir()
    assert "this folder has no files" in pips("kb", "import", tmp_path / "in").stderr


VERSIONS = st.builds(
    lambda p, date, credit: replace(p, date=date, constructor=credit),
    st.sampled_from([fact(), other_fact()]),
    st.sampled_from(["2025-01-01", "2030-01-01"]),  # The first hides a bundled puzzle.
    st.sampled_from([None, "A", "B"]),
)


@pytest.mark.sweep
@settings(max_examples=30)
@given(st.lists(VERSIONS | st.none(), max_size=6), VERSIONS)
def test_a_base_with_any_past_can_move_again_and_again(tmp_path_factory, past, last):
    first, second, third = (tmp_path_factory.mktemp("base") for _ in range(3))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PIPS_HOME", str(first))
        for version in (*past, last):
            facts.add([version]) if version else pips("kb", "remove", "..")
        for old, new in [(first, second), (first, second), (second, third)]:
            patch.setenv("PIPS_HOME", str(new))
            assert pips("kb", "import", old).exit_code == 0
            assert contents(new) == contents(first)


def test_an_old_base_joins_one_that_is_in_use(tmp_path, monkeypatch):
    monkeypatch.setenv("PIPS_HOME", str(tmp_path / "old"))
    facts.add([other_fact(1), other_fact(2)])
    monkeypatch.setenv("PIPS_HOME", str(tmp_path / "new"))
    facts.add([other_fact(3), other_fact(4), fact(1)])
    pips("kb", "import", tmp_path / "old")
    assert facts.find("2030-01-01..") == [other_fact(2), fact(1)]
    history = formats.load(tmp_path / "new" / "replaced.jsonl")
    assert history == [other_fact(1), other_fact(3), other_fact(4)]


@pytest.mark.sweep
@pytest.mark.parametrize("to", formats.FORMATS)
def test_an_export_of_the_real_archive_imports_as_unchanged(data, to):
    pips("kb", "import", data / "nyt")
    exported = pips("kb", "export", "2025-11-01..", "--to", to).stdout
    assert pips("kb", "import", "-", input=exported).stdout.startswith("0 added, 93 unchanged")
