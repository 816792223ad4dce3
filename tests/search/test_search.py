import math
import os
import signal
import subprocess
import sys
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import Puzzle, PuzzleError, check, completions, count, decide, solutions, solve
from pips_logic.search import tree
from tests.strategies import puzzles
from tests.support import ROOT, SAMPLE, brute_force, copy_uncompiled, essence, read_large


def rectangle(rows, columns):
    return [(row, column) for row in range(rows) for column in range(columns)]


def blank(cells):
    """A board whose solutions are its tilings."""
    return Puzzle([("empty", None, cells)], [(0, 0)] * (len(cells) // 2))


def test_every_published_count(archive):
    assert [(p.title, count(p)) for p, _ in archive] == [(p.title, n) for p, n in archive]


def test_listing_and_uniqueness_match_the_published_counts(archive):
    for p, published in archive:
        assert decide(p).status == ("unique" if published == 1 else "multiple")
        if published < 2000:
            found = [essence(p, placement) for placement in solutions(p)]
            assert len(found) == len(set(found)) == published


@settings(max_examples=200)
@given(puzzles(max_dominoes=5), st.integers(0, 30))
@pytest.mark.sweep
def test_counts_and_limits_match_brute_force(p, limit):
    expected = len({essence(p, placement) for placement in brute_force(p)})
    assert (count(p), count(p, limit=limit)) == (expected, min(expected, limit))


@given(puzzles(), st.data())
@pytest.mark.sweep
def test_completions_match_brute_force(p, data):
    shape_only = brute_force(Puzzle([("empty", None, p.cells)], p.dominoes))
    start = data.draw(
        st.sampled_from(brute_force(p)[:5] + shape_only[:2] or [[None] * len(p.dominoes)])
    )
    placed = [position if data.draw(st.booleans()) else None for position in start]
    keeping = [
        placement
        for placement in brute_force(p)
        if all(mine in (None, theirs) for mine, theirs in zip(placed, placement, strict=True))
    ]
    found = list(completions(p, placed))
    assert set(found) <= set(keeping)
    assert (
        len(found) == len({essence(p, x) for x in found}) == len({essence(p, x) for x in keeping})
    )


def test_the_tilings_of_a_chessboard():
    assert count(blank(rectangle(8, 8))) == 12_988_816


def test_counts_are_exact_past_64_bits():
    before, fibonacci = 1, 1
    for _ in range(99):
        before, fibonacci = fibonacci, before + fibonacci
    strip = blank(rectangle(100, 2))
    assert count(strip) == fibonacci > 2**64
    assert count(strip, limit=2**65) == 2**65


def test_a_memo_that_keeps_overflowing_still_counts_exactly(monkeypatch):
    monkeypatch.setattr(tree, "MEMO_BYTES", 3000)
    row = Puzzle([("empty", None, rectangle(1, 12))], [(0, n) for n in range(1, 7)])
    assert count(row) == math.factorial(6) * 2**6


def test_a_large_board_that_cannot_be_tiled_has_no_solution():
    assert solve(blank(rectangle(20, 20)[1:-1]), timeout=60) is None


@pytest.mark.parametrize("size", [22, 28, 50, 100, 160])
def test_large_boards_give_valid_and_distinct_solutions_across_restarts(data, size):
    for p in read_large(size)[: 20 if size < 100 else 2]:
        found = list(islice(solutions(p, timeout=60), 12))
        assert found and not any(check(p, placement) for placement in found)
        assert len({essence(p, placement) for placement in found}) == len(found)
        assert count(p, limit=12, timeout=60) == len(found)


@pytest.mark.sweep
def test_both_forms_take_the_same_path(data, tmp_path):
    copy_uncompiled(tmp_path)
    script = (
        "from pips_logic import search, solve; from tests.support import read_large;"
        "print(search.form(), [solve(p) for p in read_large(50)[:6]])"
    )
    plain = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env={**os.environ, "PIPS_TEST_DATA": str(data)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert plain.stdout == f"plain Python {[solve(p) for p in read_large(50)[:6]]}\n"


def test_a_process_that_has_searched_ends_cleanly():
    """A miscounted reference in compiled code shows only when the interpreter shuts down."""
    script = (
        "from pips_logic import count, decide, load; [p] = load('examples/board.txt');"
        "[(count(p), decide(p)) for _ in range(2000)]"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
def test_a_signal_interrupts_a_count(data):
    p = read_large(160)[0]
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.2)
            count(p, timeout=60)
    finally:
        signal.signal(signal.SIGALRM, previous)


def test_a_count_stops_at_its_time_limit(data):
    with pytest.raises(TimeoutError):
        count(read_large(160)[0], timeout=0.2)


@pytest.mark.parametrize("arguments", [{"limit": -1}, {"timeout": -1}, {"timeout": math.nan}])
def test_bad_limits_are_refused(arguments):
    with pytest.raises(PuzzleError):
        count(SAMPLE, **arguments)
