"""Proof by counting, alone and inside the search."""

import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pips_logic import Puzzle, Region, count, solve
from pips_logic.core.limits import MAX_SIDE, Deadline
from pips_logic.rules import KINDS, KINDS_WITH_TARGET, PIPS, holds
from pips_logic.search import dealing
from pips_logic.search.board import Board
from tests.support import from_level, read_large

NO_LIMIT = Deadline(None)


def cannot_deal(regions, dominoes, deadline):
    """Whether counting proves that no deal of the tray's halves keeps all these regions' rules.

    The regions may be only some of a board's. The effort is bounded, so False proves nothing.
    """
    if spare := 2 * len(dominoes) - sum(len(region.cells) for region in regions):
        off_the_board = tuple((MAX_SIDE + n // 20, n % 20) for n in range(spare))
        regions = [*regions, Region("empty", None, off_the_board)]
    dealer = dealing.Dealer(Board(tuple(regions), tuple(dominoes)), deadline)
    return dealer.decide(dealing.MOST_STEPS) == dealing.IMPOSSIBLE


def is_dealt_by_brute_force(regions, dominoes):
    for order in set(permutations(half for domino in dominoes for half in domino)):
        halves = iter(order)
        if all(holds(k, t, [next(halves) for _ in cells]) for k, t, cells in regions):
            return True
    return False


@st.composite
def loose_regions(draw):
    """Regions of at most six cells in all."""
    regions, room = [], 6
    while room and (size := draw(st.integers(0 if regions else 1, min(room, 4)))):
        kind = draw(st.sampled_from(KINDS))
        target = draw(st.integers(0, 6 * size)) if kind in KINDS_WITH_TARGET else None
        regions.append(Region(kind, target, tuple((room, n) for n in range(size))))
        room -= size
    return regions


halves = st.sampled_from(PIPS)


@settings(max_examples=400)
@given(loose_regions(), st.lists(st.tuples(halves, halves), min_size=3, max_size=3))
@pytest.mark.sweep
def test_dealing_matches_brute_force(regions, dominoes):
    assert cannot_deal(regions, dominoes, NO_LIMIT) != is_dealt_by_brute_force(regions, dominoes)


def test_no_solvable_board_is_refuted(archive):
    boards = [p for p, _ in archive] + read_large(28) + read_large(160)[:1]
    assert not any(cannot_deal(p.regions, p.dominoes, NO_LIMIT) for p in boards)


@pytest.mark.parametrize(("odd_ones", "is_refuted"), [((0, 0), False), ((0, 1), True)])
def test_more_equal_halves_than_a_word_has_bits(odd_ones, is_refuted):
    pairs = [Region("equals", None, ((row, 0), (row, 1))) for row in range(100)]
    assert cannot_deal(pairs, [(0, 0)] * 60 + [(1, 1)] * 39 + [odd_ones], NO_LIMIT) == is_refuted


def test_five_threes_do_not_fit_four_regions_of_different_pips():
    blocks = [
        [(top + row, left + column) for row in range(2) for column in range(3)]
        for top in (0, 2)
        for left in (0, 3)
    ]
    tray = [divmod(n, 10) for n in (1, 2, 3, 4, 13, 12, 16, 23, 34, 45, 56, 36)]
    assert count(Puzzle([("unequal", None, block) for block in blocks], tray), timeout=20) == 0


def test_the_stubborn_boards_are_refuted(data):
    paths = [p for p in (data / "stubborn").iterdir() if p.stem not in ("tight", "count")]
    boards = [from_level(json.loads(line)) for p in paths for line in p.read_text().splitlines()]
    assert [solve(p, timeout=60) for p in boards] == [None] * 31
    assert all(cannot_deal(p.regions, p.dominoes, NO_LIMIT) for p in boards)
