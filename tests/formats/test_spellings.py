"""The manual's table is the language, and what is outside it is refused."""

import re

import pytest

from pips_logic import formats
from tests.formats.samples import INPUTS, board, complaint, is_sample, read_one
from tests.support import ROOT

MANUAL = (ROOT / "docs" / "formats.md").read_text(encoding="utf-8")
# For each row of the table, a piece of the sample board and where the spelling goes in it.
PLACES = {
    "a cell of a region": ("F", "{}"),
    "a cell with no rule": ("*", "{}"),
    "a gap": (".", "{}"),
    "total": ("C: 4", "C: {}"),
    "less than": ("<3", "{}"),
    "more than": (">8", "{}"),
    "all equal": ("B: =", "B: {}"),
    "all different": ("!=", "{}"),
    "no rule": ("*\nA.BD\nCEED\n.F..\n", "G\nA.BD\nCEED\n.F..\n\nG: {}"),
    "a domino": ("0-4", "{}"),
    "a note on colour, place, size or doubt": (">8", ">8 {}"),
    "any other remark": (">8", ">8 {}"),
}
# The manual has room for only some spellings.
OTHERS = {
    "total": ["adds up to four"],
    "less than": ["less than 3", "at most 2"],
    "more than": ["more than 8", "over 8"],
    "all equal": ["equal", "all the same"],
    "all different": ["=/=", "not equal", "no repeats"],
    "no rule": ["no rule", "empty", "blank"],
    "a domino": ["0,4", "[0|4]"],
    "a note on colour, place, size or doubt": ["(top left, 2 cells)", "- the big one"],
}


@pytest.mark.parametrize("meaning", PLACES)
def test_each_spelling_in_the_manual(meaning):
    [row] = re.findall(rf"(?m)^\| {meaning} \| (.*)", MANUAL)
    spellings = re.findall("`([^`]+)`", row.replace("\\|", "|"))
    old, new = PLACES[meaning]
    assert len(spellings) > 1
    for spelling in {*spellings, *OTHERS.get(meaning, [])} - {"A"}:  # The sample has an A already.
        assert is_sample(read_one(board().replace(old, new.format(spelling)))), spelling


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("arrow-note.txt", "line 10: '<- greater than' may be a correction"),
        ("guillemet.txt", "line 10: '»8' is not a rule"),
        ("macroman.txt", "line 6: '²'"),
    ],
)
def test_the_files_that_went_wrong(name, message):
    assert complaint((INPUTS / "faults" / name).read_bytes()).startswith(message)


@pytest.mark.parametrize("form", ["8 ({})", "8 <- {}", "8 - {}", "8, {}"])
@pytest.mark.parametrize("note", ["tops", "upper bound", "mehr", "exceeding", "nine", "each", ">"])
def test_a_note_that_is_not_known_to_be_harmless_is_refused(form, note):
    assert complaint(board().replace(">8", form.format(note))).startswith("line 10: ")


@pytest.mark.parametrize("remark", ["E is wrong", "PS: F is blank", "C and F are swapped"])
def test_a_remark_that_may_correct_a_region_is_refused(remark):
    assert "line 13: " in complaint(board() + remark)
    assert is_sample(read_one(f"{board()}# {remark}"))


@pytest.mark.parametrize("remark", ["E is tricky", "What am I doing wrong?", "A friend sent this"])
def test_other_remarks_are_passed_over(remark):
    assert is_sample(read_one(board() + remark))


@pytest.mark.parametrize("encoding", ["mac-roman", "cp437", "gbk", "koi8-r"])
def test_signs_in_an_unknown_encoding_are_never_misread(encoding):
    for sign in "≤≥≠":
        if sign.encode(encoding, "ignore"):
            data = board().replace(">8", sign + "8" * (sign != "≠")).encode(encoding)
            assert complaint(data).startswith("line 10: ")


def test_a_board_that_is_quoted_in_a_mail():
    for mark in (">", "> ", ">> "):
        assert is_sample(formats.parse(re.sub("(?m)^", mark, board()))[0])
