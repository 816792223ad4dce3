"""What is written reads back the same, in every format."""

import datetime
from dataclasses import replace
from string import ascii_letters, digits

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import Puzzle, PuzzleError, formats
from pips_logic.core.model import DIFFICULTIES, NO_LABEL
from tests import strategies
from tests.formats.samples import INPUTS
from tests.support import SAMPLE, SAMPLE_SOLUTION, read_large

pytestmark = pytest.mark.parametrize("to", formats.FORMATS)


def in_reading_order(p):
    regions = [(kind, target, sorted(cells)) for kind, target, cells in p.regions]
    return replace(p, regions=sorted(regions, key=lambda region: region[2]), labels=None)


def assert_round_trip(puzzles, to):
    back = formats.parse(formats.dumps(puzzles, to).encode())
    assert back == (list(map(in_reading_order, puzzles)) if to == "text" else puzzles)
    assert [p.constructor for p in back] == [p.constructor for p in puzzles]


@st.composite
def dressed_puzzles(draw):
    p = draw(strategies.puzzles(max_dominoes=6))
    down, right = draw(st.integers(0, 2)), draw(st.integers(0, 2))
    alphabet = draw(st.sampled_from([ascii_letters, digits + "AB", "EASYHRDeasyq"]))
    names = draw(st.permutations(alphabet))
    labels = [
        NO_LABEL if region.kind == "empty" and draw(st.booleans()) else name
        for region, name in zip(p.regions, names, strict=False)
    ]
    return Puzzle(
        [(k, t, [(r + down, c + right) for r, c in cells]) for k, t, cells in p.regions],
        p.dominoes,
        draw(st.sampled_from([None, SAMPLE_SOLUTION])),
        draw(st.none() | st.just(datetime.date(2025, 3, 4)) | st.dates()),
        draw(st.sampled_from([None, *DIFFICULTIES])),
        constructor=draw(st.sampled_from([None, 'O\'Né #1 \\ "%" /* 🁣.', "a). puzzle(1, 2"])),
        labels=draw(st.sampled_from([None, labels])),
    )


@settings(max_examples=60)
@given(st.lists(dressed_puzzles(), min_size=1, max_size=3))
@pytest.mark.sweep
def test_random_puzzles(to, puzzles):
    assert_round_trip(puzzles, to)


@pytest.mark.sweep
def test_the_real_archive_comes_back_exactly(to, data):
    puzzles = formats.load(data / "nyt")
    assert len(puzzles) == 318
    assert all(p.constructor and p.solution for p in puzzles)
    assert formats.parse(formats.dumps(puzzles, to)) == puzzles
    assert_round_trip(puzzles, to)


@pytest.mark.parametrize("size", [50, 100, 160])
@pytest.mark.sweep
def test_boards_with_more_regions_than_letters(to, data, size):
    assert_round_trip(read_large(size), to)


def test_the_largest_board(to):
    cells = [(row, column) for row in (0, 1, 98, 99) for column in range(100)]
    assert_round_trip([Puzzle([("sum", 1, [cell]) for cell in cells], [(1, 1)] * 200)], to)


def test_a_credit_cannot_break_out_of_its_place(to):
    (back,) = formats.parse(
        formats.dumps([replace(SAMPLE, constructor="x\nK: 5\n'.\x1b\ud800")], to)
    )
    assert back == SAMPLE


def test_an_unknown_format_is_refused(to):
    with pytest.raises(PuzzleError, match=to):
        formats.dumps([SAMPLE], "xml")


@pytest.mark.parametrize(
    "name",
    [
        "Zoë's tree #2: “A, B”",
        "👩\u200d💻 day",
        "می\u200cخواهم",
        "山田\u3000太郎",
        "J.\xa0Auf\u200cla\xadge\u200f",
        "🏴\U000e0067\U000e0062\U000e007f \U0001faff",
        '*Star* "A\u200dB"',
    ],
)
def test_a_title_and_a_credit_keep_their_spelling(to, name):
    named = replace(SAMPLE, name=name, constructor=name)
    back = formats.parse(formats.dumps([named, SAMPLE, named], to).encode())
    assert [(p.name, p.constructor) for p in back] == [(name, name), (None, None), (name, name)]


def test_joiners_that_are_written_out_are_kept_and_odd_spaces_round_them_are_not(to):
    (typed,) = formats.load(INPUTS / "faults" / "joiners.txt")
    names = ("👩\u200d💻 day", "می\u200cخواهم")
    assert (typed.name, typed.constructor) == names
    text = formats.dumps([replace(typed, name="TITLE", constructor="CREDIT")], to)
    text = text.replace('":', '": ').replace(" ", "\xa0")
    (back,) = formats.parse(text.replace("TITLE", names[0]).replace("CREDIT", names[1]))
    assert (back.name, back.constructor) == names
