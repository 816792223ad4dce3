import json
from dataclasses import replace

import pytest

from pips_logic import formats
from pips_logic.formats.nyt import NullLevel, level_json
from tests.formats.samples import complaint, read_one
from tests.support import SAMPLE

LEVEL = level_json(SAMPLE)
NULL = {"id": 0, "constructors": "", "dominoes": None, "regions": None, "solution": None}
DAY = {"printDate": "2025-03-04", "editor": "E", "easy": LEVEL, "medium": NULL, "hard": LEVEL}


def test_the_archive_reads_as_an_independent_reader_has_it(data, archive):
    loaded = {p for path in (data / "nyt").iterdir() for p in formats.load(path)}
    assert loaded == {p for p, _ in archive}


def test_the_archive_is_written_as_the_feed_has_it(data):
    for path in (data / "nyt").iterdir():
        served = json.loads(path.read_text())
        written = json.loads(formats.dumps(formats.load(path), "nyt"))
        assert written.pop("printDate") == served["printDate"]
        for difficulty, level in written.items():
            assert level == {key: served[difficulty][key] for key in level}


def test_a_null_level_is_named_in_its_place():
    easy, medium, hard = formats.parse_entries(json.dumps(DAY))
    assert (easy.title, hard.title) == ("2025-03-04 easy", "2025-03-04 hard")
    assert medium == NullLevel("2025-03-04 medium")
    assert formats.parse(json.dumps(DAY)) == [easy, hard]


@pytest.mark.parametrize(
    "text",
    [
        f"{json.dumps(LEVEL)}\n\n{json.dumps(LEVEL)}\n",
        json.dumps(LEVEL, indent=2) * 2,
        json.dumps([LEVEL, LEVEL], indent=400),
        f"// two\n```json\n{json.dumps([LEVEL, LEVEL])}\n```\nEnjoy!",
    ],
    ids=["lines", "indented", "list", "fenced"],
)
def test_levels_one_a_line_or_in_a_list(text):
    assert formats.parse(text) == [SAMPLE, SAMPLE]


def test_what_other_programs_write_for_nothing():
    regions = [{"target": 0} | r | {"type": r["type"].upper()} for r in LEVEL["regions"]]
    puzzle = read_one(json.dumps(LEVEL | {"regions": regions, "solution": [], "constructors": []}))
    assert (puzzle, puzzle.constructor) == (SAMPLE, None)


def test_levels_share_a_line_only_where_that_keeps_their_order():
    easy, hard = (replace(SAMPLE, date=20250304, difficulty=level) for level in ("easy", "hard"))
    assert formats.dumps([easy, hard], "nyt").count("\n") == 1
    assert formats.parse(formats.dumps([hard, easy, easy], "nyt")) == [hard, easy, easy]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"status": "ERROR"}, "error reply"),
        ({"easy": NULL, "hard": None}, "every level is null"),
        ({"name": "x"}, 'a list of "regions"'),
        ([], "list is empty"),
        ([[[0, 0], [0, 1]]], "not a puzzle"),
        (DAY | {"hard": LEVEL | {"dominoes": None}}, "2025-03-04 hard: a puzzle in JSON needs"),
        (DAY | {"easy": 3}, "2025-03-04 easy: a puzzle in JSON is an object"),
        (DAY | {"printDate": "soon"}, "'soon' is not a date"),
        (LEVEL | {"regions": [{"type": "sum"}]}, 'region 1 needs "indices"'),
        (LEVEL | {"version": 2}, "newer"),
    ],
)
def test_json_that_is_no_puzzle(document, cause):
    assert cause in complaint(json.dumps(document))


def test_bad_json_is_placed():
    line = json.dumps(LEVEL)
    assert complaint(f'{line}\n{{"regions": [1,, 2]}}').startswith("line 2, column 16: bad JSON")
    assert complaint(f"{line}\n{line}\n{{}}").startswith("line 3: ")
    assert "two different values" in complaint('{"dominoes": [], ' + line[1:])


@pytest.mark.parametrize("layout", ["[{0} {0}]", "[{0},]", "[{0},\n{0},\n]", "[,{0}]"])
def test_a_list_must_be_json(layout):
    assert "bad JSON" in complaint(layout.format(json.dumps(LEVEL)))


@pytest.mark.parametrize("bad", ['{"regions": [[', '{"regions": []}', "oops", 'es": 1}', "[1]"])
@pytest.mark.parametrize("at", range(3))
def test_a_bad_line_is_named_and_the_others_are_read(bad, at):
    lines = [json.dumps(LEVEL)] * 2
    text = "\n".join([*lines[:at], bad, *lines[at:]])
    errors = []
    assert formats.parse_entries(text, on_bad_line=errors.append) == [SAMPLE] * 2
    assert [str(error) for error in errors] == [complaint(text)]
    assert complaint(text).startswith(f"line {at + 1}")


def test_json_that_is_cut_anywhere_is_refused():
    text = json.dumps([DAY])
    for length in range(2, len(text)):
        assert "JSON" in complaint(text[:length])
    assert "cut short" in complaint(text[:-1])
