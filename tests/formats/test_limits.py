"""Any bytes give a puzzle or a PuzzleError, and input past a limit gives one short message."""

import subprocess
import sys
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import Puzzle, PuzzleError, formats
from pips_logic.formats.answers import parse_answer
from pips_logic.formats.nyt import read_nyt
from pips_logic.formats.prolog import read_prolog
from pips_logic.formats.typed import read_typed
from tests.formats.samples import INPUTS, board, complaint
from tests.support import ROOT, SAMPLE, SAMPLE_SOLUTION

FULL = replace(SAMPLE, solution=SAMPLE_SOLUTION, date=20250304, difficulty="easy", constructor="N")
READERS = {"text": read_typed, "nyt": read_nyt, "prolog": read_prolog}
PIECES = [
    *"\n\t ,;:|.*-=<>[](){}'\"`\\%#/_0179Aax≠🁣²٣İß",
    *["\n\n", "---\n", "null", "true", "1e999", "9" * 5000, "[]", "{}", "dominoes:", "sum", ":-"],
]


@st.composite
def damaged(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 0, 1, 2, 5, 30, 10_000]))
        text = text[:start] + draw(st.sampled_from(["", *PIECES])) + text[end:]
    return text


def assert_puzzles_or_a_short_message(read):
    try:
        assert all(isinstance(found, Puzzle | tuple | PuzzleError) for found in read())
    except PuzzleError as error:
        assert str(error).isprintable()
        assert len(str(error)) < 400


@given(st.binary() | st.text().map(lambda text: text.encode("utf-16")))
def test_any_bytes(data):
    assert_puzzles_or_a_short_message(lambda: formats.parse(data))
    with suppress(PuzzleError):
        assert isinstance(parse_answer(data, SAMPLE), tuple | dict)


@pytest.mark.parametrize("to", formats.FORMATS)
@settings(max_examples=300)
@given(st.data())
@pytest.mark.sweep
def test_each_reader_on_a_damaged_file(to, data):
    text = data.draw(damaged([formats.dumps([FULL], to), formats.dumps([SAMPLE, FULL], to)]))
    assert_puzzles_or_a_short_message(lambda: list(READERS[to](text)))
    assert_puzzles_or_a_short_message(lambda: formats.parse(text))


@settings(max_examples=300)
@given(damaged([path.read_text() for path in sorted((INPUTS / "answers").iterdir())]))
@pytest.mark.sweep
def test_a_damaged_answer(text):
    with suppress(PuzzleError):
        assert isinstance(parse_answer(text, SAMPLE), tuple | dict)


PAST_A_LIMIT = {
    "200 dominoes": ("A" * 67 + "\n") * 6 + "A: any\n" + "1-1 " * 201,
    "too many dominoes": board(tray="1-1 " * 201),
    "100 by 100": "A" + "." * 99 + "A\nA: 2\n1-1",
    "20,000 characters": "A" * 20_001,
    "2,000 lines": "A\n" * 2_001,
    "JSON is nested too deeply": '{"regions":' + "[" * 200_000,
    "number that is too long": '{"regions":' + "9" * 5_000 + "}",
    "20 levels": "puzzle(1," + "[" * 21 + "]" * 21 + ").",
    "is too long": "puzzle(1," + "9" * 5_000 + ").",
    "1,000,000 characters": "puzzle(1," + "1," * 500_000 + "1).",
    "100,000 a file": '{"easy":null,"medium":null,"hard":null}\n' * 33_334,
}


@pytest.mark.sweep
@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_limit_is_named(limit):
    assert limit in complaint(PAST_A_LIMIT[limit])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize(
    ("start", "piece", "size"),
    [("", "A", 51), ('{"🁣":[', "[],", 49), ("🁣", "A\r\n", 49), ("puzzle(1,'🁣',", "[", 49)],
)
@pytest.mark.sweep
def test_huge_files_are_refused_within_a_gigabyte(tmp_path, start, piece, size):
    import resource

    path = tmp_path / "huge"
    path.write_bytes(start.encode() + piece.encode() * (size * 1_000_000 // len(piece)))
    done = subprocess.run(
        [sys.executable, "-m", "pips_logic", "convert", path, "--to", "nyt"],
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)),
    )
    path.unlink()
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
